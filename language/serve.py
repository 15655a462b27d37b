"""Turning the winners of a ranking into items: one for each claim, with its conflicts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from rescind.language.echoes import Reading, read, same_claim
from rescind.language.rank import Slot
from rescind.schema.fingerprints import normalise
from rescind.schema.records import Origin, is_named
from rescind.schema.results import Conflict, Item

_LAPSED = 0.7  # what is left of the score of a sentence whose claim has expired


class Winner(NamedTuple):
    """A record that may be served. `claim` holds what only a memory has."""

    id: str
    text: str
    origin: str
    by: str | None
    said_at: str
    valid_to: str | None
    scope: str
    pinned: bool
    metadata: str | None
    claim: dict[str, Any] | None
    message_id: str
    conversation: str
    turn: int
    position: int
    lapsed: bool


def _item(space: str, record: Winner, score: float, **fields: Any) -> Item:
    return Item(
        id=record.id,
        space=space,
        score=round(score, 4),
        origin=Origin(record.origin),
        said_at=datetime.fromisoformat(record.said_at),
        valid_to=datetime.fromisoformat(record.valid_to) if record.valid_to else None,
        scope=record.scope or None,
        **{"text": record.text, "pinned": record.pinned, "past": bool(record.valid_to)} | fields,
    )


def _memory(space: str, record: Winner, claim: dict[str, Any], score: float, **fields: Any) -> Item:
    return _item(
        space,
        record,
        score,
        kind="memory",
        subject=claim["subject"],
        category=claim["category"],
        is_instruction=bool(claim["is_instruction"]),
        verify_first=bool(claim["verify_first"]),
        record_ids=[record.id],
        **fields,
    )


def _excerpt(space: str, best: Winner, sentences: list[Winner], score: float) -> Item:
    text = sentences[0].text + "".join(
        (" " if after.position == before.position + 1 else " … ") + after.text
        for before, after in pairwise(sentences)
    )
    return _item(
        space,
        best,
        score * (_LAPSED if best.lapsed else 1),
        kind="source",
        text=text,
        speaker=best.by if is_named(best.by) else None,
        past=best.lapsed or bool(best.valid_to),
        record_ids=[sentence.id for sentence in sentences],
        message_ids=[best.message_id],
    )


def _rivals(record: Winner, claim: dict[str, Any], keyed: dict[str, list[Winner]]) -> list[Winner]:
    return [
        other
        for other in keyed.get(claim["key_print"], ())
        if other.claim
        and other.claim["value_print"] != claim["value_print"]
        and other.claim["from"] < claim["until"]
        and claim["from"] < other.claim["until"]
    ]


def _precedence(record: Winner) -> tuple[bool, int, datetime]:
    """Of the statements of one claim, the current one with most authority, then the latest."""
    said_at = datetime.fromisoformat(record.said_at)
    return not record.valid_to, Origin(record.origin).authority, said_at


def _memories(
    space: str, slots: Sequence[Slot], winners: Sequence[Winner], passes: Callable[[Winner], bool]
) -> tuple[list[Item], list[Conflict]]:
    by_id = {record.id: record for record in winners}
    keyed, alike = defaultdict(list), defaultdict[object, list[Winner]](list)
    for record in winners:
        if record.claim and record.claim["key_print"]:
            keyed[record.claim["key_print"]].append(record)
        for name in _claim_names(record) if passes(record) else ():
            alike[name].append(record)
    items: list[Item] = []
    conflicts: dict[str, Conflict] = {}
    served: set[object] = set()

    def serve(found: Winner, score: float) -> None:
        names = _claim_names(found)
        if not passes(found) or not served.isdisjoint(names):
            return
        served.update(names)
        statements = [record for name in names for record in alike[name]]
        best = max(statements, key=_precedence)
        assert best.claim
        rivals = [
            r
            for s in {s.id: s for s in statements}.values()
            if s.claim
            for r in _rivals(s, s.claim, keyed)
        ]
        pinned = any(record.pinned for record in statements)
        items.append(_memory(space, best, best.claim, score, conflict=bool(rivals), pinned=pinned))
        for rival in rivals:
            assert rival.claim
            earlier = conflicts.get(rival.claim["key_print"])
            ids = sorted({best.id, rival.id, *(earlier.ids if earlier else ())})
            conflicts[rival.claim["key_print"]] = Conflict(key=rival.claim["key"], ids=ids)
            serve(rival, score)

    for slot in slots:
        if not slot.message and slot.hits[0].id in by_id:
            serve(by_id[slot.hits[0].id], slot.score)
    return items, list(conflicts.values())


def _claim_names(record: Winner) -> list[object]:
    """What a memory has in common with another statement of its claim."""
    if not (claim := record.claim):
        return []
    names: list[object] = [
        (
            claim["text_print"],
            claim["subject_print"],
            record.scope,
            claim["key_print"] and claim["value_print"],
        )
    ]
    return [*names, (claim["key_print"], claim["value_print"])] if claim["key_print"] else names


def items(
    space: str, slots: Sequence[Slot], winners: Sequence[Winner], passes: Callable[[Winner], bool]
) -> tuple[list[list[Item]], list[Conflict]]:
    """Each item in its forms, fullest first, and the conflicts among them."""
    memories, conflicts = _memories(space, slots, winners, passes)
    choices = [[item] for item in memories]
    claims: dict[frozenset[str], list[Reading]] = defaultdict(list)
    for item in memories:
        claim = read(item.text, item.subject)
        for term in claim.core:
            claims[frozenset([term])].append(claim)
    messages = defaultdict(list)
    for record in sorted(
        (r for r in winners if not r.claim and passes(r)), key=lambda r: r.position
    ):
        messages[record.conversation, record.turn].append(record)
    quoted: set[tuple[str, str | None]] = set()

    def is_new(sentence: Winner) -> bool:
        if (normalise(sentence.text), sentence.by) in quoted:
            return False
        if sentence.pinned or not claims:
            return True
        said = read(sentence.text, sentence.by if is_named(sentence.by) else None)
        sharing = {id(c): c for term in said.core for c in claims.get(frozenset([term]), ())}
        return not any(same_claim(claim, said) for claim in sharing.values())

    for slot in slots:
        sentences = {r.id: r for r in messages[slot.message] if is_new(r)} if slot.message else {}
        hits = [sentences[hit.id] for hit in slot.hits if hit.id in sentences]
        if not (hits or (sentences and not slot.hits)):
            continue
        best = (
            max(hits, key=lambda r: r.pinned)
            if hits
            else max(sentences.values(), key=lambda r: len(r.text))
        )
        # One label must hold for the whole line.
        mark = (best.origin, best.pinned, best.valid_to, best.lapsed)
        alike = [
            r for r in sentences.values() if (r.origin, r.pinned, r.valid_to, r.lapsed) == mark
        ]
        quoted.update((normalise(r.text), r.by) for r in alike)
        forms = [alike, [best]] if len(alike) > 1 else [alike]
        choices.append([_excerpt(space, best, form, slot.score) for form in forms])
    return choices, conflicts
