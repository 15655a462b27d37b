"""Merging lines of an export or of the ledger into a space. Tombstones win from either side."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rescind.graph import read, remember, settle, suppress, write
from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.schema.exchange import MessageLine, RecordLine, SummaryLine
from rescind.schema.moments import place
from rescind.schema.records import Reason, State
from rescind.schema.stored import Edge, Stored

_NAMELESS: Row = dict.fromkeys(("conversation", "external_id", "metadata", "unextracted"))


@dataclass
class Merged:
    """`buried` are the new tombstones, and `doomed` the live records that a tombstone names."""

    stored: int = 0
    duplicates: int = 0
    skipped: int = 0
    buried: list[str] = field(default_factory=list)
    doomed: list[str] = field(default_factory=list)


def nameless(message: MessageLine) -> MessageLine:
    return message.model_copy(update=_NAMELESS | {"recalled": []})


def merge(
    work: Work,
    messages: Sequence[MessageLine],
    lines: Sequence[RecordLine],
    aliases: dict[str, str],
    not_before: str | None = None,
    spared: Collection[str] = (),
) -> Merged:
    """Add what the space lacks, except what was recorded before the place `not_before`.

    `aliases` gains the ids under which the space already holds a message or a record.
    The extracted memories in `spared` outlast their sentences.
    """
    homes = _homes(work, messages, lines, aliases)
    aliases.update(_extracted_alike(work, lines, aliases))
    lines = [_renamed(line, aliases) for line in lines]
    wanted = {
        id
        for r in lines
        for id in (r.id, *r.inputs, *(x for e in r.edges for x in (e.start, e.end)))
    }
    held = {record.id: record for record in read.records(work, wanted)}
    merged, new, revised = Merged(), list[Stored](), list[RecordLine]()
    for line in lines:
        if here := held.get(line.id):
            if line.gone and not here.gone:
                merged.doomed.append(line.id)
            elif here.gone and not line.gone:
                merged.skipped += 1
            else:
                merged.duplicates += 1
                revised += [line] if (line.revised or "") > (here.revised or "") else []
        elif place(line.recorded_at, line.id) < (not_before or "") or not (
            line.gone or held.keys() >= {*line.inputs}
        ):
            merged.skipped += 1
        else:
            record = held[line.id] = _admitted(work, line, held, homes, line.id in spared)
            new.append(record)
            merged.buried += [record.id] if record.reason == Reason.FORGOTTEN else []
            merged.skipped += record.gone and not line.gone
            merged.stored += record.gone == line.gone
    write.need_vectors(work, new)
    sourced = {line.message_id for line in lines}
    empty = [m for m in homes.values() if m.id not in sourced and not not_before]
    _create(work, homes, new, empty)
    fresh = {record.id for record in new}
    edges = [
        edge.model_copy(update={"keyed": None})  # a key's timeline makes its own
        for line in lines
        for edge in line.edges
        if {edge.start, edge.end} <= held.keys()
        and not fresh.isdisjoint((edge.start, edge.end))
        and (edge.type == "RESTATES" or edge.explicit)
    ]
    _settle(work, new, edges, revised, held)
    return merged


def _extracted_alike(
    work: Work, lines: Sequence[RecordLine], aliases: dict[str, str]
) -> dict[str, str]:
    """Aliases for the memories that this space extracted by itself from the same sentences."""
    extracted = [line for line in lines if line.extracted and line.inputs]
    sentences = [aliases[line.inputs[0]] for line in extracted if line.inputs[0] in aliases]
    rows = work.run("read/extracted", ids=sentences) if sentences else []
    here = {tuple(row["pair"]): row["id"] for row in rows}
    return {
        line.id: id
        for line in extracted
        if (id := here.get((aliases.get(line.inputs[0]), line.text_print)))
    }


def _renamed(line: RecordLine, aliases: dict[str, str]) -> RecordLine:
    if not aliases:
        return line

    def here(id: str) -> str:
        return aliases.get(id, id)

    edges = [e.model_copy(update={"start": here(e.start), "end": here(e.end)}) for e in line.edges]
    ids = {"id": here(line.id), "message_id": line.message_id and here(line.message_id)}
    return line.model_copy(update=ids | {"inputs": [*map(here, line.inputs)], "edges": edges})


def _homes(
    work: Work,
    messages: Sequence[MessageLine],
    lines: Sequence[RecordLine],
    aliases: dict[str, str],
) -> dict[str, MessageLine]:
    """Each message as it stands or will stand here, by its id here, with the file's names."""
    sentences = defaultdict(list)
    for line in lines:
        sentences[line.message_id].append(line)
    asked = [m.model_dump(include={"id", "conversation_print", "position"}) for m in messages]
    places = (
        {row["id"]: row for row in work.run("transfer/places", messages=asked)} if asked else {}
    )
    for message in messages:
        aliases.update(_twin(message, sentences[message.id], places[message.id]))
    ids = [aliases.get(message.id, message.id) for message in messages]
    present = {message.id: message for message in read.messages(work, ids)}
    ends: dict[str, int] = defaultdict(int)
    for message in messages:
        print_ = message.conversation_print
        ends[print_] = max(ends[print_], places[message.id]["length"], message.position + 1)
    homes = {}
    for id, message in zip(ids, messages, strict=True):
        row = places[message.id]
        update: Row = {"id": id, "recalled": [aliases.get(r, r) for r in message.recalled]}
        if id in present:
            update |= present[id].model_dump(
                include={"conversation_id", "conversation_print", "position", "prints"}
            )
        else:
            update["conversation_id"] = row["conversation_id"] or message.conversation_id
            if row["holder"]:
                update["position"] = ends[message.conversation_print]
                ends[message.conversation_print] += 1
        homes[id] = message.model_copy(update=update)
    return homes


def _twin(message: MessageLine, sentences: list[RecordLine], row: Row) -> dict[str, str]:
    """Aliases for a message that this space took in by itself, and so holds under other ids."""
    if row["holder"] in (None, message.id):
        return {}
    there = {position: (print_, id) for position, print_, id in row["sentences"]}
    agree = [there.get(s.position, [None])[0] == s.text_print for s in sentences if not s.gone]
    if row["print"] not in message.prints and not (agree and all(agree)):
        return {}
    return {message.id: row["holder"]} | {
        s.id: there[s.position][1]
        for s in sentences
        if s.position in there and (s.gone or there[s.position][0] == s.text_print)
    }


def _admitted(
    work: Work,
    line: RecordLine,
    held: dict[str, Stored],
    homes: dict[str, MessageLine],
    spared: bool,
) -> Stored:
    """The record as it may be stored here: itself, or a tombstone."""
    record: Stored = line
    if home := homes.get(line.message_id or ""):
        record = line.model_copy(
            update={"conversation_id": home.conversation_id, "turn": home.position}
        )
    needs = [*line.inputs, *(e.end for e in line.edges if e.echo and e.start == line.id)]
    if line.gone:
        return write.tombstone(record, line.reason or Reason.FORGOTTEN, line.deleted_at or work.now)
    if not spared and any(held[id].gone for id in needs if id in held):
        return write.tombstone(record, Reason.FORGOTTEN, work.now)
    if line.twin and any(held[id].deleted and not held[id].twin for id in line.inputs):
        record = record.model_copy(update={"twin": False})  # there is nothing to find in its place
    if line.deleted:
        pruned = write.tombstone(record, Reason.PRUNED, line.deleted_at or work.now)
        return pruned.model_copy(update={"was": line.was, "by": line.by, "twin": record.twin})
    if suppress.keeps_out(work, record) or (home and suppress.holds_value(work, home.metadata)):
        return write.tombstone(record, Reason.SUPPRESSED, work.now)
    return record


def _create(
    work: Work, homes: dict[str, MessageLine], new: list[Stored], empty: list[MessageLine]
) -> None:
    """Write records and their messages. A message has names only beside a live sentence."""
    live = {record.message_id for record in new if not record.deleted}
    needed = dict.fromkeys([*(r.message_id for r in new if r.message_id), *(m.id for m in empty)])
    present = read.members(work, needed)
    messages = [
        homes[id] if id in live else nameless(homes[id])
        for id in needed
        if id in live or id not in present
    ]
    write.messages(work, messages)
    write.records(work, new)
    # What a reply recalled may be among the records just written.
    write.messages(work, [message for message in messages if message.recalled])


def _settle(
    work: Work,
    new: list[Stored],
    edges: list[Edge],
    revised: list[RecordLine],
    held: dict[str, Stored],
) -> None:
    write.edges(work, edges)
    for line in revised:
        marks = {"mark": line.mark, "hold": line.hold, "revised": line.revised}
        write.revise(
            work, [line.id], pinned=(line.pinned and not held[line.id].was) or None, **marks
        )
    ids = [line.id for line in revised]
    ids += work.ids("lifecycle/predecessors", ids) + [e.end for e in edges if e.explicit]
    settle.settle(work, ids, [record.key_print for record in (*new, *revised)])
    # Only what is active needs a look: the rest may owe its state to a line still to come.
    unsure = {r.id for r in new if r.inputs} | {e.start for e in edges if e.type == "RESTATES"}
    settle.arrived(work, [id for id in unsure if (held[id].was or held[id].state) == State.ACTIVE])


def summary(work: Work, line: SummaryLine) -> None:
    """Of two versions of a summary, the one with the latest claim stands."""
    claims = read.records(work, line.members)
    here = [id for row in work.run("read/summary", summary=line.print) for id in row["members"]]
    if claims and max(line.members) > max(here, default=""):
        remember.place_claims(work, line, claims)
    else:
        losing = [c.id for c in claims if c.id not in here and not c.mark]
        remember.retire_claims(work, losing)
