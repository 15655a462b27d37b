"""Choosing the records of a lineage that fit a picture, and giving each its row and place."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise
from statistics import fmean

from rescind.schema.records import Record
from rescind.schema.results import Explanation, Link

DERIVED = "WAS_DERIVED_FROM"
_PRECEDENCE = ("SUPERSEDES", "CONTRADICTS", "RESTATES")


@dataclass(frozen=True)
class Selection:
    """`rows` run from the furthest inputs down. Every link points to an earlier row.

    An explanation names some related records only by id, so `records` may lack those.
    """

    rows: list[list[str]]
    links: list[Link]
    records: dict[str, Record]
    left_out: str


def _generations(start: str, needs: dict[str, list[str]], width: int) -> Iterator[list[str]]:
    """Rows going away from `start`. Each record is joined to one in the row before."""
    order = TopologicalSorter(needs | {start: []})
    with suppress(CycleError):  # of a damaged graph, what comes before the cycle is drawn
        order.prepare()
    order.done(*order.get_ready())
    row = [start]
    while ready := order.get_ready():
        row = sorted(id for id in ready if not set(row).isdisjoint(needs[id]))[:width]
        if not row:
            return
        yield row
        order.done(*ready)


def _related(explained: Explanation, lineage: set[str]) -> dict[str, Link]:
    """One link to each record outside the lineage, the most telling first."""
    related: dict[str, Link] = {}
    others = (link for link in explained.links if link.type != DERIVED)
    for link in sorted(others, key=lambda link: (_PRECEDENCE.index(link.type), link.start)):
        for id in {link.start, link.end} - lineage:
            related.setdefault(id, link)
    return related


def select(explained: Explanation, width: int, depth: int, edges: int) -> Selection:
    """At most `depth` rows each way, of `width` records each, and `edges` links."""
    me = explained.record.id
    inputs, dependants = ({r.id for r in some} for some in (explained.inputs, explained.dependants))
    derivations = [link for link in explained.links if link.type == DERIVED]
    related = _related(explained, {me, *inputs, *dependants})
    up, down = defaultdict(list), defaultdict(list)
    for link in derivations:
        if link.end in inputs and link.start not in dependants:
            up[link.end].append(link.start)
        elif link.start in dependants and link.end not in inputs:
            down[link.start].append(link.end)

    def side(needs: dict[str, list[str]], beside: list[str]) -> list[list[str]]:
        room = width - min(len(beside), width // 2)
        first, *rest = [*islice(_generations(me, needs, room), depth)] or [[]]
        return [row for row in ([*first, *beside][:width], *rest) if row]

    above = side(up, [id for id, link in related.items() if link.end == id])
    below = side(down, [id for id, link in related.items() if link.start == id])
    rows = [*reversed(above), [me], *below]
    level = {id: number for number, row in enumerate(rows) for id in row}
    links = [
        link
        for link in (*related.values(), *derivations)
        if level.get(link.start, -1) > level.get(link.end, len(rows))
    ]
    links.sort(key=lambda link: level[link.start] - level[link.end])
    missing = {
        "input": len(inputs - level.keys()),
        "dependant": len(dependants - level.keys()),
        "related record": len(related.keys() - level.keys()),
        "link": len(links[edges:]),
    }
    counts = [f"{n:,} more {what}{'s' * (n > 1)}" for what, n in missing.items() if n]
    found = (explained.record, *explained.inputs, *explained.dependants, *explained.echoes)
    return Selection(
        rows,
        links[:edges],
        {record.id: record for record in found if record.id in level},
        f"Not drawn: {', '.join(counts)}." if counts else "",
    )


Slot = str | tuple[int, int]  # a record, or where the link of that number crosses that row


def place(chosen: Selection, box: int, gap: int) -> tuple[dict[Slot, float], list[list[Slot]]]:
    """The middle of each slot, with rows centred on 0, and the slots along each link.

    A link that skips a row gets a lane in it, so that it never runs behind a box.
    """
    level = {id: number for number, row in enumerate(chosen.rows) for id in row}
    rows: list[list[Slot]] = [[*row] for row in chosen.rows]
    routes: list[list[Slot]] = []
    neighbours: dict[Slot, list[Slot]] = defaultdict(list)
    for number, link in enumerate(chosen.links):
        lanes = [(number, row) for row in range(level[link.start] - 1, level[link.end], -1)]
        for lane in lanes:
            rows[lane[1]].append(lane)
        routes.append([link.start, *lanes, link.end])
        for one, other in pairwise(routes[-1]):
            neighbours[one].append(other)
            neighbours[other].append(one)
    middle: dict[Slot, float] = {}
    # Down, up and down again, each slot moves towards its neighbours, which undoes crossings.
    for row in (*rows, *reversed(rows), *rows):
        row.sort(
            key=lambda slot: fmean([middle[n] for n in neighbours[slot] if n in middle] or [0])
        )
        widths = [box + gap if isinstance(slot, str) else gap / 2 for slot in row]
        left = -sum(widths) / 2
        for slot, width in zip(row, widths, strict=True):
            middle[slot], left = left + width / 2, left + width
    return middle, routes
