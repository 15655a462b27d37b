"""Cutting a sentence into the clauses that assert something."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rescind.language.cues.frames import Grammar, Phrases
from rescind.language.cues.lexing import Phrase, Token, bare

GRAMMAR = Grammar("changes")
STANCES = {
    phrase: stance
    for stance, phrases in GRAMMAR.data["stances"].items()
    for phrase in GRAMMAR.expand(phrases.split())
}
STANCE = Phrases(STANCES)

_BREAKS, _JOINS, _OPENERS, _ADVERBS, _UNREAL, _REPORTS, _ASKS, _AUX = map(
    GRAMMAR.words, ("breaks", "joins", "openers", "adverbs", "unreal", "reports", "asks", "aux")
)
_LEAD_INS, _POLITE, _NOW, _RETHINKS, _HEDGES = map(
    GRAMMAR.phrases, ("lead_ins", "polite", "now", "rethinks", "hedges")
)
_SEGUES = GRAMMAR.phrases("segues")
_PAUSES, _HEDGED = map(GRAMMAR.words, ("pauses", "hedged"))
_VERBS = _AUX | STANCE.first


@dataclass(frozen=True)
class Clause:
    tokens: list[Token]  # without adverbs and lead-ins
    words: list[str]
    spoken: Phrase  # every token that it had
    said: list[str]  # and their words
    now: bool  # says that this is how things are now
    inherits: bool  # has no subject but that of the clause before


def clauses(tokens: Phrase) -> Iterator[Clause]:
    """The clauses, without questions, suppositions and reported speech."""
    parts = list(_parts(_after_segue(tokens)))
    asked = "?" in bare(tokens[-2:])
    contrasted = {token for before, token in pairwise(tokens) if before.word == "but"}
    now = reported = False
    if parts and _REPORTS.intersection(bare(parts[-1][-2:])) and parts[-1][0].word != "i":
        return  # "…, they said."
    for number, part in enumerate(parts, 1):
        said = bare(part)
        if _UNREAL.intersection(said):
            return
        kept = [token for token in part if token.quoted or token.word not in _ADVERBS]
        kept = _with_commas(kept[_LEAD_INS.skip(bare(kept)) :])
        polite = _POLITE.skip(words := bare(kept))
        if asked and not polite and (number == len(parts) or _ASKS.intersection(words[:1])):
            return
        kept, words = kept[polite:], words[polite:]
        hedge = _HEDGES.find(words, 1)
        if hedge and words[hedge.start - 1] in _HEDGED:  # not "that kind of film"
            del kept[hedge], words[hedge]
        while marker := _NOW.find(words):
            if words[marker.start - 1 : marker.stop] in (["for", "now"], ["right", "now"]):
                break
            if words[marker.start : marker.stop + 1] == ["instead", "of"]:
                now = now or bool(_NOW.find(words, marker.stop))
                break
            now = now or words[marker] != ["again"] or words[0] in ("i", "we")
            del kept[marker], words[marker]
        while words and words[-1] in _JOINS:
            del kept[-1], words[-1]
        if words:
            if not reported or part[0] in contrasted:
                yield Clause(kept, words, part, said, now, number > 1 and words[0] in _VERBS)
            now = bool(_RETHINKS.find(words))
            reported = not _REPORTS.isdisjoint(words[-2:])


def _after_segue(tokens: Phrase) -> Phrase:
    """Without an opening like "Speaking of travel,", which asserts nothing."""
    words = bare(tokens)
    if not (segue := _SEGUES.find(words)) or segue.start != _LEAD_INS.skip(words):
        return tokens
    ends = (at for at, word in enumerate(words[:-2]) if at > segue.stop and word in _PAUSES)
    return tokens[next(ends, -1) + 1 :]


def _with_commas(tokens: list[Token]) -> list[Token]:
    """Chat leaves out the comma of "7:50, not 7:40"."""
    for at, token in enumerate(tokens[1:-1], 1):
        if token.word == "not" and tokens[at - 1].has_digit and tokens[at + 1].has_digit:
            return [*tokens[:at], token._replace(word=",", text=","), *tokens[at:]]
    return tokens


def _parts(tokens: Phrase) -> Iterator[Phrase]:
    words = bare(tokens)
    start = 0
    for at, word in enumerate(words):
        if word in _BREAKS and not (word == ":" and words[at - 1] in STANCES):  # "Todo: …"
            yield tokens[start:at]
            start = at + 1
        elif at > start and _opens(words, at, start):
            yield tokens[start:at]
            start = at
    if set(words[start:]) - _ADVERBS:
        yield tokens[start:]


def _opens(words: list[str], at: int, start: int) -> bool:
    word, before = words[at], words[at - 1]
    if word in ("i", "we"):
        is_pair = before == "and" and at - start <= 3 and _VERBS.isdisjoint(words[start:at])
        return not is_pair and words[max(at - 2, 0) : at] != ["to", "think"]
    if before not in _JOINS:
        return False
    if before == "," and words[at + 1 : at + 2] == ["is"] and at - start > 2:
        return True  # "got an extension, thesis is due in May now"
    if before == "and" and word in ("the", "my", "our", "his", "her", "their"):
        return not _AUX.isdisjoint(words[at : at + 5])  # or else it goes on with a list
    is_second = at - start == 2 and words[start : start + 2] != ["me", "and"]
    return word in _OPENERS or (before == "and" and word in _VERBS) or is_second
