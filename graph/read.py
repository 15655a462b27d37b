"""Fetching records and messages by id."""

import json
import re
from collections.abc import Iterable

from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.schema.errors import InvalidInput, NotFound
from rescind.schema.exchange import MessageLine, RecordLine
from rescind.schema.records import strength
from rescind.schema.stored import ID, Stored


def _fields(row: Row) -> Row:
    fields = {name: value for name, value in row.items() if value is not None}
    if "metadata" in fields:
        fields["metadata"] = json.loads(fields["metadata"])
    # A read takes no lock, so a forgetting can clear a memory between two parts of its row.
    if fields.keys() >= {"statements", "confidence"}:
        fields["strength"] = strength(fields["confidence"], fields["statements"])
    return fields


def _rows(work: Work, ids: Iterable[str]) -> list[Row]:
    given = list(ids)
    rows = work.stream("read/records", ids=given) if given else ()
    found = {row["record"]["id"]: _fields(row["record"]) for row in rows}
    return [found[id] for id in given if id in found]


def records(work: Work, ids: Iterable[str]) -> list[Stored]:
    """Those of these records that exist, in the order given."""
    return [Stored.model_validate(row) for row in _rows(work, ids)]


def record_lines(work: Work, ids: list[str]) -> list[RecordLine]:
    """The same for an export: each with its edges to records that have a smaller id."""
    joined = {row["id"]: row["edges"] for row in work.run("transfer/edges", ids=ids)}
    return [
        RecordLine.model_validate(row | {"strength": None, "edges": joined.get(row["id"], [])})
        for row in _rows(work, ids)
    ]


def messages(work: Work, ids: Iterable[str]) -> list[MessageLine]:
    given = list(ids)
    rows = work.stream("read/messages", ids=given) if given else ()
    return [MessageLine.model_validate(_fields(row["message"])) for row in rows]


def missing(id: str) -> NotFound:
    """Something that is not an id is not quoted: it may be text, given in the wrong place."""
    named = f"the id {id}" if re.fullmatch(ID, id) else "that id, which is not 24 hex digits"
    return NotFound(f"This space holds nothing with {named}.")


def members(work: Work, ids: Iterable[str]) -> dict[str, list[str]]:
    """For each of these ids that exists: the record, or a message's or a summary's records."""
    given = list(dict.fromkeys(ids))
    rows = work.stream("read/resolve", ids=given) if given else ()
    return {row["id"]: row["members"] for row in rows}


def resolve(work: Work, ids: list[str]) -> list[Stored]:
    """The records that these ids stand for, or NotFound."""
    found = members(work, ids)
    if unknown := [id for id in ids if not found.get(id)]:
        raise missing(unknown[0])
    return records(work, dict.fromkeys(member for id in ids for member in found[id]))


def one(work: Work, id: str) -> Stored:
    """The record with this id. A message of one sentence stands for that sentence."""
    found = records(work, [id]) or resolve(work, [id])
    if len(found) > 1:
        ids = ", ".join(record.id for record in found[:10])
        raise InvalidInput(f"{id} holds {len(found)} records. Name one of them: {ids}")
    return found[0]
