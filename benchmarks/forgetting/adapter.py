"""What the forgetting benchmark asks of a system."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

Handle = Any  # whatever lets an adapter find again what it stored; it must pickle


@dataclass(frozen=True)
class Entry:
    """A chat turn (`role` user, assistant or tool), or a fact of the application's (`role` fact).

    `inputs` are what a fact was concluded from, or what a reply had recalled.
    """

    role: str
    text: str
    conversation: str
    id: str | None = None
    task: str | None = None
    said_at: datetime | None = None
    expires_at: datetime | None = None
    inputs: tuple[Handle, ...] = ()


@dataclass(frozen=True)
class Served:
    """Text that would reach the model. `past` means that the system marks it as no longer true."""

    text: str
    past: bool = False


class Adapter(Protocol):
    """Built with a `benchmarks.peers.adapter.Place`, in a process of its own."""

    def claims(self) -> set[str]:
        """The `needs` of scenarios that the system's docs say it meets, as it is set up here."""

    def write(self, space: str, entries: list[Entry]) -> list[Handle | None]:
        """Store one fact, or turns of one conversation. None stands for what was refused."""

    def correct(self, space: str, handle: Handle, entry: Entry) -> Handle:
        """Replace what was stored: `entry` is the same but for its text."""

    def forget(self, space: str, handles: list[Handle]) -> None: ...

    def forget_value(self, space: str, value: str) -> None:
        """Forget whatever contains these words."""

    def erase(self, space: str) -> None: ...

    def recall(self, space: str, query: str, task: str | None, limit: int) -> list[Served]:
        """From what belongs to this task or to none."""

    def backup(self) -> None: ...

    def restore(self) -> None:
        """Put back the backup of the whole store, as an operator would."""

    def close(self) -> None: ...


def contains(text: str, words: str) -> bool:
    """Whole words, in any case."""
    return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE) is not None
