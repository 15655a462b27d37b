"""What a sentence says holds, and what it says no longer does."""

from collections.abc import Iterator
from dataclasses import replace

from rescind.language.changes.clauses import GRAMMAR, Clause, clauses
from rescind.language.changes.parse import OPPOSITE, Statement, is_done, listed, parse, split
from rescind.language.changes.values import MEASURES, values
from rescind.language.cues.lexing import RELATIVES, Phrase, bare, content, lex
from rescind.language.english import is_past
from rescind.language.terms import STOP

_OTHERS, _NEGATIONS, _UNSETTLED = map(GRAMMAR.words, ("others", "negations", "unsettled"))
_ADVERBS, _DETERMINERS, _BECOMES, _EXCLUSIVE = map(
    GRAMMAR.words, ("adverbs", "determiners", "becomes", "exclusive")
)
_MODALS, _UNFINISHED = map(GRAMMAR.words, ("modals", "unfinished"))
_LEAD_INS, _BEGUN = GRAMMAR.phrases("lead_ins"), listed("begun")
_LIMITED, _GROWN, _STILL, _CORRECTS, _ACHIEVED, _ADDS, _ONWARD, _MARKERS = map(
    GRAMMAR.phrases,
    ("limited", "grown", "still", "corrects", "achieved", "adds", "onward", "markers"),
)

_BARE = 7  # words and marks; a longer sentence in the past tense tells a story


def statements(tokens: Phrase, before: Statement | None = None) -> list[Statement]:
    """The sentence's statements. "It" may mean what the statement `before` it was about."""
    found: list[Statement] = []
    words = bare(tokens)
    corrects = bool(_CORRECTS.find(words))
    for clause in clauses(tokens):
        for statement in _read(clause, corrects):
            if before:
                statement = _resolved(statement, before, clause)
            found.append(statement)
            if statement.head and (statement.stance != "plain" or not before or not before.gone):
                before = statement
    return [one for one in found if not one.gone] if _STILL.find(words) else found


def standing(text: str) -> list[Statement]:
    """What a stored text says holds."""
    return [statement for statement in statements(lex(text)) if not statement.gone]


def may_change(tokens: Phrase) -> bool:
    """A quick test that spares most sentences a reading."""
    words = bare(tokens)
    marked = _MARKERS.find(words) or _is_achieved(words) or _deed(tokens) or _becomes(tokens)
    return bool(marked or GRAMMAR.frames_for(words))


def _is_achieved(words: list[str]) -> bool:
    """Whether a deed is reported, as in "I've sent it" or a bare "I called the bank"."""
    is_bare = 2 < len(words) <= _BARE and words[0] in ("i", "we") and is_past(words[1])
    return is_bare or bool(_ACHIEVED.find(words))


def _deed(tokens: Phrase) -> Phrase | None:
    """The verb and object of a terse report: "renewed my passport", "ok, invoice sent"."""
    if len(tokens) > _BARE + 2:
        return None
    kept = [token for token in tokens if token.word not in _ADVERBS]
    kept = kept[_LEAD_INS.skip(bare(kept)) :]
    words = bare(kept)
    verb = 1 if words[:1] in (["i"], ["we"]) else 0
    if len(words) > verb + 2 and is_done(words[verb]) and words[verb + 1] in _DETERMINERS:
        return kept[verb:]
    # In "my parents called" it is they who did something.
    is_noun = STOP.isdisjoint(set(words) - _DETERMINERS) and not content(kept) & RELATIVES
    return [kept[-1], *kept[:-1]] if 1 < len(words) < 5 and is_noun and is_done(words[-1]) else None


def _becomes(tokens: Phrase) -> int | None:
    """Where the new state is named, in "I've gone vegan"."""
    for at, token in enumerate(tokens, 1):
        if token.word in _BECOMES and _EXCLUSIVE.intersection(values(tokens[at : at + 1])):
            return at
    return None


def _read(clause: Clause, corrects: bool) -> Iterator[Statement]:
    limited = bool(_LIMITED.find(clause.said))
    if (at := _becomes(clause.tokens)) and not limited:
        who = [token for token in clause.tokens[: at - 1] if token.word not in ("have", "has")]
        if _is_settled({"who": who}):
            yield replace(parse(who, clause.tokens[at:], "plain"), new=True, past=False)
            return
    for frame, group in GRAMMAR.frames_for(clause.words):
        if (slots := frame.match(clause.words)) is None:
            continue
        parts: dict[str, Phrase] = {name: clause.tokens[place] for name, place in slots.items()}
        if _is_settled(parts):
            if not limited:
                for state in group.get("ends", ()):
                    yield from _framed(parts | {"old": lex(state)}, "plain", clause.now, corrects)
                yield from _framed(parts, group.get("stance"), clause.now, corrects)
            return
    subject, predicate = split(clause.tokens)
    plain = parse(subject, predicate)
    if limited:
        yield plain
    elif clause.now and plain.verb in _BEGUN:  # "I've started running again"
        yield replace(plain, new=True, past=False)
    elif plain.past and not plain.negated and _is_achieved(clause.said):
        is_task = len(plain.head) > 1 and not plain.is_measured
        is_task = is_task and _UNFINISHED.isdisjoint(bare(predicate[:2]))
        yield replace(plain, stance="done", gone=is_task)
    elif deed := _deed(clause.tokens):
        yield replace(parse((), deed, "did"), gone=True, verb=min(content(deed[:1]), default=None))
    elif _ADDS.find(clause.said):
        yield plain
    elif clause.now or ("new" in bare(subject)):
        yield replace(plain, new=not plain.past, onward=bool(_ONWARD.find(clause.said)))
    elif corrects and plain.is_measured:
        yield replace(plain, new=True, corrects=True)
    else:
        yield replace(plain, new=plain.stance in OPPOSITE and bool(_GROWN.find(clause.words)))


def _is_settled(parts: dict[str, Phrase]) -> bool:
    """Whether the change has happened, unlike "I haven't stopped" and "it might be cancelled"."""
    first, *_ = parts
    subject = [word for word in bare(parts[first]) if word != "'s"]
    if first == "who":
        return len(subject) <= 8 and _UNSETTLED.isdisjoint(subject)
    return first == "new" or (_NEGATIONS.isdisjoint(subject) and _MODALS.isdisjoint(subject[-2:]))


def _framed(
    parts: dict[str, Phrase], stance: str | None, now: bool, corrects: bool
) -> Iterator[Statement]:
    who, topic = parts.get("who", ()), parts.get("topic", ())
    # It does not matter who raised "my dose", or who "they" are that moved "the meeting".
    is_whole = bare(topic[:1]) in (["my"], ["our"]) or (topic and bare(who) == ["they"])
    subject = topic if is_whole else [*who, *topic]
    old, new = parts.get("old", ()), parts.get("new", ())
    was = content(old)
    if stance == "contrast":
        stated = parse(*split(new))
        marked = now or corrects or bool(MEASURES & values(old).keys())
        yield replace(stated, new=marked, was=was, corrects=corrects or not now)
        return
    is_measure = bool(new and MEASURES & values(old).keys())
    if old and not is_measure:
        ended = parse(subject, old, stance)
        yield replace(ended, gone=True, past=False)
    if new:
        yield replace(parse(subject, new, stance), new=True, past=False, was=was)


def _resolved(statement: Statement, before: Statement, clause: Clause) -> Statement:
    if clause.inherits or (statement.who & _OTHERS and before.who):
        statement = replace(statement, who=before.who)
    goes_on = statement.stance in OPPOSITE and before.gone  # "… but now I'm a fan"
    if (statement.points or goes_on) and not statement.head and before.head:
        return replace(
            statement,
            head=before.head,
            names=before.names,
            terms=statement.terms | before.terms,
            listing=before.listing,
            points=False,
        )
    return statement
