"""Deciding on each sentence of a batch: new, already there, or kept out and why."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rescind.graph import identify, read, suppress, write
from rescind.graph.work import Work
from rescind.language.drafts import Sentence, Turn
from rescind.language.extract.protocol import Said
from rescind.language.findings import Findings, categories
from rescind.schema.moments import new_id, place
from rescind.schema.records import ORIGIN_OF_ROLE, Reason
from rescind.schema.results import SkipReason
from rescind.schema.stored import PENDING, Stored, StoredMessage


@dataclass(frozen=True)
class Call:
    """`find` reads the new sentences. Where extraction is `deferred`, a model does it later."""

    conversation: str
    scope: str | None
    allow_forgotten: bool
    find: Callable[[tuple[Said, ...]], Findings]
    deferred: bool


@dataclass
class Plan:
    """What a batch writes, and what it reports. Of the new sentences, some may be `kept_out`."""

    messages: list[StoredMessage] = field(default_factory=list)
    sentences: list[Stored] = field(default_factory=list)
    kept_out: set[str] = field(default_factory=set)
    moved: dict[str, int] = field(default_factory=dict)
    edited: list[tuple[Stored, Stored | None]] = field(default_factory=list)
    outcomes: dict[int, tuple[str, list[Stored], bool]] = field(default_factory=dict)
    skipped: dict[tuple[int, SkipReason], None] = field(default_factory=dict)

    @property
    def sources(self) -> list[Stored]:
        return [sentence for sentence in self.sentences if sentence.id not in self.kept_out]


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


def plan_batch(work: Work, turns: list[Turn], call: Call) -> Plan:
    known, plan = identify.look_up(work, call.conversation, turns), Plan()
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


def preview(work: Work, turns: list[Turn], call: Call) -> list[Turn]:
    """The turns that would be stored now, each with only its new sentences."""
    plan, new = plan_batch(work, turns, call), []
    ids = {source.id for source in plan.sources}
    for turn in turns:
        _, sources, _ = plan.outcomes.get(turn.index, ("", [], False))
        if sentences := [turn.sentences[one.position or 0] for one in sources if one.id in ids]:
            new.append(replace(turn, sentences=sentences))
    return new


def _edited(source: Stored) -> bool:
    return not source.gone and source.change is not None and source.change.reason == Reason.EDITED


def _plan_turn(
    work: Work,
    plan: Plan,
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
    for source in sorted(had or (), key=lambda r: (r.gone, _edited(r))):
        if not (edit and _edited(source)):
            unclaimed[source.text_print].append(source)
    all_gone = had is not None and all(source.gone for source in had)
    kept: list[Stored] = []
    new: list[Stored] = []
    for position, sentence in enumerate(turn.sentences):
        same = unclaimed[work.prints.text(sentence.text)] if had else []
        earlier = same.pop(0) if same else None
        if earlier and not earlier.gone:
            kept.append(earlier)
            if edit:
                plan.moved[earlier.id] = position
            continue
        resent = had is not None and (earlier or all_gone or not edit)
        source = _source(work, call, turn, message, sentence, position)
        if _suppressed(work, source):
            plan.skipped[turn.index, SkipReason.SUPPRESSED] = None
            plan.kept_out.add(source.id)
            plan.sentences += [] if resent else [source]
        elif not call.allow_forgotten and recalled is None and sentence.role != "user":
            plan.skipped[turn.index, SkipReason.USED_FORGOTTEN] = None
        elif not call.allow_forgotten and (
            resent or identify.was_forgotten(work, known, turn, sentence)
        ):
            plan.skipped[turn.index, SkipReason.FORGOTTEN] = None
        else:
            new.append(source)
            plan.sentences.append(source)

    if edit:
        dropped = [r for rest in unclaimed.values() for r in rest if not r.gone]
        dropped.sort(key=lambda source: source.position or 0)
        plan.edited += [
            (r, new[min(n, len(new) - 1)] if new else None) for n, r in enumerate(dropped)
        ]
        message = message.model_copy(update={"prints": [*message.prints, print_]})
    if new:
        content = {"conversation": call.conversation, "metadata": turn.metadata}
        content |= {"external_id": message.external_id or turn.message.id}
        content |= {"unextracted": PENDING if call.deferred else None}
        message = message.model_copy(update=content | {"recalled": recalled or []})
    if new or edit or had is None:
        plan.messages.append(message)
    if new or kept:
        sources = sorted([*kept, *new], key=lambda r: plan.moved.get(r.id, r.position or 0))
        plan.outcomes[turn.index] = (message.id, sources, bool(new or edit))


def _suppressed(work: Work, source: Stored) -> bool:
    if suppress.holds_value(work, source.text, source.metadata):
        return True
    banned = work.suppressed_categories
    return bool(banned) and not categories(source).isdisjoint(banned)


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
        unextracted=PENDING if call.deferred else None,
        conversation=call.conversation,
        conversation_id=message.conversation_id,
        message_id=message.id,
        turn=message.position,
        position=position,
    )
