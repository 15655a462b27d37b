"""A Neo4j of the user's own, and its ledger. Each test starts from an empty database."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from chat import active
from homes import home_in, removals

from rescind import InvalidInput, Store, Unavailable
from rescind.graph import reconcile


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with home_in(tmp_path_factory.mktemp("connect") / "home") as home:
        yield home


@pytest.fixture
def ledger(tmp_path):
    return tmp_path / "shared" / "ledger.jsonl"


@pytest.fixture
def connect(server, tmp_path, ledger):
    endpoint = server.server().attach()
    wipe(server)
    auth = (endpoint.user, endpoint.password)
    given = {"uri": endpoint.uri, "auth": auth, "secret": "s", "home": tmp_path, "ledger": ledger}
    return lambda **changes: Store.connect(**given | changes)


def wipe(server):
    server.cypher("MATCH (n) DETACH DELETE n")


class Other:
    name = "other"

    def embed(self, texts):
        return [[1.0, 0.0]] * len(texts)


def test_a_database_where_others_use_our_labels_is_refused_untouched(server, connect):
    server.cypher("CREATE (:Message {text: 'theirs'}), (:Agent)")
    before = server.cypher("SHOW INDEXES YIELD name")
    with pytest.raises(InvalidInput, match=r"nodes labelled (Message, Agent|Agent, Message)"):
        connect()
    assert server.cypher("MATCH (n) RETURN count(n)") == [[2]]
    assert server.cypher("SHOW INDEXES YIELD name") == before


@pytest.mark.slow
def test_first_starts_at_the_same_moment_make_one_store(server, connect):
    for [name] in server.cypher("SHOW CONSTRAINTS YIELD name"):
        server.cypher("DROP CONSTRAINT $name", name=name)

    def start(number):
        with connect() as store:
            store.space("ana").remember(f"Start {number}")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(start, range(6)))
    assert server.cypher("MATCH (n:Rescind|Space) RETURN count(n)") == [[2]]
    assert server.cypher("MATCH (n:Memory) RETURN count(n)") == [[6]]
    assert server.cypher("SHOW INDEXES YIELD state RETURN DISTINCT state") == [["ONLINE"]]


def test_the_cause_is_named(server, connect):
    connect().close()
    with socket.create_server(("127.0.0.1", 0)) as closed:
        nowhere = f"bolt://127.0.0.1:{closed.getsockname()[1]}"
    for change, error, cause in [
        ({"auth": ("neo4j", "wrong")}, Unavailable, "refused the password"),
        ({"uri": nowhere}, Unavailable, "Cannot reach Neo4j"),
        ({"uri": "127.0.0.1"}, InvalidInput, "must look like"),
        ({"database": "absent"}, Unavailable, "DatabaseNotFound"),
        ({"secret": None}, InvalidInput, "Give a secret"),
        ({"secret": "another"}, InvalidInput, "another secret"),
        ({"embedder": Other()}, InvalidInput, "embedding model .* 'other'"),
    ]:
        with pytest.raises(error, match=cause):
            connect(**change)
    server.cypher("MATCH (store:Rescind) SET store.version = 99")
    with pytest.raises(InvalidInput, match="schema version 99"):
        connect()


def test_the_nodes_of_others_are_left_alone(server, connect):
    server.cypher("CREATE (:Person {space: 'ana', id: '1', text: 'figs'})-[:HAD_MEMBER]->(:Club)")
    theirs = "MATCH (a:Person)-[e]->(b) RETURN properties(a), type(e), labels(b)"
    before = server.cypher(theirs)
    with connect() as store:
        ana = store.space("ana")
        ana.remember("Loves figs")
        assert ana.forget(values=["figs"]).count == 1
        ana.erase()
    assert server.cypher(theirs) == before != []


@pytest.mark.parametrize("keep", [None, 0, 0.5, 0.99])
def test_a_ledger_that_is_lost_or_cut_short_is_written_again(connect, ledger, keep):
    with connect() as store:
        ana = store.space("ana")
        for text in ("One", "Two", "Three"):
            ana.forget(ana.remember(text).id)
        whole = ledger.read_bytes()
        ledger.unlink() if keep is None else ledger.write_bytes(whole[: int(len(whole) * keep)])
        ana.records()
        assert ledger.read_bytes() == whole


def test_a_ledger_that_is_not_this_stores_is_refused_and_kept(connect, ledger, tmp_path):
    with connect() as store:
        store.space("ana").export(tmp_path / "export")
    header = b'{"type":"rescind","version":%d,"content":"ledger","store":"another"}\n'
    for content, cause in [
        (header % 1, "another store"),
        (header % 2, "Upgrade rescind"),
        ((tmp_path / "export").read_bytes(), "not a ledger"),
        (b"my notes\n", "damaged at line 1"),
        (b"my notes", "not a ledger"),
    ]:
        ledger.write_bytes(content)
        with pytest.raises(InvalidInput, match=cause):
            connect()
        assert ledger.read_bytes() == content


def test_a_forgetting_that_a_restore_takes_before_the_ledger_has_it_is_done_again(
    server, connect, ledger, monkeypatch
):
    with connect() as store:
        ana, level = store.space("ana"), reconcile.level

        def restored_first(*arguments):
            monkeypatch.undo()
            server.cypher("MATCH (n:Audit) DELETE n")
            server.cypher("MATCH (n:Space) REMOVE n.suppressed_values")
            level(*arguments)

        monkeypatch.setattr(reconcile, "level", restored_first)
        ana.suppress(values=["figs"])
        assert ana.add_messages("I love figs.").skipped
        assert '"suppress"' in ledger.read_text()


def test_the_documented_way_to_rebuild_another_server(server, connect, tmp_path):
    with connect() as store:
        ana = store.space("ana")
        ana.remember("Keeps bees")
        receipt = ana.forget(ana.remember("Owes money").id)
        ana.export(tmp_path / "ana")
    wipe(server)
    with connect() as store:
        ana = store.space("ana")
        ana.load(tmp_path / "ana")
        assert active(ana) == {"Keeps bees"}
        assert removals(ana.receipt(receipt.id))["database files"] == "pending"
        server.cypher("MATCH (store:Rescind) SET store.scrubbed = store.sequence")
        assert removals(ana.receipt(receipt.id))["database files"] == "done"
