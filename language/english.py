"""Telling English from other languages, so that English rules judge nothing else."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from zlib import crc32

import numpy as np

_DATA = files("rescind.language").joinpath("data")
_WORD = re.compile(r"[^\W\d_]+(?:['.][^\W\d_]+)?")
_CONTRACTION = re.compile(r"(?:n't|'(?:s|m|d|re|ve|ll))$")
_LAST_LATIN = "\u024f"
_ENOUGH = 600  # characters to judge by


def rules(name: str) -> dict[str, Any]:
    """The contents of one of the files of rules in data/."""
    return tomllib.loads(_DATA.joinpath(f"{name}.toml").read_text("utf-8"))


def compile_form(form: str, parts: Mapping[str, str], flags: int = 0) -> re.Pattern[str]:
    """A regular expression in which <<name>> stands for one of the parts, which may nest."""

    def filled(text: str) -> str:
        return re.sub(r"<<(\w+)>>", lambda name: f"(?:{filled(parts[name[1]])})", text)

    # A line break only wraps a long form.
    return re.compile(filled(form).replace("\n", ""), flags)


_LISTS = rules("english")
_MARKERS = {
    word: weight
    for name, weight in (("english", 1.0), ("shared", 0.25), ("foreign", -1.0))
    for word in _LISTS[name].split()
}
_PAST, _NOT_PAST = (frozenset(_LISTS[name].split()) for name in ("irregular_past", "not_past"))


def word_hash(word: str) -> int:
    return crc32(word.encode(errors="replace"))


@cache
def _hashes(lexicon: str) -> memoryview:
    with _DATA.joinpath(f"{lexicon}.npy").open("rb") as file:
        return memoryview(np.load(file).astype(np.uint32))


def is_listed(word: str, lexicon: str) -> bool:
    """Whether one of the lists that scripts/build_lexicon.py makes has exactly this entry."""
    hashes, wanted = _hashes(lexicon), word_hash(word)
    at = bisect_left(hashes, wanted)
    return at < len(hashes) and hashes[at] == wanted


def is_word(word: str) -> bool:
    """Whether an English dictionary has the word in this case: "mark" and "Mark", only "Ana"."""
    return is_listed(word, "lexicon")


def is_past(word: str) -> bool:
    """Whether a word in lower case looks like a verb in the past tense."""
    return word in _PAST or (word.endswith("ed") and len(word) > 3 and word not in _NOT_PAST)


def is_english(text: str) -> bool:
    """Whether more of the words speak for English than against it. Names count for neither."""
    text = text[:_ENOUGH].replace("’", "'")
    found = _WORD.findall(text.lower() if text.isupper() else text)
    return sum(_evidence(word, index == 0) for index, word in enumerate(found)) > 0


@lru_cache(maxsize=20_000)
def _evidence(word: str, is_first: bool) -> float:
    lower = word.lower()
    if word == "I":
        return 1
    if not (word.islower() or is_first) and word != lower:
        return max(0, _MARKERS.get(lower, 0))
    if lower in _MARKERS:
        weight = _MARKERS[lower]
        return 2 * weight if weight < 0 and not is_word(lower) else weight
    if max(lower) > _LAST_LATIN:
        # A script without capitals may have no spaces either, and then this is several words.
        return -0.5 * (len(word) if word == word.upper() else 1)
    if is_word(_CONTRACTION.sub("", lower)):
        return 0.5 if len(lower) > 3 else 0.25
    # Chat leaves the capital off "friday" and "toronto".
    return -0.4 if word.islower() and not is_word(word.title()) else 0
