"""Audit entries: numbered, content-free, and the source of the ledger and of receipts."""

from datetime import datetime
from typing import Any

from rescind.graph.connection import Statements
from rescind.graph.work import Work
from rescind.schema.exchange import Entry
from rescind.schema.moments import new_id


def entry(work: Work, kind: Any, **fields: Any) -> Entry:
    """The entry for this operation, not yet stored."""
    return Entry(
        id=work.id, kind=kind, at=work.now, space_uid=work.uid, space_print=work.print, **fields
    )


def backup(at: datetime, path: str, scrubbed: int) -> Entry:
    return Entry(id=new_id(), kind="backup", at=at, path=path, scrubbed=scrubbed)


def _properties(given: Entry) -> dict[str, Any]:
    left_out = {"type", "sequence", "messages", "tombstones"}
    fields = given.model_dump(mode="json", exclude=left_out)
    return {name: value for name, value in fields.items() if value != []}


def begin(runner: Work | Statements, given: Entry) -> None:
    runner.run("audit/open", properties=_properties(given))


def finish(runner: Work | Statements, given: Entry) -> None:
    """Complete and number an entry. Nothing slow may follow: it locks the whole store's counter."""
    properties = _properties(given)
    del properties["at"]
    runner.run("audit/number", id=given.id, properties=properties, at_least=given.sequence)
    if isinstance(runner, Work):
        runner.audited = given.id


def record(runner: Work | Statements, given: Entry) -> None:
    begin(runner, given)
    finish(runner, given)
