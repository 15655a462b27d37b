"""Words as the text index and the language rules see them."""

import re
import threading
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise

import Stemmer

from rescind.schema.fingerprints import normalise

WORDS = tomllib.loads(files(__package__).joinpath("data/words.toml").read_text("utf-8"))

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul: scripts whose words are not cut by spaces.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
_EMOJI = "\u2600-\u27bf\U0001f1e6-\U0001faff"
# The vowel signs of Indic scripts are part of a word, though not of \w.
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
_WORD = re.compile(rf"([{_UNSPACED}]+)|({_LETTER}+|[{_EMOJI}])")
_PIECE = re.compile(rf"{_LETTER}+|\S")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_CENTURY = re.compile(r"^(?:19|20)(?=\d0s$)")  # "the 1970s" are "the 70s"
_LONGEST = 48

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def word_list(name: str) -> frozenset[str]:
    return frozenset(WORDS[name].split())


STOP = word_list("stop") | word_list("negations") - {"stopped", "quit"}


def words(text: str) -> list[str]:
    """The words of a text, with their case but without accents; "n't" becomes "not".

    A script without spaces gives each character and each pair of characters.
    """
    if not text.isascii():
        bare = unicodedata.normalize("NFKD", text).translate(_ACCENTS)
        text = unicodedata.normalize("NFC", bare).replace("’", "'")
    found: list[str] = []
    for run, word in _WORD.findall(text.replace("n't", " not")):
        found += [*run, *map("".join, pairwise(run))] if run else [word]
    return found


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _stemmer_lock:
        stemmed: str = _stemmer.stemWord(_CENTURY.sub("", word.casefold()[:_LONGEST]))
    # "allergy" and "allergic" differ only by this letter once stemmed.
    return stemmed.removesuffix("i") if len(stemmed) > 5 else stemmed


def terms(text: str) -> list[str]:
    """What the text index holds for a text. No term has a character that Lucene interprets."""
    return [stem(word) for word in words(text)]


def keywords(text: str) -> list[str]:
    """The distinct terms worth searching for; the stop words, if the text has nothing else."""
    found = words(text)
    telling = [word for word in found if word.casefold() not in STOP]
    return list(dict.fromkeys(map(stem, telling or found)))


def relations(text: str) -> list[str]:
    """The verb for each word that names a relation: "live" for "home", "work" for "employer"."""
    found = {word.casefold() for word in words(text)}
    return [line.split()[0] for line in WORDS["relations"] if not found.isdisjoint(line.split())]


def pieces(text: str) -> list[str]:
    """Text as whole words and single marks, in lower case: the unit of literal matching."""
    return _PIECE.findall(normalise(text))


def phrases(text: str, lengths: Iterable[int]) -> Iterator[list[str]]:
    """Every run of pieces that has one of these lengths."""
    found = pieces(text)
    for length in lengths:
        yield from (found[start : start + length] for start in range(len(found) - length + 1))


def strings(value: object) -> Iterator[str]:
    """The keys and the scalars of a JSON value, as text."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for item in value:
            yield from strings(item)
    elif value is not None:
        yield str(value)
