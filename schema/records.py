"""A record as callers see it, and the words for its fields."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

Kind = Literal["source", "memory"]


class State(StrEnum):
    ACTIVE = "active"
    NEEDS_REVIEW = "needs_review"
    SUPERSEDED = "superseded"
    DELETED = "deleted"


class Reason(StrEnum):
    """Why a record is not active."""

    UPDATED = "updated"
    ENDED = "ended"
    CORRECTED = "corrected"
    EDITED = "edited"
    UNDONE = "undone"
    REPLACED = "replaced"
    HELD = "held"
    REQUESTED = "requested"
    RESEMBLES_FORGOTTEN = "resembles_forgotten"
    SUCCESSOR_FORGOTTEN = "successor_forgotten"
    INPUT_CHANGED = "input_changed"
    CARRIER = "carrier"
    FORGOTTEN = "forgotten"
    SUPPRESSED = "suppressed"
    PRUNED = "pruned"
    ARCHIVED = "archived"


class Origin(StrEnum):
    """Who vouches for a record, weakest first."""

    ASSISTANT = "assistant"
    INFERRED = "inferred"
    OBSERVED = "observed"
    STATED = "stated"

    @property
    def authority(self) -> int:
        return _AUTHORITY[self]


_AUTHORITY = {origin: rank for rank, origin in enumerate(Origin)}


def derived_origin(inputs: list[Origin]) -> Origin:
    """At most an inference, and never above the weakest input."""
    return min([Origin.INFERRED, *inputs], key=_AUTHORITY.__getitem__)


ORIGIN_OF_ROLE = {
    "user": Origin.STATED,
    "assistant": Origin.ASSISTANT,
    "tool": Origin.OBSERVED,
    "document": Origin.OBSERVED,
}
ROLE_OF_ORIGIN = {
    Origin.STATED: "user",
    Origin.OBSERVED: "tool",
    Origin.INFERRED: "assistant",
    Origin.ASSISTANT: "assistant",
}
APPLICATION = "application"  # the agent of a memory, unless the caller names another


def is_named(agent: str | None) -> bool:
    """Whether this is a name of someone's own, and not just a role."""
    return bool(agent) and agent != APPLICATION and agent not in ORIGIN_OF_ROLE


class Category(StrEnum):
    IDENTITY = "identity"
    PREFERENCE = "preference"
    GOAL = "goal"
    DECISION = "decision"
    CONSTRAINT = "constraint"
    FACT = "fact"
    EVENT = "event"
    PROCEDURE = "procedure"


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Record(Frozen):
    """One sentence from outside, or one claim. A tombstone has no text and no other content."""

    id: str
    kind: Kind
    text: str | None = None
    state: State
    reason: Reason | None = None
    origin: Origin
    category: Category | None = None
    is_instruction: bool = False
    scope: str | None = None
    subject: str | None = None
    key: str | None = None
    value: str | None = None
    said_at: datetime
    recorded_at: datetime
    valid_from: datetime
    valid_to: datetime | None = None
    expires_at: datetime | None = None
    verify_after: datetime | None = None
    deleted_at: datetime | None = None
    confidence: float | None = None
    strength: float | None = None
    importance: float | None = None
    pinned: bool = False
    metadata: JsonValue = None
    by: str | None = None
    conversation: str | None = None
    message_id: str | None = None
    inputs: list[str] = []
    masked: list[str] = []
    unextracted: str | None = None  # of a sentence: "pending", or why its extraction failed


def strength(confidence: float, statements: int) -> float:
    """Half the confidence for an inference; each independent statement halves what is missing."""
    return confidence * (1 - 0.5 ** (statements + 1))
