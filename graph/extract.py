"""Turning an extractor's claims into memories, and reporting what each of them changed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rescind.graph import read, remember, retire, settle, write
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.language.extract.protocol import Claim
from rescind.language.findings import Findings
from rescind.schema.moments import new_id
from rescind.schema.records import Origin, Reason, State, is_named, strength
from rescind.schema.results import Decision
from rescind.schema.stored import Stored

_FIELDS = ("category", "importance", "confidence", "key", "expires_at", "verify_after")


@dataclass
class Proposed:
    """The memories to write, each with the claim that it was made from, and their sentences."""

    sentences: Sequence[Stored]
    findings: Findings
    kept_out: Collection[str]
    memories: list[Stored] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)

    @property
    def keyed(self) -> list[Stored]:
        return [memory for memory in self.memories if memory.key_print]


def _subject(work: Work, claim: Claim, speaker: str | None) -> str | None:
    """None stands for the space's owner. Each named speaker has a sister of their own."""
    named = speaker if is_named(speaker) and speaker != work.space else None
    if named and named.casefold() == work.space.casefold():
        named = None
    if named and claim.subject and claim.subject.islower():
        return f"{named}'s {claim.subject}"
    return claim.subject or named


def _memory(work: Work, claim: Claim, support: list[Stored], by: str, activity: str) -> Stored:
    last = support[-1]
    origin = min((sentence.origin for sentence in support), key=lambda origin: origin.authority)
    fields = {name: getattr(claim, name) for name in _FIELDS} | {
        "value": claim.key and claim.value,
        "subject": _subject(work, claim, last.by if origin == Origin.STATED else None),
        "is_instruction": claim.is_instruction and origin == Origin.STATED,
        "scope": last.scope,
        "metadata": last.metadata,
        "said_at": last.said_at,
    }
    given = {name: value for name, value in fields.items() if value is not None}
    inputs = sorted(sentence.id for sentence in support)
    memory = remember.memory(
        work, Draft(claim.text, origin, given, []), by, "extract", inputs=inputs
    )
    # It takes its sentence's place in time, so a change is never later than its announcement.
    return memory.model_copy(
        update={name: getattr(last, name) for name in ("place", "valid_from", "dated")}
        | {
            "activity": activity,
            "extracted": True,
            "twin": len(support) == 1 and claim.text == last.text,
            "strength": strength(claim.confidence, origin.authority >= Origin.OBSERVED.authority),
        }
    )


def propose(
    work: Work, sentences: Sequence[Stored], findings: Findings, kept_out: Collection[str] = ()
) -> Proposed:
    """Of a sentence that is `kept_out`, only a value's tombstone is made, to take its place."""
    proposed, activity, seen = Proposed(sentences, findings, kept_out), new_id(), set()
    for claim in findings.claims:
        support = [sentences[index] for index in sorted(set(claim.sentences))]
        memory = _memory(work, claim, support, findings.by or "", activity)
        if any(id in kept_out for id in memory.inputs):
            bare = memory.model_copy(update={"inputs": []})
            memory = write.tombstone(bare, Reason.SUPPRESSED, work.now)
        identity = (memory.text_print, memory.key_print, *memory.inputs)
        if identity not in seen and (memory.key_print or not memory.deleted):
            seen.add(identity)
            proposed.memories.append(memory)
            proposed.claims.append(claim)
    return proposed


def take_effect(work: Work, proposed: Proposed) -> list[Decision]:
    """Retire what the written memories and the sentences' cues replace. Says what was decided."""
    made = defaultdict(list)
    for memory in proposed.memories:
        for id in memory.inputs:
            made[id].append(memory)
    retired = retire.by_cues(
        work, proposed.sentences, proposed.findings.cues, made, proposed.kept_out
    )
    quoting = zip(proposed.memories, proposed.claims, strict=True)
    retired |= retire.by_quotes(
        work, [(m, c.replaces) for m, c in quoting if c.replaces and m.text]
    )
    keyed = proposed.keyed

    settle.settle(
        work, (id for ids in retired.values() for id in ids), (m.key_print for m in keyed)
    )
    displaced = {
        row["id"]: row["earlier"]
        for row in (work.run("lifecycle/displaced", ids=[m.id for m in keyed]) if keyed else ())
    }
    decisions = []
    for memory in proposed.memories:
        affected = sorted({*retired.pop(memory.id, ()), *displaced.get(memory.id, ())})
        if memory.text:
            why = "new_value" if memory.id in displaced else "explicit_change"
            action, reason = ("update", why) if affected else ("add", "worth_keeping")
            decisions.append(_decision(action, reason, memory.id, memory.inputs, affected))
    decisions += [
        _decision("delete", "no_longer_true", id, [id], old) for id, old in retired.items()
    ]
    return decisions + _passed_over(proposed, decisions)


def _decision(
    action: str, reason: str, id: str | None, sources: list[str], affected: Sequence[str] = ()
) -> Decision:
    fields = {"action": action, "reason": reason, "id": id, "sources": sources}
    return Decision.model_validate(fields | {"affected": affected})


def _passed_over(proposed: Proposed, decisions: list[Decision]) -> list[Decision]:
    sentences = proposed.sentences
    rejected = [
        _decision(
            "noop", why, None, [s.id for n, s in enumerate(sentences) if n in claim.sentences]
        )
        for claim, why in proposed.findings.rejected
    ]
    decided = {id for decision in (*decisions, *rejected) for id in decision.sources}
    return rejected + [
        _decision("noop", "nothing_lasting", None, [sentence.id])
        for sentence in (sentences if proposed.findings.by else ())
        if sentence.origin == Origin.STATED
        and sentence.id not in decided
        and sentence.id not in proposed.kept_out
    ]


def merged(decisions: list[Decision], held: list[Decision]) -> list[Decision]:
    """All in the order said. A sentence that a request took was not passed over."""
    taken = {id for decision in held for id in decision.sources}
    kept = [one for one in decisions if one.action != "noop" or taken.isdisjoint(one.sources)]
    return sorted([*kept, *held], key=lambda decision: decision.sources[:1])


def waiting(work: Work, ids: list[str], after: str, limit: int) -> list[str]:
    """The messages that these ids name, or else the next whose extraction is not done."""
    if ids:
        found = read.resolve(work, ids)
        return list(dict.fromkeys(record.message_id for record in found if record.message_id))
    return [row["id"] for row in work.run("read/unextracted", after=after, limit=limit)]


def sentences_of(work: Work, messages: list[str]) -> list[Stored]:
    members = read.members(work, messages)
    found = read.records(work, (id for ids in members.values() for id in ids))
    return [record for record in found if record.state == State.ACTIVE]


def commit(
    work: Work, messages: list[str], sentences: list[Stored], findings: Findings
) -> tuple[list[Stored], list[Decision]]:
    """Store what a model found, unless its sentences have gone meanwhile or already gave it."""
    ids = [sentence.id for sentence in sentences]
    standing = {r.id for r in read.records(work, ids) if r.state == State.ACTIVE}
    # What another version made and was withdrawn for is open to this one.
    rows, by = work.run("read/extracted", ids=ids), work.prints.name(findings.by or "")
    had = {tuple(row["pair"]) for row in rows if row["undone"] in (None, by)}
    proposed = propose(work, sentences, findings)
    fresh = [
        (memory, claim)
        for memory, claim in zip(proposed.memories, proposed.claims, strict=True)
        if standing.issuperset(memory.inputs)
        and not any((id, memory.text_print) in had for id in memory.inputs)
    ]
    proposed.memories, proposed.claims = [m for m, _ in fresh], [c for _, c in fresh]
    proposed.kept_out = {id for id, _ in had} | set(ids).difference(standing)
    write.records(work, proposed.memories)
    decisions = take_effect(work, proposed)
    note(work, messages, None)
    return read.records(work, (m.id for m in proposed.memories if m.text)), decisions


def note(work: Work, messages: list[str], why: str | None) -> None:
    """Say why these messages have not been extracted, or with None that they have."""
    work.run("write/unextracted", ids=messages, why=why)
