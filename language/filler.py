"""Telling sentences that carry no fact: greetings, thanks, acknowledgements and bare marks."""

import re
import unicodedata
from importlib.resources import files

LONGEST = 200  # characters; no run of courtesies is longer
_WORD = re.compile(r"[^\W_]+")
_REPEATED = re.compile(r"(.)\1{2,}")
_RULE_SYMBOLS = "=|~`+<>^"  # what rules and table borders are drawn with, besides punctuation


def is_filler(sentence: str) -> bool:
    """True only where nothing could be lost: any word that is not listed makes it false."""
    words = _words(sentence)
    if not words:
        return all(map(_is_mark, sentence))
    if len(sentence) > LONGEST:
        return False
    if not all(map(_is_known, words)):
        return False
    ends = {0}  # where a run of listed phrases can end
    for end in range(1, len(words) + 1):
        if any(_is_listed(" ".join(words[start:end])) for start in ends):
            ends.add(end)
    return len(words) in ends


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("'", "").replace("’", ""))


def _is_listed(phrase: str) -> bool:
    return _REPEATED.sub(r"\1", phrase) in _PHRASES or _REPEATED.sub(r"\1\1", phrase) in _PHRASES


def _is_known(word: str) -> bool:
    return word in _VOCABULARY or bool(_REPEATED.search(word))


def _is_mark(char: str) -> bool:
    return char.isspace() or char in _RULE_SYMBOLS or unicodedata.category(char).startswith("P")


_PHRASES = frozenset(
    " ".join(_words(phrase))
    for line in files("rescind.language").joinpath("data/filler.txt").read_text("utf-8").split("\n")
    if line and not line.startswith("#")
    for phrase in line.split(",")
)
_VOCABULARY = frozenset(word for phrase in _PHRASES for word in phrase.split())
