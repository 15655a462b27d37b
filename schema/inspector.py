"""What the inspector asks for and shows, and the links that lead to it."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from rescind.schema.access import Role
from rescind.schema.inputs import Name
from rescind.schema.records import Category, Frozen, Origin, State
from rescind.schema.stored import Id, Stored

LINK_PATH = "/v1/inspector_link"


class LinkArguments(Frozen):
    """`role` is the most that the link may do. It never does more than the key that asks for it."""

    model_config = ConfigDict(extra="forbid")

    minutes: Annotated[int, Field(ge=1, le=7 * 24 * 60, strict=True)] = 60
    role: Literal[Role.AGENT, Role.OWNER] = Role.OWNER


class InspectorLink(Frozen):
    """`url` is `path` at the address that was asked. Whoever has either can open the space."""

    url: str
    path: str
    role: Role
    expires_at: datetime


class Choice(Frozen):
    """What a list is narrowed to, and where its page begins. None is no filter."""

    words: Name = ""
    category: Category | None = None
    state: Literal[State.ACTIVE, State.NEEDS_REVIEW, State.SUPERSEDED] | None = None
    origin: Origin | None = None
    before: Id | None = None
    skip: Annotated[int, Field(ge=0, le=10_000)] = 0
    older: Annotated[int, Field(ge=0, lt=2**63)] = 2**63 - 1


class Listing[T](Frozen):
    """One page. `next` is what the `Choice` for the following one must say, if there is one."""

    items: list[T]
    next: dict[str, str | int] | None = None


class Group(Listing[Stored]):
    category: Category
    count: int


class Asked(Frozen):
    """A request to forget, with the first records that it holds."""

    id: str
    at: datetime
    held: list[Stored]
    more: bool


class Queue(Frozen):
    requests: list[Asked]
    conflicts: list[list[Stored]]
    held: Listing[Stored]


class Forgetting(Frozen):
    id: str
    kind: Literal["forget", "erase"]
    at: datetime
    count: int
    sequence: int
