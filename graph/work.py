"""One operation on one space, and the view of the graph that it works through."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from rescind.graph.connection import Row, Statements
from rescind.schema.fingerprints import Fingerprints
from rescind.schema.moments import new_id, place, stamp


@dataclass
class Operation:
    """What is fixed before the transaction, and so the same each time that it is tried.

    `embedder` names the model of its `vectors`. A replay of the ledger has none.
    """

    space: str
    now: datetime
    id: str = field(default_factory=new_id)
    vectors: dict[str, list[float]] = field(default_factory=dict)
    embedder: str | None = None


class Unembedded(Exception):
    """Ends a transaction that needs vectors. It is run again once they are made."""

    def __init__(self, texts: list[str]) -> None:
        super().__init__()
        self.texts = texts


def space_node(statements: Statements, print_: str) -> Row:
    """A locked space's node, read without the gate's checks."""
    unchecked: Row = {"store": "", "secret_check": "", "entry": None, "names": []}
    node: Row = statements.run("read/gate", print=print_, **unchecked)[0]["space"]
    return node


class Work:
    """Runs statements that are limited to one space. Each gets `$space`, `$print` and `$now`."""

    def __init__(
        self,
        statements: Statements,
        operation: Operation,
        prints: Fingerprints,
        print_: str,
        node: Row | None,
    ) -> None:
        node = node or {}
        self._statements, self._vectors = statements, operation.vectors
        self.space, self.now, self.id = operation.space, operation.now, operation.id
        self.place = place(self.now, self.id)
        self.prints, self.print = prints, print_
        self.uid: str = node.get("uid") or "none"
        self.erased: str | None = node.get("erased")
        self.suppressed_categories: list[str] = node.get("suppressed_categories") or []
        self.suppressed_values: list[str] = node.get("suppressed_values") or []
        self.speakers: list[str] = node.get("speakers") or []  # of the names that were asked for
        decay = {"weight": node.get("decay_weight"), "half_life_days": node.get("half_life_days")}
        self.decay = {name: value for name, value in decay.items() if value is not None}
        self.claimed: str = node.get("claimed") or ""  # the place of the latest claim or change
        self.has_requests = bool(node.get("requested"))  # or has had
        self.embeds = operation.embedder is not None
        self.archive: str | None = node.get("archive")  # the URL of the space's folder there
        self.quota: str | None = node.get("quota")  # as JSON
        self.new_memories = 0  # that a quota may refuse
        self.overfull = False  # room must be made after the commit
        self.audited: str | None = None  # the last audit entry, which the ledger must catch up on
        self._given = {"space": self.space, "print": print_, "now": stamp(self.now)}

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        return self._statements.stream(name, **self._given, **parameters)

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    def ids(self, name: str, ids: Iterable[str], /, **parameters: Any) -> list[str]:
        """The `id` column of a statement that starts from `$ids`."""
        given = list(ids)
        return [row["id"] for row in self.stream(name, ids=given, **parameters)] if given else []

    def vectors(self, texts: Iterable[str]) -> dict[str, list[float]]:
        """The vectors of these texts. No model is ever called while a space is locked."""
        if missing := [text for text in texts if text not in self._vectors]:
            raise Unembedded(missing)
        return self._vectors

    # The text index has no filter. A record's `token` holds these words instead.
    @property
    def assistant_token(self) -> str:
        return self.uid + "a"

    @property
    def claim_token(self) -> str:
        return self.uid + "c"
