"""Choosing the claims of a summary. Each cites the memories that it needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rescind.language.english import rules
from rescind.language.terms import WORDS, keywords, terms
from rescind.schema.stored import Stored

UPKEEP = "rescind.upkeep"  # how the names of upkeep's own agents begin
BUILTIN = f"{UPKEEP}@1"
CLAIMS = 12  # for one stretch of a conversation

_DATES = rules("dates")
_WHEN = frozenset(
    terms(f"{_DATES['cues']} {_DATES['parts']['weekday']} {WORDS['months']} today yesterday")
    + terms("last again ago")
)


class Cited(NamedTuple):
    text: str
    inputs: list[Stored]


def episode(text: str) -> str:
    """What happened, without when. It is equal for two reports of one kind of event."""
    return " ".join(sorted(set(keywords(text)) - _WHEN))


def distinct(memories: Sequence[Stored]) -> Iterator[Stored]:
    """The most important first, without those whose words add nothing to an earlier one's."""
    seen: list[tuple[str | None, set[str]]] = []
    worth = sorted(memories, key=lambda m: (m.importance or 0, m.confidence or 0), reverse=True)
    for memory in worth:
        words = set(terms(memory.text or ""))
        if not any(subject == memory.subject_print and words <= other for subject, other in seen):
            seen.append((memory.subject_print, words))
            yield memory


def select(memories: Sequence[Stored]) -> list[Cited]:
    """The most important memories word for word, in the order said. It cannot invent anything."""
    chosen = [memory for memory, _ in zip(distinct(memories), range(CLAIMS), strict=False)]
    return [Cited(m.text or "", [m]) for m in sorted(chosen, key=lambda m: (m.place, m.id))]
