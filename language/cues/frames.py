"""Sentence frames, written as data and matched word by word against a whole clause.

a|b_c    the word "a", or the words "b c"       @name   any phrase of that list
x?  x*   x at most once; x any number of times  {name}  some words; {name?} may be empty
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rescind.language.english import rules

WIDEST = 32  # words in one slot
_REPEATS = 4

Slots = dict[str, slice]


class Phrases:
    """A set of phrases, to be found at a place in a list of words."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.by_first: dict[str, list[list[str]]] = {}
        for phrase in sorted((phrase.split("_") for phrase in phrases), key=len, reverse=True):
            self.by_first.setdefault(phrase[0], []).append(phrase)
        self.first = frozenset(self.by_first)

    def ends(self, words: list[str], at: int) -> Iterator[int]:
        """Where the phrases that start at `at` end, the longest first."""
        for phrase in self.by_first.get(words[at], ()) if at < len(words) else ():
            if words[at : at + len(phrase)] == phrase:
                yield at + len(phrase)

    def find(self, words: list[str], start: int = 0) -> slice | None:
        """The first of the phrases in the words."""
        for at in range(start, len(words)):
            if words[at] in self.first and (end := next(self.ends(words, at), None)):
                return slice(at, end)
        return None

    def skip(self, words: list[str], at: int = 0) -> int:
        """Where a run of these phrases ends."""
        while end := next(self.ends(words, at), None):
            at = end
        return at


class _Part(NamedTuple):
    phrases: Phrases | None  # a slot has none
    slot: str
    optional: bool


class Frame:
    def __init__(self, parts: Sequence[_Part]) -> None:
        self._parts = parts
        needed = [part.phrases for part in parts if part.phrases and not part.optional]
        self._needed = [phrases.first for phrases in needed]

    def may_match(self, present: set[str]) -> bool:
        return not any(map(present.isdisjoint, self._needed))

    def match(self, words: list[str], present: set[str]) -> Slots | None:
        """The slots, each as short as it can be. `present` is the set of the words."""
        return self._match(words, 0, 0, set()) if self.may_match(present) else None

    def _match(
        self, words: list[str], step: int, at: int, tried: set[tuple[int, int]]
    ) -> Slots | None:
        if step == len(self._parts):
            return {} if at == len(words) else None
        if (step, at) in tried:
            return None
        tried.add((step, at))
        phrases, slot, optional = self._parts[step]
        ends: Iterable[int]
        if phrases:
            ends = [*phrases.ends(words, at), *[at] * optional]
        else:
            ends = range(at + (not optional), min(len(words), at + WIDEST) + 1)
        for end in ends:
            if (slots := self._match(words, step + 1, end, tried)) is not None:
                return slots if phrases else {slot: slice(at, end), **slots}
        return None


class Grammar:
    """One file of language/data: its lists of phrases, and the frames that use them."""

    def __init__(self, name: str) -> None:
        self.data = rules(name)
        self.words = cache(self._words)
        self.phrases = cache(self._phrases)

    def _words(self, name: str) -> frozenset[str]:
        return self.expand(self.data["lists"][name].split())

    def _phrases(self, name: str) -> Phrases:
        return Phrases(self.words(name))

    def expand(self, items: Iterable[str]) -> frozenset[str]:
        """The items, with each `@name` replaced by its list."""
        lists = (self.words(item[1:]) if item[0] == "@" else [item] for item in items)
        return frozenset[str]().union(*lists)

    def pairs(self, name: str) -> dict[str, str]:
        """A list of items that are written `key:value`."""
        return dict(item.split(":") for item in self.words(name))

    def frame(self, written: str) -> Frame:
        parts = []
        for item in written.split():
            if item[0] == "{":
                parts.append(_Part(None, item.strip("{?}"), "?" in item))
            else:
                phrases = Phrases(self.expand(item.rstrip("?*").split("|")))
                parts += [_Part(phrases, "", item[-1] in "?*")] * (_REPEATS if "*" in item else 1)
        return Frame(parts)
