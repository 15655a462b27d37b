"""Forgetting: collect the named records and their carriers, then follow lineage once."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rescind.graph import audit, carriers, mentions, read, settle, write
from rescind.graph.upkeep import archive
from rescind.graph.work import Work
from rescind.language.echoes import Likeness
from rescind.language.terms import phrases, pieces, strings
from rescind.schema.errors import NotFound
from rescind.schema.exchange import Entry
from rescind.schema.fate import Change
from rescind.schema.fingerprints import normalise
from rescind.schema.moments import BEGINNING
from rescind.schema.records import Origin, Reason
from rescind.schema.results import Receipt
from rescind.schema.stored import Stored


@dataclass(frozen=True)
class Target:
    ids: list[str]
    conversation: str | None
    speaker: str | None
    values: list[str]
    about: str | None = None


@dataclass
class _Collected:
    """All that derives from the `starts` goes. `carriers` leave their other memories standing."""

    starts: set[str] = field(default_factory=set)
    carriers: set[str] = field(default_factory=set)
    held: set[str] = field(default_factory=set)
    elsewhere: set[str] = field(default_factory=set)
    unnamed: list[str] = field(default_factory=list)


def forget(work: Work, target: Target) -> Receipt:
    found = _Collected()
    if work.archive:
        sought = [*read.resolve(work, target.ids), *_of_conversation_and_speaker(work, target)]
        archive.thaw(work, sought, [*target.values, *filter(None, [target.about])])
    named, given = read.resolve(work, target.ids), set(target.ids)
    # Naming a summary takes its claims, and not what they were made from.
    claims = [
        record
        for record in named
        if record.kind == "memory" and (record.id in given or record.activity_kind != "summarise")
    ]
    said = [record for record in named if record.kind == "source"]
    said += _of_conversation_and_speaker(work, target)
    # Tombstones too: a memory may have outlasted one.
    found.starts.update(record.id for record in (*named, *said))
    _take_claims(work, [claim for claim in claims if not claim.gone], found)
    _take_echoes(work, said, found)
    if target.values:
        _take_values(work, target.values, found)
    if target.about:
        sure, unsure = mentions.about(work, target.about)
        found.carriers.update(sure, work.ids("lifecycle/sentences_of", sure))
        found.held.update(unsure)
    taken = found.starts | found.carriers
    beside = work.ids("lifecycle/extracted_from", found.carriers - found.starts)
    lost = work.ids("lifecycle/extracted_from", found.starts if beside else ())
    entry = audit.entry(
        work,
        "forget",
        held=sorted(found.held),
        spared=sorted(r.id for r in read.records(work, {*beside} - taken - {*lost}) if not r.twin),
        still_stated=sorted(found.elsewhere),
        unnamed=found.unnamed,
    )
    audit.begin(work, entry)
    return carry_out(work, entry, taken)


def _of_conversation_and_speaker(work: Work, target: Target) -> list[Stored]:
    conversation, agent = (
        name and work.prints.name(name) for name in (target.conversation, target.speaker)
    )
    if not (conversation or agent):
        return []
    rows = work.run("lifecycle/of_conversation_and_speaker", conversation=conversation, agent=agent)
    if not rows:
        given = [n for n in ("conversation", "speaker") if getattr(target, n)]
        raise NotFound(f"This space has no such {' or '.join(given)}. Names are compared exactly.")
    return read.records(work, rows[0]["ids"])


def _take_claims(work: Work, claims: list[Stored], found: _Collected) -> None:
    """A memory takes its equals, its earlier versions, and the sentences that repeat them."""
    equals = read.records(work, work.ids("lifecycle/equals", (claim.id for claim in claims)))
    stretches = {claim.change for claim in claims}
    current = [record.id for record in equals if record.change in stretches]
    found.starts.update(record.id for record in equals)
    found.carriers.update(work.ids("lifecycle/earlier_versions", current))
    found.carriers.update(work.ids("lifecycle/sentences_of", (record.id for record in equals)))
    for other in carriers.of(work, equals, retiring=False, leave_out=list(found.starts)):
        (found.carriers if other.likeness is Likeness.REPEATS else found.held).add(other.id)


def _take_echoes(work: Work, said: list[Stored], found: _Collected) -> None:
    """What was said takes the assistant's echoes. Others who said the same are only listed."""
    for other in carriers.of(work, said, retiring=False, leave_out=list(found.starts)):
        if other.likeness is Likeness.REPEATS and (other.echo or other.active):
            (found.starts if other.echo else found.elsewhere).add(other.id)


def _take_values(work: Work, values: list[str], found: _Collected) -> None:
    wanted = {tuple(pieces(value)) for value in values}
    lengths, firsts = set(map(len, wanted)), {phrase[0] for phrase in wanted}

    def holds(text: str) -> bool:
        folded = normalise(text)
        return any(first in folded for first in firsts) and any(
            tuple(phrase) in wanted for phrase in phrases(text, lengths)
        )

    hits: dict[str, list[str]] = {"record": [], "message": [], "name": []}
    for row in work.stream("lifecycle/contents"):
        if any(map(holds, strings([row["texts"], json.loads(row["metadata"] or "null")]))):
            hits[row["kind"]].append(row["id"])
    found.starts.update(*read.members(work, hits["message"]).values())
    found.carriers.update(hits["record"], work.ids("lifecycle/sentences_of", hits["record"]))
    found.unnamed = hits["name"]


def _delete(work: Work, entry: Entry, ids: Iterable[str]) -> list[str]:
    """Delete these records and all that depends on them. Returns the new tombstones' ids."""
    given = {"audit": entry.id, "spared": entry.spared, "never": BEGINNING}
    rows = work.run("lifecycle/delete", ids=list(ids), **given)
    deleted: list[str] = rows[0]["ids"]
    if deleted:
        work.run("lifecycle/clear_names", ids=deleted)
        settle.settle(work, keys=rows[0]["keys"])
    return deleted


def carry_out(work: Work, entry: Entry, ids: Iterable[str], buried: Sequence[str] = ()) -> Receipt:
    """Do what a forgetting's entry says, from these records on, and complete the entry.

    The `buried` records arrived as tombstones, and belong to the entry too.
    """
    deleted = sorted(_delete(work, entry, ids))
    if buried:
        work.run("audit/invalidated", audit=entry.id, ids=buried)
    if entry.unnamed:
        work.run("lifecycle/unname", names=entry.unnamed)
    held = [record.id for record in read.records(work, entry.held) if not record.deleted]
    if held:
        write.revise(work, held, hold=Change(Reason.RESEMBLES_FORGOTTEN, Origin.STATED, work.place))
        settle.settle(work, held)
    elsewhere = {*entry.still_stated, *work.ids("lifecycle/still_stated", deleted)}
    still_stated = sorted(elsewhere.difference(deleted, held))
    count = max(entry.count, len(deleted))
    done = {"count": count, "held": held, "still_stated": still_stated}
    audit.finish(work, entry.model_copy(update=done))
    return Receipt(id=entry.id, kind="forget", at=entry.at, deleted=deleted, **done)
