"""Storing memories: stated ones, derived ones and the claims of a summary."""

from typing import Any

from rescind.graph import carriers, read, settle, suppress, write
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.schema.errors import InvalidInput, NotFound, StaleInput
from rescind.schema.exchange import SummaryLine
from rescind.schema.fate import Change
from rescind.schema.moments import new_id, place, stamp
from rescind.schema.records import Category, Origin, Reason, Record, derived_origin
from rescind.schema.results import Summary
from rescind.schema.stored import Stored

_DEFAULTS = {"category": Category.FACT, "confidence": 1.0, "importance": 5.0}


def memory(work: Work, draft: Draft, by: str, activity: str, **more: Any) -> Stored:
    """A memory as it would be stored; a tombstone if the space keeps such things out."""
    fields: dict[str, Any] = _DEFAULTS | draft.fields | more
    said_at, valid_to = fields.pop("said_at", None), fields.pop("valid_to", None)
    if "value" in fields and "key" not in fields:
        raise InvalidInput("value: a value needs a key")
    record = write.new_record(
        work,
        draft.text,
        by,
        said_at,
        after=max(fields.get("inputs", ["0"])),
        kind="memory",
        origin=draft.origin,
        masked=draft.masked,
        activity_kind=activity,
        **work.prints.claim(draft.text, fields),
        **fields,
    )
    if valid_to:
        if not record.valid_from <= valid_to <= work.now:
            raise InvalidInput(
                "valid_to: must lie between said_at and now. For a future end, give expires_at"
            )
        ended = Change(Reason.ENDED, draft.origin, place(valid_to, new_id()))
        record = record.model_copy(update={"mark": ended})
    if suppress.keeps_out(work, record):
        return write.tombstone(record, Reason.SUPPRESSED, work.now)
    return record


def store(work: Work, new: list[Stored]) -> None:
    """Create memories that succeed none in particular, and settle what they change."""
    edges, inactive = carriers.on_arrival(work, new)
    write.records(work, new)
    write.edges(work, edges)
    unsettled = [record.id for record in new if inactive or record.mark]
    settle.settle(work, unsettled, [record.key_print for record in new])
    # What expires leaves its sentences behind, which recall then marks as past.
    settle.link_carriers(work, [r for r in new if r.expires_at and not (r.inputs or r.mark)])


def remember(work: Work, draft: Draft, by: str, allow_forgotten: bool) -> Record:
    record = memory(work, draft, by, "remember")
    if work.erased and min(record.place, work.place) < work.erased and not allow_forgotten:
        raise StaleInput(
            "The space was erased after this was said or begun. To store it all the same, "
            "pass allow_forgotten=True."
        )
    store(work, [record])
    return read.one(work, record.id).public()


def _inputs(work: Work, cited: list[list[str]]) -> list[list[Stored]]:
    """The records behind each list of ids, provided that all may still be served."""
    found = read.members(work, (id for ids in cited for id in ids))
    records = {r.id: r for r in read.records(work, {m for ms in found.values() for m in ms})}
    for id in (id for ids in cited for id in ids):
        if not found.get(id):
            raise read.missing(id)
        for record in (records[member] for member in found[id]):
            if not record.servable(work.now):
                part = "" if record.id == id else f", part of {id},"
                state = "expired" if record.reason is None else f"{record.state} ({record.reason})"
                raise StaleInput(
                    f"The input {record.id}{part} is {state}. Read again, and derive from the "
                    "records that are still served."
                )
    return [[records[m] for m in sorted({m for id in ids for m in found[id]})] for ids in cited]


def derived(work: Work, draft: Draft, inputs: list[Stored], by: str, activity: str) -> Stored:
    expiries = [draft.fields.get("expires_at"), *(record.expires_at for record in inputs)]
    return memory(
        work,
        Draft(draft.text, derived_origin([r.origin for r in inputs]), draft.fields, draft.masked),
        by,
        activity,
        inputs=[record.id for record in inputs],
        expires_at=min(filter(None, expiries), key=stamp, default=None),
    )


def derive(work: Work, draft: Draft, cited: list[str], by: str) -> Record:
    [inputs] = _inputs(work, [cited])
    record = derived(work, draft, inputs, by, "derive")
    store(work, [record])
    return read.one(work, record.id).public()


def set_summary(work: Work, name: str, claims: list[tuple[Draft, list[str]]], by: str) -> Summary:
    """Replace a summary's claims. One that is unchanged stays the same record."""
    print_ = work.prints.name(name)
    before = _claims(work, print_)[1]
    kept = {(c.text, c.by, *c.inputs): c for c in before}
    members, new = [], []
    for (draft, _), inputs in zip(claims, _inputs(work, [ids for _, ids in claims]), strict=True):
        record = kept.pop((draft.text, by, *(r.id for r in inputs)), None)
        if not record:
            new.append(record := derived(work, draft, inputs, by, "summarise"))
        members.append(record)
    cited = {id for record in members for id in record.inputs}
    if lost := [record.id for record in kept.values() if record.id in cited]:
        raise InvalidInput(
            f"claims: {lost[0]} is a claim that this call replaces. Cite its inputs instead."
        )
    write.activity(work, "summarise")
    store(work, new)
    place_claims(work, SummaryLine(id=new_id(), print=print_, name=name, members=[]), members)
    return summary(work, name)


def place_claims(work: Work, line: SummaryLine, claims: list[Stored]) -> None:
    """Make these the summary's claims, and retire those that it had instead."""
    [row] = work.run(
        "write/summary",
        summary=line.print,
        id=line.id,
        name=None if all(claim.deleted for claim in claims) else line.name,
        members=[claim.id for claim in claims],
    )
    retire_claims(work, row["dropped"])


def retire_claims(work: Work, ids: list[str]) -> None:
    unmarked = [claim.id for claim in read.records(work, ids) if not claim.mark]
    write.revise(work, unmarked, mark=Change(Reason.REPLACED, Origin.INFERRED, work.place))
    settle.settle(work, unmarked)


def _claims(work: Work, print_: str) -> tuple[str | None, list[Stored]]:
    for row in work.run("read/summary", summary=print_):
        return row["id"], [r for r in read.records(work, row["members"]) if r.servable(work.now)]
    return None, []


def summary(work: Work, name: str) -> Summary:
    id, claims = _claims(work, work.prints.name(name))
    if not id:
        raise NotFound("This space has no summary of that name.")
    text = "\n".join(map(_line, claims))
    return Summary(id=id, name=name, text=text, claims=[claim.public() for claim in claims])


def _line(claim: Stored) -> str:
    """A claim in someone's own words must say whom it is about."""
    text, subject = claim.text or "", claim.subject or ""
    return text if subject.casefold() in text.casefold() else f"{subject}: {text}"
