"""Erasing a space: marked in one transaction, then deleted in batches that anyone may finish."""

from functools import partial

import neo4j

from rescind.graph import audit
from rescind.graph.connection import Database, transaction
from rescind.graph.work import Work, space_node
from rescind.schema.exchange import Entry
from rescind.schema.moments import new_id, place

BATCH = 2_000


def mark(work: Work, entry: Entry) -> None:
    """From this transaction's commit on, nothing of the space is served."""
    work.run("lifecycle/mark_erased", place=place(entry.at, entry.id), audit=entry.id)
    audit.record(work, entry)


def finish(database: Database, print_: str) -> list[str]:
    """Delete the nodes of a marked space. Returns the ids of the records that this call took."""
    deleted: list[str] = []
    while (ids := database.attempt(partial(_batch, print_))) is not None:
        deleted += ids
    return deleted


def _batch(print_: str, session: neo4j.Session) -> list[str] | None:
    with transaction(session) as statements:
        statements.run("write/lock", print=print_, uid=new_id())
        node = space_node(statements, print_)
        if not node["erasing"]:
            return None
        name = node["id"] or node["unnamed"] or ""
        [row] = statements.run("lifecycle/erase_batch", space=name, print=print_, limit=BATCH)
        ids: list[str] = row["ids"]
        return ids
