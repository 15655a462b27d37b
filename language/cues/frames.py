"""Sentence frames, written as data and matched word by word against a whole clause.

a|b_c    the word "a", or the words "b c"       @name   any phrase of that list
x?  x*   x at most once; x any number of times  {name}  some words; {name?} may be empty
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

from rescind.language.english import rules

WIDEST = 32  # words in one slot
_REPEATS = 4

Slots = dict[str, slice]
Group = dict[str, Any]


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
        if self.first.isdisjoint(words):
            return None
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
        self.needed = [part.phrases for part in parts if part.phrases and not part.optional]

    def match(self, words: list[str]) -> Slots | None:
        """The slots, each as short as it can be."""
        return self._match(words, 0, 0, set())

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


class _Index:
    """Picks the frames that some words could fit. Each part that a frame needs is one bit."""

    def __init__(self, frames: Iterable[tuple[Frame, Group]]) -> None:
        self._bits: dict[str, int] = {}
        self._frames: list[tuple[int, tuple[Frame, Group]]] = []
        bit = 1
        for frame, group in frames:
            first = bit
            for phrases in frame.needed:
                for word in phrases.first:
                    self._bits[word] = self._bits.get(word, 0) | bit
                bit <<= 1
            self._frames.append((bit - first, (frame, group)))

    def __call__(self, words: Iterable[str]) -> list[tuple[Frame, Group]]:
        met = reduce(or_, filter(None, map(self._bits.get, words)), 0)
        return [entry for needed, entry in self._frames if met & needed == needed]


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

    @cached_property
    def frames_for(self) -> _Index:
        """Gives the frames whose words are all present, in order, each with its group's table."""
        groups = self.data["frames"]
        return _Index((self._frame(written), group) for group in groups for written in group["any"])

    def _frame(self, written: str) -> Frame:
        parts = []
        for item in written.split():
            if item[0] == "{":
                parts.append(_Part(None, item.strip("{?}"), "?" in item))
            else:
                phrases = Phrases(self.expand(item.rstrip("?*").split("|")))
                parts += [_Part(phrases, "", item[-1] in "?*")] * (_REPEATS if "*" in item else 1)
        return Frame(parts)
