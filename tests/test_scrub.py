"""What is forgotten leaves the disk. The tests share one home, and the first scrub of it."""

import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from chat import listed, user
from homes import Home, eventually, home_in, removals

from rescind import InvalidInput, Store, Unavailable
from rescind.graph import clone
from rescind.graph.local import processes
from rescind.graph.local.folder import Folder


def word(stem):
    """Long, because Neo4j packs a short string into a form that no search would find."""
    return f"{stem}zqxjvkw"


def padded(stem):
    return f"{word(stem)} {'ø' * 30}"


PLACES = [
    "text",
    "memory",
    "key",
    "value",
    "meta",
    "note",
    "speaker",
    "talk",
    "id",
    "space",
    "lost",
]
PLANTED = [word(f"planted{place}") for place in PLACES]
CONTROL = word("control")

STEWARD = [
    "CREATE CONSTRAINT `odd ``one` FOR (n:`Odd Label`) REQUIRE n.code IS UNIQUE",
    "CREATE CONSTRAINT edge FOR ()-[e:`ODD TYPE`]-() REQUIRE e.code IS UNIQUE",
    "CREATE TEXT INDEX notes FOR (n:Note) ON n.text",
    "CREATE POINT INDEX places FOR (n:Note) ON n.place",
    """CREATE (a:`Odd Label`:Note {
      code: 1, text: 'a\\u0000b 記憶', empty: [], mixed: [1.5, 0.1], nan: 0.0 / 0.0,
      embedding: [0.1], local: localdatetime('2020-01-01T01:02'),
      zoned: datetime('2025-10-26T02:30:00.123456789+01:00[Europe/Berlin]'), bytes: $bytes,
      zones: [datetime('2050-07-01T12:00[America/New_York]'), datetime('0001-01-01T00:00+05:45')],
      day: date('2024-02-29'), span: duration('P1M2DT3.5S'),
      time: time('12:00+02:00'), place: point({latitude: 51.05, longitude: 3.72}), flags: [true]
    })-[:`ODD TYPE` {code: 1, at: datetime('2025-01-01T00:00[Asia/Kolkata]')}]->(a), (a)-[:TO]->(b),
    (a)-[:TO]->(b)""",
]
# By other statements than the scrub's own.
THEIRS = """
MATCH (a:Note) RETURN a {.*, nan: isNaN(a.nan), zoned: toString(a.zoned),
  zones: [z IN a.zones | toString(z)]}, labels(a), COLLECT {
  MATCH (a)-[e]->(b) RETURN [type(e), toString(e.at), labels(b)] ORDER BY type(e)}
"""
VECTORS = "MATCH (r:Record {space: 'ana'}) RETURN r.id, r.embedding, r.said_at ORDER BY r.id"
SCHEMA = "SHOW INDEXES YIELD name, state, createStatement ORDER BY name"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with home_in(tmp_path_factory.mktemp("scrub") / "Zoë's home") as home:
        yield home


def plant(store):
    """Words in every place that can be personal. Returns what forgets them."""
    ana, gone = store.space("ana"), store.space(padded("plantedspace"))
    ana.remember(f"The control word is {padded('control')}", said_at="2025-03-01T09:00+05:45")
    message = user(
        f"My password hint is {padded('plantedtext')}.",
        name=padded("plantedspeaker"),
        id=padded("plantedid"),
    )
    said = ana.add_messages(
        [message], conversation=padded("plantedtalk"), metadata={"a": padded("plantedmeta")}
    )
    memory = ana.remember(
        f"The safe is behind {padded('plantedmemory')}",
        key=padded("plantedkey"),
        value=padded("plantedvalue"),
        metadata={"a": padded("plantednote")},
    )
    gone.remember(f"Erase {padded('plantedlost')}")
    return lambda: [(ana, ana.forget(said.messages[0].id, memory.id)), (gone, gone.erase())]


@pytest.fixture(scope="module")
def first(home, tmp_path_factory):
    """One scrub, with a writer at work all through it, and what was seen before and after."""
    seen, export = SimpleNamespace(), tmp_path_factory.mktemp("export") / "ana.jsonl"

    def look():
        return [home.cypher(statement) for statement in (THEIRS, VECTORS, SCHEMA)]

    with Store.local(home.path) as store, Store.local(home.path) as other:
        for statement in STEWARD:
            home.cypher(statement, bytes=b"\x00\xff")
        receipts = plant(store)()
        seen.pending = [receipt for _, receipt in receipts]
        store.space("ana").export(export)
        nodes = home.cypher("MATCH (n) RETURN properties(n), [(n)-[e]->() | properties(e)]")
        seen.readable = repr([nodes, export.read_text(), home.ledger().read_text(), seen.pending])
        seen.terms = "CALL db.index.fulltext.queryNodes('rescind_words', $q) YIELD node RETURN node"
        seen.hits = [len(home.cypher(seen.terms, q=q)) for q in ("planted*", "control*")]
        seen.on_disk = [planted for planted in PLANTED if home.files_with(planted)]
        seen.before, seen.written, done = look(), [], threading.Event()

        def write():
            while not done.wait(0.02):
                seen.written.append(other.space("busy").remember(f"N{len(seen.written)}").id)

        with ThreadPoolExecutor() as pool:
            writing = pool.submit(write)
            eventually(lambda: seen.written or writing.done())
            try:
                seen.scrubbed = store.scrub()
            finally:
                done.set()
            writing.result()
        seen.after, seen.kept = look(), [record.id for record in listed(other.space("busy"))]
        seen.receipts = [space.receipt(receipt.id) for space, receipt in receipts]
        seen.recalled = store.space("ana").recall("What is the control word?").text
    return seen


@pytest.mark.slow
def test_a_forgotten_word_is_in_no_property_index_export_ledger_or_receipt(first):
    assert CONTROL in first.readable
    assert [planted for planted in PLANTED if planted in first.readable] == []
    assert first.hits == [0, 1]


@pytest.mark.slow
def test_it_is_in_files_until_the_scrub_and_then_in_none(first, home):
    assert first.on_disk == PLANTED
    assert {planted: files for planted in PLANTED if (files := home.files_with(planted))} == {}
    assert home.files_with(CONTROL)


@pytest.mark.slow
def test_the_receipts_follow(first):
    assert first.scrubbed.removals == 2
    for before, after in zip(first.pending, first.receipts, strict=True):
        assert removals(before)["database files"] == removals(before)["text index"] == "pending"
        assert set(removals(after).values()) == {"done"}
        assert before.count == after.count > 0


@pytest.mark.slow
def test_everything_else_is_as_it_was(first):
    assert first.after == first.before
    assert CONTROL in first.recalled


@pytest.mark.slow
def test_no_write_made_meanwhile_is_lost_or_doubled(first):
    assert first.kept == first.written


@pytest.mark.slow
def test_a_full_disk_is_refused_before_the_server_stops(first, home, monkeypatch):
    server = home.server()
    server.attach()
    pid, usage = server.status().pid, shutil.disk_usage(home.path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=10**6))
    with pytest.raises(Unavailable, match=r"needs \d+ MB .* 1 MB are free"):
        server.scrub()
    assert server.status().pid == pid
    server.detach()


@pytest.mark.slow
def test_a_copy_that_differs_is_thrown_away(first, home, monkeypatch):
    monkeypatch.setattr(clone, "_is_single", clone._is_floats)  # This rounds the steward's 0.1.
    data = home.folder.data.stat().st_ino
    with pytest.raises(Unavailable, match="differs from the database in its content"):
        home.server().scrub()
    assert home.folder.data.stat().st_ino == data
    assert not home.folder.aside.exists()


# Dies just before the first call of the named function whose arguments contain the text given.
KILLED = """
import importlib, os, signal, sys
from rescind.graph.local.server import ManagedServer
from rescind.schema.settings import Settings
home, verb, module, name, text = sys.argv[1:]
module = importlib.import_module(module)
real = getattr(module, name)
def dying(*arguments, **more):
    if text in repr(arguments):
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments, **more)
setattr(module, name, dying)
getattr(ManagedServer(Settings(home=home)), verb)()
"""


@pytest.mark.slow
def test_killed_at_any_stage_it_loses_nothing_and_leaves_nothing(first, home):
    stages = [
        ("scrub", "rescind.graph.local.scrub", "ensure_supervisor", ""),
        ("scrub", "rescind.graph.clone", "_copy_relationships", ""),
        ("scrub", "os", "rename", "aside/old"),
        # The next starts finish that switch, and are killed in their turn.
        ("attach", "os", "rename", "aside/ready"),
        ("attach", "os", "rmdir", "neo4j"),
    ]
    started = []
    for stage in stages:
        with home.run(KILLED, *stage) as process:
            assert process.wait() == -signal.SIGKILL, process.stderr.read()
        assert home.folder.aside.exists()
        for side in home.folder.aside.iterdir():
            started += processes.find("server", Folder(side).mark())
    assert [home.cypher(statement) for statement in (THEIRS, VECTORS, SCHEMA)] == first.before
    assert not home.folder.aside.exists()
    assert started and not any(map(processes.alive, started))


@pytest.mark.slow
def test_an_idle_server_is_scrubbed_unless_a_client_comes(first, home):
    def fall_idle():
        home.kill("supervisor")
        home.server(idle_seconds=0.1).attach()
        home.detach()
        eventually((home.folder.aside / "target" / "port").exists)

    with Store.local(home.path) as store:
        ana = store.space("ana")
        receipt = ana.forget(ana.remember(padded("idle")).id)
    fall_idle()
    home.server().attach()
    assert not home.folder.aside.exists() and not home.processes("scrub")
    assert home.files_with(word("idle"))
    fall_idle()
    eventually(lambda: not home.processes("scrub"))
    assert "Scrubbed: removals=1" in home.folder.read_log()
    assert not home.server().status().running
    assert not home.files_with(word("idle"))
    with Store.local(home.path) as store:
        assert removals(store.space("ana").receipt(receipt.id))["database files"] == "done"


def test_waiting_for_a_copy_has_no_time_limit(tmp_path):
    home, rounds = Home(tmp_path), []

    def waiting():
        rounds.append(None)
        if len(rounds) == 20:
            home.folder.aside.rmdir()

    home.folder.create()
    home.folder.aside.mkdir()
    busy = pytest.raises(Unavailable, match="has been busy")
    with home.folder.control(), busy, home.folder.control(0.01, waiting):
        pass
    assert len(rounds) >= 20


def test_a_server_of_ones_own_is_pointed_to_the_docs(store, login, tmp_path):
    file = tmp_path / "backup"
    for call in (store.scrub, lambda: store.backup(file), lambda: Store.restore(file, **login)):
        with pytest.raises(InvalidInput, match="only the managed server"):
            call()
