"""Recall's two statements, with the ranking between them."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pydantic import JsonValue

from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.language import serve
from rescind.language.question import Question
from rescind.language.rank import WEIGHTS, Decay, Slot, rank
from rescind.language.signals import Candidate, Floats
from rescind.language.winners import Winner
from rescind.schema.moments import BEGINNING, END, stamp
from rescind.schema.records import Origin, State
from rescind.schema.results import Conflict, Item

CANDIDATES = 100
PROFILE = "profile"
_WIDENING = 4


@dataclass(frozen=True)
class Ask:
    question: Question
    embed: Callable[[str], list[float]]
    wanted: int
    floor: float
    scope: str | None = None
    min_authority: Origin = Origin.ASSISTANT
    as_of: datetime | None = None
    where: dict[str, JsonValue] | None = None
    profile: bool = False
    explain: bool = False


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


def candidates(work: Work, ask: Ask, limit: int = CANDIDATES) -> list[Candidate]:
    # A speaker's name says who spoke, and little about which words to look for.
    words = " ".join(t + "^0.05" if t in work.speakers else t for t in ask.question.terms)
    [row] = work.run(
        "read/candidates",
        **_filters(work, ask),
        vector=ask.embed(ask.question.without(work.speakers)),
        words=f"+token:{work.uid}^0 +terms:({words or work.uid})",
        authority=ask.min_authority.authority,
        limit=limit,
    )
    return [*map(Candidate._make, row["candidates"])]


def _ranked(work: Work, ask: Ask, wanted: int) -> tuple[list[Slot], dict[str, Floats]]:
    """Widen the search for as long as a filter or repetition leaves too few, and more may come."""
    limit, decay = max(CANDIDATES, 2 * ask.wanted), Decay(**work.decay)
    while True:
        found = candidates(work, ask, limit)
        passed = [c for c in found if _matches(ask.where, c.metadata)] if ask.where else found
        slots, signals = rank(
            ask.question,
            passed,
            work.speakers,
            floor=ask.floor,
            now=work.now.timestamp(),
            decay=decay,
            wanted=wanted,
        )
        if len(slots) >= ask.wanted:
            return slots, signals
        # The vector index is approximate, so its list may be a little short of the nearest.
        near = sum(candidate.meaning >= ask.floor for candidate in found) >= 0.9 * limit
        worded = sum(candidate.words > 0 for candidate in found) == limit
        thinned = len(passed) < len(found) or 2 * len({c.terms for c in passed}) < limit
        if not (thinned and (near or worded)) and not (near and limit == CANDIDATES):
            return slots, signals
        limit *= _WIDENING


def search(work: Work, ask: Ask) -> Found:
    # A few more than wanted make up for statements of one claim, and for other losses.
    wanted = ask.wanted + ask.wanted // 8 + 2
    slots, signals = _ranked(work, ask, wanted)
    summary = work.run("read/summary", summary=work.prints.name(PROFILE)) if ask.profile else []
    profile = [id for row in summary for id in row["members"]]
    if not (slots or profile):
        return Found([], [], more=False)
    [row] = work.run(
        "read/winners",
        **_filters(work, ask),
        ids=profile + [hit.id for slot in slots for hit in slot.hits if hit.memory],
        excerpts=[[*slot.message, *slot.positions()] for slot in slots if slot.message],
    )

    def passes(record: Winner) -> bool:
        strong = Origin(record.origin).authority >= ask.min_authority.authority
        return strong and _matches(ask.where, record.metadata)

    winners = [Winner.of(values) for values in row["records"]]
    unfiltered = not ask.where and ask.min_authority == Origin.ASSISTANT
    choices, conflicts = serve.items(
        work.space, slots, winners, bool if unfiltered else passes, profile
    )
    if ask.explain:
        choices = _explained(choices, slots, winners, signals)
    return Found(choices, conflicts, more=len(slots) >= wanted)


def _explained(
    choices: list[list[Item]], slots: list[Slot], winners: list[Winner], signals: dict[str, Floats]
) -> list[list[Item]]:
    """Each item with what each signal added to its slot's score."""
    rows = {slot.message or slot.hits[0].id: slot.row for slot in slots}
    places = {w.id: (w.conversation, w.turn) if w.conversation else w.id for w in winners}

    def why(item: Item) -> dict[str, float]:
        row = rows.get(places[item.id])
        parts = {} if row is None else {n: w * float(signals[n][row]) for n, w in WEIGHTS.items()}
        return {name: round(part, 3) for name, part in parts.items() if part}

    return [[item.model_copy(update={"why": why(item)}) for item in forms] for forms in choices]
