"""Reading one clause: who stands how to what."""

from dataclasses import dataclass

from rescind.language.changes.clauses import GRAMMAR, STANCE, STANCES
from rescind.language.changes.values import MEASURES, Values, values
from rescind.language.cues.lexing import RELATIVES, Phrase, bare, content, lex
from rescind.language.english import is_past, is_word
from rescind.language.terms import STOP, stem

OPPOSITE = {"like": "dislike", "prefer": "dislike", "dislike": "like"}
Terms = frozenset[str]

_AUX, _COPULA, _SPEAKER, _OTHERS, _POINTERS, _NEGATIONS, _PREPOSITIONS = map(
    GRAMMAR.words, ("aux", "copula", "speaker", "others", "pointers", "negations", "prepositions")
)
_SUBORDINATES = _PREPOSITIONS - {"to"} | {"about"}  # a stance after one is not the clause's own
_ASIDES, _COMPARISONS = map(GRAMMAR.phrases, ("asides", "comparisons"))


def listed(name: str) -> Terms:
    return content(lex(GRAMMAR.data["lists"][name]))


GENERIC = listed("generic")
_TASTES = GENERIC | listed("tastes")


@dataclass(frozen=True)
class Statement:
    """One clause. "I use Vim for quick edits" has a stance, a `head` and what `narrows` it."""

    who: Terms  # another person that it is about
    stance: str
    verb: str | None  # "drink", in "I drink tea"
    negated: bool
    past: bool
    head: Terms
    noun: Terms  # the head's last word: a "bike shop" is no bike
    narrows: Terms
    rival: Terms  # what the head is preferred to
    terms: Terms  # all of them, with those that say little
    names: Terms
    topic: Terms  # the thing that is its subject, as in "the deadline is Friday"
    values: Values
    listing: bool  # its head names several things
    points: bool  # it has "it" or "that" in the place of a thing
    gone: bool = False  # said to hold no longer
    new: bool = False  # said to be the new state
    corrects: bool = False
    onward: bool = False  # "from now on"
    was: Terms = frozenset()  # the value that it says it replaces

    @property
    def is_measured(self) -> bool:
        return not MEASURES.isdisjoint(self.values)


def split(tokens: Phrase) -> tuple[Phrase, Phrase]:
    """A clause's subject, and the rest."""
    words = bare(tokens)
    if words[0] in _SPEAKER or words[0] in ("he", "she", "they", "you"):
        return tokens[:1], tokens[1:]
    if words[0] in _NEGATIONS:  # "not into horror these days"
        return [], tokens
    verb = STANCE.find(words)
    ends = [at for at, word in enumerate(words) if word in _AUX and word != "'s"]
    ends += [verb.start] if verb else []
    ends = ends or [at + 1 for at, word in enumerate(words[:3]) if stem(word) in RELATIVES]
    end = min(ends, default=1 if len(words) > 1 and words[1].endswith(("s", "ed")) else 0)
    return tokens[:end], tokens[end:]


def parse(subject: Phrase, predicate: Phrase, stance: str | None = None) -> Statement:
    """The statement, with the stance that its own words give unless a frame has given one."""
    words = bare(predicate)
    verb = None if stance else _stance(words)
    said = "_".join(words[verb]) if verb else ""
    stance = stance or STANCES.get(said, "plain")
    negated = not _NEGATIONS.isdisjoint(words[: verb.start if verb else 3])
    if negated and stance in OPPOSITE:
        stance, negated = OPPOSITE[stance], False
    generic = _TASTES if stance in OPPOSITE else GENERIC
    rest = predicate[verb.stop :] if verb else predicate
    if verb and not content(rest) - generic:
        rest = [*predicate[: verb.start], *rest]  # "I have a review scheduled"
    head, narrows = _head(rest, generic)
    found = values(predicate)
    measures = content(token for kind in MEASURES for token in found.get(kind, ()))
    feels = bool(verb) and stance in OPPOSITE and said not in GRAMMAR.words("pleases")
    who = _who(subject, predicate, found, feels, is_moved=stance == "switch")
    compared = _COMPARISONS.find(bare(narrows)) if stance == "prefer" else None
    topic = content(subject) - who
    names = content(token for token in head if token.is_name or token.quoted) - measures - who
    return Statement(
        who=who,
        stance=stance,
        verb=_verb(bare(rest) if stance == "plan" else words),
        negated=negated,
        past=_is_past(words) and stance not in OPPOSITE and not (verb and stance == "plan"),
        head=((content(head) - measures) | topic) - (generic - names),
        noun=content(head[-1:]),
        narrows=content(narrows) - measures - generic,
        rival=content(narrows[compared.stop :] if compared else ()),
        terms=content([*subject, *predicate]),
        names=names,
        topic=topic,
        values=found,
        listing="and" in bare(head),
        points=not _POINTERS.isdisjoint(bare([*subject[:1], *head])),
    )


def _stance(words: list[str]) -> slice | None:
    """The first stance, unless that only leads up to another: "am a big fan of"."""
    first = STANCE.find(words)
    if first is None or not _SUBORDINATES.isdisjoint(words[: first.start]):
        return None
    if STANCES["_".join(words[first])] in ("be", "have"):
        second = STANCE.find(words[: first.stop + 3], first.stop)
        return second if second and STANCES["_".join(words[second])] in OPPOSITE else first
    return first


def _verb(words: list[str]) -> str | None:
    verb = next((word for word in words[:-1] if word not in STOP), None)
    return stem(verb) if verb and (words[0] not in _COPULA or verb.endswith("ing")) else None


def _head(phrase: Phrase, generic: Terms) -> tuple[Phrase, Phrase]:
    words = bare(phrase)
    start = next((at for at, token in enumerate(phrase) if content([token]) - generic), 0)
    aside = _ASIDES.find(words, start + 1)
    stop = aside.start if aside else len(words)
    if "'s" in words[:stop] and phrase[(owner := words.index("'s")) - 1].is_name:
        owned = content(phrase[owner : owner + 2])
        stop = owner if owned <= generic else stop  # to like Tartt's books is to like Tartt
    end = next((at for at in range(start + 1, stop) if words[at] in _PREPOSITIONS), stop)
    return phrase[:end], phrase[end:stop]


def _who(subject: Phrase, predicate: Phrase, found: Values, feels: bool, is_moved: bool) -> Terms:
    words = bare(subject)
    if not subject or words[0] in _SPEAKER:
        return frozenset()
    if words[0] in _OTHERS and (feels or len(words) == 1 or not MEASURES.isdisjoint(found)):
        return frozenset(words[:1])
    if relatives := content(subject) & RELATIVES:
        # "My manager is Tom" says who that is, and is about the speaker.
        names = bare(predicate[:1]) == ["is"] and all(token.is_name for token in predicate[1:])
        return frozenset() if names else relatives
    # "Tom is away" is about a person, and "Standup is at 9:30" is not.
    is_name = len(subject) <= 2 and words[0] not in STOP and all(t.text.istitle() for t in subject)
    is_name = is_name and (is_word(subject[0].text) or not is_word(words[0]))  # not "Rent is 950"
    is_thing = {"day", "clock", "money"} & found.keys() or (is_moved and "number" in found)
    return content(subject) if feels or (is_name and not is_thing) else frozenset()


def _is_past(words: list[str]) -> bool:
    if words and words[0] in _COPULA:
        return False
    verb = next((word for word in words if word not in ("have", "has", "not")), "")
    return is_done(verb)


def is_done(verb: str) -> bool:
    return is_past(verb) or verb in GRAMMAR.words("participles")
