"""The small detached process that stops a server which nobody needs any more."""

import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from neo4j.exceptions import GqlError

from rescind.graph.connection import Statements
from rescind.graph.local import processes
from rescind.graph.local.folder import Folder
from rescind.graph.local.instance import Instance
from rescind.schema.errors import Unavailable

POLL_SECONDS = 0.5


def ensure_supervisor(folder: Folder, idle_seconds: float, scrub_with: Sequence[str] = ()) -> None:
    """Give the folder's server a supervisor if it has none. Call it under `Folder.control`.

    With `scrub_with`, the jars' folder and Java's heap and options, it scrubs what is pending.
    """
    mark = folder.mark()
    if not processes.find("supervisor", mark):
        arguments = [processes.tag("supervisor", mark), str(folder.path), str(idle_seconds)]
        processes.spawn_module(__name__, [*arguments, *scrub_with], folder.log)


def supervise(folder: Folder, mark: str, idle_seconds: float, scrub_with: Sequence[str]) -> None:
    """Watch the server until it is gone."""
    servers = processes.find("server", mark)
    last_visit, last_used = None, time.monotonic()
    while any(map(processes.alive, servers)):
        if folder.mark() != mark:
            # The home was deleted. A clean stop would write files where it was.
            processes.end(servers, grace=0)
            return
        # The lock is busy, or the home is going: the next round will tell.
        with suppress(Unavailable, OSError):
            if folder.attached() or _visit(folder) != last_visit:
                last_visit, last_used = _visit(folder), time.monotonic()
            elif time.monotonic() - last_used >= idle_seconds:
                with folder.control(timeout=0):
                    # Attaching takes this lock too, so now the answer cannot change.
                    if _visit(folder) == last_visit and not folder.attached():
                        due = scrub_with and _removals_pending(folder)
                        processes.end(servers)
                        if due:
                            arguments = [
                                processes.tag("scrub", mark),
                                str(folder.path),
                                *scrub_with,
                            ]
                            processes.spawn_module(
                                "rescind.graph.local.idle", arguments, folder.log
                            )
                        return
        time.sleep(POLL_SECONDS)


def _removals_pending(folder: Folder) -> bool:
    if instance := Instance.find(folder):
        with (
            suppress(Unavailable, GqlError),
            instance.wait().driver() as driver,
            driver.session() as session,
        ):
            return any(row["removals"] for row in Statements(session).run("scrub/pending"))
    return False


def _visit(folder: Folder) -> int:
    """Changes with every new lease, which shows a client that came and went between two rounds."""
    return folder.clients.stat().st_mtime_ns


if __name__ == "__main__":
    tag, path, seconds, *rest = sys.argv[1:]
    supervise(Folder(Path(path)), tag.partition("=")[2], float(seconds), rest)
