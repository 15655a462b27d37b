"""Values that can be held by their spelling alone, because hardly anything else is spelt so."""

from collections.abc import Iterator
from itertools import groupby

from rescind.language.cues.lexing import GRAMMAR, Phrase, Token
from rescind.language.english import is_word
from rescind.language.terms import STOP, pieces

_MONTHS, _DAYS, _MERIDIEM = map(GRAMMAR.words, ("months", "days", "meridiem"))
_YEARS = range(1900, 2100)
_SHORTEST = 4  # characters of a code that stands for itself


def quotations(phrase: Phrase) -> Iterator[Phrase]:
    """What is in quotation marks. Of "A = B" that is B, since A is how one asks for it."""
    for quoted, run in groupby(phrase, lambda token: token.quoted):
        tokens = list(run)
        start = max((at + 1 for at, token in enumerate(tokens) if token.word == "="), default=0)
        if quoted and (found := [token for token in tokens[start:] if token.word not in ".,"]):
            yield found


def codes(phrase: Phrase, named: bool = False) -> Iterator[Phrase]:
    """Numbers, codes and addresses, each with the words that belong to it.

    A value that is `named`, as in "PIN 2024" or "flat 14", counts even where it is short.
    """
    at = 0
    while at < len(phrase):
        token, end = phrase[at], at + 1
        if not token.quoted and (token.has_digit or "@" in token.word):
            start = at - (at > 0 and phrase[at - 1].word in _MONTHS | {"may", "+"})
            while end < len(phrase) and _goes_on(phrase[start:end], phrase[end]):
                end += 1
            if named or end - start > 1 or (is_distinctive([token]) and not _is_year(token.word)):
                yield phrase[start:end]
        at = end


def _goes_on(value: Phrase, token: Token) -> bool:
    if token.word in _MERIDIEM or token.word in _MONTHS:
        return True
    if token.is_name:  # "12 Elm Street"
        return value[0].word.isalnum() and len(value[0].word) <= 4 and len(value) < 4
    return token.has_digit and len(value) < 6


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.isdecimal() and int(word) in _YEARS


def is_distinctive(value: Phrase) -> bool:
    """Whether a later sentence that has these words is likely to mean this value."""
    telling = [token for token in value if token.word not in STOP and token.word not in _MERIDIEM]
    if len(telling) != 1:
        is_date = len(telling) == 2 and any(token.word in _MONTHS for token in telling)
        return bool(telling) and not is_date
    (token,) = telling
    word = token.word
    if ":" in word:  # anything may be on the hour or the half hour
        return len(value) > 1 and not word.endswith((":00", ":30"))
    if token.has_digit:
        is_round = len(word.lstrip("$€£").replace(",", "").rstrip("0k")) < 2
        is_time = word.endswith(("am", "pm")) and word[:-2].isdecimal()
        return len(word) >= _SHORTEST and not (_is_year(word) or is_round or is_time)
    if word in _DAYS or word in _MONTHS:
        return False
    return len(word) >= 3 and not is_word(word)


def spelling(value: Phrase) -> str:
    return " ".join(token.text for token in value).replace(" 's", "'s")


def variants(value: Phrase) -> Iterator[str]:
    """The value, other ways to write it, and those parts of a code that would give it away."""
    yield (text := spelling(value))
    parts = [piece for piece in pieces(text) if piece.isalnum()]
    if ":" in text:
        yield text.replace(" ", "")
    elif all(map(str.isdecimal, parts)) and len(parts) > 1:
        yield from (mark.join(parts) for mark in ("", " ", "-", "."))
    elif len(parts) > 1:
        yield " ".join(parts)
        mixed = (part for part in parts if not part.isalpha() and not part.isdecimal())
        yield from (part for part in mixed if len(part) >= _SHORTEST)
