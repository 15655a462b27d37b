"""What upkeep reports. None of it holds remembered text."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from rescind.schema.records import Frozen

Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Leaving(Frozen):
    """A record that a policy would move out."""

    space: str
    id: str
    action: Literal["prune", "archive"]


class Maintained(Frozen):
    """What was done, or would be. A preview also lists the first records that would be `leaving`.

    What `problems` names is tried again by the next run.
    """

    dry_run: bool = False
    spaces: int = 0
    records_checked: int = 0
    conversations: int = 0
    claims_written: int = 0
    facts_inferred: int = 0
    requests_carried_out: int = 0
    pruned: int = 0
    archived: int = 0
    vectors_dropped: int = 0
    removals_scrubbed: int = 0
    leaving: list[Leaving] = []
    problems: list[str] = []


class Unarchived(Frozen):
    """How many records are back, and the ids of those that the archive has lost."""

    records: int
    missing: list[str] = []


class Reembedded(Frozen):
    """The store's model from now on, and how many texts this call embedded with it."""

    embedder: str
    dimensions: int
    embedded: int


class Prices(Frozen):
    """In any one currency. The defaults are assumptions, in US dollars."""

    model_config = ConfigDict(extra="forbid")

    storage_gb_month: Price = 0.10
    embedding_million_tokens: Price = 0.02
    llm_million_tokens: Price = 0.30


class Waiting(Frozen):
    """A removal that waits for a scrub, or a request for a decision. `id` is a receipt's or its."""

    kind: Literal["removal", "request"]
    space: str | None
    id: str
    at: datetime
    days: int


class Stats(Frozen):
    """`bytes` is estimated from counts. Calls and tokens are totals, and leave recall's out."""

    spaces: int
    active: int
    needs_review: int
    superseded: int
    pruned: int
    archived: int
    deleted: int
    memories: int
    quota: int | None = None
    vectors: int
    characters: int
    bytes: int
    bytes_on_disk: int | None = None
    records_in_30_days: int
    bytes_in_30_days: int
    embedded_texts: int
    embedding_tokens: int
    llm_calls: int
    llm_tokens: int
    cost_per_space_per_month: float
    prices: Prices
    removals_pending: int
    requests_open: int
    nearing_30_days: list[Waiting] = []
