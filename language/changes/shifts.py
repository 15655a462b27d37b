"""A linear model of what a sentence says has become of a taste or a task, however it is worded.

It reads the sentence with the thing masked, so it learns ways of speaking and no subject matter.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from rescind.language.changes.clauses import GRAMMAR, STANCES, Clause
from rescind.language.changes.parse import Statement, Terms, is_done, listed
from rescind.language.cues.frames import Phrases
from rescind.language.cues.lexing import RELATIVES, Token, bare, content, lex
from rescind.language.extract.classifier import SCALE, buckets
from rescind.language.terms import STOP, stem

WEIGHTS = files("rescind.language").joinpath("data/shifts.npz")
# The columns of the weights. The first says whether any of the others is worth asking.
QUESTIONS = ("any", "cooled", "warmed", "done")
_ASKED_OF = {"like": "cooled", "prefer": "cooled", "dislike": "warmed", "plan": "done"}
_WORTH_ASKING, _SURE = -1.5, 1.0  # log odds

_THING = "<x>"
_NEGATIONS, _MODALS, _POINTERS, _OTHERS = map(
    GRAMMAR.words, ("negations", "modals", "pointers", "others")
)
_MOODS = {name: GRAMMAR.phrases(name) for name in ("now", "anymore", "formerly", "still")}
_PART_OF_THING, _GLUE = listed("tastes") | listed("wrappers"), GRAMMAR.words("glue")
_SYNONYMS = [content(lex(line)) for line in GRAMMAR.data["synonyms"]["lines"]]
_CLASSES = {
    term: name for name, line in GRAMMAR.data["classes"].items() for term in content(lex(line))
}
_LIMITED = GRAMMAR.phrases("limited")
_HELD = Phrases(phrase for phrase, stance in STANCES.items() if stance in _ASKED_OF)
_FAVOURITE = content(lex("favourite favorite"))


def may_shift(read: Sequence[Clause]) -> bool:
    return _odds(features(read), "any") > _WORTH_ASKING


def named(read: Sequence[Clause]) -> Terms:
    return content(token for clause in read for token in clause.tokens)


def may_concern(said: Terms, text: str) -> bool:
    """A quick test that spares a reading to texts with no taste or task, or none of these terms."""
    tokens = lex(text)
    held = content(tokens)
    return bool(said & held and (held & _FAVOURITE or _HELD.find(bare(tokens))))


def has_shifted(read: Sequence[Clause], old: Statement) -> bool:
    """Whether the clauses name what an earlier statement likes, dislikes or plans, and end it."""
    if (question := _question(old)) is None:
        return False
    verb = old.verb if question == "done" else None
    thing = old.head - old.topic - {verb}
    if not (thing and _names(read, thing, old)):
        return False
    for clause in (clause for clause in read if thing & named([clause])):
        is_anothers = _is_anothers(clause) and thing.isdisjoint(content(clause.tokens[:2]))
        if is_anothers or _LIMITED.find(clause.said):
            return False
    return _odds(features(read, thing | old.narrows, verb), question) > _SURE


def _question(old: Statement) -> str | None:
    """What to ask of a plain statement of the speaker's own taste or task, and of no other."""
    if old.who or old.past or old.negated or old.listing or old.points:
        return None
    if old.topic:
        return "cooled" if old.topic & _FAVOURITE else None
    return _ASKED_OF.get(old.stance) if old.verb or old.stance != "plan" else None


def _names(read: Sequence[Clause], thing: Terms, old: Statement) -> bool:
    """A task must be named with whom it is for. For a person who is liked, a surname will do."""
    if old.stance == "plan":
        whom = (name for kind, names in old.values.items() if "name" in kind for name in names)
        return thing | content(whom) <= named(read)
    names = content(token for clause in read for token in clause.tokens if token.is_name)
    return thing <= named(read) or (thing <= old.names and bool(old.noun & thing & names))


def _odds(found: list[int], question: str) -> float:
    votes = _weights()[found, QUESTIONS.index(question)]
    return int(votes.sum(dtype=np.int64)) / SCALE


@cache
def _weights() -> NDArray[np.int8]:
    with WEIGHTS.open("rb") as file:
        weights: NDArray[np.int8] = np.load(file)["weights"]
    return weights


def features(
    read: Sequence[Clause], thing: Terms = frozenset(), verb: str | None = None
) -> list[int]:
    """Of each clause: its words, each also with the mood and the subject that it stands under."""
    found, is_named = {"bias"}, False
    verbs = frozenset([verb] if verb else ()).union(*(one for one in _SYNONYMS if verb in one))
    for clause in read:
        marked = list(_masked(clause.spoken, thing, verbs, points=is_named))
        words, kinds = (["^", *column, "$"] for column in zip(*marked, strict=True))
        role = "own" if _THING in words else "after" if is_named else "before"
        is_named = is_named or role == "own"
        mood = "".join(name for name, cues in _MOODS.items() if cues.find(clause.said))
        mood += "used" * ("used" in clause.said)
        mood += "other" * (_is_anothers(clause) and words[1] != _THING)
        scope, side = "", "left"
        for word, kind in marked:
            found |= {f"{role} {mood} {scope} {word}", f"{role} {side} {scope} {word}"}
            found.add(f"{role} {mood} {scope} {kind}")
            scope = "not" if word in _NEGATIONS else "may" if word in _MODALS else scope
            side = "right" if word == _THING else side
        for row in (words, kinds):
            for size in (2, 3):
                runs = zip(*(row[start:] for start in range(size)), strict=False)
                found.update(f"{role} {' '.join(run)}" for run in runs)
    return buckets(found)


def _is_anothers(clause: Clause) -> bool:
    """Whether it opens with somebody who is not the speaker."""
    return clause.words[0] in _OTHERS - {"you"} or bool(content(clause.tokens[:2]) & RELATIVES)


def _masked(
    tokens: Sequence[Token], thing: Terms, verbs: Terms, *, points: bool
) -> Iterator[tuple[str, str]]:
    """Each word and its kind. The thing is one word, with those that are only part of its name."""
    terms = [content([token]) for token in tokens]
    inside = [
        bool(own & thing) or (points and token.word in _POINTERS)
        for token, own in zip(tokens, terms, strict=True)
    ]
    for order in (range(1, len(tokens)), range(len(tokens) - 2, -1, -1)):
        anchor = None
        for at in (order.start - order.step, *order):
            is_part = terms[at] and terms[at] <= _PART_OF_THING
            if anchor is not None and (inside[at] or is_part):
                for between in range(anchor, at + order.step, order.step):
                    inside[between] = True
            if inside[at]:
                anchor = at
            elif tokens[at].word not in _GLUE:
                anchor = None
    for is_thing, run in groupby(range(len(tokens)), inside.__getitem__):
        if is_thing:
            yield _THING, _THING
        else:
            yield from (_read(tokens[at], bool(terms[at] & verbs)) for at in run)


def _read(token: Token, is_verb: bool) -> tuple[str, str]:
    word = '"' if token.quoted and not is_verb else token.word
    if word in STOP or not word[:1].isalnum():
        return word, word
    form = "past" if is_done(word) else "ing" if word.endswith("ing") else ""
    if is_verb:
        return f"<v{form}>", f"<v{form}>"
    if token.is_name:
        return "<name>", "<>"
    return stem(word) + form, f"<{_CLASSES.get(stem(word), '')}{form}>"
