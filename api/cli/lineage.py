"""Lineage as trees. A record is opened once, so a drawing grows with the edges, not the paths."""

from collections import defaultdict, deque
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text
from rich.tree import Tree

from rescind.api.cli.tables import cell, state
from rescind.schema.records import Record, State
from rescind.schema.results import Explanation

_DEPTH = 6  # a longer chain goes on in a tree of its own, to leave room for its text

# How an edge reads from its start, and from its end.
_LINKS = {
    "SUPERSEDES": ("Supersedes", "Superseded by"),
    "CONTRADICTS": ("Contradicts", "Contradicts"),
    "RESTATES": ("Repeats", "Repeated by"),
}


def draw(explained: Explanation) -> Iterator[RenderableType]:
    record = explained.record
    found = (record, *explained.inputs, *explained.dependants, *explained.echoes)
    known = {one.id: one for one in found}
    sections: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for link in explained.links:
        if link.type == "WAS_DERIVED_FROM":
            sections["Derived from"][link.start].append(link.end)
            sections["Used by"][link.end].append(link.start)
        else:
            forward, backward = _LINKS.get(link.type, (link.type, link.type))
            if link.start == record.id:
                sections[forward][record.id].append(link.end)
            else:
                sections[backward][record.id].append(link.start)
    root = Tree(_label(record))
    yield root
    for heading, edges in sections.items():
        if edges.get(record.id):
            yield from _grow(root, heading, record.id, edges, known)


def _grow(
    root: Tree, heading: str, start: str, edges: dict[str, list[str]], known: dict[str, Record]
) -> Iterator[Tree]:
    """Hang what `start` reaches under `root`, nearest first. Gives the trees that continue it."""
    seen, waiting = {start}, deque([(start, root.add(cell(heading, "bold")), 0)])
    while waiting:
        id, branch, depth = waiting.popleft()
        if depth == _DEPTH and edges.get(id):
            branch.add(cell("continued below", "dim"))
            branch, depth = Tree(cell(f"{id}, continued: {heading.lower()}", "bold")), 0
            yield branch
        for other in edges.get(id, ()):
            if other not in known:
                branch.add(cell(other, "dim"))
            elif other in seen:
                branch.add(cell(f"{other} (shown elsewhere)", "dim"))
            else:
                seen.add(other)
                waiting.append((other, branch.add(_label(known[other])), depth + 1))


def _label(record: Record) -> Text:
    about = f"{record.id}  {record.origin} {record.kind}" + (
        f" by {record.by}" if record.by else ""
    )
    marks = [] if record.state == State.ACTIVE else [Text(" "), state(record)]
    return Text.assemble(cell(record.text or "(no text)"), *marks, "\n", cell(about, "dim"))
