"""Whether an order is meant for the assistant's memory, and not for a file, a draft or a mood."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rescind.language.cues.lexing import bare
from rescind.language.requests.items import COPULA, EMPTY, NOUNS, OWN, Item, items
from rescind.language.requests.literals import codes
from rescind.language.requests.orders import GRAMMAR, Order, Reach, is_pointer
from rescind.language.terms import STOP

# Whether it is a request: whatever is stored; if something stored fits; if that is a secret; if a
# person has said that of themselves.
Certainty = Literal["sure", "if_stored", "if_secret", "if_confided"]

_FORMER, _QUALIFIERS, _ELSEWHERE, _TOPICAL, _AMBIGUOUS = map(
    GRAMMAR.words, ("former", "qualifiers", "elsewhere", "topical", "ambiguous")
)
_CERTAIN = ("nothing", "mind")


@dataclass(frozen=True)
class Target:
    certainty: Certainty
    item: Item = field(default_factory=Item)
    own: bool = False  # about the speaker
    former: bool = False  # not the present value
    points: bool = False  # at what was just said
    reach: Reach | None = None

    @property
    def is_meant(self) -> bool:
        """Whether the wording itself points to the assistant's memory."""
        return self.certainty in ("sure", "if_confided")


def targets(order: Order, among_requests: bool) -> Iterator[Target]:
    words = bare(order.what)
    if whole := _whole(order, words):
        yield whole
    elif not _is_elsewhere(order, words, among_requests):
        own, former = not OWN.isdisjoint(words), not _FORMER.isdisjoint(words)
        for item in items(order.what):
            if certainty := _certainty(order, item, words, among_requests):
                yield Target(certainty, item, own, former)


def invites(order: Order) -> bool:
    """Whether the other orders of its message are likely to be about memory too."""
    words = bare(order.what)
    described = NOUNS.find(words) and not _FORMER.isdisjoint(words)
    if order.needs in ("datum", "kept") and described and _ELSEWHERE.isdisjoint(words):
        return True
    return any(target.certainty == "sure" or target.item.noun for target in targets(order, False))


def _certainty(order: Order, item: Item, words: list[str], among: bool) -> Certainty | None:
    own, qualified = not OWN.isdisjoint(words), not _QUALIFIERS.isdisjoint(words)
    plainly, spelt = item.is_plainly_sensitive, item.is_spelt_out
    sure = (own and plainly and not item.phrase) or (
        item.is_sensitive and qualified and bool(item.literals)
    )
    match order.needs:
        case "person":
            is_name = all(token.is_name for token in item.described)
            topical = words[0] in _TOPICAL
            sure = sure or (own and topical) or (order.polite and (own or is_name))
            fits = own or topical or order.polite or item.is_sensitive
            fits = fits or (bool(item.literals) and item.tokens[0].has_digit)
            fits = fits or (is_name and len(words) > 1) or (spelt and (among or qualified))
        case "own":
            fits = own or plainly
        case "datum":
            named = item.noun is not None or ("exact" in words and len(item.phrase) > 1)
            is_value = bool(item.literals) or len(item.phrase) > 1
            fits = (
                spelt and ((among and is_value) or plainly or (qualified and named))
            ) or item.is_private
            fits = fits or (item.is_sensitive and qualified) or (plainly and order.polite)
        case "kept" if words[0].endswith("ing"):  # "don't keep asking for my PIN"
            return None
        case "kept":
            # "Don't keep my locker code", but not "my code in one file" or "my hopes up".
            is_whole = item.is_sensitive and NOUNS.skip(words, len(words) - 1) == len(words)
            is_datum = _certainty(order._replace(needs="datum"), item, words, among)
            fits = words[0] in OWN and is_whole and STOP.isdisjoint(set(words[1:]) - {"'s"})
            fits = fits and len(item.described) > (item.noun in _AMBIGUOUS)
            return is_datum or ("if_stored" if fits else None)
        case "value":
            sure = False
            fits = spelt and (among or item.is_sensitive or (qualified and item.noun is not None))
            fits = fits or (plainly and (own or qualified))
        case "request":
            is_subject = COPULA.isdisjoint(words) and "current" not in words
            has_code = any(codes(item.tokens, named=item.noun is not None))
            return "if_stored" if among and is_subject and has_code else None
        case "confided":
            return "if_confided"
        case _:
            return "sure"
    if sure or fits:
        return "sure" if sure else "if_stored"
    return "if_secret" if item.is_bare or (item.noun and item.literals) else None


def _whole(order: Order, words: list[str]) -> Target | None:
    """The target of an order that names no subject: everything, this chat, or the last turn."""
    if order.needs in ("request", "value"):
        return None
    rest = set(words) - EMPTY - {"of", "whole", "entire"}
    certain = order.needs in _CERTAIN
    forgets = certain or order.needs in ("person", "own")
    if forgets and rest and rest <= GRAMMAR.words("speaker") and (certain or words != ["me"]):
        return Target("sure", reach="speaker")
    if forgets and rest and rest <= GRAMMAR.words("conversation"):
        return Target("sure", reach="conversation")
    if order.reach and not rest:
        return Target("sure", reach=order.reach)
    if forgets and words == ["everything"]:
        return Target("sure", reach="speaker" if certain else "conversation")
    is_turn = rest - {"last"} and rest - {"last"} <= GRAMMAR.words("turns")
    if is_turn and (forgets or words == ["my", "last", "message"]):
        return Target("sure", points=True)
    if words == ["anything"] or is_pointer(order.what):
        if order.needs == "confided":
            return Target("if_confided", points=True)
        sure = certain or (forgets and order.polite and words != ["it"])
        return Target("sure" if sure else "if_secret", points=True)
    return None


def _is_elsewhere(order: Order, words: list[str], among_requests: bool) -> bool:
    """As in "remove my number from the CV". What is only taken "from use" is in no other place."""
    if "from" in words[-4:] and words[-1] in GRAMMAR.words("documents"):
        return True
    is_open = order.needs in ("own", "datum", "kept", "value") and not among_requests
    return is_open and not _ELSEWHERE.isdisjoint(words) and words[-1] != "use"
