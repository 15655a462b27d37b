"""Write docs/graph.md from the classes in schema/nodes.py: python scripts/describe_graph.py"""

from collections.abc import Iterator
from inspect import getdoc
from pathlib import Path
from typing import Any

from rescind.schema.nodes import LABEL_INDEXES, NODES

PAGE = Path(__file__).parents[1] / "docs/graph.md"
TYPES = {
    "StringProperty": "STRING",
    "JSONProperty": "STRING",
    "IntegerProperty": "INTEGER",
    "FloatProperty": "FLOAT",
    "BooleanProperty": "BOOLEAN",
    "DateTimeNeo4jFormatProperty": "ZONED DATETIME",
}
INTRODUCTION = """\
# The graph

Labels, edges and properties are public: [stewards](stewards.md) query them. Write only through
rescind, which keeps the invariants that `rescind check` verifies. This page is made from the
neomodel classes in `schema/nodes.py` by `python scripts/describe_graph.py`.

A property in **bold** is always there. A flag that is absent is false. A fingerprint is a keyed
hash, which recognises a thing without holding it. No edge leaves a space, except to an audit entry.
"""


def type_of(declared: Any) -> str:
    """A property's type in Cypher's words."""
    if inner := getattr(declared, "base_property", None):
        return f"LIST<{type_of(inner)}>"
    return TYPES[type(declared).__name__]


def properties(kind: Any) -> dict[str, Any]:
    """Those of a node's or an edge's class, inherited ones too, by their names in the graph."""
    declared = kind.defined_properties(aliases=False, rels=False)
    return {one.get_db_property_name(name): one for name, one in declared.items()}


def edges() -> Iterator[tuple[str, str, str, Any]]:
    """Each edge's start, type and end, and the class of its properties."""
    for node in NODES:
        for name, edge in node.__all_relationships__:
            if name in vars(node):
                edge.lookup_node_class()
                found = edge.definition
                yield (
                    node.__name__,
                    found["relation_type"],
                    found["node_class"].__name__,
                    found["model"],
                )


def _table(declared: dict[str, Any]) -> Iterator[str]:
    yield from ("| Property | Type | Meaning |", "|---|---|---|")
    for name, one in declared.items():
        bold, json = "**" * one.required, ", as JSON" * (type(one).__name__ == "JSONProperty")
        yield f"| {bold}`{name}`{bold} | `{type_of(one)}` | {one.help_text}{json} |"
    yield ""


def _indexes(own: dict[str, Any]) -> Iterator[str]:
    for words, name in (("Unique", "__unique__"), ("Indexed", "__indexes__")):
        if keys := own.get(name):
            yield f"{words}: {', '.join(f'`({k})`'.replace(' ', ', ') for k in keys)}.\n"


def _lines() -> Iterator[str]:
    parents = {node: node.__base__ for node in NODES if node.__base__ in NODES}
    yield from (INTRODUCTION, "```mermaid", "flowchart LR")
    yield from (f"  {start} -->|{type_}| {end}" for start, type_, end, _ in edges())
    yield from (f"  {a.__name__} -.->|is a| {b.__name__}" for a, b in parents.items())
    yield "```\n"
    for node in NODES:
        inherited = properties(parents[node]) if node in parents else {}
        yield f"## {':'.join(node.inherited_labels()[::-1])}\n\n{getdoc(node)}\n"
        if labels := node.__optional_labels__:
            yield f"Further labels: {', '.join(f'`{label}`' for label in labels)}.\n"
        yield from _table({n: one for n, one in properties(node).items() if n not in inherited})
        yield from _indexes(dict(vars(node)))
        for label in LABEL_INDEXES.keys() & labels:
            yield from (
                f"`{label}`. {line}" for line in _indexes({"__indexes__": LABEL_INDEXES[label]})
            )
    for type_, model in {type_: model for _, type_, _, model in edges() if model}.items():
        yield f"## The edge {type_}\n"
        yield from (*_table(properties(model)), *_indexes(vars(model)))


def page() -> str:
    return "\n".join(_lines())


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
