"""Cutting text into the units of evidence: sentences, list items, table rows and code blocks.

Each step only chooses offsets to cut at, so no step can lose or change a character.
"""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from importlib.resources import files
from itertools import pairwise

import sentencex

from rescind.language.filler import is_filler

__all__ = ["is_filler", "split"]

# In UTF-8: 760 characters of English or 253 of Chinese, which fit the default model's window.
MAX_BYTES = 760
READ_AHEAD = 4000  # characters given to sentencex at once; it is quadratic in quotation marks
WRAP_BYTES = 40  # nobody wraps prose narrower

_LISTS = tomllib.loads(files("rescind.language").joinpath("data/sentences.toml").read_text("utf-8"))
_ABBREVIATIONS, _MEASURES, _OPENERS, _DANGLING = (
    frozenset(_LISTS[name].split()) for name in ("abbreviations", "measures", "openers", "dangling")
)

_LINE = re.compile(r"[^\n\r\u2028\u2029]+")
_FENCE = re.compile(r"\s*(?:(?:[-*+]|\d{1,3}[.)]) +)?(`{3,}(?!.*`)|~{3,})")
_WHOLE_LINE = re.compile(r"\s*(?:#{1,6}\s|\||[-=*_|:][-=*_|: ]{2,}$)")  # heading, table row, rule
_NUMBER = r"[*_]{0,2}(?:\d{1,3}(?:\.\d{1,3}){0,5}|[a-z]|[ivx]{2,4})[.)][*_]{0,2}"
_ITEM = re.compile(rf"[\s>]*(?:[-*+•◦▪–]|{_NUMBER})\s+")
_BARE_NUMBER = re.compile(rf"\s*{_NUMBER}\s*")
_STOP = re.compile(r"[.!?:…。！？：][\"'”’»」)*_]{0,3}\s*$")
_WORD = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(r"(\S+)(?=\s*(\w*))")  # with the word after it
_LAST_WORD = re.compile(r"[A-Za-z]{2,}(?:\.|[!?]+)")
_SMILEY = re.compile(r"[:;=]['-]?[()]+")
_INNER_MARK = re.compile(r"[.!?](?=[.!?]{0,3}[A-Za-z0-9/#&=%])")
_RUN_ON = re.compile(r"[a-z]{2}[.!?]([A-Z][a-z]*)(?:'[a-z]+)?$")
# What follows a full stop and still belongs to its sentence: emoji and smileys.
_TRAILER = re.compile(
    r"(?:\s*(?:[\u2600-\u27bf\u2b50\U0001f000-\U0001faff\u200d\ufe0f]+|[:;]-?[()DP](?!\S)))*"
)
# Where to cut what is too long, best first.
_BREAKS = [re.compile(mark) for mark in (r"\n", r"[.!?]\s|[。！？]", r"[,;:—]\s|[，；：、]", r"\s")]


def split(text: str) -> list[str]:
    """The units of `text`: stripped, verbatim slices, in order, that lose nothing but spaces."""
    plain = text.replace("\r\n", "\n")
    cuts = [
        cut
        for start, end in pairwise([0, *_unit_starts(plain), len(plain)])
        for cut in _fitting(plain, start, end)
    ]
    returns = [found.start() - index for index, found in enumerate(re.finditer("\r\n", text))]
    cuts = [0, *(cut + bisect_left(returns, cut) for cut in cuts)]
    return [unit for start, end in pairwise(cuts) if (unit := text[start:end].strip())]


def _unit_starts(text: str) -> Iterator[int]:
    fence = ""
    paragraph: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if fence:
            if line[0].strip().startswith(fence) and not line[0].strip().strip(fence[0]):
                fence = ""
            continue
        if line[0].isspace():
            continue
        opening = _FENCE.match(line[0])
        whole = opening or _WHOLE_LINE.match(line[0].rstrip())
        if paragraph and (whole or _ITEM.match(line[0]) or line.start() > paragraph[-1].end() + 1):
            yield from _paragraph_starts(text, paragraph)
            paragraph = []
        if whole:
            fence = opening[1] if opening else ""
            yield line.start()
        else:
            paragraph.append(line)
    if paragraph:
        yield from _paragraph_starts(text, paragraph)


def _paragraph_starts(text: str, lines: list[re.Match[str]]) -> Iterator[int]:
    width = max(_size(line[0]) for line in lines)
    # Prose has full stops. Chat may not, and there a new line is a new sentence.
    is_prose = any(_STOP.search(line[0]) for line in lines[1:])
    starts = [lines[0].start()] + [
        after.start()
        for line, after in pairwise(lines)
        if not _goes_on(line[0].rstrip(), after[0].lstrip("> \t"), width, is_prose)
    ]
    for start, end in pairwise([*starts, lines[-1].end()]):
        yield start
        marker = _ITEM.match(text, start, end)
        body = marker.end() if marker else start
        yield from (body + offset for offset in _sentence_starts(text[body:end]))


def _goes_on(line: str, after: str, width: int, is_prose: bool) -> bool:
    """Whether the end of `line` is only where the text was wrapped."""
    last = line.rpartition(" ")[2]
    first = after.partition(" ")[0]
    if last in _DANGLING or last.lower() in _ABBREVIATIONS:
        return True
    if first.istitle() and first != "I" and first.lower() in _OPENERS:
        return False
    if line.endswith((",", "，", "、")):
        return True
    is_full = _size(line) + 1 + _size(first[:20]) >= max(WRAP_BYTES, 0.8 * width)
    return is_prose and (is_full or (first.islower() and not line.islower()))


def _sentence_starts(text: str) -> Iterator[int]:
    clear = _TOKEN.sub(_clarify, text.encode(errors="replace").decode().replace("\n", " "))
    language = "ru" if re.search("[а-я]", clear) else "en"
    offset = done = 0
    while offset < len(clear):
        window = clear[offset : offset + READ_AHEAD]
        found = sentencex.get_sentence_boundaries(language, window)
        starts = [offset + sentence["start_index"] for sentence in found[1:]]
        for start in starts:
            if _BARE_NUMBER.fullmatch(text, done, start):  # of a list that runs on in one line
                continue
            if start > done and (trailer := _TRAILER.match(text, start)):
                yield (done := trailer.end())
        is_last = offset + READ_AHEAD >= len(clear)
        offset = starts[-1] if starts and not is_last else offset + READ_AHEAD


def _clarify(found: re.Match[str]) -> str:
    """A stand-in of the same length for one word, without what would mislead sentencex."""
    word, after = found[1], found[2]
    if word.isalpha():
        return word
    is_measure = word in _MEASURES and after.islower() and after not in _OPENERS
    if is_measure or word.lstrip("(").lower() in _ABBREVIATIONS:
        return word.replace(".", "x")
    if _LAST_WORD.fullmatch(word) and (after in _OPENERS or (after.istitle() and word.islower())):
        # It knows "no." and "ill." as abbreviations, and takes "left!! we" for one sentence.
        return "x" * (len(word) - 1) + "."
    if _SMILEY.fullmatch(word):  # not a bracket that holds sentences together
        return "X" * len(word)
    run_on = _RUN_ON.search(word)
    if run_on and run_on[1].lower() in _OPENERS and _WORD.fullmatch(word, 0, run_on.start(1) - 1):
        return word  # "figs.We": a missing space, where "os.Path" is a name
    bare = word.rstrip("*_")
    if bare != word and bare.endswith((".", "!", "?")):  # "**Done.**" ends after its stars
        word = bare[:-1] + word[len(bare) :] + bare[-1]
    is_initials = all(len(part) <= 2 for part in word.strip("(),").split("."))  # as in "Ph.D."
    return word if is_initials else _INNER_MARK.sub("x", word)


def _fitting(text: str, start: int, end: int) -> Iterator[int]:
    """The ends of the pieces, none too long, that text[start:end] makes."""
    end = start + len(text[start:end].rstrip())
    while True:
        head = text[start : min(end, start + MAX_BYTES)].encode(errors="replace")
        room = len(head[:MAX_BYTES].decode(errors="ignore"))
        if start + room >= end:
            yield end
            return
        # A break in the first quarter would leave a scrap.
        breaks = (list(mark.finditer(text, start + room // 4, start + room)) for mark in _BREAKS)
        start = next((found[-1].end() for found in breaks if found), start + room)
        yield start


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
