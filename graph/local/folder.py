"""One server's folder: its files, the lock on starting and stopping, and who is attached."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rescind.graph.local.private import private_token
from rescind.schema.errors import Unavailable

CONTROL_SECONDS = 600


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.conf = path / "conf"
        self.data = path / "data"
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
        except (FileNotFoundError, NotADirectoryError):
            return None

    def read_log(self) -> str:
        try:
            return self.log.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return ""

    @contextmanager
    def control(self, timeout: float = CONTROL_SECONDS) -> Iterator[None]:
        """While this is held, nobody else starts or stops the server, or attaches to it."""
        try:
            held = FileLock(self.path / "control.lock").acquire(timeout)
        except Timeout:
            raise Unavailable(
                f"Another process has been busy with the server in {self.path} for {timeout:g} "
                "seconds. Let it finish, or end it, and try again."
            ) from None
        with held:
            yield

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


def _held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
