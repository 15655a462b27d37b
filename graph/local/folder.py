"""One server's folder: its files, the lock on starting and stopping, and who is attached."""

import hashlib
import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rescind.graph.local.private import private_token
from rescind.schema.errors import Unavailable

CONTROL_SECONDS = 600


class Folder:
    """With `data`, its server runs on the data of another folder, whose own must be stopped."""

    def __init__(self, path: Path, data: Path | None = None) -> None:
        self.path = path
        self.conf = path / "conf"
        self.data = data or path / "data"
        self.aside = path / "aside"  # There only during a backup, a restore or a scrub.
        self.log = path / "logs" / "server.log"
        self.password = path / "password"
        self.last_port = path / "port"
        self.clients = path / "clients"
        self._id = path / "id"

    def create(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (self.path, self.clients, self.log.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        self.path.chmod(0o700)
        private_token(self._id)

    def mark(self) -> str | None:
        """What this folder's processes carry on their command lines; None if there is no folder.

        A copy of the folder has another mark, and so has a new folder in the same place.
        """
        try:
            return hashlib.sha256(self._id.read_bytes() + os.fsencode(self.path)).hexdigest()[:32]
        except FileNotFoundError, NotADirectoryError:
            return None

    def port(self) -> int:
        """The port that the server last had, or 0."""
        try:
            return int(self.last_port.read_text())
        except OSError, ValueError:
            return 0

    def read_log(self) -> str:
        try:
            return self.log.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return ""

    @contextmanager
    def control(
        self, timeout: float = CONTROL_SECONDS, waiting: Callable[[], None] = lambda: None
    ) -> Iterator[None]:
        """While this is held, nobody else starts or stops the server, or attaches to it.

        `waiting` is called now and then until it is. Time in which the holder copies the data
        does not count towards `timeout`, because that grows with the store.
        """
        lock, since = FileLock(self.path / "control.lock"), time.monotonic()
        while not _taken(lock, min(timeout, 0.25)):
            waiting()
            if timeout and self.aside.exists():
                since = time.monotonic()
            elif time.monotonic() - since >= timeout:
                raise Unavailable(
                    f"Another process has been busy with the server in {self.path} for "
                    f"{timeout:g} seconds. Let it finish, or end it, and try again."
                )
        try:
            yield
        finally:
            lock.release()

    def lease(self) -> BaseFileLock:
        """Count as attached while the returned lock is held. Call it under `control`.

        The system releases a lock however its process dies, so no lease outlives its client.
        """
        for path in self.clients.glob("*.lock"):
            if not _held(path):
                path.unlink(missing_ok=True)
        lease = FileLock(self.clients / f"{uuid.uuid4().hex}.lock", thread_local=False)
        lease.acquire()
        return lease

    def attached(self) -> int:
        return sum(_held(path) for path in self.clients.glob("*.lock"))


def _taken(lock: BaseFileLock, seconds: float) -> bool:
    try:
        lock.acquire(seconds)
    except Timeout:
        return False
    return True


def _held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
