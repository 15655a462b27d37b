"""What an order names: values that it spells out, or a description of something said before."""

from collections.abc import Iterator
from dataclasses import dataclass

from rescind.language.cues.lexing import Phrase, bare, content
from rescind.language.requests.literals import codes, quotations
from rescind.language.requests.orders import GRAMMAR, Order, Reach
from rescind.language.terms import STOP

_NOUNS, _POINTERS = map(GRAMMAR.phrases, ("nouns", "pointers"))
_OWN, _QUALIFIERS, _DETERMINERS, _FILLERS, _POSITIONS, _COPULA = map(
    GRAMMAR.words, ("own", "qualifiers", "determiners", "fillers", "positions", "copula")
)
_EMPTY = _QUALIFIERS | _DETERMINERS | _FILLERS


@dataclass(frozen=True)
class Target:
    described: Phrase = ()
    noun: str | None = None  # "pin", in "my old PIN"
    literals: tuple[Phrase, ...] = ()  # codes, numbers and quotations
    phrases: tuple[Phrase, ...] = ()  # plain words, which are a value if they were said before
    own: bool = False  # about the speaker
    former: bool = False  # not the present value
    points: bool = False  # at what was just said
    reach: Reach | None = None
    sure: bool = False  # a request even if nothing stored fits it

    @property
    def is_spelt_out(self) -> bool:
        return bool(self.literals or self.phrases)

    @property
    def is_sensitive(self) -> bool:
        return self.noun in GRAMMAR.words("sensitive")


def targets(order: Order, among_requests: bool) -> Iterator[Target]:
    """Nothing if the order is about something other than the assistant's memory."""
    words = bare(order.what)
    certain = order.needs in ("nothing", "mind")
    if whole := _whole(order, words, certain):
        yield whole
        return
    elsewhere = GRAMMAR.words("elsewhere").intersection(words)
    if order.needs == "datum" and elsewhere and not among_requests and not _is_unused(words):
        return
    qualified = not _QUALIFIERS.isdisjoint(words)
    own = not _OWN.isdisjoint(words)
    for item in _items(order.what):
        noun, literals, phrases = _read(item)
        spelt = bool(literals or phrases)
        sensitive = noun in GRAMMAR.words("sensitive")
        plainly = sensitive and (noun not in GRAMMAR.words("ambiguous") or _is_compound(item))
        sure = certain or (own and plainly) or (sensitive and qualified and bool(literals))
        if order.needs == "request":
            fits, phrases = among_requests and bool(literals), ()
        elif order.needs == "person":
            is_name = all(token.is_name for token in item if token.word not in _FILLERS)
            topical = words[0] in ("that", "everything", "anything", "all", "where", "who")
            sure = sure or (own and topical) or (order.polite and (own or is_name))
            fits = own or sensitive or topical or order.polite or (is_name and len(words) > 1)
            fits = fits or (bool(literals) and (noun is not None or len(item) == 1))
        else:
            fits = (qualified and (spelt or sensitive)) or (spelt and (plainly or among_requests))
            fits = fits and (noun is not None or among_requests or "exact" in words)
        if (sure and order.needs != "request") or fits:
            yield Target(
                described=[token for token in item if token.word not in _EMPTY],
                noun=noun,
                literals=literals,
                phrases=phrases,
                own=own,
                former=not GRAMMAR.words("former").isdisjoint(words),
                sure=sure,
            )


def _whole(order: Order, words: list[str], certain: bool) -> Target | None:
    """The target of an order that names no subject: everything, this chat, or the last turn."""
    rest = {word for word in words if word not in _EMPTY and word not in ("of", "whole", "entire")}
    forgets = certain or order.needs == "person"
    if forgets and rest and rest <= GRAMMAR.words("speaker") and (certain or words != ["me"]):
        return Target(reach="speaker", sure=True)
    if forgets and rest and rest <= GRAMMAR.words("conversation"):
        return Target(reach="conversation", sure=True)
    if order.reach and not rest:
        return Target(reach=order.reach, sure=True)
    if forgets and words == ["everything"]:
        return Target(reach="speaker" if certain else "conversation", sure=True)
    is_turn = bool(rest) and rest - {"last"} <= GRAMMAR.words("turns") and forgets
    if (certain and not words) or is_turn or (words and _POINTERS.skip(words) == len(words)):
        sure = certain or is_turn or (forgets and order.polite and words != ["it"])
        return Target(points=True, sure=sure) if order.needs != "request" else None
    return None


def _is_unused(words: list[str]) -> bool:
    return "from" in words and words[-1] == "use"


def _is_compound(item: Phrase) -> bool:
    """ "Phone number" and "door code" are private; a number or some code need not be."""
    return GRAMMAR.phrases("private").find(bare(item)) is not None


def _items(what: Phrase) -> Iterator[Phrase]:
    words = bare(what)
    cuts = [at for at, word in enumerate(words) if word in ("and", ",", "or")]
    for start, end in zip([-1, *cuts], [*cuts, len(words)], strict=True):
        if content(item := what[start + 1 : end]):
            yield item


def _read(item: Phrase) -> tuple[str | None, tuple[Phrase, ...], tuple[Phrase, ...]]:
    """An item's noun, its literal values, and the plain words that may be a value."""
    words = ['"' if token.is_name and not token.text.isupper() else token.word for token in item]
    words = [mark if mark == '"' else word for word, mark in zip(words, bare(item), strict=True)]
    place = _NOUNS.find(words)
    if place is None:
        literals = (*quotations(item), *codes(item))
        is_clause = not _OWN.isdisjoint(words) or words[0] == "that"
        return None, literals, () if is_clause else _plain(_after_codes(item, literals))
    end = _NOUNS.skip(words, place.start)
    while (further := _NOUNS.find(words, end)) and STOP.isdisjoint(words[end : further.start]):
        if further.stop == len(words) and words[end - 1] in GRAMMAR.words("places"):
            break
        place, end = further, _NOUNS.skip(words, further.start)
    run = ["_".join(words[place]), *words[place.stop : end]]
    noun = next((word for word in reversed(run) if word in GRAMMAR.words("sensitive")), run[-1])
    before, after = item[: place.start], item[end:]
    literals = (*quotations(item), *codes(after, named=True), *codes(before))
    is_place = not GRAMMAR.words("places").isdisjoint(run)
    if rest := _after_codes(after, literals):
        first = rest[0].word
        if (
            first in _COPULA
            or first not in STOP
            or (first in _POSITIONS and (is_place or literals))
        ):
            return noun, literals, _plain(rest[first in _COPULA :])
    elif is_place and not literals:
        plain = _plain([token for token in before if not token.is_name])
        return noun, (), tuple(phrase for phrase in plain if len(content(phrase)) >= 3)
    return noun, literals, ()


def _after_codes(phrase: Phrase, literals: tuple[Phrase, ...]) -> Phrase:
    """What follows the values, where it adds a place to them: "6:45 AM at the tram stop"."""
    if not literals:
        return phrase
    last = max(literal[-1].end for literal in literals)
    rest = [token for token in phrase if token.start >= last]
    return rest if rest and rest[0].word in _POSITIONS else ()


def _plain(phrase: Phrase) -> tuple[Phrase, ...]:
    words = bare(phrase)
    start = next((at for at, word in enumerate(words) if word not in _EMPTY | _POSITIONS), None)
    if start is None:
        return ()
    inner = _POSITIONS | {"the", "of"}
    ends = (at for at in range(start, len(words)) if words[at] in STOP and words[at] not in inner)
    found = phrase[start : next(ends, len(words))]
    return (found,) if found else ()
