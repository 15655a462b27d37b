"""Copying a whole database into an empty one by Cypher, which leaves deleted bytes behind.

It knows nothing of our model: every node, relationship, index and constraint is copied.
"""

import hashlib
import sqlite3
import time
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import Any

from rescind.graph.connection import Row, Statements
from rescind.schema.errors import Unavailable

BATCH = 500


def clone(source: Statements, target: Statements, scratch: Path) -> Row:
    """Copy, then read the copy back and compare. Returns the counts of `scrub/counts`.

    Nobody may write to either meanwhile. The file `scratch` pairs the two sets of node ids.
    """
    indexes, constraints = source.run("scrub/indexes"), source.run("scrub/constraints")
    vectors = {key for index in indexes if index["type"] == "VECTOR" for key in index["properties"]}
    for index in target.run("scrub/indexes"):
        target.run("scrub/drop_index", name=index["name"])
    with closing(sqlite3.connect(scratch)) as ids:
        ids.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")
        sent = _sum(_copy_nodes(source, target, ids, vectors))
        sent += _sum(_copy_relationships(source, target, ids))
    # Last, because building an index takes less time than keeping it up.
    for row in (*constraints, *(index for index in indexes if not index["owner"])):
        list(target.stream_text(row["statement"], {}))
    while any(index["state"] == "POPULATING" for index in target.run("scrub/indexes")):
        time.sleep(0.1)
    verify(source, target, sent)
    return target.run("scrub/counts")[0]


def verify(source: Statements, target: Statements, sent: int) -> None:
    def working(database: Statements) -> set[str]:
        online = [row for row in database.run("scrub/indexes") if row["state"] == "ONLINE"]
        return {row["statement"] for row in (*online, *database.run("scrub/constraints"))}

    arrived = _sum(target.stream("scrub/nodes")) + _sum(target.stream("scrub/relationships"))
    checks = {
        "size": source.run("scrub/counts") == target.run("scrub/counts"),
        "content": sent == arrived,
        "indexes and constraints": working(source) <= working(target),
    }
    if failed := [name for name, passed in checks.items() if not passed]:
        raise Unavailable(
            f"The copy differs from the database in its {failed[0]}, so it was thrown away. "
            "Nothing was changed."
        )


def _copy_nodes(
    source: Statements, target: Statements, ids: sqlite3.Connection, vectors: set[str]
) -> Iterator[Row]:
    """Yields each node as the target should now have it."""
    for rows in _batches(source.stream("scrub/nodes")):
        made = target.run("scrub/create_nodes", rows=[_by_form(row, vectors) for row in rows])
        new = {row["old"]: row["new"] for row in made}
        ids.executemany("INSERT INTO ids VALUES (?, ?)", new.items())
        yield from (row | {"id": new[row["id"]]} for row in rows)


def _copy_relationships(
    source: Statements, target: Statements, ids: sqlite3.Connection
) -> Iterator[Row]:
    """Yields each relationship as the target should now have it."""

    def new(old: str) -> Any:
        return ids.execute("SELECT new FROM ids WHERE old = ?", [old]).fetchone()[0]

    for batch in _batches(source.stream("scrub/relationships")):
        rows = [row | {"start": new(row["start"]), "end": new(row["end"])} for row in batch]
        target.run("scrub/create_relationships", rows=[_by_form(row, set()) for row in rows])
        yield from rows


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    return iter(lambda: list(islice(rows, BATCH)), [])


def _by_form(row: Row, vectors: set[str]) -> Row:
    """The row with its properties grouped by the way in which they must be set."""
    forms: Row = {"plain": [], "time": [], "times": [], "vector": []}
    for key, form, value in row["properties"]:
        forms["vector" if key in vectors and _is_single(value) else form].append((key, value))
    return row | forms | {"plain": dict(forms["plain"]), "properties": None}


def _is_floats(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], float)


def _is_single(value: Any) -> bool:
    """Whether it can be stored in half the space, as a vector, and not change."""
    return _is_floats(value) and isfinite(sum(value)) and array("f", value).tolist() == value


def _sum(rows: Iterable[Row]) -> int:
    """A digest of the rows that does not depend on their order, or on that of their parts."""
    total = 0
    for row in rows:
        properties = [
            (key, form, array("d", value).tobytes() if _is_floats(value) else value)
            for key, form, value in sorted(row["properties"])
        ]
        plain = row | {"labels": sorted(row.get("labels", ())), "properties": properties}
        total += int.from_bytes(hashlib.sha256(repr(plain).encode()).digest())
    return total
