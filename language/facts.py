"""Serving memories: one item for each claim, however often it was stated, with its conflicts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime

from rescind.language.winners import Stated, Winner, fact
from rescind.schema.records import Origin
from rescind.schema.results import Conflict, Item

Statement = tuple[Winner, Stated]


def _names(memory: Winner, claim: Stated) -> list[object]:
    """What a memory has in common with another statement of its claim."""
    wording = (claim.wording, memory.scope, claim.value)
    return [wording, (claim.attribute, claim.value)] if claim.attribute else [wording]


def _precedence(statement: Statement) -> tuple[bool, int, datetime]:
    """The current statement with most authority stands for the others, and then the latest."""
    memory, said_at = statement[0], datetime.fromisoformat(statement[0].said_at)
    return not memory.valid_to, Origin(memory.origin).authority, said_at


class Facts:
    """`items` grows as memories are served. One that fails `passes` can still be a rival."""

    def __init__(self, space: str, winners: Sequence[Winner], passes: Callable[[Winner], bool]):
        self._space, self._passes = space, passes
        self.items: list[Item] = []
        self.conflicts: dict[str | None, Conflict] = {}
        self._served: set[object] = set()
        self._keyed: dict[str | None, list[Statement]] = defaultdict(list)
        self._alike: dict[object, list[Statement]] = defaultdict(list)
        for memory in winners:
            if claim := memory.claim:
                if claim.attribute:
                    self._keyed[claim.attribute].append((memory, claim))
                for name in _names(memory, claim) if passes(memory) else ():
                    self._alike[name].append((memory, claim))

    def _rivals(self, claim: Stated) -> list[Statement]:
        return [
            (memory, other)
            for memory, other in self._keyed.get(claim.attribute, ())
            if other.value != claim.value and other.start < claim.end and claim.start < other.end
        ]

    def needs_label(self, memory: Winner) -> bool:
        """Whether quoting its sentence would leave out something that a reader must be told."""
        claim = memory.claim
        flagged = claim and (claim.is_instruction or claim.verify_first or self._rivals(claim))
        return bool(flagged or memory.pinned)

    def serve(self, memory: Winner, score: float, profile: bool = False) -> None:
        """Add the memory's claim, unless it is there, and those that contradict it."""
        names = _names(memory, memory.claim) if memory.claim and self._passes(memory) else []
        if not names or not self._served.isdisjoint(names):
            return
        self._served.update(names)
        statements = [statement for name in names for statement in self._alike[name]]
        best, claim = max(statements, key=_precedence) if len(statements) > 1 else statements[0]
        rivals = [rival for _, stated in statements for rival in self._rivals(stated)]
        pinned = any(other.pinned for other, _ in statements)
        self.items.append(
            fact(
                self._space,
                best,
                claim,
                score,
                conflict=bool(rivals),
                pinned=pinned,
                profile=profile,
            )
        )
        for rival, other in rivals:
            earlier = self.conflicts.get(other.attribute)
            ids = sorted({best.id, rival.id, *(earlier.ids if earlier else ())})
            self.conflicts[other.attribute] = Conflict(key=other.key or "", ids=ids)
            self.serve(rival, score)
