"""A linear model that finds requests to forget, however they are worded, and what they name.

It first marks the words that name the thing, and then judges the text with those masked.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from rescind.language.cues.lexing import RELATIVES, Phrase, Token, bare
from rescind.language.english import is_past
from rescind.language.linear import SCALE, Weights, buckets, runs, trained
from rescind.language.requests.orders import GRAMMAR, Order, is_pointer, trimmed
from rescind.language.terms import STOP, stem

# The weights' first column judges a text. The others say if a word opens, fills or closes a name.
LONGEST = 60  # words and marks
_LIKELY, _SURE = 1.0, 4.0  # log odds

_FAMILIES = {
    stem(word): name for name, line in GRAMMAR.data["families"].items() for word in line.split()
}
_SENSITIVE, _GOING, _STAYING, _TURNS, _AWAY, _PAUSES = map(
    GRAMMAR.words, ("sensitive", "going", "staying", "negations", "away", "pauses")
)
_PERSONS = frozenset({"i", "my", "you", "your", "please"})
_WINDOWS = [(start, start + size) for size in (1, 2, 3) for start in range(-max(size, 2), 2)]


class _Word(NamedTuple):
    own: str
    kind: str
    family: str = ""


class _Verb(NamedTuple):
    goes: bool  # whether its object would: "do not keep" is "delete"
    word: _Word
    before: list[_Word]
    after: list[_Word]


_EDGE, _THING = _Word("^", "^", "^"), _Word("<x>", "<x>")


def plea(before: Phrase, tokens: Phrase) -> Order | None:
    """The order that a sentence gives. What it only points at may be named in the one `before`."""
    if len(tokens) > LONGEST or not may_ask(tokens):
        return None
    weights = trained("pleas")
    named = thing(tokens, weights)
    if before and is_pointer(tokens[named]) and len(before) + len(tokens) <= LONGEST:
        tokens = [*before, *tokens]
        named = thing(tokens, weights)
    odds = int(weights[features(tokens, named), 0].sum()) / SCALE
    if odds < _LIKELY:
        return None
    return Order(trimmed(tokens[named]), "nothing" if odds > _SURE else "confided", False, None)


@lru_cache(maxsize=50_000)
def _word(word: str) -> _Word:
    form = "past" if is_past(word) else "ing" if word.endswith("ing") else ""
    undoes = word[:2] == "un" and word[2:].lstrip("-") in GRAMMAR.words("undoable")
    if family := _FAMILIES.get(stem(word), "forget" * undoes):
        return _Word(stem(word) + form, f"<{family}{form}>", family)
    if word in STOP or word in _TURNS or not word[:1].isalnum():
        return _Word(word, word, word * (word in ".,?"))
    kind = "datum" if word in _SENSITIVE else "kin" if stem(word) in RELATIVES else form
    return _Word(stem(word) + form, f"<{kind}>")


def _read(token: Token) -> _Word:
    if token.quoted or token.has_digit:
        return _Word(*2 * ['"' if token.quoted else "0"])
    word = _word(token.word)
    is_name = not word.family and token.is_name and not token.text.isupper()
    return _Word("<name>", "<>") if is_name else word


def _verbs(read: Sequence[_Word]) -> Iterator[_Verb]:
    """The words of keeping and of letting go, each in its clause and without what negates it."""
    for _, grouped in groupby(read, lambda word: word.own in _PAUSES):
        clause = list(grouped)
        for at, word in enumerate(clause):
            if word.family in _GOING or word.family in _STAYING:
                before, after = [w for w in clause[:at] if w.own not in _TURNS], clause[at + 1 :]
                is_away = word.family in _GOING or any(w.own in _AWAY for w in clause)
                yield _Verb(is_away != bool((at - len(before)) % 2), word, before, after)


def may_ask(tokens: Phrase) -> bool:
    """Whether something is to go, in an order or in words that someone says to someone."""
    going = [verb for verb in _verbs([*map(_read, tokens)]) if verb.goes]
    is_order = any(not _lead(verb.before) and verb.word.kind[-5:] != "past>" for verb in going)
    return is_order or bool(going and GRAMMAR.words("addressing").intersection(bare(tokens)))


def _lead(before: list[_Word]) -> list[str]:
    return [word.kind for word in before if word.kind not in ("please", "just", "do")]


def of_words(tokens: Phrase) -> list[list[int]]:
    """The features of each word: its neighbours, and the nearest telling words on either side."""
    read = [*[_EDGE] * 3, *map(_read, tokens), *[_EDGE] * 3]
    words, kinds, _ = zip(*read, strict=True)
    found = []
    for at in range(3, len(read) - 3):
        left = [word.kind for word in read[:at] if word.family][-2:]
        right = [word.kind for word in read[at + 1 :] if word.family][:2]
        own = {"bias", f"between {left[1]} {right[0]}", f"after {left}", f"before {right}"}
        own |= {f"{kinds[at]} after {left[1]}", f"{kinds[at]} before {right[0]}"}
        for name, row in (("word", words), ("kind", kinds)):
            own |= {f"{name} {start} {row[at + start : at + end]}" for start, end in _WINDOWS}
        found.append(buckets(own))
    return found


def thing(tokens: Phrase, weights: Weights) -> slice:
    """The run of words that best opens, fills and closes a thing's name."""
    votes = np.array([weights[word, 1:].sum(axis=0) for word in of_words(tokens)])
    opens, inside, closes = votes.T
    filled = np.cumsum(inside)
    starts, ends = np.triu_indices(len(tokens))
    best = ((opens - filled + inside)[starts] + (closes + filled)[ends]).argmax()
    return slice(starts[best], ends[best] + 1)


def features(tokens: Phrase, named: slice) -> list[int]:
    read = [*map(_read, tokens)]
    masked = [*read[: named.start], _THING, *read[named.stop :]]
    found = {f"length {len(read) // 8}", f"opens {read[named.start].kind}"}
    found |= {f"has {word.kind}" for word in read[named]}
    found.add(f"persons {sorted(_PERSONS.intersection(word.own for word in read))}")
    for name, row in (("all", read), ("masked", masked)):
        found |= runs(f"{name} word", [word.own for word in row], 1, 2)
        found |= runs(f"{name} kind", [word.kind for word in row], 1, 2, 3)
    for goes, word, before, after in _verbs(read):
        lead = [kind for kind in _lead(before) if kind != "<>"]
        found |= {f"{goes} {word.own}", *(f"{goes} with {other.kind}" for other in read)}
        for name in (f"{goes}", f"{goes} {word.family}"):
            found |= {f"{name} led {lead[-1:]}", f"{name} led {lead[-2:]}"}
            found |= {f"{name} opens {lead[:2]} {read[-1].own == '?'}"}
            found |= {f"{name} left {kind}" for kind in lead}
            found |= runs(f"{name} right", [one.kind for one in after], 1, 2)
    return buckets(found)
