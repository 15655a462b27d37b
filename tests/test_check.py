"""`check` is silent on what the product writes, and finds each kind of planted damage."""

import uuid
from types import SimpleNamespace

import pytest
from chat import assistant, listed, user
from commands import rescind  # noqa: F401
from world import live

from rescind import Store
from rescind.graph import check

TOMBSTONE = """
SET r = r {.id, .space, .origin, .authority, .said_at, .recorded_at, .valid_from, .place,
  .text_print, state: 'deleted', reason: 'forgotten', until: r.said_at}, r:Tombstone
"""
# The invariant, the record to damage, how, and the record to blame if that is another.
DAMAGE = [
    ("complete", "plan", "REMOVE r.recorded_at"),
    ("complete", "plan", "SET r.state = 'gone'"),
    ("complete", "new", "REMOVE r.place, r.authority, r.state"),
    ("attributed", "plan", "MATCH (r)-[e:WAS_GENERATED_BY]->() DELETE e"),
    ("attributed", "said", "MATCH (r)<-[e:HAD_MEMBER]-() DELETE e"),
    ("has_inputs", "plan", "MATCH (r)-[e:WAS_DERIVED_FROM]->() DELETE e"),
    ("one_space", "plan", "CREATE (r)-[:MENTIONS]->(:Topic {space: 'else' + r.id, folded: 'x'})"),
    ("acyclic", "new", "MATCH (r)<-[:WAS_DERIVED_FROM]-(d) CREATE (r)-[:WAS_DERIVED_FROM]->(d)"),
    ("bounded", "plan", "SET r.origin = 'stated', r.authority = 3"),
    ("bounded", "plan", "SET r.is_instruction = true"),
    ("emptied", "gone", "SET r.text = 'It is back'"),
    ("emptied", "gone", "SET r.embedding = [1.0]"),
    ("audited", "gone", "MATCH (r)-[e:WAS_INVALIDATED_BY]->() DELETE e"),
    ("deletion_carried", "new", TOMBSTONE, "plan"),
    ("deletion_carried", "new", TOMBSTONE, "echo"),
    ("hold_carried", "new", "SET r.state = 'needs_review', r.reason = 'held'", "plan"),
    ("settled", "old", "SET r.state = 'active' REMOVE r.reason"),
    ("settled", "plan", "SET r.state = 'superseded', r.reason = 'updated', r.until = r.said_at"),
    ("timeline", "new", "MATCH (r)-[e:CONTRADICTS]-() DELETE e"),
    ("findable", "plan", "REMOVE r.embedding"),
    ("findable", "said", "REMOVE r.embedding"),
    ("findable", "plan", "SET r.token = 'other'"),
    ("nameless", "gone", "MATCH (r)<-[:HAD_MEMBER]-(m) SET m.metadata = '1'", None),
    ("nameless", "gone", "MATCH (r)<-[:HAD_MEMBER]-()<--(c) SET c.name = 'gym'", None),
    ("nameless", "gone", "MATCH (r)-[:WAS_ATTRIBUTED_TO]->(a) SET a.name = 'Cy'", None),
    ("nameless", "gone", "CREATE (:Topic {space: r.space, folded: 'cy', name: 'Cy'})", None),
    (
        "nameless",
        "gone",
        "CREATE (:Summary {space: r.space, id: '1', print: '1', name: 'a'})",
        None,
    ),
]


@pytest.fixture
def ids(space):
    old = space.remember("Ana lives in Ghent", key="city")
    new = space.remember("Ana lives in Porto", key="city")
    space.remember("Ana lives in Faro", key="city", origin="observed")
    plan = space.derive("Book a train", inputs=[new.id], by="planner@1")
    turns = [user("I love figs."), assistant("Ana lives in Porto.", recalled=[new.id])]
    said, echo = (message.sources[0] for message in space.add_messages(turns).messages)
    [gone] = space.add_messages([user("We swam.", name="Cy")], conversation="gym").messages
    space.forget(gone.id)
    found = {"old": old, "new": new, "plan": plan, "said": said, "echo": echo}
    yield SimpleNamespace(gone=gone.sources[0].id, **{name: r.id for name, r in found.items()})
    space.erase()


def test_all_that_the_product_writes_is_sound(store, timed, clock, other, tmp_path, monkeypatch):
    monkeypatch.setattr(check, "BATCH", 7)
    live(timed, clock, tmp_path)
    timed.export(tmp_path / "after.jsonl")
    other.load(tmp_path / "after.jsonl")
    store.revert("planner@1", spaces=[other.id])
    records = sum(len(listed(s) + listed(s, state="deleted")) for s in (timed, other))
    found = store.check(spaces=[timed.id, other.id])
    assert (found.spaces, found.records, found.damage) == (2, records, [])


@pytest.mark.parametrize("case", DAMAGE, ids=lambda case: case[0])
def test_planted_damage_is_found(store, space, ids, cypher, case):
    invariant, target, change, blamed = (*case, case[1])[:4]
    match = "MATCH (r:Record {space: $space, id: $id}) "
    cypher(match + change, space=space.id, id=getattr(ids, target))
    found = {damage.invariant: damage for damage in store.check(spaces=[space.id]).damage}
    assert invariant in found
    assert blamed is None or getattr(ids, blamed) in found[invariant].ids
    assert "Cy" not in repr(found)


def test_what_lies_outside_any_space_is_found(store, space, cypher, monkeypatch):
    schema = [*check.migrations(), ["CREATE INDEX rescind_lost IF NOT EXISTS"]]
    monkeypatch.setattr(check, "migrations", lambda: schema)
    cypher("CREATE (:Record {space: $space, id: '1'})", space=space.id)
    try:
        found = {one.invariant: one for one in check.check(store._graph, [], whole=True).damage}
    finally:
        cypher("MATCH (r:Record {space: $space, id: '1'}) DELETE r", space=space.id)
    assert (found["housed"].count, found["indexed"].ids) == (1, ["rescind_lost"])


def test_the_command_fails_on_damage(rescind, space, ids, cypher):  # noqa: F811
    assert "No damage" in rescind("check", "--space", space.id).stdout
    cypher("MATCH (r:Record {space: $s, id: $id}) SET r.text = 'back'", s=space.id, id=ids.gone)
    assert ids.gone in rescind("check", "--space", space.id, status=1).stdout
    assert rescind.json("check", "--space", space.id, status=1)["damage"][0]["count"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("action", ["prune", "archive"])
def test_what_upkeep_leaves_is_sound(login, clock, tmp_path, action):
    with Store.open(**login, clock=clock, archive=str(tmp_path / "archive")) as store:
        space = store.space(f"upkept-{uuid.uuid4().hex}")
        live(space, clock, tmp_path)
        old = [{"kind": "original"}, {"state": "superseded"}]
        rules = [rule | {"action": action, "days": 10} for rule in old]
        space.set_policy({"retention": {"rules": rules}, "consolidation": {"min_memories": 1}})
        for _ in range(3):
            space.maintain()
            assert store.check(spaces=[space.id]).damage == []
            clock.move(days=20)
        assert f"{action}d" in {record.reason for record in listed(space, state="deleted")}
        found = store.query("about", about="Render", spaces=[space.id]).rows
        assert (["archive"] in [row["found_in"] for row in found]) == (action == "archive")
