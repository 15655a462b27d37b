"""Noticing an explicit change, and finding the earlier statements that it retires.

`notice` reads a batch with no database. The store fetches candidates by each cue's terms, with the
last few turns of the conversation, and `retired` judges them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from rescind.language.changes import judge, shifts
from rescind.language.changes.clauses import Clause, clauses
from rescind.language.changes.parse import Statement, Terms
from rescind.language.changes.statements import may_change, standing, statements
from rescind.language.changes.values import rivals
from rescind.language.cues.earlier import Earlier, last_turn, narrowest
from rescind.language.cues.lexing import Spoken, content, lex, spoken
from rescind.language.english import is_english
from rescind.language.extract.builtin import Builtin
from rescind.language.extract.forms import straight
from rescind.language.extract.lifetimes import time_limit
from rescind.language.extract.protocol import Said
from rescind.language.terms import keywords, terms

__all__ = ["Cue", "Earlier", "notice", "replaced", "retired"]

_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)
_YEAR = re.compile(r"\bin ((?:19|20)\d\d)\b(?!\s*[-–]|'?s)", re.IGNORECASE)


@dataclass(frozen=True)
class Cue:
    """A sentence that announces a change."""

    sentence: int
    terms: tuple[str, ...] = field(repr=False)
    ends: bool  # nothing takes the old statement's place
    corrects: bool  # the old statement was never true
    speaker: str | None = field(repr=False)
    changes: tuple[Statement, ...] = field(repr=False)
    shifting: tuple[Clause, ...] = field(repr=False)  # its clauses, if the model should read them


def notice(sentences: Sequence[Said], own: Spoken | None = None) -> list[Cue]:
    """The cues in people's own English sentences. Most will turn out to retire nothing."""
    cues = []
    for index, tokens in (spoken(sentences) if own is None else own).items():
        said, read = sentences[index], tuple(clauses(tokens))
        found = statements(tokens) if may_change(tokens) else []
        if index and sentences[index - 1].message == said.message and any(map(_points, found)):
            before = statements(lex(sentences[index - 1].text))
            found = statements(tokens, before[-1] if before else None)
        changes = tuple(one for one in found if one.gone or one.new)
        shifting = read if shifts.may_shift(read) else ()
        if (changes or shifting) and time_limit(straight(said.text), said.said_at):
            # What the speaker does for a while ends nothing, but "the lease" can get a new end.
            changes, shifting = tuple(one for one in changes if one.topic), ()
        if (changes or shifting) and _is_history(said):
            changes, shifting = tuple(one for one in changes if one.new), ()
        if (changes or shifting) and is_english(said.text):
            sought = [term for change in changes for term in _sought(change)]
            sought += sorted(shifts.named(shifting))
            cue = Cue(
                sentence=index,
                terms=tuple(dict.fromkeys(sought)),
                ends=not any(one.new for one in changes),
                corrects=bool(changes) and all(one.corrects for one in changes),
                speaker=said.speaker,
                changes=changes,
                shifting=shifting,
            )
            cues.append(cue)
    return cues


def retired(cue: Cue, candidates: Sequence[Earlier]) -> list[str]:
    """The ids of the speaker's earlier statements that no longer hold."""
    needed = [judge.needed(change) for change in cue.changes]
    named = shifts.named(cue.shifting)
    likely = [
        record
        for record in candidates
        if (needed and record.is_recent)
        or any(_has_most(record, one) for one in needed)
        or shifts.may_concern(named, record.text)
    ]
    said = named.union(*(change.terms for change in cue.changes))
    readings = [one for one in _readings(cue.speaker, likely) if not judge.ran_out(said, one[1])]
    found = {
        record.id
        for record, old in readings
        if record.distance != 0
        and not any(judge.is_beside(change, old) for change in cue.changes)
        and shifts.has_shifted(cue.shifting, old)
        and _lasts(record)
    }
    for change in cue.changes:
        who = change.who - content(lex(cue.speaker or ""))
        about = [
            (record, old)
            for record, old in readings
            if old.who == who and (record.distance != 0 or change.corrects)
        ]
        if change.gone and _points(change):
            found |= _pointed_at(change, about, last_turn(cue.speaker, candidates))
        ended = {record.id for record, old in about if judge.ends(change, old)}
        found |= ended or _only([pair for pair in about if judge.shortens(change, pair[1])])
        if change.new:
            found |= _outdated(change, about)
    return narrowest([record for record in candidates if record.id in found])


def replaced(words: str, speaker: str | None, candidates: Sequence[Earlier]) -> list[str]:
    """The ids of the speaker's earlier statements that these words quote, in any language."""
    quoted = set(keywords(words))
    claims = standing(words) if is_english(words) else []
    own = [record for record in candidates if record.is_by(speaker) and record.distance != 0]
    found = [record for record in own if quoted and quoted <= set(keywords(record.text))]
    if claims:
        agreeing = {
            record.id
            for record, old in _readings(speaker, found)
            if any(judge.agrees(claim, old) for claim in claims)
        }
        found = [record for record in found if record.id in agreeing]
    # A word or two can occur in statements that have nothing else to do with each other.
    whole = [record for record in found if 2 * len(quoted) >= len(keywords(record.text))]
    return narrowest(
        found if len({record.message or record.id for record in found}) == 1 else whole
    )


def _is_history(said: Said) -> bool:
    """Whether it tells of a year before last. What ended then may have begun again since."""
    return any(int(year) < said.said_at.year - 1 for year in _YEAR.findall(said.text))


def _lasts(record: Earlier) -> bool:
    """Whether it is worth a memory. A greeting or a passing remark has nothing that could end."""
    said = Said(record.text, "user", record.speaker, _ANY_TIME, 0)
    return record.kind == "memory" or bool(Builtin().extract([said]))


def _has_most(record: Earlier, needed: Terms) -> bool:
    return 2 * len(needed.intersection(terms(record.text))) >= len(needed)


def _points(statement: Statement) -> bool:
    return statement.points and not statement.head


def _sought(change: Statement) -> list[str]:
    kinds = change.values if change.new else ()
    own = change.terms | change.head | change.was
    return [*sorted(own), *(term for kind in kinds for term in rivals(kind))]


def _readings(
    speaker: str | None, candidates: Sequence[Earlier]
) -> Iterator[tuple[Earlier, Statement]]:
    own = content(lex(speaker or ""))
    for record in candidates:
        if record.is_by(speaker) and is_english(record.text):
            subject = content(lex(record.subject or "")) - own
            for old in standing(record.text):
                yield record, replace(old, who=old.who - own or subject - old.topic)


def _pointed_at(
    change: Statement, about: list[tuple[Earlier, Statement]], last: list[Earlier]
) -> set[str]:
    """What "that" means in "that's done": the one thing of the last turn that it can mean."""
    return _only([pair for pair in about if pair[0] in last and judge.fits(change, pair[1])])


def _only(fitting: list[tuple[Earlier, Statement]]) -> set[str]:
    """These statements, if they are all about one thing."""
    heads = {old.head for _, old in fitting if old.head}
    return {record.id for record, old in fitting if old.head} if len(heads) == 1 else set()


def _outdated(change: Statement, about: list[tuple[Earlier, Statement]]) -> set[str]:
    """The statements of an older value. Of two deadlines, "the deadline" means neither."""
    groups: dict[Terms, list[Earlier]] = {}
    for record, old in about:
        if judge.redefines(change, old):
            groups.setdefault(frozenset(), []).append(record)
        elif (extra := judge.replaces(change, old, record.is_recent)) is not None:
            groups.setdefault(extra, []).append(record)
    if frozenset() in groups:
        return {record.id for record in groups[frozenset()]}
    recent = [group for group in groups.values() if any(record.is_recent for record in group)]
    meant = recent or list(groups.values())
    return {record.id for record in meant[0]} if len(meant) == 1 else set()
