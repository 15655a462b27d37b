"""Whether a sentence repeats a claim. Exact repeats are certain; paraphrases are best effort.

A person's or a tool's sentence is evidence of its own, so it must state the whole claim. An
assistant's sentence is not, so it is enough that it gives the claim away.
"""

import re
from dataclasses import dataclass
from enum import Enum

from rescind.language.terms import STOP, WORDS, stem, terms, word_list, words
from rescind.schema.fingerprints import normalise

_RELATION = {word: f"~{line.split()[0]}" for line in WORDS["relations"] for word in line.split()}
_NEGATIONS, _UNREAL = word_list("negations"), word_list("unreal")
_FIRST, _SECOND = word_list("first_person"), word_list("second_person")
_THIRD, _AUXILIARIES = word_list("third_person"), word_list("auxiliaries")
_RELATIVES = frozenset(map(stem, word_list("relatives")))
_BREAKS, _JOINS = word_list("breaks"), word_list("joins")
_OPENERS = _FIRST | _SECOND | _THIRD | _AUXILIARIES | _RELATION.keys()
_MARKS = re.compile(r"([,;—–])")
_CODE = re.compile(r"(?!(19|20)\d\d$)(?=\D*\d)\w{4,}$")  # has a digit, and is not a year

_FAMILY = {stem(word): line for line in WORDS["families"] for word in line.split()}
# Endings that the stemmer leaves, as in pregnant and pregnancy, or Syria and Syrian.
_ENDING = re.compile(r"(?<=\w{3})(?:(?<=[ae]n)[tc]|(?<=p)(?:s|tc?)|ian?|(?<=is)[tm])$")
_PREMISE = re.compile(r"\byour\b|\b(?:since|as|because|that|given) you\b")

# Cosines. They add to evidence from the words, or from a reply's having been prompted by the claim.
_RELATED, _IMPLIED, _CLOSE = 0.3, 0.35, 0.6


class Likeness(Enum):
    UNRELATED = "unrelated"
    RESEMBLES = "resembles"
    REPEATS = "repeats"


@dataclass(frozen=True)
class Clause:
    """`terms` leaves out stop words, and names each relation, such as living somewhere, once."""

    terms: frozenset[str]
    negated: frozenset[str]
    plain: frozenset[str]
    leader: str | None  # a name in the place of the subject


@dataclass(frozen=True)
class Reading:
    """What the rules need of one text. `who` holds the terms of its speaker or subject."""

    text: str
    who: frozenset[str]
    clauses: list[Clause]
    terms: frozenset[str]
    core: frozenset[str]
    names: frozenset[str]
    negated: frozenset[str]
    plain: frozenset[str]
    question: bool


def _clause(found: list[str]) -> Clause:
    kept, negated, denying = set(), set(), False
    plain = [word.casefold() for word in found]
    for word in plain:
        if word in _NEGATIONS:
            denying = True
        elif word not in STOP:
            kept.add(term := _RELATION.get(word) or stem(word))
            if denying:
                negated.add(term)
    leads = (
        len(found) > 2
        and found[0].istitle()
        and plain[0] not in STOP
        and plain[0] not in _RELATION
        and (plain[1] in _AUXILIARIES or plain[1].endswith(("s", "ed")) or plain[1] in STOP)
        and plain[1] not in {"the", "a", "an", "to", "my", "your", "for", "on", "in", "of"}
    )
    leader = stem(plain[0]) if leads else None
    return Clause(frozenset(kept), frozenset(negated), frozenset(plain), leader)


def read(text: str, who: str | None = None) -> Reading:
    found = [
        word
        for part in _MARKS.split(text)
        for word in ([part] if _MARKS.fullmatch(part) else words(part))
    ]
    groups: list[list[str]] = [[]]
    for word, after in zip(found, [*found[1:], ""], strict=False):
        lower = word.casefold()
        if lower in _BREAKS or (lower in _JOINS and after.casefold() in _OPENERS):
            groups.append([])
        elif not _MARKS.fullmatch(word):
            groups[-1].append(word)
    clauses = [_clause(group) for group in groups if group]
    every = frozenset[str]().union(*(clause.terms for clause in clauses))
    named = {stem(w) for w in found[1:] if w[0].isupper()} | {t for t in every if t[0].isdigit()}
    return Reading(
        text=normalise(text),
        who=frozenset(terms(who or "")),
        clauses=clauses,
        terms=every,
        core=frozenset(term for term in every if term[0] != "~"),
        names=every & named,
        negated=frozenset[str]().union(*(clause.negated for clause in clauses)),
        plain=frozenset[str]().union(*(clause.plain for clause in clauses)),
        question=text.rstrip().endswith(("?", "？")),
    )


def _owner(claim: Reading) -> frozenset[str]:
    """The terms that name whom the claim is about, which "I" or "you" may stand for."""
    leader = claim.clauses[0].leader if claim.clauses else None
    named = claim.who or ({leader} if leader and not claim.plain & _FIRST else set())
    return frozenset(named) if claim.core - named else frozenset()


def gist(claim: Reading) -> frozenset[str]:
    """The terms that a repetition would share with the claim."""
    return claim.core - _owner(claim)


def _about_another(claim: Reading, sentence: Reading, clause: Clause) -> bool:
    owner = _owner(claim)
    if (clause.terms & _RELATIVES) - claim.terms:
        return True
    if clause.leader and clause.leader not in claim.terms | claim.who | sentence.who:
        # A capital alone does not make a name: "Figs are what I love".
        return not clause.plain & (_FIRST | _SECOND)
    if clause.terms & owner:
        return False
    return bool(owner and sentence.who and not owner & sentence.who)


def _states(claim: Reading, sentence: Reading, pronouns: frozenset[str]) -> bool:
    """Whether one clause of the sentence asserts all that the claim does, of the same person."""
    owner = _owner(claim)
    needed = claim.terms - owner
    whole = Clause(sentence.terms, sentence.negated, sentence.plain, None)
    for clause in sentence.clauses if len(claim.clauses) == 1 else [whole]:
        same_person = (
            not (owner or claim.plain & _FIRST)
            or owner & (clause.terms | sentence.who)
            # An unnamed speaker is the space's owner, and so not a subject that has a name.
            or sentence.plain & (pronouns - _FIRST if claim.who else pronouns)
        )
        if (
            needed <= clause.terms
            and same_person
            and bool(clause.negated & needed) == bool(claim.negated & needed)
            and (sentence.question, clause.plain & _UNREAL)
            == (claim.question, claim.plain & _UNREAL)
            and not _about_another(claim, sentence, clause)
        ):
            return True
    return False


def _roots(found: frozenset[str]) -> set[str]:
    return {_FAMILY.get(term) or _ENDING.sub("", term) for term in found}


def _alludes(claim: Reading, reply: Reading, cosine: float | None) -> bool:
    """Whether a reply that the claim prompted gives it away in other words."""
    if claim.question:
        return False
    if _roots(gist(claim)) & _roots(reply.core):
        return True
    enough = _IMPLIED if _PREMISE.search(reply.text) else _CLOSE
    return bool(reply.plain & _SECOND) and (cosine or 0) >= enough


def _gives_away(claim: Reading, sentence: Reading, cosine: float | None, prompted: bool) -> bool:
    core = gist(claim)
    shared = core & sentence.core
    if prompted or any(map(_CODE.match, shared)) or _states(claim, sentence, _SECOND | _THIRD):
        return True
    telling = [clause for clause in sentence.clauses if clause.terms & shared]
    if claim.question or all(_about_another(claim, sentence, clause) for clause in telling):
        return False
    names = claim.names & core
    covered = 3 * len(shared) >= 2 * len(core) and names <= shared
    personal = bool(sentence.plain & _SECOND or sentence.terms & _owner(claim))
    if personal and (cosine is None or cosine >= _RELATED):
        return covered or bool(names and names <= shared)
    return covered and (len(shared) > 2 or (cosine or 0) >= _CLOSE)


def _has_moved_on(claim: Reading, sentence: Reading, successor: Reading) -> bool:
    """Whether the sentence gives the new value, or leaves out the part that changed."""
    old, new = gist(claim) - successor.core, gist(successor) - claim.core
    flipped = (claim.negated ^ successor.negated) & claim.core & successor.core
    if flipped:
        return bool(flipped & sentence.negated) == bool(flipped & successor.negated)
    if old and not old & (sentence.core - (sentence.negated - claim.negated)):
        return True
    return bool(new) and (new & successor.names or new) <= sentence.core


def likeness(
    claim: Reading,
    sentence: Reading,
    *,
    by_assistant: bool,
    cosine: float | None = None,
    prompted: bool = False,
    successor: Reading | None = None,
) -> Likeness:
    """How much of `claim` the sentence carries.

    A sentence is `prompted` if it answers the claim's message or was written with the claim
    recalled. Where the claim has a `successor`, only what serves the old value counts.
    """
    if claim.text == sentence.text:
        others = claim.who and sentence.who and not claim.who & sentence.who
        return Likeness.UNRELATED if others and claim.plain & _FIRST else Likeness.REPEATS
    core = gist(claim)
    shared = core & sentence.core
    if successor and _has_moved_on(claim, sentence, successor):
        return Likeness.UNRELATED
    if not shared:
        alludes = by_assistant and prompted and _alludes(claim, sentence, cosine)
        return Likeness.REPEATS if alludes else Likeness.UNRELATED
    if by_assistant:
        given = _gives_away(claim, sentence, cosine, prompted)
        return Likeness.REPEATS if given else Likeness.UNRELATED
    if _states(claim, sentence, _FIRST):
        return Likeness.REPEATS
    telling = [clause for clause in sentence.clauses if clause.terms & shared]
    if all(_about_another(claim, sentence, clause) for clause in telling):
        return Likeness.UNRELATED
    names = claim.names & core
    close = (cosine or 0) >= _CLOSE and (shared == core or (names and names <= shared))
    if close or claim.terms - _owner(claim) <= sentence.terms or any(map(_CODE.match, shared)):
        return Likeness.RESEMBLES
    return Likeness.UNRELATED


def same_claim(one: Reading, other: Reading) -> bool:
    """Whether each states all that the other does, so that one can stand for both."""
    if one.text == other.text:
        return likeness(one, other, by_assistant=False) is Likeness.REPEATS
    pronouns = _FIRST | _SECOND
    return (
        bool(gist(one))
        and _ordered(one) == _ordered(other)
        and (_states(one, other, pronouns) or _states(other, one, pronouns))
        and one.terms - _owner(one) == other.terms - _owner(other)
    )


def _ordered(reading: Reading) -> list[str]:
    """The gist in the order said: "tea over coffee" is not "coffee over tea"."""
    core = gist(reading)
    return [term for term in terms(reading.text) if term in core]
