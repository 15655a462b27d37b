"""What an extractor reads and what it proposes. The store decides what becomes of a proposal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from rescind.schema.records import Category


@dataclass(frozen=True)
class Said:
    """One sentence. Those of one message share its number, and stand in order."""

    text: str
    role: str  # user, assistant, tool or document
    speaker: str | None  # a name, where the message gave one
    said_at: datetime  # with the speaker's offset from UTC
    message: int


@dataclass(frozen=True)
class Claim:
    """A proposed memory. `sentences` are the indexes of those that support it.

    The `subject` is whom it is about, where that is not the speaker: "sister", "Tom".
    It `replaces` the words of an earlier statement, where it says that this no longer holds.
    """

    sentences: tuple[int, ...]
    text: str
    category: Category
    importance: float
    confidence: float
    subject: str | None = None
    key: str | None = None
    value: str | None = None
    is_instruction: bool = False
    expires_at: datetime | None = None
    verify_after: datetime | None = None
    replaces: str | None = None


class Extractor(Protocol):
    @property
    def name(self) -> str:
        """With its version, as in `builtin@1`. It is the agent of the memories."""

    def extract(self, sentences: Sequence[Said]) -> Sequence[Claim]:
        """The claims in one batch of messages, or Unavailable."""
