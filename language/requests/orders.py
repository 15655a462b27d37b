"""Finding the orders to forget in a sentence, and what each of them names."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from rescind.language.cues.frames import Grammar
from rescind.language.cues.lexing import Phrase, bare

GRAMMAR = Grammar("requests")
Reach = Literal["conversation", "speaker"]

_ADVERBS, _JOINS, _DISTANCING, _MACHINERY, _FORMER = map(
    GRAMMAR.words, ("adverbs", "joins", "distancing", "machinery", "former")
)
_POLITE, _LEAD_INS, _STOPS, _OPENERS, _TRAILERS, _DISMISSALS = map(
    GRAMMAR.phrases, ("polite", "lead_ins", "stops", "openers", "trailers", "dismissals")
)

_ORDERS, _REGRETS = map(GRAMMAR.phrases, ("orders", "regrets"))


class Order(NamedTuple):
    what: Phrase
    needs: str  # what else must be true for it to be a request: see data/requests.toml
    polite: bool
    reach: Reach | None

    def assured(self) -> Order:
        """As it is to be read where its message shows that the assistant's memory is meant."""
        is_open = self.needs in ("person", "own", "datum", "confided")
        return self._replace(needs="mind") if is_open else self


def orders(tokens: Phrase) -> Iterator[Order]:
    frames = GRAMMAR.frames_for([token.word for token in tokens])
    if not frames:
        return
    kept = _without_brackets([t for at, t in enumerate(tokens) if not _is_adverb(tokens, at)])
    words = bare(kept)
    dismisses = bool(_DISMISSALS.find(words))
    asked = tokens[-1].word == "?"
    for start, end in _parts(words):
        begin = _LEAD_INS.skip(words[:end], start)
        begin -= words[begin - 1 : begin + 1] in (["no", "need"], ["no", "longer"])
        polite = bool(_POLITE.find(words[start:begin])) or "please" in words[begin : end + 2]
        if not polite and (asked or (_is_distant(words, start) and not _REGRETS.find(words))):
            continue
        part = trimmed(kept[begin:end])
        said = bare(part)
        for frame, group in frames:
            if (slots := frame.match(said)) is None:
                continue
            needs, reach = group["needs"], group.get("reach")
            is_aside = dismisses and (needs == "person" or reach)
            if not is_aside and not (needs == "mind" and _is_machines(said, words)):
                what = trimmed(part[slots["what"]]) if "what" in slots else []
                what = _antecedent(kept[:start], what) or what
                regrets = _REGRETS.find(words) and bare(what) in (["it"], ["that"], ["this"])
                needs = "nothing" if regrets else needs
                yield Order(what, needs, polite, None if _is_just_now(tokens) else reach)
            break


def is_pointer(what: Phrase) -> bool:
    """Whether it names nothing, but means what was just said: "that", "my last message"."""
    return GRAMMAR.phrases("pointing").skip(bare(what)) == len(what)


def _without_brackets(tokens: Phrase) -> Phrase:
    """Brackets end an order, unless they only give its value: "the old PIN (4821)"."""
    words = bare(tokens)
    around = {
        end
        for start, word in enumerate(words)
        if word == "(" and ")" in (inside := words[start + 1 : start + 6])
        if any(token.has_digit or token.quoted for token in tokens[start + 1 : start + 3])
        for end in (start, start + 1 + inside.index(")"))
    }
    return [token for at, token in enumerate(tokens) if at not in around]


def _antecedent(before: Phrase, what: Phrase) -> Phrase:
    """What a lone pronoun stands for, if the sentence has named it or opens with a secret."""
    if len(what) != 1 or what[0].word not in GRAMMAR.words("pronouns"):
        return []
    words = bare(before)
    if lead := GRAMMAR.phrases("antecedents").find(words):
        return trimmed([*takewhile(lambda token: token.word not in _JOINS, before[lead.stop :])])
    verb = next((at for at, word in enumerate(words) if word in ("is", "was", "has")), 0)
    is_secret = GRAMMAR.phrases("sensitive").find(words[:verb]) and words[0] in ("the", "my", "our")
    return before[:verb] if is_secret else []


def _is_machines(order: list[str], sentence: list[str]) -> bool:
    """Whether the memory is a computer's: "free the buffer and remove it from memory"."""
    about = sentence if order[1] in ("it", "them") else order
    return not _MACHINERY.isdisjoint(about) and not GRAMMAR.phrases("sensitive").find(order)


def _is_just_now(tokens: Phrase) -> bool:
    return ("i", "just") in pairwise(bare(tokens))


def _is_adverb(tokens: Phrase, at: int) -> bool:
    word = tokens[at].word
    if word in _FORMER and at and tokens[at - 1].word in ("the", "my", "our", "that", "'s"):
        return False  # "the earlier code", but not "what I said earlier"
    return word in _ADVERBS and not (tokens[at].quoted and word.isalpha())


def _parts(words: list[str]) -> Iterator[tuple[int, int]]:
    start = 0
    for at, word in enumerate(words):
        if end := next(_STOPS.ends(words, at), None):
            yield start, at
            start = end
        elif word == ":" and words[at - 1] in ("this", "following"):
            continue
        elif word in _JOINS and any(_OPENERS.ends(words, at + 1)):
            yield start, at
            start = at + 1
    yield start, len(words)


def _is_distant(words: list[str], start: int) -> bool:
    """Whether the verb belongs to what came before: "I panic and forget my PIN"."""
    before = words[:start]
    goes_on = before[-1:] == ["and"] and not _ORDERS.find(before)
    if goes_on and (words[start] == "forget" or before[0] in GRAMMAR.words("subjects")):
        return True
    return before[-1:] != [";"] and not _DISTANCING.isdisjoint(before)


def trimmed(phrase: Phrase) -> Phrase:
    words = bare(phrase)
    ends = (at for at in range(1, len(words)) if _TRAILERS.skip(words, at) == len(words))
    return phrase[: next(ends, len(words))]
