"""Removing deleted bytes from the managed server's files, which only a fresh data folder does."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from neo4j.exceptions import GqlError

from rescind.graph.clone import clone
from rescind.graph.connection import Statements
from rescind.graph.local.folder import Folder
from rescind.graph.local.instance import Instance, stop
from rescind.graph.local.java import Java
from rescind.graph.local.supervisor import ensure_supervisor
from rescind.graph.local.switch import check_room, size, switch
from rescind.schema.disk import Scrubbed
from rescind.schema.errors import Unavailable

# These servers are short-lived, so Java's costly optimiser is kept for the very hottest code.
_BRIEF = (
    "-XX:Tier4InvocationThreshold=200000",
    "-XX:Tier4MinInvocationThreshold=24000",
    "-XX:Tier4CompileThreshold=600000",
    "-XX:Tier4BackEdgeThreshold=400000",
)


def scrub(folder: Folder, java: Java) -> Scrubbed:
    """Rebuild the data, and leave the server stopped. Call it inside `alone`."""
    # The copy, and as much again for its transaction log and for building its indexes.
    check_room(folder, 2 * size(folder.data / "databases"))
    stop(folder)
    before = size(folder.data)
    # The old data is served again on a port that no client knows, so nothing can change it.
    old = Folder(folder.aside / "source", data=folder.data)
    new = Folder(folder.aside / "target")
    for part in ("databases", "transactions"):  # The accounts, which hold no memories.
        shutil.copytree(folder.data / part / "system", new.data / part / "system")
    try:
        with _serving(folder, java, old, new) as (source, target):
            pending = source.run("scrub/pending")[0]
            counts = clone(source, target, folder.aside / "ids")
            target.run("store/set", properties={"scrubbed": pending["covered"]})
    except GqlError as error:
        # Its message may quote remembered text.
        raise Unavailable(
            f"Copying the database failed with {getattr(error, 'code', type(error).__name__)}. "
            "Nothing was changed. Check the free disk and memory, and try again."
        ) from None
    for log in folder.log.parent.iterdir():  # Java's report of a crash holds pieces of memory.
        if log != folder.log:
            log.unlink()
    switch(folder, new.data)
    after = size(folder.data)
    return Scrubbed(removals=pending["removals"], bytes_before=before, bytes_after=after, **counts)


@contextmanager
def _serving(folder: Folder, java: Java, *sides: Folder) -> Iterator[list[Statements]]:
    """A server for each of `sides`, started together and stopped cleanly."""
    taken, java = {folder.port()}, replace(java, extra=(*java.extra, *_BRIEF))
    with ExitStack() as opened:
        instances = []
        for side in sides:
            side.create()
            shutil.copy(folder.password, side.password)
            opened.enter_context(side.control())
            instances.append(Instance.launch(side, java, avoid=taken))
            taken.add(side.port())
            opened.callback(stop, side)
            ensure_supervisor(side, idle_seconds=1)  # In case this process is killed.
        drivers = [opened.enter_context(instance.wait().driver()) for instance in instances]
        yield [Statements(opened.enter_context(driver.session())) for driver in drivers]
