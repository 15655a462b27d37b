"""Reading a space, or one record's lineage, for an export that is not to be loaded again."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rescind.graph import audit, lineage, read
from rescind.graph.connection import Row
from rescind.graph.export import PAGE
from rescind.graph.gate import Graph
from rescind.graph.work import Work
from rescind.schema import limits
from rescind.schema.results import Explanation
from rescind.schema.stored import Stored

RECORDS = 50_000  # The prov library holds a whole document in memory.


class Traced(NamedTuple):
    """A record, with what provenance/context says of it. `agent` differs from space to space."""

    record: Stored
    agent: str
    activities: list[Row]
    holders: list[Row]
    links: list[list[str]]


def _note(work: Work) -> None:
    """Before anything leaves, so that a later receipt owns up to the file."""
    audit.record(work, audit.entry(work, "export"))


def explained(graph: Graph, space: str, id: str) -> Explanation:
    def explain(work: Work) -> Explanation:
        found = lineage.explain(work, id)
        _note(work)
        return found

    return graph.write(graph.begin(space), explain)


def traced(graph: Graph, space: str, id: str | None) -> tuple[str, Iterator[Traced]]:
    """The space's uid, and its records or those of the lineage of `id`."""

    def begin(work: Work) -> tuple[str, list[str]]:
        ids = _lineage(work, id) if id else _all(work)
        _note(work)
        return work.uid, ids

    uid, ids = graph.write(graph.begin(space), begin)
    pages = (ids[start : start + PAGE] for start in range(0, len(ids), PAGE))
    return uid, (one for page in pages for one in graph.read(space, partial(_page, page)))


def _within_limit(records: int) -> None:
    limits.within(records, RECORDS, "Records in a PROV export (the format jsonl has no limit)")


def _all(work: Work) -> list[str]:
    _within_limit(work.run("provenance/count")[0]["records"])
    return [row["id"] for row in work.run("transfer/records", after="", last="g", limit=RECORDS)]


def _lineage(work: Work, id: str) -> list[str]:
    id = read.one(work, id).id
    [row] = work.run("read/lineage", id=id)
    related = (link[side] for link in row["links"] for side in ("start", "end"))
    ids = sorted({id, *row["inputs"], *row["dependants"], *related})
    _within_limit(len(ids))
    return ids


def _page(ids: list[str], work: Work) -> list[Traced]:
    context = {row.pop("id"): row for row in work.stream("provenance/context", ids=ids)}
    return [
        Traced(record, work.prints.name(work.uid + record.agent_print), **context[record.id])
        for record in read.records(work, context)
    ]
