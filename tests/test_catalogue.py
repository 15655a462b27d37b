"""The stewards' queries, each on a small world."""

import csv
import io
import re
from datetime import timedelta

import pytest
from chat import assistant, on, say, tool, user
from commands import rescind  # noqa: F401
from service import shared_service  # noqa: F401
from test_plans import SCANS, plan  # noqa: F401

from rescind import InvalidInput, NotFound
from rescind.api.remote import RemoteStore
from rescind.cypher import query
from rescind.graph import audit, catalogue, erase
from rescind.schema.stewardship import Parameters


@pytest.fixture
def ask(timed_store, timed):
    """Some columns of a query's rows in the space `timed`."""

    def rows(name, *columns, **parameters):
        answer = timed_store.query(name, spaces=[timed.id], **parameters)
        assert all(list(row) == answer.columns for row in answer.rows)
        picked = [tuple(row[column] for column in columns) for row in answer.rows]
        return picked if len(columns) > 1 else [value for (value,) in picked]

    return rows


def test_each_header_documents_its_parameters(store):
    for named in store.queries():
        used = {*re.findall(r"\$(\w+)", re.sub("//.*", "", catalogue.statement(named.name)))}
        takes = {parameter.name for parameter in named.parameters}
        assert used - {"space", "prints", "now"} == takes | {"limit"}
        assert takes <= Parameters.__annotations__.keys()
        assert named.question.endswith("?") and named.description


def test_why(timed, ask):
    said = say(timed, "The fig tree is in bloom.", name="Ana")
    first = timed.derive("It is spring", inputs=[said.id], by="planner@1")
    made = timed.derive("Plan a picnic", inputs=[said.id, first.id], by="planner@2")
    again = timed.remember("plan a picnic.")
    timed.derive("Buy a blanket", inputs=[made.id], by="planner@2")
    assert ask("why", "id", "role", "by", "inputs", id=made.id) == [
        (made.id, "the record", "planner@2", [said.id, first.id]),
        (first.id, "input", "planner@1", [said.id]),
        (said.id, "input", "Ana", []),
        (again.id, "same claim", "application", []),
    ]


def test_impact_is_what_forgetting_takes(timed, ask):
    added = timed.add_messages("I'm allergic to nuts and live in Ghent.")
    old = next(memory for memory in added.memories if "Ghent" in memory.text)
    new = timed.update(old.id, "Ana lives in Porto")
    timed.remember("Ana lives in Porto")
    timed.add_messages([assistant("Ana lives in Porto.", recalled=[new.id])])
    timed.derive("Book a train", inputs=[new.id], by="planner@1")
    for id in (new.id, added.messages[0].sources[0].id):
        assert sorted(ask("impact", "id", id=id)) == timed.forget(id, dry_run=True).deleted
    assert {*ask("impact", "role", id=new.id)} == {
        *("the record", "same claim", "earlier version", "repeats it", "derives from it")
    }


def test_about(timed, ask):
    turns = [user("We swam.", name="Bo"), tool("Ping", metadata={"to": "BO"})]
    timed.add_messages(turns, extract=False)
    timed.hold(timed.remember("Lunch with bo's sister").id)
    timed.remember("Plays chess", subject="Bo")
    timed.remember("Bob bought a boat")
    timed.remember("我住在根特")
    timed.forget(timed.remember("Bo is ill").id)
    assert ask("about", "text", "found_in", about="Bo") == [
        ("We swam.", ["speaker"]),
        ("Ping", ["metadata"]),
        ("Lunch with bo's sister", ["text"]),
        ("Plays chess", ["subject"]),
    ]
    assert ask("about", "text", about="根特") == ["我住在根特"]
    assert ask("about", "text", about="\\E.*(") == []


def test_links(timed, ask):
    work, home = (timed.remember(f"My friend {who} works at Acme") for who in ("Maria", "Tomas"))
    timed.remember("I saw Maria in Lisbon")
    timed.remember("I introduced Maria to Tomas")
    timed.derive("they are colleagues", inputs=[work.id, home.id], by="planner@1")
    assert ask("links", "through", "text", about="maria", other="Tomas") == [
        (None, "I introduced Maria to Tomas"),
        (None, "they are colleagues"),
        ("Acme", work.text),
        ("Acme", home.text),
    ]
    assert ask("links", "id", about="Maria", other="Nobody") == []


def test_conflicts_and_review(timed, ask):
    stated = timed.remember("Desk 4", key="desk")
    seen = timed.remember("Desk 7", key="desk", origin="observed")
    made = timed.derive("Order a lamp", inputs=[seen.id], by="planner@1")
    assert ask("conflicts", "key", "id", "other_id") == [("desk", stated.id, seen.id)]
    timed.hold(seen.id)
    assert ask("conflicts", "id") == []
    assert ask("review", "id", "reason") == [(seen.id, "held"), (made.id, "input_changed")]


def test_expiring(timed, ask):
    timed.remember("Gone", expires_at=on(5), said_at=on(4))
    timed.remember("Soon", expires_at=on(6, 20))
    timed.remember("Later", expires_at=on(9), verify_after=on(6, 10))
    assert ask("expiring", "text", "what") == [("Later", "verify"), ("Soon", "expires")]
    assert ask("expiring", "at", days=10) == [on(6, 10).isoformat()]


def test_unsupported_agents_and_made_by(timed, ask):
    stated, seen = timed.remember("Likes figs"), timed.remember("Paid", origin="observed")
    first = timed.derive("Likes fruit", inputs=[stated.id], by="planner@1")
    timed.derive("Send a basket", inputs=[first.id, seen.id], by="planner@2")
    timed.derive("Is solvent", inputs=[seen.id], by="planner@1")
    timed.remember("Is a poet", origin="inferred", by="planner@2")
    assert ask("unsupported", "text", "observed") == [("Is solvent", True), ("Is a poet", False)]
    made = [("Likes fruit", 1), ("Is solvent", 0)]
    assert ask("made-by", "text", "dependants", by="planner@1") == made
    assert ask("agents", "by", "memories") == [
        (by, 2) for by in ("application", "planner@1", "planner@2")
    ]


def test_believed_includes_what_was_corrected_since(timed, clock, ask):
    start = clock.now
    wrong, city = timed.remember("Vegetarian"), timed.remember("Ghent", key="city")
    timed.derive("Book a salad", inputs=[wrong.id], by="planner@1")
    greek, secret = timed.remember("Studies Greek"), timed.remember("A secret")
    timed.remember("Has a cold", expires_at=start + timedelta(days=2))
    clock.move(days=2)
    timed.correct(wrong.id, "Vegan")
    timed.remember("Porto", key="city", said_at=city.said_at + timedelta(hours=1))
    timed.end(greek.id, at=start + timedelta(hours=1))
    timed.forget(secret.id)
    assert [ask("believed", "text", at=start + timedelta(days=days)) for days in (-1, 1, 3)] == [
        [],
        ["Vegetarian", "Ghent", "Book a salad", "Studies Greek", "Has a cold"],
        ["Vegan", "Porto"],
    ]


def test_deletions_and_what_is_pending(timed, clock, ask):
    receipt = timed.forget(timed.remember("A secret").id)
    clock.move(days=5)
    timed.add_messages("My locker code is 4821.")
    [request] = timed.add_messages("Please forget my locker code.").requests
    assert [id for id, by in ask("review", "id", "request") if by == request.id] == request.held
    clock.move(days=27)
    assert ask("pending", "id", "waits_for", "days_left") == [
        (receipt.id, "scrub", -2),
        (request.id, "decision", 3),
    ]
    erased = timed.erase()
    assert ask("pending", "id", "space", days=7) == [(receipt.id, None), (erased.id, None)]
    assert ask("deletions", "kind") == ["forget", "erase"]
    assert ask("deletions", "receipt", "records", until=clock.now) == [(receipt.id, 1)]
    assert ask("deletions", "receipt", since=clock.now) == [erased.id]


@pytest.mark.parametrize(
    "name", ["check/records", *(f"steward/{name}" for name in catalogue.listed())]
)
@pytest.mark.slow
def test_lineage_is_walked_by_node_and_records_by_index(plan, name):  # noqa: F811
    walks = [operator for operator in plan(name) if re.search("VarLength|Repeat", operator)]
    assert all("Pruning" in operator for operator in walks)
    assert bool(walks) == bool(re.search(r"\*0\.\.|->\+|\)\* ", query(name)))
    assert "$prints" in query(name) or not any(map(SCANS.search, plan(name)))


def test_a_space_that_is_being_erased_shows_nothing(timed, ask):
    timed.hold(timed.remember("Ana is vegan").id)
    timed._write(lambda work: erase.mark(work, audit.entry(work, "erase")))
    assert ask("review", "id") == ask("about", "id", about="Ana") == []
    assert ask("pending", "space", "waits_for") == [(None, "erasure")]
    timed.erase()


def test_several_spaces_a_limit_and_the_service(store, service, space, other):
    ids = [one.remember(text).id for one in (space, other) for text in ("Figs", "More figs")]
    both = {"spaces": [space.id, other.id], "about": "figs"}
    answer = store.query("about", limit=3, **both)
    assert ([row["id"] for row in answer.rows], answer.truncated) == (ids[:3], True)
    assert not store.query("about", limit=4, **both).truncated
    assert store.query("why", spaces=both["spaces"], id=ids[2]).rows[0]["space"] == other.id
    with RemoteStore(service.url, service.steward) as remote:
        assert remote.query("about", limit=3, **both) == answer
        assert remote.queries() == store.queries()


@pytest.mark.parametrize(
    ("name", "given", "error", "cause"),
    [
        ("../read/gate", {}, InvalidInput, "no such query"),
        ("why", {}, InvalidInput, "id: why needs it"),
        ("why", {"id": "0" * 24}, NotFound, "holds nothing"),
        ("review", {"days": 3}, InvalidInput, "takes no parameter"),
        ("believed", {"at": "soon"}, InvalidInput, "at: "),
        ("review", {"limit": 10_001}, InvalidInput, "limit: "),
    ],
)
def test_bad_input(store, space, name, given, error, cause):
    with pytest.raises(error, match=cause):
        store.query(name, spaces=[space.id], **given)


def test_the_command_as_a_table_json_and_csv(rescind, space):  # noqa: F811
    texts = ["=1+1", "  @café", 'a;-2\t"+3\n=4', "plain, - too\x1b"]
    for text in texts:
        space.remember(text, by="a@1")
    command = ("query", "made-by", "--by", "a@1", "--space", space.id)
    assert "=1+1" in rescind(*command).stdout
    assert "made-by" in rescind("queries").stdout
    assert len(rescind.json(*command)["rows"]) == 4
    rows = csv.DictReader(io.StringIO(rescind(*command, "--csv").stdout_bytes.decode("utf-8-sig")))
    assert [row["text"].replace("' ", "'").replace("' ", "'") for row in rows] == [
        *("'=1+1", "'@café", "a;'-2\t'\"+3\n'=4", "plain, - too\\u001b")
    ]
    assert "more rows" in rescind(*command, "--csv", "--limit", 1).stderr


@pytest.mark.parametrize("name", ["about", "expiring", "deletions"])
def test_the_printed_statement_gives_the_same_rows(rescind, store, space, cypher, name):  # noqa: F811
    odd = "it's \\u0027 \\ $now // \x1b\n`é😀"
    space = store.space(space.id + odd)
    soon = store._graph.clock() + timedelta(days=1)
    space.remember(f"Call {odd} soon", expires_at=soon)
    space.forget(space.remember("A secret").id)
    command = ("query", name, "--space", space.id, *(("--about", odd) if name == "about" else ()))
    [row] = rescind.json(*command)["rows"]
    [pasted] = cypher(rescind(*command, "--cypher").stdout.removeprefix("CYPHER 25"))
    assert (pasted.get("id"), pasted.get("receipt")) == (row.get("id"), row.get("receipt"))
