"""What a sentence says holds, and what it says no longer does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rescind.language.changes.clauses import GRAMMAR, STANCE, STANCES, Clause, clauses
from rescind.language.changes.values import MEASURES, Values, values
from rescind.language.cues import lexing
from rescind.language.cues.lexing import Phrase, bare, content, lex
from rescind.language.terms import stem, word_list

OPPOSITE = {"like": "dislike", "prefer": "dislike", "dislike": "like"}
Terms = frozenset[str]

_FRAMES = [
    (GRAMMAR.frame(written), group.get("stance"))
    for group in GRAMMAR.data["frames"]
    for written in group["any"]
]
_AUX, _COPULA, _SPEAKER, _OTHERS, _POINTERS, _NEGATIONS, _UNSETTLED, _PREPOSITIONS = map(
    GRAMMAR.words,
    ("aux", "copula", "speaker", "others", "pointers", "negations", "unsettled", "prepositions"),
)
_ASIDES, _LIMITED, _LATELY, _STILL = map(GRAMMAR.phrases, ("asides", "limited", "lately", "still"))
_GENERIC = content(lex(GRAMMAR.data["lists"]["generic"]))
_RELATIVES = frozenset(map(stem, word_list("relatives")))
_PAST = {"was", "were", "had", "did", *lexing.GRAMMAR.pairs("irregular")}


@dataclass(frozen=True)
class Statement:
    """One clause. "I use Vim for quick edits" has a stance, a `head` and what `narrows` it."""

    who: Terms  # another person that it is about
    stance: str
    verb: str | None  # where it has no stance, and a thing follows: "drink", in "I drink tea"
    negated: bool
    past: bool
    head: Terms
    narrows: Terms
    terms: Terms  # all of them, with those that say little
    names: Terms
    topic: Terms  # the thing that is its subject, as in "the deadline is Friday"
    values: Values
    listing: bool  # its head names several things
    points: bool  # it has "it" or "that" in the place of a thing
    gone: bool = False  # said to hold no longer
    new: bool = False  # said to be the new state
    corrects: bool = False
    was: Terms = frozenset()  # the value that it says it replaces


def statements(tokens: Phrase, before: Statement | None = None) -> list[Statement]:
    """The sentence's statements. "It" may mean what the statement `before` it was about."""
    found: list[Statement] = []
    words = bare(tokens)
    corrects = not GRAMMAR.words("corrects").isdisjoint(words)
    for clause in clauses(tokens):
        for statement in _read(clause, corrects):
            if before:
                statement = _resolved(statement, before, clause)
            found.append(before := statement)
    return [one for one in found if not one.gone] if _STILL.find(words) else found


def standing(text: str) -> list[Statement]:
    """What a stored text says holds."""
    return [statement for statement in statements(lex(text)) if not statement.gone]


def may_change(tokens: Phrase) -> bool:
    """A quick test that spares most sentences a reading."""
    words = bare(tokens)
    present = set(words)
    return bool(
        present & GRAMMAR.words("corrects")
        or present & GRAMMAR.words("achieved")
        or "new" in present
        or GRAMMAR.phrases("now").find(words)
        or _LATELY.find(words)
        or any(frame.may_match(present) for frame, _ in _FRAMES)
    )


def _read(clause: Clause, corrects: bool) -> Iterator[Statement]:
    limited = bool(_LIMITED.find(clause.words))
    present = set(clause.words)
    for frame, stance in _FRAMES:
        if (slots := frame.match(clause.words, present)) is None:
            continue
        parts: dict[str, Phrase] = {name: clause.tokens[place] for name, place in slots.items()}
        if _is_settled(parts):
            if not limited:
                yield from _framed(parts, stance, clause.now, corrects)
            return
    subject, predicate = _split(clause.tokens)
    plain = _statement(subject, predicate)
    if limited:
        yield plain
    elif plain.past and not plain.negated and clause.said & GRAMMAR.words("achieved"):
        yield replace(plain, stance="done", gone=True)
    elif clause.now or ("new" in bare(subject)):
        yield replace(plain, new=not plain.past)
    elif corrects and MEASURES & plain.values.keys():
        yield replace(plain, new=True, corrects=True)
    else:
        yield replace(plain, new=plain.stance in OPPOSITE and bool(_LATELY.find(clause.words)))


def _is_settled(parts: dict[str, Phrase]) -> bool:
    """Whether the change has happened, unlike "I haven't stopped" and "it might be cancelled"."""
    first, *_ = parts
    subject = [word for word in bare(parts[first]) if word != "'s"]
    if first == "who":
        return len(subject) <= 8 and _UNSETTLED.isdisjoint(subject)
    return first == "new" or _NEGATIONS.isdisjoint(subject)


def _framed(
    parts: dict[str, Phrase], stance: str | None, now: bool, corrects: bool
) -> Iterator[Statement]:
    subject = [*parts.get("who", ()), *parts.get("topic", ())]
    old, new = parts.get("old", ()), parts.get("new", ())
    was = content(old)
    if stance == "contrast":
        stated = _statement(*_split(new))
        marked = now or corrects or bool(MEASURES & values(old).keys())
        yield replace(stated, new=marked, was=was, corrects=corrects or not now)
        return
    is_measure = bool(new and MEASURES & values(old).keys())
    if old and not is_measure:
        ended = _statement(subject, old, stance)
        yield replace(ended, gone=True, past=False)
    if new:
        yield replace(_statement(subject, new, stance), new=True, past=False, was=was)


def _split(tokens: Phrase) -> tuple[Phrase, Phrase]:
    """A clause's subject, and the rest."""
    words = bare(tokens)
    if words[0] in _SPEAKER or words[0] in _OTHERS:
        return tokens[:1], tokens[1:]
    verb = STANCE.find(words)
    ends = [at for at, word in enumerate(words) if word in _AUX and word != "'s"]
    ends += [verb.start] if verb else []
    ends += [at + 1 for at, word in enumerate(words[:3]) if stem(word) in _RELATIVES and not ends]
    end = min(ends, default=1 if len(words) > 1 and words[1].endswith(("s", "ed")) else 0)
    return tokens[:end], tokens[end:]


def _statement(subject: Phrase, predicate: Phrase, stance: str | None = None) -> Statement:
    words = bare(predicate)
    verb = None if stance else STANCE.find(words)
    lead = words[: verb.start] if verb else words[:3]
    if verb and not _PREPOSITIONS.isdisjoint(set(lead) - {"to"}):
        verb, lead = None, words[:3]
    negated = not _NEGATIONS.isdisjoint(lead)
    stance = stance or (STANCES["_".join(words[verb])] if verb else "plain")
    if negated and stance in OPPOSITE:
        stance, negated = OPPOSITE[stance], False
    rest = predicate[verb.stop :] if verb else predicate
    if verb and not content(rest) - _GENERIC:
        rest = [*predicate[: verb.start], *rest]  # "I have a review scheduled"
    head, narrows = _head(rest)
    who = _who(subject, words)
    topic = content(subject) - who
    found = values(predicate)
    measures = content(token for kind in MEASURES for token in found.get(kind, ()))
    names = content(token for token in (*subject, *head) if token.is_name or token.quoted)
    own = content(head) - measures
    return Statement(
        who=who,
        stance=stance,
        verb=stem(words[0]) if stance == "plain" and len(words) > 1 else None,
        negated=negated,
        past=_is_past(words) and stance not in OPPOSITE and not (verb and stance == "plan"),
        head=(own | topic) - (_GENERIC - names),
        narrows=content(narrows) - measures - _GENERIC,
        terms=content([*subject, *predicate]),
        names=names - measures - who,
        topic=topic,
        values=found,
        listing="and" in bare(head),
        points=not _POINTERS.isdisjoint(bare([*subject[:1], *rest[:2]])),
    )


def _head(phrase: Phrase) -> tuple[Phrase, Phrase]:
    words = bare(phrase)
    start = next((at for at, token in enumerate(phrase) if content([token]) - _GENERIC), 0)
    aside = _ASIDES.find(words, start + 1)
    stop = aside.start if aside else len(words)
    end = next((at for at in range(start + 1, stop) if words[at] in _PREPOSITIONS), stop)
    return phrase[:end], phrase[end:stop]


def _who(subject: Phrase, predicate: list[str]) -> Terms:
    words = bare(subject)
    if not subject or words[0] in _SPEAKER:
        return frozenset()
    if words[0] in _OTHERS:
        return frozenset(words[:1])
    if relatives := content(subject) & _RELATIVES:
        return relatives
    is_person = len(subject) <= 2 and all(token.text.istitle() for token in subject)
    has_measure = predicate[:1] and predicate[0] in _COPULA and any(map(str.isdigit, predicate))
    return content(subject) if is_person and words[0] != "my" and not has_measure else frozenset()


def _is_past(words: Sequence[str]) -> bool:
    if words and words[0] in _COPULA:
        return False
    verb = next((word for word in words if word not in ("have", "has", "not")), "")
    return verb in _PAST or (verb.endswith("ed") and not verb.endswith("eed"))


def _resolved(statement: Statement, before: Statement, clause: Clause) -> Statement:
    if clause.inherits or (statement.who & _OTHERS and before.who):
        statement = replace(statement, who=before.who)
    if statement.points and not statement.head and before.head:
        return replace(
            statement,
            head=before.head,
            names=before.names,
            terms=statement.terms | before.terms,
            listing=before.listing,
            points=False,
        )
    return statement
