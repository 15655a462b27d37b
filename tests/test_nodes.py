"""The classes in schema/nodes.py agree with the migrations, the graph and docs/graph.md."""

import re
from importlib.resources import files
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

from world import live

from rescind.cypher import migrations, query
from rescind.graph.catalogue import listed
from rescind.graph.check import INVARIANTS
from rescind.schema import nodes
from rescind.schema.exchange import Entry
from rescind.schema.stored import Stored

script = SimpleNamespace(**run_path(str(Path(__file__).parents[1] / "scripts/describe_graph.py")))
CLASSES = {node.__name__: node for node in nodes.NODES}
MODELS = {type_: model for _, type_, _, model in script.edges() if model}
TYPED = "[key IN keys(x) | [key, replace(valueType(x[key]), ' NOT NULL', '')]] AS typed"
FIX = "Declare these in schema/nodes.py, then run scripts/describe_graph.py:\n"


def test_the_indexes_are_those_of_the_migrations():
    created = set()
    for statement in [query("store/constrain"), *(one for all in migrations() for one in all)]:
        if found := re.search(r"CREATE (\w+) .*?\[?\w:(\w+)(.*?)(WITH|$)", statement, re.S):
            created.add((found[1], found[2], " ".join(re.findall(r"\b[ne]\.(\w+)", found[3]))))
    declared = {
        ("INDEX", label, key) for label, keys in nodes.LABEL_INDEXES.items() for key in keys
    }
    for label, kind in (CLASSES | MODELS).items():
        declared |= {("CONSTRAINT", label, key) for key in vars(kind).get("__unique__", ())}
        declared |= {("INDEX", label, key) for key in vars(kind).get("__indexes__", ())}
    of_record = script.properties(nodes.Record).items()
    for word, name in (("VECTOR", "vector_index"), ("FULLTEXT", "fulltext_index")):
        declared.add((word, "Record", " ".join(key for key, p in of_record if getattr(p, name))))
    assert declared == created, f"{FIX}{created - declared}\nand remove {declared - created}"


def test_the_migrations_make_every_name():
    made = set(re.findall(r"'(\w+)'", "".join(one for all in migrations() for one in all)))
    names = {*CLASSES, *nodes.Record.__optional_labels__, *(edge[1] for edge in script.edges())}
    names |= {key for kind in (CLASSES | MODELS).values() for key in script.properties(kind)}
    assert names <= made


def differences(name, kind, typed):
    declared = script.properties(kind) if kind else {}
    for key, type_ in typed:
        if key not in declared or type_ not in (script.type_of(declared[key]), "LIST<NOTHING>"):
            yield f"{name}.{key}, of the type {type_}"
    for key in {key for key, one in declared.items() if one.required} - dict(typed).keys():
        yield f"{name}.{key}, as not required"


def test_what_is_written_is_declared(timed, clock, cypher, tmp_path):
    live(timed, clock, tmp_path)
    ours = """
    MATCH (s:Space {id: $space}) MATCH (n)
    WHERE n.space = $space OR (n:Audit AND n.space_uid = s.uid) OR n = s OR n:Rescind
    """
    wrong, labels, edges = set(), set(), set()
    for row in cypher(f"{ours} LET x = n RETURN labels(n) AS labels, {TYPED}", space=timed.id):
        known = [CLASSES[label] for label in row["labels"] if label in CLASSES]
        kind = max(known, key=lambda kind: len(kind.__mro__), default=None)
        allowed = [*kind.inherited_labels(), *kind.inherited_optional_labels()] if kind else []
        wrong |= {f"the label {label}" for label in row["labels"] if label not in allowed}
        wrong.update(differences(":".join(row["labels"]), kind, row["typed"]))
        labels.update(row["labels"])
    ends = "labels(n) AS start, type(x) AS type, labels(m) AS end"
    for row in cypher(f"{ours} MATCH (n)-[x]->(m) RETURN DISTINCT {ends}, {TYPED}", space=timed.id):
        fitting = {
            (start, type_, end)
            for start, type_, end, _ in script.edges()
            if start in row["start"] and type_ == row["type"] and end in row["end"]
        }
        wrong |= set() if fitting else {f"the edge {row['start']} {row['type']} {row['end']}"}
        wrong.update(differences(row["type"], MODELS.get(row["type"]), row["typed"]))
        edges |= fitting
    assert not wrong, FIX + "\n".join(sorted(wrong))
    assert labels == {*CLASSES, *nodes.Record.__optional_labels__}
    assert edges == {edge[:3] for edge in script.edges()}


def test_every_property_that_a_query_sets_is_declared():
    """This covers what only upkeep, a restore or a change of model writes."""
    folders = (folder for folder in files("rescind.cypher").iterdir() if folder.is_dir())
    texts = [f.read_text("utf-8") for d in folders for f in d.iterdir() if f.suffix == ".cypher"]
    clauses = (c for text in texts for c in re.findall(r"\bSET (.*(?:,\n.*)*)", text))
    written = {key for clause in clauses for key in re.findall(r"(?:^|,)\s*\w+\.(\w+) = ", clause)}
    written |= Entry.model_fields.keys() - {"type", "messages", "tombstones"}
    written |= Stored.model_fields.keys() - {"by", "conversation", "inputs", "strength"}
    written -= {"lock", "activity", "activity_kind", "agent_print"}  # not kept, or edges
    declared = {key for kind in (CLASSES | MODELS).values() for key in script.properties(kind)}
    assert not written - declared, FIX + ", ".join(sorted(written - declared))


def test_the_page_is_up_to_date():
    assert script.PAGE.read_text("utf-8") == script.page(), "Run scripts/describe_graph.py"


def test_the_stewards_page_lists_every_query_and_invariant():
    page = script.PAGE.with_name("stewards.md").read_text("utf-8")
    assert [name for name in (*listed(), *INVARIANTS) if f"| `{name}` |" not in page] == []
