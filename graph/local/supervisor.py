"""The small detached process that stops a server which nobody needs any more."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from rescind.graph.local import processes
from rescind.graph.local.folder import Folder
from rescind.schema.errors import Unavailable

POLL_SECONDS = 0.5


def ensure_supervisor(folder: Folder, idle_seconds: float) -> None:
    """Give the folder's server a supervisor if it has none. Call it under `Folder.control`."""
    mark = folder.mark()
    if not processes.find("supervisor", mark):
        arguments = [processes.tag("supervisor", mark), str(folder.path), str(idle_seconds)]
        processes.spawn_module(__name__, arguments, folder.log)


def supervise(folder: Folder, mark: str, idle_seconds: float) -> None:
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
                        processes.end(servers)
                        return
        time.sleep(POLL_SECONDS)


def _visit(folder: Folder) -> int:
    """Changes with every new lease, which shows a client that came and went between two rounds."""
    return folder.clients.stat().st_mtime_ns


if __name__ == "__main__":
    tag, path, seconds = sys.argv[1:]
    supervise(Folder(Path(path)), tag.partition("=")[2], float(seconds))
