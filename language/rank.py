"""Ranking with one small linear score, and dropping what is not relevant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rescind.language.question import Question
from rescind.language.signals import Candidate, Floats, Table, table
from rescind.language.terms import STOP, WORDS, stem

# `benchmarks/weights.py` fits these. docs/recall.md says what each signal is.
WEIGHTS = {
    "meaning": 1.0,
    "words": 0.05,
    "answers": 0.4,
    "nearby": 0.25,
    "covers": 0.2,
    "context": 0.25,
    "conversation": 0.45,
    "opening": 0.25,
    "speaker": 0.35,
    "date": 0.6,
    "length": 0.07,
    "question": -0.1,
    "memory": 0.1,
    "preference": 0.4,
    "kind": 0.2,
    "hearsay": -0.3,
}
_TIMELESS = ("identity", "constraint")
_FEWEST = 30  # slots that are compared, however few are wanted
_REPEAT = 0.5  # what is left of the score of a memory that adds little to a better one
_AROUND = 2  # sentences on each side of a hit
_CONTENDERS = 4  # the best rows, which may be versions of one answer
_STOP_TERMS = frozenset(map(stem, STOP)) - {"no", "not", "never"}
_RELATION_TERMS = frozenset(stem(word) for line in WORDS["relations"] for word in line.split())


class Decay(NamedTuple):
    """The share of its score that a record loses with great age, and how soon it loses half."""

    weight: float = 0.03
    half_life_days: float = 180


@dataclass(slots=True)
class Slot:
    """A memory, or a message with its matching sentences, best first. An answer has none."""

    hits: list[Candidate]
    message: tuple[str, int] | None
    score: float
    row: int

    def positions(self) -> tuple[int | None, list[int]]:
        """Of its best sentence, and of all that are worth quoting."""
        centres = [hit.position for hit in self.hits[:2]] or [_AROUND]
        around = {centre + step for centre in centres for step in range(-_AROUND, _AROUND + 1)}
        around.update(hit.position for hit in self.hits if hit.pinned)
        return self.hits[0].position if self.hits else None, [*around]


def _relevant(question: Question, rows: Table, floor: float, named: bool) -> NDArray[np.bool_]:
    """Nothing, unless some row is clearly relevant; and then also those that may well be."""
    meaning, lasting = rows.columns["meaning"], rows.columns["preference"] > 0
    length = np.exp(rows.columns["length"]) * 5  # in words that count
    worded = 2 * rows.shared >= np.minimum(max(rows.asked, 1), np.maximum(length, 3))
    # A question about the world needs more likeness than one about the person who asks it.
    clear = floor * (1 if question.personal or named else 1.3)
    sure = (meaning >= clear) | (lasting & (meaning >= 0.7 * floor))
    sure |= worded & (rows.shared > 1) | (rows.shared == max(rows.asked, 1))
    if not sure.any():
        return sure
    helped = (rows.shared > 0) | lasting | (rows.columns["speaker"] * rows.columns["context"] > 0)
    likely = (meaning >= floor) | helped & (meaning >= 0.6 * floor) | (rows.columns["date"] == 1)
    return np.asarray(sure | worded | likely | (rows.columns["answers"] > 0.6 * floor))


def _slots(
    candidates: Sequence[Candidate], rows: Table, scores: Floats, kept: list[int]
) -> Iterator[Slot]:
    """The same words from the same speaker are one claim, however often they were said."""
    said: set[tuple[str, str | None]] = set()
    found = len(rows.starts) - 1
    for row in kept:
        source = row if row < found else rows.after[row - found]
        hits = [candidates[n] for n in rows.order[rows.starts[source] : rows.starts[source + 1]]]
        first, answer = hits[0], row >= found
        if first.conversation is None or first.turn is None:
            yield Slot(hits, None, float(scores[row]), row)
            continue
        hits = [] if answer else [h for h in hits if h.pinned or (h.terms, h.speaker) not in said]
        if hits or answer:
            said.update((hit.terms, hit.speaker) for hit in hits[:1])
            yield Slot(hits, (first.conversation, first.turn + answer), float(scores[row]), row)


def rank(
    question: Question,
    candidates: Sequence[Candidate],
    speakers: Sequence[str],
    *,
    floor: float,
    now: float,
    decay: Decay,
    wanted: int,
) -> tuple[list[Slot], dict[str, Floats]]:
    """The pinned slots and up to `wanted` relevant ones, best first; and each row's signals."""
    if not candidates:
        return [], {}
    rows = table(question, candidates, speakers)
    scores = np.array([*WEIGHTS.values()]) @ np.array([rows.columns[name] for name in WEIGHTS])
    top = [candidates[rows.order[start]] for start in rows.starts[:-1]]
    age = np.array([0 if c.category in _TIMELESS else max(now - c.said, 0) for c in top]) / 86_400
    scores[: len(top)] *= 1 - decay.weight * (1 - 0.5 ** (age / decay.half_life_days))
    pinned = np.zeros(len(scores), dtype=bool)
    pinned[: len(top)] = np.logical_or.reduceat(
        np.array([c.pinned for c in candidates])[rows.order], rows.starts[:-1]
    )
    relevant = _relevant(question, rows, floor, bool(speakers)) & ~pinned
    ranked = np.argsort(-scores, kind="stable")
    best = _slots(candidates, rows, scores, ranked[relevant[ranked]].tolist())
    slots, repeats = _distinct(question, [*islice(best, max(wanted, _FEWEST))])
    dated = question.periods or question.months or "earliest" in question.asks
    if not (question.about_past or dated):
        _newer_first(slots, rows)
    slots = sorted([*slots, *repeats], key=lambda slot: -slot.score)[:wanted]
    always = _slots(candidates, rows, scores, ranked[pinned[ranked]].tolist())
    return [*always, *slots], rows.columns


def _distinct(question: Question, slots: list[Slot]) -> tuple[list[Slot], list[Slot]]:
    """The slots that say something new, and with less score those that reword a better one."""
    seen: list[tuple[set[str], str | None]] = []
    new, repeats = list[Slot](), list[Slot]()
    common = _STOP_TERMS.union(question.terms, _RELATION_TERMS)
    for slot in slots:
        repeated = False
        if (
            slot.hits
            and len(seen) < 100
            and (not slot.message or slot.hits[0].category == "preference")
        ):
            terms, speaker = set(slot.hits[0].terms.split()) - common, slot.hits[0].speaker
            repeated = not any(term[0].isdigit() for term in terms) and any(
                2 * len(terms & other) > min(len(terms), len(other)) > 0 and by == speaker
                for other, by in seen
            )
            seen.append((terms, speaker))
        slot.score -= abs(slot.score) * (1 - _REPEAT) * repeated
        (repeats if repeated else new).append(slot)
    return new, repeats


def _newer_first(slots: list[Slot], rows: Table) -> None:
    """Where one speaker answered the question more than once, the latest answer leads."""
    if not slots or not slots[0].hits:
        return
    best, meaning = slots[0].hits[0], rows.columns["meaning"]
    places = [
        number
        for number, slot in enumerate(slots[:_CONTENDERS])
        if slot.hits
        and (slot.hits[0].speaker, slot.hits[0].authority) == (best.speaker, best.authority)
        and meaning[slot.row] >= max(0.5, 0.65 * meaning[slots[0].row])
        and rows.shared[slot.row] >= 0.3 * rows.shared[slots[0].row]
    ]
    scores = [slots[number].score for number in places]
    by_date = sorted((slots[number] for number in places), key=lambda slot: -slot.hits[0].said)
    for number, slot, score in zip(places, by_date, scores, strict=True):
        slots[number], slot.score = slot, score
