"""Records and messages as the graph and the export format hold them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rescind.schema.fate import FORMER, Change
from rescind.schema.moments import END, stamp
from rescind.schema.records import Frozen, Record, State

ID = r"^[0-9a-f]{24}$"
Id = Annotated[str, Field(pattern=ID)]
PENDING = "pending"  # why a message is not extracted, until a model has been asked


class Stored(Record):
    """A record with its bookkeeping. Each `*_print` is a fingerprint, and outlasts the content."""

    id: Id
    place: str
    until: datetime = datetime.fromisoformat(END)
    dated: bool = False  # the caller gave `said_at`
    extracted: bool = False
    twin: bool = False  # has the very words of its input, which recall finds in its place
    was: State | None = None  # if pruned or archived: the state that its dependants go by
    text_print: str
    subject_print: str | None = None
    key_print: str | None = None
    value_print: str | None = None
    agent_print: str
    activity: Id
    activity_kind: str
    conversation_id: str | None = None
    turn: int | None = None  # its message's position in the conversation
    position: int | None = None
    mark: Change | None = None  # what a caller did to it, without a successor
    hold: Change | None = None
    change: Change | None = None  # the one that counts, of those two and its successors'
    stale: bool = False
    revised: str | None = None  # the place of the last mark, hold, restore or pin

    def public(self) -> Record:
        return Record.model_construct(**{name: getattr(self, name) for name in Record.model_fields})

    @property
    def deleted(self) -> bool:
        return self.state == State.DELETED

    @property
    def gone(self) -> bool:
        """Forgotten or kept out, and not just pruned or archived."""
        return self.deleted and not self.was

    @property
    def former(self) -> bool:
        """Was true until `valid_to`."""
        return not self.deleted and self.change is not None and self.change.reason in FORMER

    def expired(self, now: datetime) -> bool:
        return self.expires_at is not None and stamp(self.expires_at) <= stamp(now)

    def servable(self, now: datetime) -> bool:
        return self.state == State.ACTIVE and not self.expired(now)


class StoredMessage(Frozen):
    """`prints` are of its wordings, first to last. It has no sentences if it was kept out."""

    id: Id
    conversation_id: Id
    conversation_print: str
    conversation: str | None = None
    position: int
    role: Literal["user", "assistant", "tool", "document"]
    said_at: datetime
    dated: bool = False
    prints: Annotated[list[str], Field(min_length=1)]
    external_id: str | None = None
    external_print: str | None = None
    metadata: JsonValue = None
    recalled: list[str] = []
    unextracted: str | None = None


class Edge(Frozen):
    """An edge between records other than lineage.

    RESTATES is an `echo` if its start is an assistant's sentence that goes wherever its end
    goes. SUPERSEDES is `explicit` if a caller asked for it, and `keyed` if a key's timeline did.
    An explicit one that was read from chat is `guessed`.
    """

    start: Id
    type: Literal["RESTATES", "SUPERSEDES"]
    end: Id
    echo: bool | None = None
    explicit: Change | None = None
    guessed: bool | None = None
    keyed: Change | None = None
