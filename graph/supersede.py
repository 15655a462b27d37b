"""Changing what is believed: update, correct, end, confirm, hold, restore and pin."""

from datetime import datetime
from typing import Any

from rescind.graph import carriers, read, remember, requests, settle, write
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.schema.errors import InvalidInput, StaleInput
from rescind.schema.fate import FORMER, NEVER_TRUE, Change
from rescind.schema.moments import place
from rescind.schema.records import Origin, Reason, Record, State
from rescind.schema.stored import Edge, Stored
from rescind.schema.timeline import Statement, supersedes

_INHERITED = (
    *("category", "is_instruction", "scope", "subject", "key", "importance", "pinned", "metadata"),
)


def _stale(record: Stored, verb: str) -> StaleInput:
    return StaleInput(
        f"Cannot {verb} {record.id}: it is {record.state} ({record.reason}). "
        "Its history shows what stands now."
    )


def _alike(work: Work, record: Stored) -> list[Stored]:
    """The record, and the memories that make the same claim over the same stretch of time."""
    equals = work.ids("lifecycle/equals", [record.id] if record.kind == "memory" else [])
    same = read.records(work, [id for id in equals if id != record.id])
    return [record, *(r for r in same if (r.scope, r.change) == (record.scope, record.change))]


def _successor(work: Work, old: Stored, draft: Draft, by: str, verb: str, **more: Any) -> Stored:
    if draft.origin.authority < old.origin.authority:
        raise InvalidInput(f"origin: what is {draft.origin} cannot replace what is {old.origin}")
    inherited = {name: value for name in _INHERITED if (value := getattr(old, name)) is not None}
    inherited["is_instruction"] &= draft.origin == Origin.STATED
    if old.expires_at and (verb == "correct" or not old.expired(work.now)):
        inherited["expires_at"] = old.expires_at
    merged = Draft(draft.text, draft.origin, inherited | draft.fields, draft.masked)
    return remember.memory(work, merged, by, verb, **more)


def _statement(record: Stored) -> Statement:
    return Statement(
        record.id,
        record.place,
        record.value_print or "",
        record.origin.authority,
        expiring=record.expires_at is not None,
    )


def _replace(work: Work, old: list[Stored], new: Stored, change: Change | None) -> Record:
    # An inference that repeats a person's claim gives no hold on the person's own statement.
    old = [record for record in old if record.origin.authority <= new.origin.authority]
    write.records(work, [new])
    write.activity(work, new.activity_kind, [old[0].id])
    if change:
        write.edges(
            work, (Edge(start=new.id, type="SUPERSEDES", end=r.id, explicit=change) for r in old)
        )
    settle.settle(work, [new.id, *(record.id for record in old)], [new.key_print, old[0].key_print])
    return read.one(work, new.id).public()


def update(work: Work, id: str, draft: Draft, by: str) -> Record:
    old = read.one(work, id)
    if old.state in (State.DELETED, State.SUPERSEDED):
        raise _stale(old, "update")
    new = _successor(work, old, draft, by, "update")
    if new.place < old.place:
        if new.dated:
            raise InvalidInput(f"said_at: the update is dated before {old.id} was said")
        # Stored while this call waited for the lock, or by a machine whose clock runs ahead.
        after = {"place": old.place + new.id, "valid_from": old.valid_from}
        new = new.model_copy(update=after)
    # Where a key's timeline does the superseding, it must also be free to undo it.
    keyed = old.key_print and old.key_print == new.key_print
    by_timeline = keyed and supersedes(_statement(new), _statement(old))
    change = None if by_timeline else Change(Reason.UPDATED, new.origin, new.place)
    return _replace(work, [r for r in _alike(work, old) if r.place < new.place], new, change)


def correct(work: Work, id: str, draft: Draft, by: str) -> Record:
    old = read.one(work, id)
    if old.state in (State.DELETED, State.SUPERSEDED) and not old.former:
        raise _stale(old, "correct")
    wrong = _alike(work, old)
    new = _successor(work, old, draft, by, "correct")
    stretch: dict[str, Any] = {
        "place": max(record.place for record in wrong),
        "valid_from": min(record.valid_from for record in wrong),
    }
    until = max(work.place, stretch["place"] + work.id)
    if old.former and old.change:
        until = old.change.place
        # A key's timeline finds the end of the stretch by itself.
        if not (old.key_print and old.change.reason == Reason.UPDATED):
            stretch["mark"] = old.change._replace(reason=Reason.ENDED)
    new = new.model_copy(update=stretch)
    return _replace(work, wrong, new, Change(Reason.CORRECTED, new.origin, until))


def _mark(work: Work, targets: list[Stored], verb: str, **properties: Change) -> None:
    marked = {r.id: r for target in targets for r in _alike(work, target)}
    write.activity(work, verb, [target.id for target in targets])
    write.revise(work, list(marked), **properties)
    settle.settle(work, marked, [record.key_print for record in marked.values()])


def _live(work: Work, id: str, verb: str) -> list[Stored]:
    """The record, or those of a message or a summary, that have not been forgotten."""
    found = read.resolve(work, [id])
    if not (live := [record for record in found if not record.deleted]):
        raise _stale(found[0], verb)
    return live


def end(work: Work, id: str, at: datetime | None) -> Record:
    old = read.one(work, id)
    if old.state in (State.DELETED, State.SUPERSEDED):
        raise _stale(old, "end")
    if at and not old.valid_from <= at <= work.now:
        raise InvalidInput(f"at: must lie between when {old.id} was said and now")
    ended = max(place(at or work.now, work.id), old.place + work.id)
    _mark(work, [old], "end", mark=Change(Reason.ENDED, Origin.STATED, ended))
    return read.one(work, old.id).public()


def hold(work: Work, id: str) -> Record:
    targets = _live(work, id, "hold")
    _mark(work, targets, "hold", hold=Change(Reason.HELD, Origin.STATED, work.place))
    return read.one(work, targets[0].id).public()


def confirm(work: Work, id: str, by: str) -> Record:
    old = read.one(work, id)
    if not old.text:
        raise _stale(old, "confirm")
    value = {"value": old.value} if old.value else {}
    new = _successor(work, old, Draft(old.text, Origin.STATED, value, old.masked), by, "confirm")
    write.records(work, [new])
    write.activity(work, "confirm", [old.id])
    write.edges(work, [carriers.restates(new.id, old.id)])
    settle.settle(work, keys=[new.key_print])
    return read.one(work, new.id).public()


def pin(work: Work, id: str, pinned: bool) -> Record:
    old = read.one(work, id)
    if old.deleted:
        raise _stale(old, "pin" if pinned else "unpin")
    # A claim takes one slot in recall, so it stays pinned while any statement of it is.
    ids = [old.id] if pinned else [record.id for record in _alike(work, old)]
    write.revise(work, ids, pinned=pinned or None)
    return read.one(work, old.id).public()


def undo(work: Work, id: str) -> None:
    """Take back what was decided on a chat turn, by the decision's id."""
    if requests.release(work, id):
        return
    record = read.one(work, id)
    if record.kind == "memory" and not record.extracted:
        raise InvalidInput(f"{id} was not extracted from chat. Correct, end or forget it instead.")
    write.activity(work, "undo", [record.id])
    withdraw(work, [record] if record.extracted else [])
    settle.settle(work, work.ids("lifecycle/drop_guesses", [record.id], from_successor=True))


def withdraw(work: Work, memories: list[Stored]) -> None:
    """Undo memories, so that what they displaced returns. Only an assistant's echoes follow."""
    ids = [memory.id for memory in memories]
    write.revise(work, ids, mark=Change(Reason.UNDONE, Origin.ASSISTANT, work.place))
    touched = [*ids, *work.ids("lifecycle/predecessors", ids)]
    settle.settle(work, touched, [record.key_print for record in read.records(work, touched)])


def restore(work: Work, id: str) -> Record:
    targets = _live(work, id, "restore")
    if requests.release(work, id):
        return read.one(work, targets[0].id).public()
    write.activity(work, "restore", [target.id for target in targets])
    for target in targets:
        _restore(work, read.one(work, target.id))
    return read.one(work, targets[0].id).public()


def _restore(work: Work, record: Stored) -> None:
    """Undo the one change that decides the record's state."""
    if record.state == State.ACTIVE:
        return
    if not record.change:
        if record.inputs and record.reason == Reason.INPUT_CHANGED:
            raise StaleInput(
                f"{record.id} derives from a record that is not active. Restore that one, or "
                "derive it again; explain() shows its inputs."
            )
        # It only follows what it was taken to repeat, and the caller knows better.
        work.run("lifecycle/unlink", ends=[], starts=[record.id])
        return settle.spread(work, [record.id])
    ids = [r.id for r in _alike(work, record)]
    undone: list[str] = []
    if record.change == record.hold:
        write.revise(work, ids, hold=None)
    elif record.change == record.mark:
        write.revise(work, ids, mark=None)
    else:
        # What a person said stands, even where it was wrongly taken to replace this.
        work.ids("lifecycle/drop_guesses", ids, from_successor=False)
        successors = read.records(work, _in_the_way(work, record, ids))
        withdraw(work, [successor for successor in successors if successor.extracted])
        undone = [successor.id for successor in successors if not successor.extracted]
        write.revise(work, undone, mark=Change(Reason.UNDONE, Origin.STATED, work.place))
    touched = [*ids, *undone]
    touched += work.ids("lifecycle/predecessors", touched)
    settle.settle(work, touched, [r.key_print for r in read.records(work, touched)])


def _in_the_way(work: Work, record: Stored, alike: list[str]) -> list[str]:
    """The successors that must be withdrawn for the record to stand again."""
    if record.change and record.change.reason in NEVER_TRUE:
        return work.ids("lifecycle/successors", alike, reasons=list(NEVER_TRUE))
    rows = [row for rows in settle.timelines(work, [record.key_print or ""]) for row in rows]
    later = [
        row["statement"]["id"]
        for row in rows
        if supersedes(Statement(**row["statement"]), _statement(record))
        and not row["statement"]["corrected"]
    ]
    return [*later, *work.ids("lifecycle/successors", alike, reasons=[*FORMER, *NEVER_TRUE])]
