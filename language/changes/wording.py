"""The features of a sentence's wording, with the thing that it is about masked."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rescind.language.changes.clauses import GRAMMAR, Clause
from rescind.language.changes.parse import Terms, is_done, listed
from rescind.language.cues.lexing import RELATIVES, Token, content, lex
from rescind.language.linear import runs
from rescind.language.terms import STOP, stem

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


def wording(
    read: Sequence[Clause], thing: Terms = frozenset(), verb: str | None = None
) -> set[str]:
    """Of each clause: its words, each also with the mood and the subject that it stands under."""
    found, is_named = {"bias"}, False
    verbs = frozenset([verb] if verb else ()).union(*(one for one in _SYNONYMS if verb in one))
    for clause in read:
        marked = list(_masked(clause.spoken, thing, verbs, points=is_named))
        words, kinds = zip(*marked, strict=True)
        role = "own" if _THING in words else "after" if is_named else "before"
        is_named = is_named or role == "own"
        mood = "".join(name for name, cues in _MOODS.items() if cues.find(clause.said))
        mood += "used" * ("used" in clause.said)
        mood += "other" * (is_anothers(clause) and words[0] != _THING)
        scope, side = "", "left"
        for word, kind in marked:
            found |= {f"{role} {mood} {scope} {word}", f"{role} {side} {scope} {word}"}
            found |= {f"{role} {mood} {scope} {kind}", f"anywhere {word}"}
            scope = "not" if word in _NEGATIONS else "may" if word in _MODALS else scope
            side = "right" if word == _THING else side
        found |= runs(role, words, 2, 3) | runs(role, kinds, 2, 3)
    return found


def is_anothers(clause: Clause) -> bool:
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
    if token.has_digit:
        return "0", "0"
    if token.is_name:
        return "<name>", "<>"
    return stem(word) + form, f"<{_CLASSES.get(stem(word), '')}{form}>"
