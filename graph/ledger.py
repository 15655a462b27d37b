"""The file outside the database that keeps every audit entry, so that no restore undoes one."""

import mmap
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from filelock import FileLock
from pydantic import ValidationError

from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.exchange import LINE, VERSION, Entry, Header, Line, encode
from rescind.schema.settings import Settings

_FOLDER = "ledgers"
_HEADER = b'{"type":"rescind"'
_START = re.compile(rb'\{"type":"audit","sequence":(\d+),"id":"(\w+)"')


class Tail(NamedTuple):
    """The ledger's last entry."""

    sequence: int = 0
    id: str | None = None


class Ledger:
    """An append-only file that processes share. A last line without its end was never synced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: tuple[tuple[int, int], Tail] | None = None

    @classmethod
    def of(cls, settings: Settings, store: str) -> Self:
        return cls(settings.ledger or settings.home / _FOLDER / f"{store}.jsonl")

    @staticmethod
    def kept_in(settings: Settings) -> Iterator[Path]:
        """The ledgers in the home, one for each store that has been opened there."""
        return (settings.home / _FOLDER).glob("*.jsonl")

    def check_owner(self, store: str) -> None:
        if self.store() not in (None, store):
            raise InvalidInput(
                f"The ledger {self.path} belongs to another store. Give each database a "
                "RESCIND_LEDGER of its own."
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_name(self.path.name + ".lock")):
                yield
        except OSError as error:
            raise Unavailable(
                f"Cannot write the ledger {self.path} ({error.strerror}), so a restore could undo "
                "a forgetting. Repair that, or set RESCIND_LEDGER; the ledger then catches up."
            ) from error

    def store(self) -> str | None:
        """The uid of the store that it belongs to, or None if it has not been started."""
        header = next(self._lines(), None)
        if header is None and self._unstarted():
            return None
        if not isinstance(header, Header) or header.content != "ledger":
            raise InvalidInput(f"{self.path} is not a ledger. Check RESCIND_LEDGER.")
        if header.version > VERSION:
            raise InvalidInput(f"{self.path} has the format {header.version}. Upgrade rescind.")
        return header.store

    def tail(self) -> Tail:
        """The last entry, at the cost of one `stat` while the file is unchanged."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return Tail()
        version, seen = (status.st_size, status.st_mtime_ns), self._seen
        if not seen or seen[0] != version:
            seen = self._seen = version, self._ending()[1]
        return seen[1]

    def entries(self) -> Iterator[Entry]:
        return (line for line in self._lines() if isinstance(line, Entry))

    def append(self, store: str, entries: Iterable[Entry]) -> None:
        """Add entries and sync them. The caller holds the lock."""
        self.path.touch(mode=0o600)
        length = self._ending()[0]
        with self.path.open("r+b") as file:
            file.truncate(length)
            file.seek(length)
            if not length:
                file.write(encode(Header(content="ledger", store=store)) + b"\n")
            for entry in entries:
                file.write(encode(entry) + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _unstarted(self) -> bool:
        """Whether the file, which has no whole line, is absent or a header that was cut short."""
        start = self.path.read_bytes()[: len(_HEADER)] if self.path.exists() else b""
        return _HEADER.startswith(start.rstrip(b"\0"))

    def _ending(self) -> tuple[int, Tail]:
        """The length of the whole lines, and the last of them."""
        with self.path.open("rb") as file:
            if not os.fstat(file.fileno()).st_size:
                return 0, Tail()
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                end = data.rfind(b"\n") + 1
                start = data.rfind(b"\n", 0, max(end - 1, 0)) + 1
                found = _START.match(data[start : min(end, start + 100)])
        if start and not found:
            raise self._damaged("its last line")
        return end, Tail(int(found[1]), found[2].decode()) if found else Tail()

    def _lines(self) -> Iterator[Line]:
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for number, raw in enumerate(file, 1):
                if raw.endswith(b"\n"):
                    try:
                        yield LINE.validate_json(raw)
                    except ValidationError:
                        raise self._damaged(f"line {number}") from None

    def _damaged(self, where: str) -> InvalidInput:
        return InvalidInput(
            f"The ledger {self.path} is damaged at {where}. Unless the database was just restored, "
            "move the file away: it is written again from the database."
        )
