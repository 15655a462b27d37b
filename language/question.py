"""What a query asks for, beyond its meaning: its keywords, a speaker, a date, the past."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from rescind.language.dates import periods
from rescind.language.terms import WORDS, keywords, stem, word_list, words

_MOST_TERMS = 900  # Lucene takes 1,024 clauses
_DATED_CHARS = 1_000  # a date further on is part of a paste, and not of the question
_PAST, _ASKS = WORDS["past"], WORDS["asks"]
_FIRST_PERSON = word_list("first_person")
_MONTHS = {name: number for number, name in enumerate(WORDS["months"].split(), 1)}
_DATES = frozenset(map(stem, _MONTHS))
_NAME = re.compile(r"(\w+)(?:['’]s)?")


@dataclass(frozen=True)
class Question:
    """`names` are the terms that may name a speaker. `asks` has the kinds of answer wanted.

    `periods` are in seconds since 1970; `months` are those named without a year.
    """

    text: str
    terms: list[str]
    names: list[str]
    periods: list[tuple[float, float]]
    months: set[int]
    asks: frozenset[str]
    personal: bool
    about_past: bool

    def without(self, speakers: Collection[str]) -> str:
        """The text to embed. Who spoke, and when, is ranked apart; a name draws greetings."""
        # In "What happened in 2019?" the date is all there is to look for.
        dated = bool(self.periods or self.months) and len(self.terms) > 2
        apart = {
            t for t in self.terms if t in speakers or (dated and (t in _DATES or t.isdecimal()))
        }
        if not apart or len(apart) == len(self.terms):
            return self.text
        return _NAME.sub(lambda word: "" if stem(word[1]) in apart else word[0], self.text)


def understand(query: str, now: datetime) -> Question:
    found = words(query)
    plain = [word.casefold() for word in found]
    spaced = " ".join(["^", *plain, ""])
    named = [word for word in found if not word.islower()] if query != query.lower() else found
    # "May" and "march" are also verbs, so they need their capital, and not as the first word.
    months = {
        _MONTHS[lower]
        for index, (word, lower) in enumerate(zip(found, plain, strict=True))
        if lower in _MONTHS and (lower not in ("may", "march") or (index and word.istitle()))
    }
    with_year = any(len(word) == 4 and word.isdecimal() for word in plain)
    return Question(
        text=query,
        terms=keywords(query)[:_MOST_TERMS],
        names=[*{stem(word) for word in named}][:_MOST_TERMS],
        periods=[(a.timestamp(), b.timestamp()) for a, b in periods(query[:_DATED_CHARS], now)],
        months=set() if with_year else months,
        asks=frozenset(
            kind for kind, cues in _ASKS.items() if any(f" {cue} " in f" {spaced}" for cue in cues)
        ),
        personal=not _FIRST_PERSON.isdisjoint(plain),
        about_past=_about_past(plain, spaced),
    )


def _about_past(plain: list[str], spaced: str) -> bool:
    def has(name: str) -> bool:
        return not set(_PAST[name].split()).isdisjoint(plain)

    return (
        any(f" {cue} " in spaced for cue in _PAST["strong"])
        or (has("verbs") and has("weak"))
        # "Where did I use to live?", but not "What did I use to open it?"
        or any(spaced.endswith(f" use to {word} ") for word in plain[-1:])
        or (" used to " in spaced and not has("not_habit"))
    )
