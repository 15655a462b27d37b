"""What the verbs return."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from rescind.schema.records import Category, Frozen, Kind, Origin, Record


class SkipReason(StrEnum):
    SYSTEM = "system"
    EMPTY = "empty"
    NOT_TEXT = "not_text"
    FORGOTTEN = "forgotten"
    USED_FORGOTTEN = "used_forgotten"
    ERASED = "erased"
    SUPPRESSED = "suppressed"


class Skipped(Frozen):
    """Something in message number `index` of the call, counted from 0, that was not stored."""

    index: int
    reason: SkipReason
    detail: str


class AddedMessage(Frozen):
    """What became of one message. A duplicate has the id and sources stored earlier."""

    id: str | None
    outcome: Literal["stored", "duplicate", "skipped"]
    sources: list[Record] = []
    masked: list[str] = []


class Decision(Frozen):
    """What was made of some sentences, and why. `undo(id)` takes it back.

    To delete is to retire or hold the `affected` records: a heuristic never deletes for good.
    """

    action: Literal["add", "update", "delete", "noop"]
    reason: str
    id: str | None = None
    sources: list[str]
    affected: list[str] = []


class Request(Frozen):
    """A person's request to forget. `forget(id)` carries it out, and `restore(id)` refuses it."""

    id: str
    at: datetime
    held: list[str]


class Extracted(Frozen):
    """If a model failed, `error` says why. The sentences are stored: `extract()` retries."""

    memories: list[Record] = []
    decisions: list[Decision] = []
    error: str | None = None


class Added(Extracted):
    messages: list[AddedMessage]
    skipped: list[Skipped] = []
    requests: list[Request] = []


class Summary(Frozen):
    """The claims that may be served now, in order, and their texts joined."""

    id: str
    name: str
    text: str
    claims: list[Record]


class Item(Frozen):
    """A memory, or one message's excerpt, whose `id` is that of its best sentence."""

    id: str
    space: str
    kind: Kind
    text: str
    score: float
    origin: Origin
    said_at: datetime
    speaker: str | None = None
    subject: str | None = None
    category: Category | None = None
    scope: str | None = None
    valid_to: datetime | None = None
    pinned: bool = False
    profile: bool = False
    is_instruction: bool = False
    conflict: bool = False
    verify_first: bool = False
    past: bool = False
    record_ids: list[str]
    message_ids: list[str] = []
    why: dict[str, float] | None = None  # with `explain`: what each signal added to the score


class Conflict(Frozen):
    """Memories that give one key different values at the same time."""

    key: str
    ids: list[str]


class Recall(Frozen):
    """`text` is for the prompt. `ids` names every record in it, for `recalled` or `inputs`."""

    text: str
    tokens: int
    truncated: bool
    items: list[Item]
    conflicts: list[Conflict]
    ids: list[str]


class Page(Frozen):
    """`cursor` fetches the next page, and is None on the last."""

    items: list[Record]
    cursor: str | None


class Link(Frozen):
    """An edge between two records, such as `start` WAS_DERIVED_FROM `end`."""

    start: str
    type: str
    end: str


class Explanation(Frozen):
    """A record's lineage, both ways and to any depth, with the records that repeat it."""

    record: Record
    inputs: list[Record]
    dependants: list[Record]
    echoes: list[Record]
    links: list[Link]


class Removal(StrEnum):
    DONE = "done"
    PENDING = "pending"
    OUTSIDE_REACH = "outside_reach"


class StoreStatus(Frozen):
    """One place that held the data. `stopped_serving_at` is None if it may still give it out."""

    name: str
    stopped_serving_at: datetime | None
    removal: Removal
    detail: str


class Receipt(Frozen):
    """What a forgetting took, by id. A preview has no id and lists no stores."""

    id: str | None
    kind: Literal["forget", "erase"]
    at: datetime
    dry_run: bool = False
    count: int
    deleted: list[str]
    held: list[str] = []
    still_stated: list[str] = []
    stores: list[StoreStatus] = []


class Suppression(Frozen):
    """What a space keeps out. Values are held only as fingerprints, so they are counted."""

    categories: list[Category]
    values: int


class Transfer(Frozen):
    """Counts of records: written, already there, and kept out as forgotten, erased or suppressed.

    `deleted` counts this space's records that the file's tombstones took. With `other_secret`,
    those tombstones cannot recognise a resent transcript.
    """

    records: int
    duplicates: int = 0
    skipped: int = 0
    deleted: int = 0
    other_secret: bool = False


class Rekeyed(Frozen):
    """How many spaces were fingerprinted again, and how many values must be suppressed again."""

    spaces: int
    suppressed_values_lost: int
