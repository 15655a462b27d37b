"""Whose a memory is. A user is a space; a collection, an agent and a run are a record's scope."""

from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import quote, unquote

from rescind.graph.notes import find
from rescind.graph.notes.change import Label
from rescind.graph.notes.find import Note
from rescind.graph.work import Work
from rescind.schema import limits
from rescind.schema.errors import InvalidInput

IDS = ("user_id", "agent_id", "run_id")
DEFAULT_COLLECTION = "mem0"
_USERLESS = "mem0 "  # No user id holds a blank.


def _segment(name: str | None) -> str:
    return quote(name or "", safe="") + "/"


def root(collection: str) -> str:
    """What the scopes of a collection begin with."""
    return "mem0/" if collection == DEFAULT_COLLECTION else "mem0:" + _segment(collection)


def is_ours(scope: str) -> bool:
    return scope.startswith(("mem0/", "mem0:"))


def ids_of(space: str, scope: str, metadata: dict[str, Any]) -> dict[str, Any]:
    """A record's user, agent and run. One that was imported has them in its metadata."""
    agent, run = metadata.get("agent_id"), metadata.get("run_id")
    if is_ours(scope):
        _, agent, run, *_ = map(unquote, f"{scope}//".split("/"))
    user = None if space.startswith(_USERLESS) else space
    return {name: id for name, id in zip(IDS, (user, agent, run), strict=True) if id}


def _id(name: str, given: object) -> str | None:
    if given is None:
        return None
    words = [] if isinstance(given, dict | list) else str(given).split()
    if len(words) != 1 or not words[0].isprintable():
        raise InvalidInput(f"{name}: must be one id: not empty, and without whitespace")
    return words[0]


@dataclass(frozen=True)
class Owner:
    """The ids that a call names, each compared exactly. `root` stands for the collection."""

    root: str
    user_id: str | None
    agent_id: str | None
    run_id: str | None

    @classmethod
    def named(cls, root: str, *ids: object) -> Self:
        owner = cls(root, *map(_id, IDS, ids, strict=True))
        if not owner.ids:
            raise InvalidInput("Give at least one of user_id, agent_id and run_id.")
        limits.within(len(owner.space), limits.NAME_CHARS, "Characters in user_id")
        limits.within(len(owner.scope), limits.NAME_CHARS, "Characters in agent_id and run_id")
        return owner

    @property
    def ids(self) -> dict[str, str]:
        return {name: id for name in IDS if (id := getattr(self, name))}

    @property
    def space(self) -> str:
        """Where its new memories go."""
        userless = f"agent {self.agent_id}" if self.agent_id else f"run {self.run_id}"
        return self.user_id or _USERLESS + userless

    @property
    def scope(self) -> str:
        if self.run_id:
            return self.root + _segment(self.agent_id) + _segment(self.run_id)
        return self.root + (_segment(self.agent_id) if self.agent_id else "")

    def spaces(self, work: Work) -> list[str]:
        """Where its memories are. An agent or a run may have some with every user."""
        if self.user_id:
            return [self.user_id]
        prefixes = [self.scope]
        if not self.agent_id:
            prefixes = [agent + _segment(self.run_id) for agent in find.folders(work, self.root)]
        return sorted({s for prefix in prefixes for s in find.spaces_with_scope(work, prefix)})

    def owns(self, space: str, record: Note | Label) -> bool:
        has = ids_of(space, record.scope, record.metadata)
        named = all(has.get(name) == id for name, id in self.ids.items())
        return named and in_collection(self.root, record.scope)


def in_collection(root: str, scope: str) -> bool:
    """What did not come through this interface is in every collection."""
    return scope.startswith(root) or not is_ours(scope)
