"""What makes any Neo4j Browser fit this graph: a style, and saved queries."""

from collections.abc import Iterator
from pathlib import Path

from rescind.api.files import file_errors, replacing
from rescind.api.steward import ROWS
from rescind.cypher import query
from rescind.graph import catalogue
from rescind.schema.palette import COLOURS, INK, LINE, Colours

Style = dict[str, dict[str, str]]

_RECORD, _OTHER = 110, 60
# Of the rules for a node's labels, the last wins. So the states come after the kinds.
_NODES = {
    "Space": (COLOURS["other"], "{id}", _OTHER),
    "Conversation": (Colours("#c9ecec", "#2f9494"), "{name}", _OTHER),
    "Message": (Colours("#e3f4f4", "#2f9494"), "{role}", _OTHER),
    "Summary": (Colours("#e6f2c4", "#7f9c1f"), "{name}", _OTHER),
    "Activity": (Colours("#ffdcc2", "#d1722a"), "{kind}", _OTHER),
    "Agent": (Colours("#e6d9f7", "#8a5fc9"), "{name}", _OTHER),
    "Topic": (Colours("#f9d9ec", "#c4559a"), "{name}", _OTHER),
    "Record": (COLOURS["other"], "{text}", _RECORD),
    "Source": (COLOURS["source"], "{text}", _RECORD),
    "Memory": (COLOURS["memory"], "{text}", _RECORD),
    "NeedsReview": (COLOURS["needs_review"], "{text}", _RECORD),
    "Superseded": (COLOURS["superseded"], "{text}", _RECORD),
    "Tombstone": (COLOURS["deleted"], "{reason}", _OTHER),
}
_EDGES = {
    "WAS_DERIVED_FROM": (COLOURS["source"], "from"),
    "SUPERSEDES": (COLOURS["superseded"], "supersedes"),
    "CONTRADICTS": (COLOURS["deleted"], "contradicts"),
}


def style() -> Style:
    """GraSS rules, by selector."""

    def node(colours: Colours, caption: str, diameter: int) -> dict[str, str]:
        fills = {"color": colours.fill, "border-color": colours.border}
        return fills | {"caption": caption, "diameter": f"{diameter}px"}

    text = {"font-size": "12px", "text-color-internal": INK, "border-width": "2px"}
    edge = {"color": LINE, "shaft-width": "1px", "font-size": "10px", "padding": "3px"}
    edge |= {"text-color-external": INK, "text-color-internal": "#ffffff", "caption": "<type>"}
    return {
        "node": node(COLOURS["other"], "{name}", _OTHER) | text,
        "relationship": edge,
        **{f"node.{label}": node(*look) for label, look in _NODES.items()},
        **{
            f"relationship.{type_}": {"color": look.border, "shaft-width": "2px", "caption": word}
            for type_, (look, word) in _EDGES.items()
        },
    }


def saved_queries(space: str | None) -> Iterator[tuple[str, str]]:
    """Each query's name and text. Browser asks for the parameters that have no default."""
    known = {"limit": ROWS, "prints": None} | ({"space": space} if space else {})
    texts = {name: query(f"browser/{name}") for name in ("lineage", "latest", "spaces")}
    texts = {name: catalogue.pasteable(text, known) for name, text in texts.items()}
    for name, asked in catalogue.listed().items():
        texts[name] = catalogue.pasteable(
            catalogue.statement(name), known | catalogue.values(asked, {})
        )
    for name, text in texts.items():
        version, title, rest = text.split("\n", 2)
        yield name, "\n".join([title, version, rest])  # Browser names a query by its first line


def save(folder: Path, space: str | None) -> None:
    """Write files to drop onto the page of another Browser."""
    rules = (
        f"{selector} {{\n"
        + "".join(
            f"  {name}: {repr(value) if name == 'caption' else value};\n"
            for name, value in properties.items()
        )
        + "}\n"
        for selector, properties in style().items()
    )
    files = {"style.grass": "".join(rules)} | {f"{n}.cypher": t for n, t in saved_queries(space)}
    with file_errors("write", folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with replacing(folder / name) as file:
            file.write(text.encode())
