"""Looking at records: listings, lineage and versions."""

from datetime import datetime
from typing import NamedTuple

from rescind.graph import mentions, read
from rescind.graph.work import Work
from rescind.schema.records import Category, Kind, Record, State
from rescind.schema.results import Explanation, Link, Page


class Filters(NamedTuple):
    state: State | None
    kind: Kind | None
    category: Category | None
    since: datetime | None
    by: str | None
    conversation: str | None
    about: str | None
    contains: str | None


def page(work: Work, filters: Filters, cursor: str | None, limit: int) -> Page:
    state, kind, category, since, by, conversation, about, contains = filters
    ranges = [[f"{cursor or ''}0", "g"]]  # ids are hexadecimal
    if about:
        named = sorted(set().union(*mentions.about(work, about)))
        ranges = [[id, id] for id in named if id > (cursor or "")]
    rows = work.run(
        "read/page",
        states=[state] if state else [other for other in State if other != State.DELETED],
        kind=kind,
        category=category,
        since=since and since.isoformat(),
        agent=by and work.prints.name(by),
        conversation=conversation and work.prints.name(conversation),
        contains=contains,
        ranges=ranges,
        limit=limit + 1,
    )
    ids = [row["id"] for row in rows[:limit]]
    # A record may have been forgotten between the two statements.
    items = [r.public() for r in read.records(work, ids) if r.deleted == (state == State.DELETED)]
    return Page(items=items, cursor=ids[-1] if len(rows) > limit else None)


def explain(work: Work, id: str) -> Explanation:
    record = read.one(work, id)
    rows = work.run("read/lineage", id=record.id)
    if not rows:
        raise read.missing(id)
    inputs, dependants, echoes = (
        [found.public() for found in read.records(work, sorted(rows[0][name]))]
        for name in ("inputs", "dependants", "echoes")
    )
    shown = [record, *inputs, *dependants]
    ids = {one.id for one in shown}
    lineage = [
        Link(start=one.id, type="WAS_DERIVED_FROM", end=input_)
        for one in shown
        for input_ in one.inputs
        if input_ in ids
    ]
    return Explanation(
        record=record.public(),
        inputs=inputs,
        dependants=dependants,
        echoes=echoes,
        links=lineage + [Link(**link) for link in rows[0]["links"]],
    )


def history(work: Work, id: str) -> list[Record]:
    rows = work.run("read/versions", id=read.one(work, id).id)
    return [record.public() for record in read.records(work, [row["id"] for row in rows])]
