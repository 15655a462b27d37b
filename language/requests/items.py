"""One thing that an order names: values that it spells out, or a description of a statement."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from rescind.language.cues.lexing import Phrase, bare, content
from rescind.language.requests.literals import codes, quotations
from rescind.language.requests.orders import GRAMMAR
from rescind.language.terms import STOP

NOUNS, _PRIVATE = map(GRAMMAR.phrases, ("nouns", "private"))
OWN, POSITIONS, COPULA, EMPTY = map(GRAMMAR.words, ("own", "positions", "copula", "empty"))
_SENSITIVE, _PLACES = map(GRAMMAR.words, ("sensitive", "places"))


@dataclass(frozen=True)
class Item:
    tokens: Phrase = ()
    noun: str | None = None  # "pin", in "my old PIN"
    literals: tuple[Phrase, ...] = ()  # codes, numbers and quotations
    phrase: Phrase = ()  # plain words, which are a value if they were said before

    @property
    def described(self) -> Phrase:
        return [token for token in self.tokens if token.word not in EMPTY]

    @property
    def is_spelt_out(self) -> bool:
        return bool(self.literals or self.phrase)

    @property
    def is_bare(self) -> bool:
        """A code and nothing else."""
        return self.literals == (self.tokens,) and not self.tokens[0].quoted

    @property
    def is_sensitive(self) -> bool:
        return self.noun in _SENSITIVE

    @property
    def is_private(self) -> bool:
        """A door code or "my staff number", unlike some code or a number."""
        words = bare(self.tokens)
        is_issued = len(words) > 2 and words[0] == "my" and words[-1] in ("number", "id")
        return (is_issued and STOP.isdisjoint(words[1:])) or bool(_PRIVATE.find(words))

    @property
    def is_plainly_sensitive(self) -> bool:
        is_ambiguous = self.noun in GRAMMAR.words("ambiguous") and not self.is_private
        return self.is_sensitive and not is_ambiguous


def items(what: Phrase) -> Iterator[Item]:
    words = bare(what)
    cuts = [at for at, word in enumerate(words) if word in ("and", ",", "or")]
    for start, end in zip([-1, *cuts], [*cuts, len(words)], strict=True):
        if content(tokens := what[start + 1 : end]):
            yield _read(tokens)


def _read(tokens: Phrase) -> Item:
    # The "Key" of "Key West" is no noun of ours, but "PIN" is.
    words = [
        '"' if token.quoted or (token.is_name and not token.text.isupper()) else token.word
        for token in tokens
    ]
    is_own = not OWN.isdisjoint(words)
    if (nouns := _nouns(words)) is None:
        literals = (*quotations(tokens), *codes(tokens))
        is_clause = is_own or words[0] == "that"
        return Item(tokens, None, literals, () if is_clause else _plain(_rest(tokens, literals)))
    start, end, run = nouns
    noun = next((word for word in reversed(run) if word in _SENSITIVE), run[-1])
    before, after = tokens[:start], tokens[end:]
    literals = (*quotations(tokens), *codes(after, named=_opens_with_code(after)), *codes(before))
    is_place = not _PLACES.isdisjoint(run)
    phrase: Phrase = ()
    if rest := _rest(after, literals):
        first = rest[0].word
        if first == "that" and not is_own:  # "the note that the client is Acme Steel"
            name = list(takewhile(lambda token: token.is_name, reversed(rest)))[::-1]
            phrase = name if len(name) > 1 else ()
        elif (
            first in COPULA or first not in STOP or (first in POSITIONS and (is_place or literals))
        ):
            phrase = _plain(rest[first in COPULA :])
    elif is_place and not literals:  # "the hall cupboard top shelf location"
        lead = _plain([token for token in before if not token.is_name])
        phrase = lead if len(content(lead)) >= 3 else ()
    return Item(tokens, noun, literals, phrase)


def _opens_with_code(phrase: Phrase) -> bool:
    return any(token.has_digit for token in phrase[:2])


def _nouns(words: list[str]) -> tuple[int, int, list[str]] | None:
    """The last run of nouns in the opening noun phrase: its start, its end and its nouns."""
    if (place := NOUNS.find(words)) is None:
        return None
    end = NOUNS.skip(words, place.start)
    while (further := NOUNS.find(words, end)) and STOP.isdisjoint(words[end : further.start]):
        if further.stop == len(words) and words[end - 1] in _PLACES:
            break  # it ends the value, as in "the location top shelf, box room"
        place, end = further, NOUNS.skip(words, further.start)
    return place.start, end, ["_".join(words[place]), *words[place.stop : end]]


def _rest(phrase: Phrase, literals: tuple[Phrase, ...]) -> Phrase:
    """What follows the values, where it adds a place to them: "6:45 AM at the tram stop"."""
    if not literals:
        return phrase
    last = max(literal[-1].end for literal in literals)
    rest = [token for token in phrase if token.start >= last]
    return rest if rest and rest[0].word in POSITIONS else ()


def _plain(phrase: Phrase) -> Phrase:
    words = bare(phrase)
    start = next((at for at, word in enumerate(words) if word not in EMPTY | POSITIONS), len(words))
    inner = POSITIONS | {"the", "of"}
    ends = (at for at in range(start, len(words)) if words[at] in STOP and words[at] not in inner)
    return phrase[start : next(ends, len(words))]
