"""Storing messages as sentences. Each gets an outcome, and nothing forgotten comes back."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rescind.graph import carriers, identify, read, settle, suppress, write
from rescind.graph.work import Work
from rescind.language.drafts import Sentence, Turn
from rescind.schema.fate import Change
from rescind.schema.moments import new_id, place
from rescind.schema.records import ORIGIN_OF_ROLE, Reason
from rescind.schema.results import Added, AddedMessage, Skipped, SkipReason
from rescind.schema.stored import Edge, Stored, StoredMessage

_OVERRIDE = " To store it all the same, pass allow_forgotten=True."
_DETAILS = {
    SkipReason.SYSTEM: "System prompts are not stored.",
    SkipReason.EMPTY: "The message has no text.",
    SkipReason.NOT_TEXT: "Parts that are not text, such as images and tool calls, are not stored.",
    SkipReason.FORGOTTEN: "It was forgotten." + _OVERRIDE,
    SkipReason.USED_FORGOTTEN: "It was written with a record that has been forgotten." + _OVERRIDE,
    SkipReason.ERASED: "It was said or sent before the space was erased." + _OVERRIDE,
    SkipReason.SUPPRESSED: "It holds a value that this space suppresses.",
}


@dataclass(frozen=True)
class Call:
    conversation: str
    scope: str | None
    allow_forgotten: bool


@dataclass
class _Plan:
    """What a batch writes, and what it reports."""

    messages: list[StoredMessage] = field(default_factory=list)
    sources: list[Stored] = field(default_factory=list)
    moved: dict[str, int] = field(default_factory=dict)
    edited: list[tuple[Stored, Stored | None]] = field(default_factory=list)
    outcomes: dict[int, tuple[str, list[Stored], bool]] = field(default_factory=dict)
    skipped: dict[tuple[int, SkipReason], None] = field(default_factory=dict)


def add_messages(work: Work, turns: list[Turn], call: Call) -> Added:
    outcomes: dict[int, AddedMessage] = {}
    skipped: list[tuple[int, SkipReason]] = []
    for turn in turns:
        if turn.message.role == "system":
            skipped.append((turn.index, SkipReason.SYSTEM))
        elif turn.other_parts or not turn.sentences:
            skipped.append(
                (turn.index, SkipReason.NOT_TEXT if turn.other_parts else SkipReason.EMPTY)
            )
    for batch in _batches([turn for turn in turns if turn.sentences]):
        plan = _plan(work, batch, call)
        settled = _carry_out(work, plan)
        skipped += plan.skipped
        for index, (id, sources, changed) in plan.outcomes.items():
            outcomes[index] = AddedMessage(
                id=id,
                outcome="stored" if changed else "duplicate",
                sources=[settled.get(source.id, source).public() for source in sources],
                masked=turns[index].masked,
            )
    return Added(
        messages=[outcomes.get(t.index) or AddedMessage(id=None, outcome="skipped") for t in turns],
        skipped=[Skipped(index=i, reason=why, detail=_DETAILS[why]) for i, why in sorted(skipped)],
    )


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


def _recalled(work: Work, turns: list[Turn]) -> dict[int, list[str] | None]:
    """The records that each reply was written with; None if any has been forgotten."""
    named = {t.index: t.message.recalled for t in turns if t.message.recalled}
    found = read.members(work, (id for ids in named.values() for id in ids))
    gone = set(work.ids("read/deleted", {member for ms in found.values() for member in ms}))
    recalled: dict[int, list[str] | None] = {}
    for index, ids in named.items():
        unknown = [id for id in ids if id not in found]
        if unknown and not work.erased:
            raise read.missing(unknown[0])
        members = list(dict.fromkeys(member for id in ids for member in found.get(id, ())))
        recalled[index] = None if unknown or gone.intersection(members) else members
    return recalled


def _plan(work: Work, turns: list[Turn], call: Call) -> _Plan:
    known, plan = identify.look_up(work, call.conversation, turns), _Plan()
    recalled = _recalled(work, turns)
    conversation_id, length = known.conversation_id or new_id(), known.length
    for turn in turns:
        given = turn.message
        said = min(work.place, place(given.said_at or work.now, work.id))
        if turn.index in known.earlier:
            message, had = known.earlier[turn.index]
        elif work.erased and said < work.erased and not call.allow_forgotten:
            plan.skipped[turn.index, SkipReason.ERASED] = None
            continue
        else:
            # Kept even if none of its sentences is, so that a resend of it lines up.
            had, length = None, length + 1
            message = StoredMessage(
                id=new_id(),
                conversation_id=conversation_id,
                conversation_print=work.prints.name(call.conversation),
                position=length - 1,
                role=given.role,
                said_at=given.said_at or work.now,
                dated=given.said_at is not None,
                prints=[known.prints[turn.index]],
                external_print=given.id and work.prints.name(given.id),
            )
        _plan_turn(work, plan, known, call, turn, message, had, recalled.get(turn.index, []))
    return plan


def _plan_turn(
    work: Work,
    plan: _Plan,
    known: identify.Known,
    call: Call,
    turn: Turn,
    message: StoredMessage,
    had: list[Stored] | None,
    recalled: list[str] | None,
) -> None:
    """Decide on each sentence of a new message, or of one that the graph `had` already."""
    print_ = known.prints[turn.index]
    edit = print_ not in message.prints
    # An edit starts from the present wording; a resend may repeat any earlier one.
    unclaimed: dict[str, list[Stored]] = defaultdict(list)
    for source in sorted(had or (), key=lambda r: (r.deleted, r.reason == Reason.EDITED)):
        if not (edit and source.reason == Reason.EDITED):
            unclaimed[source.text_print].append(source)
    all_gone = had is not None and all(source.deleted for source in had)
    kept: list[Stored] = []
    new: list[Stored] = []
    for position, sentence in enumerate(turn.sentences):
        same = unclaimed[work.prints.text(sentence.text)] if had else []
        earlier = same.pop(0) if same else None
        if earlier and not earlier.deleted:
            kept.append(earlier)
            if edit:
                plan.moved[earlier.id] = position
            continue
        suppressed = suppress.holds_value(work, sentence.text, turn.metadata)
        resent = had is not None and (earlier or all_gone or not edit)
        if suppressed:
            plan.skipped[turn.index, SkipReason.SUPPRESSED] = None
        elif not call.allow_forgotten and recalled is None and sentence.role != "user":
            plan.skipped[turn.index, SkipReason.USED_FORGOTTEN] = None
        elif not call.allow_forgotten and (
            resent or identify.was_forgotten(work, known, turn, sentence)
        ):
            plan.skipped[turn.index, SkipReason.FORGOTTEN] = None
        else:
            new.append(_source(work, call, turn, message, sentence, position))

    if edit:
        dropped = [r for rest in unclaimed.values() for r in rest if not r.deleted]
        dropped.sort(key=lambda source: source.position or 0)
        plan.edited += [
            (r, new[min(n, len(new) - 1)] if new else None) for n, r in enumerate(dropped)
        ]
        message = message.model_copy(update={"prints": [*message.prints, print_]})
    if new:
        content = {"conversation": call.conversation, "metadata": turn.metadata}
        content |= {"external_id": message.external_id or turn.message.id}
        message = message.model_copy(update=content | {"recalled": recalled or []})
    if new or edit or had is None:
        plan.messages.append(message)
    plan.sources += new
    if new or kept:
        sources = sorted([*kept, *new], key=lambda r: plan.moved.get(r.id, r.position or 0))
        plan.outcomes[turn.index] = (message.id, sources, bool(new or edit))


def _source(
    work: Work, call: Call, turn: Turn, message: StoredMessage, sentence: Sentence, position: int
) -> Stored:
    given = turn.message
    return write.new_record(
        work,
        sentence.text,
        given.name if given.name and sentence.role == given.role else sentence.role,
        given.said_at,
        kind="source",
        origin=ORIGIN_OF_ROLE[sentence.role],
        activity_kind="ingest",
        scope=call.scope,
        metadata=turn.metadata,
        masked=turn.masked,
        conversation=call.conversation,
        conversation_id=message.conversation_id,
        message_id=message.id,
        turn=message.position,
        position=position,
    )


def _carry_out(work: Work, plan: _Plan) -> dict[str, Stored]:
    """Write a plan. Returns, by id, the new sentences whose state may not be the planned one."""
    write.need_vectors(work, plan.sources)
    recalled = {message.id: message.recalled for message in plan.messages}
    edges, inactive = carriers.on_arrival(work, plan.sources, recalled)
    write.messages(work, plan.messages)
    write.records(work, plan.sources)
    if plan.moved:
        work.run(
            "write/positions", rows=[{"id": id, "position": p} for id, p in plan.moved.items()]
        )
    for old, new in plan.edited:
        change = Change(Reason.EDITED, old.origin, work.place)
        if new:
            edges.append(Edge(start=new.id, type="SUPERSEDES", end=old.id, explicit=change))
        else:
            write.revise(work, [old.id], mark=change)
    write.edges(work, edges)
    settle.settle(work, [old.id for old, _ in plan.edited])
    if not inactive:
        return {}
    linked = list({edge.start for edge in edges})
    settle.arrived(work, linked)
    return {record.id: record for record in read.records(work, linked)}
