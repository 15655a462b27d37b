"""Ranking candidates with one small linear score. A memory or a message takes one slot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rescind.language.question import Question
from rescind.language.terms import STOP, WORDS, stem

WEIGHTS = {
    "meaning": 1.0,
    "words": 0.4,
    "second": 0.1,
    "previous": 0.3,
    "following": 0.15,
    "nearby": 0.15,
    "speaker": 0.3,
    "date": 0.3,
    "length": 0.05,
    "conversation": 0.2,
    "memory": 0.3,
    "authority": 0.1,
}
DECAY, HALF_LIFE_DAYS = 0.03, 180
_TIMELESS = ("identity", "constraint")
_REPEAT = 0.6  # what is left of the score of a memory that adds little to a better one
_AROUND = 2  # sentences on each side of a hit
_STOP_TERMS = frozenset(map(stem, STOP))
_RELATION_TERMS = frozenset(stem(word) for line in WORDS["relations"] for word in line.split())
_DENIALS = frozenset({"no", "not", "never"})


class Candidate(NamedTuple):
    id: str
    meaning: float  # the cosine with the query
    words: float  # BM25
    terms: str
    conversation: str | None
    turn: int
    position: int
    speaker: str | None
    authority: int
    said: int  # seconds since 1970 on the speaker's clock
    category: str | None
    memory: bool
    confidence: float
    pinned: bool
    metadata: str | None


@dataclass
class Slot:
    """A memory, or a message with its matching sentences, best first. A neighbour has none."""

    hits: list[Candidate]
    message: tuple[str, int] | None
    score: float = 0.0
    relevant: bool = False

    @property
    def pinned(self) -> bool:
        return any(hit.pinned for hit in self.hits)

    def positions(self) -> tuple[int | None, list[int]]:
        """Of its best sentence, and of all that are worth quoting."""
        centres = [hit.position for hit in self.hits[:2]] or [_AROUND]
        around = {centre + step for centre in centres for step in range(-_AROUND, _AROUND + 1)}
        around.update(hit.position for hit in self.hits if hit.pinned)
        return self.hits[0].position if self.hits else None, [*around]


def _gist(candidate: Candidate) -> list[str]:
    return [term for term in candidate.terms.split() if term not in _STOP_TERMS or term in _DENIALS]


def _relevant(candidate: Candidate, asked: set[str], floor: float) -> bool:
    """Near enough in meaning, or sharing most of the words of the shorter of the two."""
    if candidate.meaning >= floor:
        return True
    if not candidate.words:
        return False
    shared = len(asked.intersection(candidate.terms.split()))
    shorter = min(len(asked), max(len(set(_gist(candidate))), 3))
    return shared > 0 and (2 * shared >= shorter or candidate.meaning >= floor * 0.6)


def _slots(candidates: Sequence[Candidate], base: NDArray[np.float64]) -> list[Slot]:
    slots: dict[object, Slot] = {}
    said: set[tuple[str, str | None]] = set()
    for index in np.argsort(-base).tolist():
        candidate = candidates[index]
        if candidate.conversation is None:
            slots[candidate.id] = Slot([candidate], None)
        # The same words from the same speaker are one claim, however often they were said.
        elif (wording := (candidate.terms, candidate.speaker)) not in said or candidate.pinned:
            said.add(wording)
            message = (candidate.conversation, candidate.turn)
            slots.setdefault(message, Slot([], message)).hits.append(candidate)
    return list(slots.values())


def features(
    question: Question, candidates: Sequence[Candidate], speakers: Sequence[str], floor: float
) -> tuple[list[Slot], dict[str, NDArray[np.float64]]]:
    """The slots, and a column of each feature in WEIGHTS."""
    meaning = np.array([c.meaning for c in candidates])
    words = np.array([c.words for c in candidates])
    words /= words.max() or 1
    base = meaning + WEIGHTS["words"] * words
    authority = np.array([c.authority for c in candidates])
    row = {c.id: index for index, c in enumerate(candidates)}
    # Of equal wordings, the one with most authority, and then the latest, stands for the rest.
    order = np.array([c.said for c in candidates]).argsort().argsort()
    slots = _slots(candidates, base + 0.03 * authority + 0.01 * order / len(order))

    asked = set(question.terms).difference(speakers) or set(question.terms)
    for slot in slots:
        slot.relevant = any(_relevant(hit, asked, floor) for hit in slot.hits)
    # What a hit lends to the turns around it: how far it stands above the common run.
    typical = min(float(np.median(base)), floor)
    lent = {
        slot.message: max(base[row[slot.hits[0].id]] - typical, 0.0)
        for slot in slots
        if slot.message and slot.relevant
    }
    held = {slot.message for slot in slots}
    answers = [(conversation, turn + 1) for conversation, turn in [*lent][:10]]
    slots += [Slot([], message) for message in answers if message not in held]
    totals: dict[str, float] = {}
    for (conversation, _), amount in lent.items():
        totals[conversation] = totals.get(conversation, 0.0) + amount**2
    most = max(totals.values(), default=0.0) or 1.0

    def near(slot: Slot, *steps: int) -> float:
        if not slot.message:
            return 0.0
        return max(lent.get((slot.message[0], slot.message[1] + step), 0.0) for step in steps)

    def describe(slot: Slot) -> tuple[float, ...]:
        around = (near(slot, -1), near(slot, 1), near(slot, -2, 2))
        context = totals.get(slot.message[0], 0.0) / most if slot.message else 0.0
        slot.relevant |= around[0] > floor
        if not slot.hits:
            return (typical, 0, 0, *around, 0, 0, 0, context, 0, 0)
        best, rows = slot.hits[0], [row[hit.id] for hit in slot.hits]
        return (
            max(hit.meaning for hit in slot.hits),
            max(words[index] for index in rows),
            base[rows[1]] if len(rows) > 1 else 0.0,
            *around,
            best.speaker in speakers,
            _in_period(question, best.said),
            np.log(max(best.terms.count(" ") + 1, 1) / 10).clip(-1, 1),
            context,
            best.confidence if slot.message is None else 0.0,
            best.authority / 3,
        )

    table = np.array([describe(slot) for slot in slots], dtype=np.float64)
    return slots, dict(zip(WEIGHTS, table.T, strict=True))


def _in_period(question: Question, said: int) -> float:
    """1 if said in a month that the question names, a half in the month after or only that year."""
    if not (question.months or question.years):
        return 0.0
    year, month = divmod(np.datetime64(said, "s").astype("datetime64[M]").astype(int), 12)
    if question.years and 1970 + year not in question.years:
        return 0.0
    if month + 1 in question.months:
        return 1.0
    return 0.5 if month in question.months or not question.months else 0.0


def rank(
    question: Question,
    candidates: Sequence[Candidate],
    speakers: Sequence[str],
    floor: float,
    now: float,
) -> list[Slot]:
    """The pinned slots, then the relevant ones, best first."""
    if not candidates:
        return []
    slots, columns = features(question, candidates, speakers, floor)
    scores = sum(weight * columns[name] for name, weight in WEIGHTS.items())
    fading = [
        s.hits[0].said if s.hits and s.hits[0].category not in _TIMELESS else now for s in slots
    ]
    age = np.maximum(now - np.array(fading), 0) / 86400
    scores *= 1 - DECAY * (1 - 0.5 ** (age / HALF_LIFE_DAYS))
    for slot, score in zip(slots, scores.tolist(), strict=True):
        slot.score = score
    kept = sorted((s for s in slots if s.relevant or s.pinned), key=lambda s: -s.score)
    _demote_repeats(question, [slot for slot in kept if slot.hits and slot.hits[0].category])
    return sorted(kept, key=lambda slot: (not slot.pinned, -slot.score))


def _demote_repeats(question: Question, memories: list[Slot]) -> None:
    """Let a memory that says something else go before another wording of a better one."""
    seen: list[set[str]] = []
    for slot in memories[:100]:
        terms = set(_gist(slot.hits[0])).difference(question.terms, _RELATION_TERMS)
        if any(2 * len(terms & other) > min(len(terms), len(other)) > 0 for other in seen):
            slot.score *= _REPEAT
        seen.append(terms)
