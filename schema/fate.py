"""A record's state, as a pure function of what was done to it and to the claims it repeats."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rescind.schema.moments import BEGINNING, END, time_of
from rescind.schema.records import Origin, Reason, State

FORMER = frozenset({Reason.UPDATED, Reason.ENDED})
NEVER_TRUE = frozenset({Reason.CORRECTED, Reason.EDITED, Reason.UNDONE, Reason.REPLACED})
HOLDS = frozenset({Reason.HELD, Reason.REQUESTED, Reason.RESEMBLES_FORGOTTEN})


class Change(NamedTuple):
    """Something that retires a record. The graph holds it as a list of three strings."""

    reason: Reason
    origin: Origin
    place: str

    @classmethod
    def read(cls, stored: Sequence[str] | None) -> Change | None:
        return cls(Reason(stored[0]), Origin(stored[1]), stored[2]) if stored else None

    def stored(self) -> list[str]:
        return [str(part) for part in self]


class Fate(NamedTuple):
    """`until` is when the record stops being served, whatever time a recall asks about."""

    state: State
    reason: Reason | None
    valid_to: str | None
    until: str


ACTIVE = Fate(State.ACTIVE, None, None, END)


def decisive(changes: Iterable[Change | None]) -> Change | None:
    """Of several changes, the one that counts: never true, else held, else the earliest."""
    return min(
        filter(None, changes),
        key=lambda c: (
            c.reason == Reason.REPLACED,  # It retires no echo, so it must hide nothing that does.
            c.reason not in NEVER_TRUE,
            c.reason not in HOLDS,
            c.place,
        ),
        default=None,
    )


def carried(
    said: str, origin: Origin, restated: Iterable[tuple[str, Change | None]]
) -> Change | None:
    """The change that reaches a record through the claims it repeats.

    `restated` pairs each claim with the change to one statement of it, or None while that
    statement stands. The record follows the first change after it was `said`, so a value can
    return. Said after the last change, it is new evidence, unless an assistant said it.
    """
    claims: dict[str, list[Change | None]] = {}
    for claim, change in restated:
        if not change or (
            change.reason != Reason.REPLACED and change.origin.authority >= origin.authority
        ):
            claims.setdefault(claim, []).append(change)

    def reaching(changes: list[Change | None]) -> Change | None:
        dated = sorted(filter(None, changes), key=lambda change: change.place)
        if later := [change for change in dated if change.place > said]:
            return later[0]
        return dated[-1] if origin == Origin.ASSISTANT and None not in changes else None

    return decisive(map(reaching, claims.values()))


def fate(said: str, own: Change | None, shared: Change | None, stale: bool) -> Fate:
    """The state of a record with its `own` change, one `shared` as a carrier, or neither.

    It is `stale` while something that it derives from is not active.
    """
    change = own or shared
    if not change:
        return Fate(State.NEEDS_REVIEW, Reason.INPUT_CHANGED, None, BEGINNING) if stale else ACTIVE
    reason = change.reason if own else Reason.CARRIER
    if change.reason in FORMER:
        valid_to = time_of(change.place)
        once_served = not stale and (own is not None or said < change.place)
        return Fate(State.SUPERSEDED, reason, valid_to, valid_to if once_served else BEGINNING)
    state = State.SUPERSEDED if change.reason in NEVER_TRUE else State.NEEDS_REVIEW
    return Fate(state, reason, None, BEGINNING)
