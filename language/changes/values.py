"""The values in a clause, by type. Only a value of the same type can replace another."""

from collections import defaultdict

from rescind.language.changes.clauses import GRAMMAR
from rescind.language.cues import lexing
from rescind.language.cues.frames import Grammar, Phrases
from rescind.language.cues.lexing import Phrase, Token
from rescind.language.terms import keywords, stem

MEASURES = frozenset({"day", "clock", "money", "share", "number", "address"})

_KINDS = Grammar("kinds")
KINDS = frozenset(_KINDS.data["lists"])
_KIND_OF = {member: kind for kind in sorted(KINDS) for member in _KINDS.words(kind)}
_MEMBER = Phrases(_KIND_OF)
_DAYS, _MONTHS, _MERIDIEM = map(lexing.GRAMMAR.words, ("days", "months", "meridiem"))
_NUMBERS, _SPANS, _CLOCKS, _PREPOSITIONS = map(
    GRAMMAR.words, ("numbers", "spans", "clocks", "prepositions")
)

Values = dict[str, frozenset[Token]]


def values(phrase: Phrase) -> Values:
    """A name's type includes the preposition before it: "in Paris" never replaces "Anna"."""
    words = [token.word for token in phrase]
    found = defaultdict(set)
    at, preposition = 0, ""
    while at < len(words):
        end = at + 1
        if measure := _measure(phrase, words, at):
            found[measure].add(phrase[at])
        elif member := next(_MEMBER.ends(words, at), None):
            end = member
            found[_KIND_OF["_".join(words[at:end])]].update(phrase[at:end])
        elif phrase[at].is_name:
            found[f"name {preposition}".strip()].add(phrase[at])
        elif words[at] in _PREPOSITIONS:
            preposition = words[at]
        at = end
    return {kind: frozenset(tokens) for kind, tokens in found.items()}


def _measure(phrase: Phrase, words: list[str], at: int) -> str | None:
    word, before, after = words[at], words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    if word in _DAYS or word in _MONTHS or (word == "may" and phrase[at].text == "May"):
        return "day"
    if word in GRAMMAR.words("quarters"):
        return "day"
    if word in _SPANS and (before == "next" or words[max(at - 2, 0)] == "in"):
        return "day"
    if word in _CLOCKS or (word in _MERIDIEM and before[:1].isdigit()):
        return "clock"
    if "@" in word:
        return "address"
    if word.endswith("0s"):  # a decade is a thing to like, not an amount
        return None
    if not (word.lstrip("$€£")[:1].isdigit() or word in _NUMBERS):
        return None
    if {before, after} & (_MONTHS | {"may"}) or word.endswith(("st", "nd", "rd", "th")):
        return "day"
    if before == "in" and after in _SPANS:
        return "day"
    if ":" in word or word.endswith(("am", "pm")) or after in _MERIDIEM:
        return "clock"
    if before == "at" and len(word) <= 2:
        return "clock"
    return "money" if word[0] in "$€£" else "share" if word[-1] == "%" else "number"


def spelt(tokens: frozenset[Token]) -> frozenset[str]:
    """A value in the form in which two are compared: "3pm" is "3 PM" and "3:00"."""
    plain = (token.word for token in tokens if token.word not in _MERIDIEM)
    short = (word.rstrip("apm") if word[0].isdigit() else word for word in plain)
    return frozenset(stem(word.removesuffix(":00").replace(",", "")) for word in short)


def rivals(kind: str) -> list[str]:
    """The terms by which to search for other things of this kind."""
    return keywords(" ".join(sorted(_KINDS.words(kind)))) if kind in KINDS else []
