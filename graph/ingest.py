"""Storing messages as sentences, with the memories, changes and requests that they bring."""

from collections.abc import Iterator

from rescind.graph import admit, carriers, extract, read, requests, settle, write
from rescind.graph.work import Work
from rescind.language.drafts import Turn
from rescind.language.findings import as_said
from rescind.schema.fate import Change
from rescind.schema.records import Reason
from rescind.schema.results import Added, AddedMessage, Skipped, SkipReason
from rescind.schema.stored import Edge, Stored

_OVERRIDE = " To store it all the same, pass allow_forgotten=True."
_DETAILS = {
    SkipReason.SYSTEM: "System prompts are not stored.",
    SkipReason.EMPTY: "The message has no text.",
    SkipReason.NOT_TEXT: "Parts that are not text, such as images and tool calls, are not stored.",
    SkipReason.FORGOTTEN: "It was forgotten." + _OVERRIDE,
    SkipReason.USED_FORGOTTEN: "It was written with a record that has been forgotten." + _OVERRIDE,
    SkipReason.ERASED: "It was said or sent before the space was erased." + _OVERRIDE,
    SkipReason.SUPPRESSED: "It has a value or a category that this space suppresses.",
}


def add_messages(work: Work, turns: list[Turn], call: admit.Call) -> Added:
    outcomes: dict[int, AddedMessage] = {}
    skipped: list[tuple[int, SkipReason]] = []
    for turn in turns:
        if turn.message.role == "system":
            skipped.append((turn.index, SkipReason.SYSTEM))
        elif turn.other_parts or not turn.sentences:
            why = SkipReason.NOT_TEXT if turn.other_parts else SkipReason.EMPTY
            skipped.append((turn.index, why))
    added = Added(messages=[])
    for batch in _batches([turn for turn in turns if turn.sentences]):
        plan = admit.plan_batch(work, batch, call)
        settled = _carry_out(work, plan, call, added)
        skipped += plan.skipped
        for index, (id, sources, changed) in plan.outcomes.items():
            outcomes[index] = AddedMessage(
                id=id,
                outcome="stored" if changed else "duplicate",
                sources=[settled.get(source.id, source).public() for source in sources],
                masked=turns[index].masked,
            )
    nothing = AddedMessage(id=None, outcome="skipped")
    added.messages.extend(outcomes.get(turn.index, nothing) for turn in turns)
    added.skipped.extend(Skipped(index=i, reason=r, detail=_DETAILS[r]) for i, r in sorted(skipped))
    return added


def _batches(turns: list[Turn]) -> Iterator[list[Turn]]:
    """The turns, cut wherever an id recurs, so that the second sees the first as stored."""
    start, seen = 0, set[str | None]()
    for number, turn in enumerate(turns):
        if turn.message.id and turn.message.id in seen:
            yield turns[start:number]
            start, seen = number, set()
        seen.add(turn.message.id)
    if turns:
        yield turns[start:]


def _carry_out(work: Work, plan: admit.Plan, call: admit.Call, added: Added) -> dict[str, Stored]:
    """Write a plan, and report its decisions in `added`.

    Returns, by id, the new sentences whose state may not be the planned one.
    """
    findings = call.find(as_said(plan.sentences))
    proposed = extract.propose(work, plan.sentences, findings, plan.kept_out)
    sources = plan.sources
    write.need_vectors(work, [*sources, *proposed.memories])
    recalled = {message.id: message.recalled for message in plan.messages}
    edges, inactive = carriers.on_arrival(work, sources, recalled)
    write.messages(work, plan.messages)
    write.records(work, [*sources, *proposed.memories])
    write.edges(work, [*edges, *_edits(work, plan)])
    settle.settle(work, [old.id for old, _ in plan.edited])
    if inactive:
        settle.arrived(work, list({edge.start for edge in edges}))
    decisions = extract.take_effect(work, proposed)
    made, held = requests.on_arrival(work, plan.sentences, plan.kept_out, findings.requests)
    added.requests.extend(made)
    added.decisions.extend(extract.merged(decisions, held))
    moved = inactive or held or proposed.keyed or any(one.affected for one in decisions)
    ids = [record.id for record in (*sources, *proposed.memories)] if moved else []
    settled = {record.id: record for record in read.records(work, ids)}
    added.memories.extend(
        settled.get(memory.id, memory).public() for memory in proposed.memories if memory.text
    )
    return settled


def _edits(work: Work, plan: admit.Plan) -> list[Edge]:
    """Move and mark the sentences of edited messages. Returns the edges to their successors."""
    if plan.moved:
        rows = [{"id": id, "position": position} for id, position in plan.moved.items()]
        work.run("write/positions", rows=rows)
    edges = []
    for old, new in plan.edited:
        change = Change(Reason.EDITED, old.origin, work.place)
        if new:
            edges.append(Edge(start=new.id, type="SUPERSEDES", end=old.id, explicit=change))
        else:
            write.revise(work, [old.id], mark=change)
    return edges
