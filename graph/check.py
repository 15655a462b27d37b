"""Verifying the graph's invariants, a batch of nodes at a time. It changes nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from rescind.cypher import migrations
from rescind.graph import settle
from rescind.graph.connection import Row
from rescind.graph.gate import Graph
from rescind.graph.work import Work
from rescind.language.filler import is_filler
from rescind.schema.moments import END
from rescind.schema.records import Origin, State
from rescind.schema.stewardship import Checked, Damage
from rescind.schema.timeline import Statement, resolve

BATCH = 1_000
_EXAMPLES = 20

INVARIANTS = {
    "complete": "A record has its required properties, and labels that agree with its state.",
    "attributed": "A record has one activity and one agent, a sentence one message, and a message "
    "one conversation.",
    "has_inputs": "A derived or extracted memory has inputs.",
    "one_space": "No edge joins a record to another space.",
    "acyclic": "No record derives from itself.",
    "bounded": "A record has no more authority than its inputs and does not outlive their expiry. "
    "Only what is stated instructs.",
    "emptied": "A tombstone has no content, vector or search terms, nor a topic unless archived.",
    "audited": "A forgotten record has an audit entry.",
    "deletion_carried": "What derives from a forgotten record, or echoes it, is forgotten too.",
    "hold_carried": "A record is active only while its inputs are.",
    "settled": "A record is active exactly while nothing retires it or holds it back.",
    "timeline": "An active value of a key has not been displaced, and is joined to its rivals.",
    "findable": "A record has its vector and search terms, unless it is filler or a twin.",
    "nameless": "A name, a topic or a message's metadata goes with its last record.",
    "housed": "Every record has an id, and belongs to a space that exists.",
    "indexed": "The constraints and indexes exist and are online.",
}
_CONTENT = [
    *("text", "key", "value", "subject", "scope", "category", "metadata", "masked"),
    *("embedding", "terms", "token"),
]
_NODES = ("records", "messages", "conversations", "summaries", "agents", "topics")


def check(graph: Graph, spaces: list[str], whole: bool) -> Checked:
    """Check these spaces and, if they are the `whole` store, what lies outside any."""
    damage, records = [], 0
    for space in spaces:
        counts, examples = Counter[str](), defaultdict[str, list[str]](list)
        for nodes in _NODES:
            for row in _walk(graph, space, nodes):
                records += nodes == "records"
                for name in row["broken"]:
                    counts[name] += 1
                    examples[name] += [row["id"]] if counts[name] <= _EXAMPLES else []
        damage += [_damage(space, name, counts[name], examples[name]) for name in sorted(counts)]
    return Checked(spaces=len(spaces), records=records, damage=[*_outside(graph, whole), *damage])


def _damage(space: str | None, name: str, count: int, ids: list[str]) -> Damage:
    return Damage(space=space, invariant=name, rule=INVARIANTS[name], count=count, ids=ids)


def _outside(graph: Graph, whole: bool) -> Iterator[Damage]:
    online = {row["name"] for row in graph.read("", lambda work: work.run("check/indexes"))}
    statements = "\n".join(statement for script in migrations() for statement in script)
    if lacking := sorted({*re.findall(r"(\w+) IF NOT EXISTS", statements)} - online):
        yield _damage(None, "indexed", len(lacking), lacking)
    if whole:
        [strays] = graph.read("", lambda work: work.run("check/strays", limit=_EXAMPLES))
        if strays["count"]:
            yield _damage(None, "housed", **strays)


def _walk(graph: Graph, space: str, nodes: str) -> Iterator[Row]:
    after = ""
    while True:
        batch = partial(_batch, nodes, after, graph.identity.dimensions)
        rows = graph.read(space, batch)
        if any(row["broken"] for row in rows):
            # A read can see part of a commit. Under the space's lock, only real damage remains.
            rows = graph.write(graph.begin(space), batch, keep=False)
        yield from rows
        if len(rows) < BATCH:
            return
        after = rows[-1]["cursor"]


def _batch(nodes: str, after: str, dimensions: int, work: Work) -> list[Row]:
    rows = work.run(
        f"check/{nodes}",
        after=after,
        limit=BATCH,
        states=list(State),
        origins=list(Origin),
        content=_CONTENT,
        dimensions=dimensions,
        token=work.uid,
        end=END,
    )
    unsettled = set(_against_timelines(work, {row["key"] for row in rows if row.get("key")}))
    for row in rows:
        if row.get("unembedded") and not is_filler(row["unembedded"]):
            row["broken"].append("findable")
        if row.get("key") and row["id"] in unsettled:
            row["broken"].append("timeline")
    return rows


def _against_timelines(work: Work, keys: set[str]) -> Iterator[str]:
    """The statements of these keys that are displaced, or lack the edge to a rival."""
    for rows in settle.timelines(work, list(keys)):
        statements = [row["statement"] for row in rows]
        # Damaged ones cannot be ordered. They are reported as incomplete.
        sound = [
            Statement(**one) for one in statements if None not in (one["place"], one["authority"])
        ]
        displaced, conflicts = resolve(sound)
        joined = {(row["statement"]["id"], other) for row in rows for other in row["contradicts"]}
        yield from displaced
        yield from (id for pair in conflicts if pair not in joined for id in pair)
