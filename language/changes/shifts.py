"""A linear model of whether a sentence ends an earlier statement, however it is worded.

It reads the sentence with the words that both share masked, so it learns ways of speaking and no
subject matter.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rescind.language.changes.clauses import GRAMMAR, STANCE, STANCES, Clause
from rescind.language.changes.parse import GENERIC, OPPOSITE, Statement, Terms, is_done, listed
from rescind.language.changes.values import MEASURES, spelt, values
from rescind.language.cues.frames import Phrases
from rescind.language.cues.lexing import RELATIVES, Token, bare, content, lex
from rescind.language.linear import SCALE, buckets, runs, trained
from rescind.language.terms import STOP, stem

# The columns of the weights. The first says whether the others are worth asking. The second has a
# vote on every statement, and each of the rest on one sort of them.
QUESTIONS = ("any", "ended", "cooled", "warmed", "done", "changed")
_ASKED_OF = {"like": "cooled", "prefer": "cooled", "dislike": "warmed", "plan": "done"}
# Log odds. Each word of the statement's thing that the sentence leaves unsaid asks for more.
_WORTH_ASKING, _SURE, _UNSAID = 0.5, 1.45, 0.5
_BRIEF = 5  # terms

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
    return _odds(wording(read), "any") > _WORTH_ASKING


def named(read: Sequence[Clause]) -> Terms:
    return content(token for clause in read for token in clause.tokens)


def may_concern(said: Terms, text: str) -> bool:
    """Whether the text shares a term, and is brief or tells of a taste or a task."""
    tokens = lex(text)
    held = content(tokens)
    is_plain = len(held) <= _BRIEF or held & _FAVOURITE or _HELD.find(bare(tokens))
    return bool(said & held and is_plain)


def has_shifted(read: Sequence[Clause], old: Statement) -> bool:
    """Whether the clauses name what an earlier statement is about, and end it."""
    unsaid = _thing(old) - named(read)
    if old.stance == "plain" and unsaid & old.head and len(named(read)) > _BRIEF:
        return False  # a long sentence shares a word or two with many
    sure = _SURE + _UNSAID * len(unsaid)
    return is_at_stake(read, old) and _odds(features(read, old), "ended", question(old)) > sure


def question(old: Statement) -> str:
    if old.topic:
        return "cooled" if old.topic & _FAVOURITE else "changed"
    return "changed" if old.negated else _ASKED_OF.get(old.stance, "changed")


def is_at_stake(read: Sequence[Clause], old: Statement) -> bool:
    """Whether it is a plain statement of the speaker's, who names it in no passing way."""
    said, thing = named(read), _thing(old)
    if old.who or old.past or old.listing or old.points or not thing & said:
        return False
    if old.stance in (*OPPOSITE, "have") and not old.topic and not old.noun & thing <= said:
        # "Coffee cake" is no coffee.
        return False
    whom = (name for kind, names in old.values.items() if "name" in kind for name in names)
    if question(old) == "done" and not content(whom) <= said:
        return False
    for clause in (clause for clause in read if thing & named([clause])):
        is_anothers = _is_anothers(clause) and thing.isdisjoint(content(clause.tokens[:2]))
        if is_anothers or _LIMITED.find(clause.said):
            return False
    return True


def _thing(old: Statement) -> Terms:
    verb = old.verb if question(old) == "done" else None
    return (old.head | old.narrows) - _FAVOURITE - GENERIC - {verb}


def _odds(found: list[int], *questions: str) -> float:
    columns = [QUESTIONS.index(question) for question in questions]
    return int(trained("shifts")[found][:, columns].sum()) / SCALE


def features(read: Sequence[Clause], old: Statement) -> list[int]:
    """The sentence's wording, and how much of each part of the statement it names."""
    said, verb = named(read), old.verb if question(old) == "done" else None
    parts = {
        "head": old.head - old.topic - {verb},
        "noun": old.noun,
        "topic": old.topic,
        "narrows": old.narrows,
        "names": old.names,
        "verb": frozenset(filter(None, [old.verb])),
    }
    fits = [
        f"{name} {'all' if part <= said else bool(part & said)}"
        for name, part in parts.items()
        if part
    ]
    given = values([token for clause in read for token in clause.tokens])
    fits += [
        f"{'measure' if kind in MEASURES else kind[:4] == 'name'} "
        f"{spelt(old.values[kind]) <= spelt(given[kind])}"
        for kind in given.keys() & old.values.keys()
    ]
    fits += [old.stance, f"unsaid {min(len(_thing(old) - said), 4)}", f"not {old.negated}"]
    fits += [f"length {min(len(old.terms) // 2, 4)}", f"more {min(len(said - old.terms) // 3, 4)}"]
    both = {f"fits {one} {other}" for one in fits for other in fits if one <= other}
    for clause in read:
        stance = STANCE.find(clause.words)
        if stance and _thing(old) & named([clause]):
            own = STANCES["_".join(clause.words[stance])]
            both |= {f"stances {old.stance} {own}", f"same stance {old.stance == own}"}
    return buckets(both | _wording(read, _thing(old), verb))


def wording(read: Sequence[Clause]) -> list[int]:
    """The features of a sentence alone."""
    return buckets(_wording(read, frozenset(), None))


def _wording(read: Sequence[Clause], thing: Terms, verb: str | None) -> set[str]:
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
        mood += "other" * (_is_anothers(clause) and words[0] != _THING)
        scope, side = "", "left"
        for word, kind in marked:
            found |= {f"{role} {mood} {scope} {word}", f"{role} {side} {scope} {word}"}
            found |= {f"{role} {mood} {scope} {kind}", f"anywhere {word}"}
            scope = "not" if word in _NEGATIONS else "may" if word in _MODALS else scope
            side = "right" if word == _THING else side
        found |= runs(role, words, 2, 3) | runs(role, kinds, 2, 3)
    return found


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
    if token.has_digit:
        return "0", "0"
    if token.is_name:
        return "<name>", "<>"
    return stem(word) + form, f"<{_CLASSES.get(stem(word), '')}{form}>"
