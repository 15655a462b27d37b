"""What the stewards' verbs take and return."""

from typing import Annotated, Literal, TypedDict

from pydantic import ConfigDict, Field, JsonValue, with_config

from rescind.schema import limits
from rescind.schema.inputs import Name, Time, Value
from rescind.schema.records import Frozen

RowLimit = Annotated[int, Field(ge=1, le=limits.PAGE_ITEMS)]
ExportFormat = Literal["jsonl", "prov-json", "prov-n", "mermaid", "svg"]


@with_config(ConfigDict(extra="forbid"))
class Parameters(TypedDict, total=False):
    """Every parameter of the catalogue. A name has one type in all queries that take it."""

    id: Name | None
    about: Value | None
    other: Value | None
    by: Name | None
    at: Time | None
    since: Time | None
    until: Time | None
    days: Annotated[int, Field(ge=0, le=36_500)] | None


class Parameter(Frozen):
    """One without a default must be given."""

    name: str
    meaning: str
    default: str | None = None


class NamedQuery(Frozen):
    """A query of the catalogue. One that is not `per_space` reads the whole store's audit trail."""

    name: str
    question: str
    description: str
    parameters: list[Parameter]
    per_space: bool


class Answer(Frozen):
    """Times are in ISO 8601. With `truncated`, there were more rows than the limit."""

    columns: list[str]
    rows: list[dict[str, JsonValue]]
    truncated: bool


class Damage(Frozen):
    """`count` nodes break an invariant. `ids` has the first few, as element ids if need be."""

    space: str | None
    invariant: str
    rule: str
    count: int
    ids: list[str]


class Checked(Frozen):
    """How many spaces and records were checked, and what is wrong with them."""

    spaces: int
    records: int
    damage: list[Damage]


class Reversal(Frozen):
    """In one space: the agent's memories, what rested on them, and what they had displaced."""

    space: str
    withdrawn: list[str]
    held: list[str]
    returned: list[str]


class Reverted(Frozen):
    """Only the spaces where the agent had something to withdraw are listed."""

    by: str
    dry_run: bool
    spaces: list[Reversal]
