"""A record's lineage as a picture: what it rests on above, and what rests on it below."""

import re
import textwrap
from collections.abc import Callable
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from rescind.api.formats.layout import DERIVED, Selection, Slot, place, select
from rescind.schema.palette import COLOURS, INK, LINE
from rescind.schema.records import Record, State
from rescind.schema.results import Explanation

_WIDTH, _HEIGHT, _GAP, _STEP, _MARGIN = 216, 86, 20, 132, 6
_LINE_CELLS, _LINES, _CHARS = 28, 3, 300

# Controls, marks that reorder text, and what XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STATES = {
    State.NEEDS_REVIEW: "Held back",
    State.SUPERSEDED: "Replaced",
    State.DELETED: "Forgotten",
}
# What the record at the other end of an edge is, if the edge ends there and if it starts there.
_RELATIONS = {
    "SUPERSEDES": ("An earlier version", "A later version"),
    "CONTRADICTS": ("In conflict with this", "In conflict with this"),
    "RESTATES": ("Repeated by this", "Repeats this"),
}


def _plain(text: str, limit: int) -> str:
    words = _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))
    return words if len(words) <= limit else words[: limit - 1] + "…"


def _look(record: Record | None) -> str:
    if record is None:
        return "other"
    return record.kind if record.state == State.ACTIVE else record.state.value


def _words(chosen: Selection, id: str) -> tuple[str, str]:
    """A box's heading and its text. The heading says all that the colour does."""
    if record := chosen.records.get(id):
        what = "sentence" if record.kind == "source" else "memory"
        heading = f"{_STATES.get(record.state, record.origin.title())} {what}"
        return f"{heading} · {record.said_at.date()}", _plain(record.text or "(no text)", _CHARS)
    link = next(link for link in chosen.links if id in (link.start, link.end))
    return _RELATIONS[link.type][link.start == id], id


def _add(parent: Element, tag: str, words: str | None = None, **given: object) -> Element:
    child = SubElement(parent, tag, {n.replace("_", "-"): str(v) for n, v in given.items()})
    child.text = words
    return child


def _box(parent: Element, chosen: Selection, id: str, x: float, y: float, bold: bool) -> None:
    heading, text = _words(chosen, id)
    fill, border = COLOURS[_look(chosen.records.get(id))]
    frame = {"x": x, "y": y, "width": _WIDTH, "height": _HEIGHT}
    _add(parent, "title", f"{heading}: {text}")
    _add(parent, "rect", None, **frame, rx=8, fill=fill, stroke=border, stroke_width=1 + 3 * bold)
    inside = _add(parent, "svg", None, **frame, fill=INK)  # it clips letters wider than we guess
    _add(inside, "text", heading, x=10, y=18, font_size=10, font_weight="bold")
    letters = _LINE_CELLS * len(text) // max(cell_len(text), len(text), 1)
    lines = textwrap.wrap(text, max(letters, 2), max_lines=_LINES, placeholder="…")
    for number, line in enumerate(lines):
        _add(inside, "text", line, x=10, y=38 + 17 * number, font_size=13)


def _curve(route: list[Slot], middle: dict[Slot, float], top: float, ends: list[float]) -> str:
    """From the top of a box up to the bottom of another, straight through the lanes between."""
    xs = [ends[0], *(middle[lane] for lane in route[1:-1]), ends[1]]
    steps = []
    for number, (one, other) in enumerate(pairwise(xs)):
        start = top - number * _STEP
        end = start - _STEP + _HEIGHT
        half = (start + end) / 2
        steps.append(
            f"{one:g} {start:g} C{one:g} {half:g} {other:g} {half:g} {other:g} {end + 8:g}"
        )
    return f"M{' L'.join(steps)} v-6"


def svg(explanation: Explanation, href: Callable[[str], str] | None = None) -> str:
    """An `<svg>` element, for a file or a page. `href` gives the link for a record's id.

    It has no script and no style, so a strict content policy lets it pass. It draws the
    nearest 41 records at most, and says how many it left out.
    """
    chosen = select(explanation, width=5, depth=4, edges=80)
    middle, routes = place(chosen, _WIDTH, _GAP)
    tops = {id: number * _STEP for number, row in enumerate(chosen.rows) for id in row}
    bottom = max(tops.values()) + _HEIGHT
    note = 7 * len(chosen.left_out) + 20 if chosen.left_out else 0
    reach = max(abs(x) + _WIDTH / 2 * (slot in tops) for slot, x in middle.items())
    width = max(2 * reach, note) + 2 * _MARGIN
    height = bottom + 2 * _MARGIN + (40 if note else 0)
    root = _add(
        Element("file"),
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-width / 2:g} {-_MARGIN} {width:g} {height}",
        width=f"{width:g}",
        height=height,
        font_family="system-ui, sans-serif",
        role="group",
        aria_label="Lineage. Each arrow points to what a record rests on, replaces or repeats.",
    )
    arrow = {"viewBox": "0 0 8 8", "refX": 7, "refY": 4, "markerWidth": 5, "markerHeight": 5}
    marker = _add(root, "marker", None, id="rescind-arrow", orient="auto", **arrow)
    _add(marker, "path", d="M0 0L8 4L0 8z", fill=LINE)
    lines = _add(root, "g", fill="none", stroke=LINE, stroke_width=1.5)
    for link, route in zip(chosen.links, routes, strict=True):
        # Each end leans towards where its link goes, so that arrows do not pile up.
        ends = [
            middle[end] + max(-90, min(90, (middle[next_] - middle[end]) / 6))
            for end, next_ in (route[:2], route[:-3:-1])
        ]
        dashes = "none" if link.type == DERIVED else "5 4"
        course = _curve(route, middle, tops[link.start], ends)
        _add(lines, "path", d=course, stroke_dasharray=dashes, marker_end="url(#rescind-arrow)")
    for id, top in tops.items():
        holder = _add(root, "a", href=href(id)) if href else _add(root, "g")
        _box(holder, chosen, id, middle[id] - _WIDTH / 2, top, id == explanation.record.id)
    if note:
        fill = COLOURS["other"].fill
        _add(root, "rect", x=-note / 2, y=bottom + 14, width=note, height=26, rx=13, fill=fill)
        centred = {"y": bottom + 31, "font_size": 12, "text_anchor": "middle", "fill": INK}
        _add(root, "text", chosen.left_out, **centred)
    return tostring(root, encoding="unicode")


def _quoted(text: str) -> str:
    """Mermaid reads HTML, Markdown, maths and directives in a label, but not in its entities."""
    return re.sub(r"[!-&(-+/:-@\[-`{-~]", lambda found: f"#{ord(found[0])};", text)


def mermaid(explanation: Explanation) -> str:
    """A Mermaid flowchart of the nearest 61 records at most, within Mermaid's default limits."""
    chosen = select(explanation, width=10, depth=3, edges=300)
    names = {id: f"r{n}" for n, id in enumerate(id for row in chosen.rows for id in row)}
    lines = []
    for id, name in names.items():
        heading, text = _words(chosen, id)
        label = f"{heading}<br>{_quoted(_plain(text, 100))}"
        lines.append(f'{name}["{label}"]:::{_look(chosen.records.get(id))}')
    for link in chosen.links:
        arrow = "-->" if link.type == DERIVED else f"-.->|{link.type.lower()}|"
        lines.append(f"{names[link.start]} {arrow} {names[link.end]}")
    if chosen.left_out:
        lines.append(f'note["{_quoted(chosen.left_out)}"]:::other')
    lines += [
        f"classDef {look} fill:{fill},stroke:{border},color:{INK}"
        for look, (fill, border) in COLOURS.items()
    ]
    lines.append(f"style {names[explanation.record.id]} stroke-width:4px")
    return "flowchart BT\n" + textwrap.indent("\n".join(lines), "  ") + "\n"
