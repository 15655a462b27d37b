"""What speaks for each candidate. A message counts as one, by its best sentence and its context."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rescind.language.question import Question
from rescind.language.terms import WORDS, stem

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

_WORDS = 0.4  # what BM25 adds to the cosine, in choosing and comparing sentences
_TERMS = 24  # of a query, for coverage
_TURNS = 1 << 32  # more than any conversation has
_ANSWERS = 20  # so many of the best questions bring their answers along
_DAY = 86_400
_GIVES = {
    kind: re.compile(rf" (?:{'|'.join([*map(stem, cues.split()), *digits])}) ")
    for kind, cues in WORDS["gives"].items()
    for digits in [[r"\d\w*"] if kind == "amount" else []]
}


class Candidate(NamedTuple):
    """A sentence or a memory. One that was extracted stands where its sentence does."""

    id: str
    meaning: float  # the cosine with the query
    words: float  # BM25
    terms: str
    conversation: str | None
    turn: int | None
    position: int
    speaker: str | None
    authority: int
    said: int  # seconds since 1970 on the speaker's clock
    category: str | None
    memory: bool
    confidence: float
    pinned: bool
    metadata: str | None


@dataclass(frozen=True)
class Table:
    """A row for each message or memory, and then for each answer that no index found.

    Row `n` has the candidates `order[starts[n]:starts[n + 1]]`, best first. An answer has none,
    and follows the row that `after` gives.
    """

    order: list[int]
    starts: list[int]
    after: list[int]
    columns: dict[str, Floats]
    shared: Floats  # how many of the query's words a row has
    asked: int


def _in_period(question: Question, said: Floats) -> Floats:
    """1 within a period that the query names, and less with each day outside it."""
    near = np.zeros(len(said))
    for start, end in question.periods[:8]:
        # People tell of a thing after it more often than before.
        days = np.maximum((start - said) / 2, (said - end) / 7).clip(0) / _DAY
        near = np.maximum(near, np.exp(-days))
    if question.months:
        month = said.astype("datetime64[s]").astype("datetime64[M]").astype(int) % 12 + 1
        near = np.maximum(near, np.isin(month, [*question.months]))
    return near


def table(question: Question, candidates: Sequence[Candidate], speakers: Sequence[str]) -> Table:
    given = dict(zip(Candidate._fields, zip(*candidates, strict=True), strict=True))
    meaning, words = np.array(given["meaning"]), np.array(given["words"])
    words /= words.max() or 1
    base = meaning + _WORDS * words
    numbers: dict[str, int] = {}
    places = np.array(
        [
            numbers.setdefault(c.conversation or c.id, len(numbers)) * _TURNS + (c.turn or 0) + 2
            for c in candidates
        ]
    )
    order = np.lexsort((-base, places))
    starts = np.flatnonzero(np.diff(places[order], prepend=-1))
    best, place = order[starts], places[order[starts]]

    def most(values: ArrayLike) -> Floats:
        """Of each row's candidates."""
        return np.maximum.reduceat(np.asarray(values, dtype=np.float64)[order], starts)

    spaced = [f" {terms} " for terms in given["terms"]]
    asked = wanted = [term for term in question.terms if term not in speakers] or question.terms
    if len(wanted) > _TERMS:
        present = set(" ".join(spaced).split())
        asked = [term for term in wanted if term in present][-_TERMS:]
    whole = [f" {term} " for term in asked]
    has = np.array([[term in text for text in spaced] for term in whole], dtype=bool)
    has = has.reshape(len(asked), len(spaced)).T
    counts = has.sum(axis=0)
    rarity = np.log1p((len(spaced) + 0.5) / (counts + 0.5)) * (counts > 0)
    rarity /= rarity.sum() or 1
    is_question = np.array([text.endswith("? ") for text in spaced])
    # How far a candidate stands above the common run is what it lends to the turns around it.
    lent = (base - min(float(np.sort(base)[len(base) // 2]), 0.4)).clip(0)
    asking = most(lent * is_question)

    # The answers to the best questions get rows too, and the last row stands for no message.
    leading = np.argsort(-asking)[:_ANSWERS]
    after = leading[(asking[leading] > 0) & ~np.isin(place[leading] + 1, place)]
    every, found = np.concatenate([place, place[after] + 1]), len(place)

    def beside(step: int) -> Indexes:
        at = np.searchsorted(place, every + step).clip(max=found - 1)
        return np.asarray(np.where(place[at] == every + step, at, found))

    def own(values: ArrayLike, of_answers: ArrayLike = 0.0) -> Floats:
        column = np.empty(len(every))
        column[:found], column[found:] = values, of_answers
        return column

    here, before, before_that, following = beside(0), beside(-1), beside(-2), beside(1)
    lending, asking = np.append(lent[best], 0), np.append(asking, 0)
    covers = np.vstack([np.logical_or.reduceat(has[order], starts), np.zeros(len(asked), bool)])
    pair = covers[here] | covers[before]
    peaks = np.zeros(len(numbers))
    np.maximum.at(peaks, place // _TURNS, lent[best])
    top = [candidates[index] for index in best.tolist()]
    spoke = np.array([c.speaker in speakers for c in top])
    naming = [any(f" {name} " in spaced[n] for name in speakers) for n in best.tolist()]
    weak = 1 - np.array([c.authority for c in top]) / 2
    said = np.array([c.said for c in top], dtype=np.float64)
    lasting = [kind in ("preference", "constraint") for kind in given["category"]]
    giving = [_GIVES[kind] for kind in question.asks & _GIVES.keys()]
    columns = {
        "meaning": own(most(meaning), np.sort(meaning)[len(meaning) // 4]),
        "words": own(most(words)),
        "answers": asking[before],
        "nearby": np.maximum(lending[before_that], lending[beside(2)] / 2),
        "covers": pair @ rarity,
        "context": (pair | covers[following] | covers[before_that]) @ rarity,
        "conversation": peaks[every // _TURNS],
        "opening": 1 / (every % _TURNS - 1),
        "speaker": own(
            spoke | (np.array(naming) & [c.conversation is None for c in top]),
            bool(speakers) & ~spoke[after],
        ),
        "date": own(near := _in_period(question, said), near[after]),
        "length": own(np.log(np.array([c.terms.count(" ") + 1 for c in top]) / 10).clip(-1, 1)),
        "question": own(is_question[best]),
        "memory": own(most([c.confidence if c.category else 0 for c in candidates])),
        "preference": own(most(lasting) * ("advice" in question.asks and not speakers)),
        "kind": own(most([any(gives.search(text) for gives in giving) for text in spaced])),
        "hearsay": own(weak.clip(0), [not top[n].speaker for n in after.tolist()])
        * ("assistant" not in question.asks),
    }
    return Table(
        order.tolist(),
        [*starts.tolist(), len(order)],
        after.tolist(),
        columns,
        covers[here].sum(axis=1),
        len(wanted),
    )
