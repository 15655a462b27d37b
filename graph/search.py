"""Recall's two statements, with the ranking between them."""

import json
from dataclasses import dataclass
from datetime import datetime

from pydantic import JsonValue

from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.language import serve
from rescind.language.question import Question
from rescind.language.rank import Candidate, Slot, rank
from rescind.language.winners import Winner
from rescind.schema.moments import BEGINNING, END, stamp
from rescind.schema.records import Origin, State
from rescind.schema.results import Conflict, Item

CANDIDATES = 100
_WIDENING = 4


@dataclass(frozen=True)
class Ask:
    question: Question
    vector: list[float]
    wanted: int
    floor: float
    scope: str | None
    min_authority: Origin
    as_of: datetime | None
    where: dict[str, JsonValue] | None


@dataclass(frozen=True)
class Found:
    choices: list[list[Item]]
    conflicts: list[Conflict]
    more: bool


def _filters(work: Work, ask: Ask) -> Row:
    at = stamp(ask.as_of or work.now)
    former = ask.as_of is not None or ask.question.about_past
    return {
        "states": [State.ACTIVE, State.SUPERSEDED] if former else [State.ACTIVE],
        "scopes": ["", ask.scope] if ask.scope else None,
        "from": at if ask.as_of else END,
        "until": at if ask.as_of else BEGINNING,
        "fresh": at,
        "metadata": bool(ask.where),
    }


def _same(one: JsonValue, other: JsonValue) -> bool:
    """Equality as JSON has it, where true is not 1."""
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def _matches(where: dict[str, JsonValue] | None, metadata: str | None) -> bool:
    if not where:
        return True
    held = json.loads(metadata or "null")
    return isinstance(held, dict) and all(k in held and _same(held[k], v) for k, v in where.items())


def _ranked(work: Work, ask: Ask, filters: Row) -> list[Slot]:
    """Widen the search for as long as a filter or repetition leaves too few, and more may come."""
    limit = max(CANDIDATES, 2 * ask.wanted)
    while True:
        rows = work.run(
            "read/candidates",
            **filters,
            vector=ask.vector,
            terms=ask.question.terms,
            token=work.uid,
            authority=ask.min_authority.authority,
            limit=limit,
        )
        found = [Candidate(*values) for row in rows for values in row["candidates"]]
        passed = [candidate for candidate in found if _matches(ask.where, candidate.metadata)]
        speakers = rows[0]["speakers"] if rows else []
        slots = rank(ask.question, passed, speakers, ask.floor, work.now.timestamp())
        # The vector index is approximate, so its list may be a little short of the nearest.
        cut_off = (
            sum(candidate.meaning >= ask.floor for candidate in found) >= 0.9 * limit
            or sum(candidate.words > 0 for candidate in found) == limit
        )
        crowded = ask.where or 2 * len({c.terms for c in passed}) < limit or limit == CANDIDATES
        if len({slot.hits[0].terms for slot in slots if slot.hits}) >= ask.wanted or not (
            cut_off and crowded
        ):
            return slots
        limit *= _WIDENING


def search(work: Work, ask: Ask) -> Found:
    filters = _filters(work, ask)
    slots = _ranked(work, ask, filters)
    # Statements of one claim share a slot, and a few more than wanted make up for other losses.
    seen: set[object] = set()
    taken = []
    for slot in slots:
        seen.add(slot.message or slot.hits[0].terms)
        if len(seen) > ask.wanted + ask.wanted // 4 + 2:
            break
        taken.append(slot)
    if not taken:
        return Found([], [], more=False)
    [row] = work.run(
        "read/winners",
        **filters,
        ids=[hit.id for slot in taken for hit in slot.hits if hit.memory],
        excerpts=[[*slot.message, *slot.positions()] for slot in taken if slot.message],
    )

    def passes(record: Winner) -> bool:
        strong = Origin(record.origin).authority >= ask.min_authority.authority
        return strong and _matches(ask.where, record.metadata)

    winners = [Winner.of(values) for values in row["records"]]
    return Found(*serve.items(work.space, taken, winners, passes), more=len(taken) < len(slots))
