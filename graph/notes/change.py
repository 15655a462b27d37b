"""Storing, replacing and forgetting notes, and nothing that only says the same."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from rescind.graph import audit, carriers, erase, forget, read, remember, settle, write
from rescind.graph.notes.find import as_object
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.language.echoes import Likeness
from rescind.schema.errors import InvalidInput, StaleInput
from rescind.schema.fate import Change
from rescind.schema.moments import new_id, stamp
from rescind.schema.records import APPLICATION, Reason
from rescind.schema.stored import Edge, Stored

_PUT = "put"
_INHERITED = ("category", "subject", "importance", "pinned")


class Label(NamedTuple):
    """What tells whose a record is."""

    scope: str
    metadata: dict[str, Any]
    expired: bool


def put(work: Work, drafts: Sequence[Draft], after: str = "0") -> list[Stored]:
    """Store each as a memory that is joined to no other. None is dropped silently."""
    if work.erased and work.place < work.erased:
        raise StaleInput("The space was erased after this call began. Nothing was stored.")
    new = [remember.memory(work, draft, APPLICATION, _PUT) for draft in drafts]
    if any(record.deleted for record in new):
        raise InvalidInput("The space suppresses a value or a category in it. Nothing was stored.")
    # The id of a successor sorts after the one given, even if this machine's clock is behind.
    new = [r if r.id > after else r.model_copy(update={"id": new_id(after)}) for r in new]
    write.records(work, new)
    return new


def succeed(work: Work, id: str, draft: Draft) -> None:
    """Supersede a note, with the sentence that it was extracted from."""
    old = read.one(work, id)
    names = (*_INHERITED, *(("key", "value") if draft.text == old.text else ()))
    inherited = {name: value for name in names if (value := getattr(old, name)) is not None}
    # A sentence follows only a change of at least its own authority.
    merged = Draft(draft.text, old.origin, inherited | draft.fields, draft.masked)
    [new] = put(work, [merged], after=id)
    change = Change(Reason.UPDATED, new.origin, max(new.place, old.place + new.id))
    write.edges(work, [Edge(start=new.id, type="SUPERSEDES", end=id, explicit=change)])
    # Not `settle`, which would look for more that repeats the old text, and retire that too.
    settle.spread(work, [id, *write.changes(work, {id: change})])


def expire(work: Work, times: Mapping[str, datetime]) -> None:
    work.run("notes/expire", rows=[{"id": id, "at": stamp(at)} for id, at in times.items()])


def echoes(work: Work, ids: list[str]) -> list[str]:
    """The assistant's sentences that repeat these notes, in their scopes."""
    notes = read.records(work, ids)
    found = carriers.of(work, notes, retiring=False, leave_out=ids)
    repeating = {one.id for one in found if one.echo and one.likeness is Likeness.REPEATS}
    scopes = {note.scope for note in notes}
    return [record.id for record in read.records(work, repeating) if record.scope in scopes]


def delete(work: Work, ids: Collection[str]) -> None:
    """Forget these records, their sentences, and what derives from them.

    The other memories of those sentences stand.
    """
    if not ids:
        return
    sentences = set(work.ids("lifecycle/sentences_of", ids)).difference(ids)
    beside = set(work.ids("lifecycle/extracted_from", sentences)).difference(ids)
    spared = sorted(record.id for record in read.records(work, beside) if not record.twin)
    entry = audit.entry(work, "forget", spared=spared)
    audit.begin(work, entry)
    forget.carry_out(work, entry, {*ids, *sentences})


def _selected(work: Work, doomed: Callable[[Label], bool]) -> tuple[set[str], bool]:
    """The records that are `doomed`, in any state, and whether any other is left."""
    rows = work.run("notes/labels")
    ids = {
        row["id"]
        for row in rows
        if doomed(Label(row["scope"], as_object(row["metadata"]), row["expired"]))
    }
    return ids, len(ids) < len(rows)


def delete_where(work: Work, doomed: Callable[[Label], bool]) -> int:
    ids, _ = _selected(work, doomed)
    delete(work, ids)
    return len(ids)


def clear(work: Work, doomed: Callable[[Label], bool], *, whoever_made_it: bool) -> bool:
    """As `delete_where`, but a space that would be left empty is marked as erased instead.

    Returns whether it was, in which case the caller finishes the erasure.
    """
    ids, others = _selected(work, doomed)
    if others or not (whoever_made_it or _began_with(work, ids)) or not work.run("notes/first"):
        delete(work, ids)
        return False
    erase.mark(work, audit.entry(work, "erase"))
    return True


def _began_with(work: Work, ids: set[str]) -> bool:
    """Whether the space's oldest record came the way that these did."""
    if not ids:
        return False
    first, oldest = read.records(work, [work.run("notes/first")[0]["id"], min(ids)])
    same_talk = first.conversation_id and first.conversation_id == oldest.conversation_id
    return bool(same_talk) or first.activity_kind == _PUT
