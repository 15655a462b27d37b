"""A linear model of whether a sentence ends an earlier statement, however it is worded.

It reads the sentence with the words that both share masked, so it learns ways of speaking and no
subject matter.
"""

from collections.abc import Sequence

from rescind.language.changes.clauses import GRAMMAR, STANCE, STANCES, Clause
from rescind.language.changes.parse import GENERIC, OPPOSITE, Statement, Terms
from rescind.language.changes.values import MEASURES, spelt, values
from rescind.language.changes.wording import is_anothers, wording
from rescind.language.cues.frames import Phrases
from rescind.language.cues.lexing import bare, content, lex
from rescind.language.linear import SCALE, buckets, trained

# The columns of the weights. The first says whether the others are worth asking. The second has a
# vote on every statement, and each of the rest on one sort of them.
QUESTIONS = ("any", "ended", "cooled", "warmed", "done", "changed")
_ASKED_OF = {"like": "cooled", "prefer": "cooled", "dislike": "warmed", "plan": "done"}
# Log odds. Each word of the statement's thing that the sentence leaves unsaid asks for more.
_WORTH_ASKING, _SURE, _UNSAID = 0.5, 1.45, 0.5
_BRIEF = 5  # terms

_LIMITED = GRAMMAR.phrases("limited")
_HELD = Phrases(phrase for phrase, stance in STANCES.items() if stance in _ASKED_OF)
_FAVOURITE = content(lex("favourite favorite"))


def may_shift(read: Sequence[Clause]) -> bool:
    return _odds(buckets(wording(read)), "any") > _WORTH_ASKING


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
    said = named(read)
    unsaid = _thing(old) - said
    is_loose = old.head.isdisjoint(said) or (unsaid & old.head and len(said) > _BRIEF)
    if old.stance == "plain" and is_loose:
        return False  # a sentence shares a word or two with many, and a long one with more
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
        return False  # "coffee cake" is no coffee
    whom = (name for kind, names in old.values.items() if "name" in kind for name in names)
    if question(old) == "done" and not content(whom) <= said:
        return False
    for clause in (clause for clause in read if thing & named([clause])):
        is_theirs = is_anothers(clause) and thing.isdisjoint(content(clause.tokens[:2]))
        if is_theirs or _LIMITED.find(clause.said):
            return False
    return True


def _thing(old: Statement) -> Terms:
    return (old.head | old.narrows) - _FAVOURITE - GENERIC - {_task(old)}


def _task(old: Statement) -> str | None:
    """The verb of a task, which is no part of its thing."""
    return old.verb if question(old) == "done" else None


def _odds(found: list[int], *questions: str) -> float:
    columns = [QUESTIONS.index(question) for question in questions]
    return int(trained("shifts")[found][:, columns].sum()) / SCALE


def features(read: Sequence[Clause], old: Statement) -> list[int]:
    """The sentence's wording, and how much of each part of the statement it names."""
    said, thing, verb = named(read), _thing(old), _task(old)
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
    fits += [old.stance, f"unsaid {min(len(thing - said), 4)}", f"not {old.negated}"]
    fits += [f"length {min(len(old.terms) // 2, 4)}", f"more {min(len(said - old.terms) // 3, 4)}"]
    both = {f"fits {one} {other}" for one in fits for other in fits if one <= other}
    for clause in read:
        stance = STANCE.find(clause.words)
        if stance and thing & named([clause]):
            own = STANCES["_".join(clause.words[stance])]
            both |= {f"stances {old.stance} {own}", f"same stance {old.stance == own}"}
    return buckets(both | wording(read, thing, verb))
