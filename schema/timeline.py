"""Which statements of one key stand: a pure function, so the order of arrival cannot matter."""

from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Statement:
    """One memory that gives a key a value. `value` is a fingerprint."""

    id: str
    place: str
    value: str
    authority: int
    expiring: bool = False
    deleted: bool = False
    undone: bool = False
    ended: bool = False
    corrected: str | None = None  # the place of its correction


@dataclass(frozen=True)
class Displacement:
    """The first statement to supersede another, and whether all that do are tombstones."""

    by: Statement
    only_tombstones: bool


def supersedes(later: Statement, earlier: Statement) -> bool:
    return (
        later.place > earlier.place
        and later.value != earlier.value
        and later.authority >= earlier.authority
        and (earlier.expiring or not later.expiring)
    )


def _standing(statements: list[Statement]) -> list[Statement]:
    """Those not undone, latest first. A correction also undoes its target's repetitions."""
    # By value: for each correction's place, the last statement that it names.
    wrong: dict[str, dict[str, str]] = {}
    for s in sorted(statements, key=lambda s: s.place):
        if s.corrected:
            wrong.setdefault(s.value, {})[s.corrected] = s.place
    kept = [
        s
        for s in statements
        if not (s.undone or s.corrected)
        and not any(start < s.place < end for end, start in wrong.get(s.value, {}).items())
    ]
    return sorted(kept, key=lambda s: (s.place, s.id), reverse=True)


def resolve(statements: list[Statement]) -> tuple[dict[str, Displacement], list[tuple[str, str]]]:
    """What displaces each superseded statement, and the pairs of survivors that conflict."""
    displaced: dict[str, Displacement] = {}
    survivors: list[Statement] = []
    # For each sort of later statement, the two nearest with different values. One of the two
    # differs from any given value, so they stand for all the rest.
    nearest: dict[tuple[int, bool, bool], list[Statement]] = {}
    for statement in _standing(statements):
        rivals = [s for pair in nearest.values() for s in pair if supersedes(s, statement)]
        if rivals:
            first = min(rivals, key=lambda s: s.place)
            displaced[statement.id] = Displacement(first, all(s.deleted for s in rivals))
        elif not (statement.deleted or statement.ended):
            survivors.append(statement)
        sort = (statement.authority, statement.expiring, statement.deleted)
        others = [s for s in nearest.get(sort, ()) if s.value != statement.value]
        nearest[sort] = [statement, *others[:1]]

    latest = {s.value: s for s in reversed(survivors)}
    conflicts = {
        (max(one.id, other.id), min(one.id, other.id))
        for one, other in product(survivors, latest.values())
        if one.value != other.value
    }
    return displaced, sorted(conflicts)
