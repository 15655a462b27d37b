"""The managed server, for real. Most tests share one home, and start its server if it is down."""

import os
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from homes import ask, eventually, home_in, mode
from neo4j.exceptions import AuthError, Neo4jError

from rescind.api import rehearsal
from rescind.graph.local import processes, warmup
from rescind.graph.local.config import PRIVACY_SETTINGS
from rescind.graph.local.download import download, pinned
from rescind.graph.local.java import Java
from rescind.graph.local.private import private_token
from rescind.graph.local.server import Endpoint, ManagedServer
from rescind.schema.errors import Unavailable
from rescind.schema.settings import Settings

ATTACH = """
import sys
from rescind.graph.local.server import ManagedServer
from rescind.schema.settings import Settings
print(ManagedServer(Settings(home=sys.argv[1])).attach().uri, flush=True)
"""


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    with home_in(tmp_path_factory.mktemp("home") / "Zoë's 記憶 $HOME ${x} #1 100%") as home:
        yield home


@pytest.fixture
def shared(kept):
    yield kept
    kept.detach()


@pytest.fixture
def fresh(tmp_path):
    with home_in(tmp_path / "home") as home:
        yield home


def test_looking_creates_nothing(fresh):
    server = fresh.server()
    status = server.status()
    assert (status.running, status.pid, status.uri, status.attached) == (False, None, None, 0)
    assert server.stop() is False
    server.detach()
    assert not fresh.path.exists()


def test_racers_get_one_private_secret(fresh):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: fresh.server().secret(), range(8)))) == 1
    assert (mode(fresh.path), mode(fresh.path / "secret")) == (0o700, 0o600)


def test_an_emptied_token_is_not_replaced(tmp_path):
    (tmp_path / "token").touch()
    with pytest.raises(Unavailable, match="is empty"):
        private_token(tmp_path / "token")


@pytest.mark.slow
def test_processes_that_start_together_share_a_server_that_outlives_them(shared):
    shared.server().stop()
    clients = [shared.run(ATTACH + "input()") for _ in range(3)]
    said = {client.stdout.readline().strip() for client in clients}
    for client in clients:
        os.killpg(client.pid, signal.SIGINT)  # Ctrl-C, also in the one that started it.
        client.communicate()  # This returns only if the server holds none of its pipes.
    status = shared.server().status()
    assert said == {status.uri}
    assert (status.running, status.attached) == (True, 0)
    assert len(shared.processes("server")) == len(shared.processes("supervisor")) == 1


def test_attaching_counts_once_for_each_object(shared):
    one, two = shared.server(), shared.server()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ManagedServer.attach, [one, one, one, two]))) == 1
    assert one.status().attached == 2
    one.detach()
    one.detach()
    assert one.status().attached == 1


def test_joining_is_quiet_and_leaves_the_jars_alone(shared, tmp_path):
    endpoint = shared.server().attach()
    client = shared.run(ATTACH + "assert 'jgo' not in sys.modules")
    assert client.communicate() == (endpoint.uri + "\n", "")
    assert shared.server(cache=tmp_path / "cache", maven_mirror="unused").attach() == endpoint
    assert not (tmp_path / "cache").exists()


def test_it_listens_on_one_loopback_port_with_the_privacy_settings(shared):
    endpoint = shared.server().attach()
    (server,) = shared.processes("server")
    (listener,) = [c for c in server.net_connections("inet") if not c.raddr]
    assert endpoint.uri == f"bolt://{listener.laddr.ip.removeprefix('::ffff:')}:{listener.laddr[1]}"
    assert endpoint.uri.startswith("bolt://127.0.0.1:")
    settings = dict(ask(endpoint, "SHOW SETTINGS YIELD name, value"))
    public = {key: value for key, value in PRIVACY_SETTINGS.items() if "internal" not in key}
    assert public.items() <= settings.items()
    assert "-XX:+UseSerialGC" in server.cmdline()  # from RESCIND_JAVA_OPTIONS


def test_the_password_is_private_and_needed(shared):
    server = shared.server()
    endpoint = server.attach()
    assert server.status().password_file.read_text() == endpoint.password
    assert (mode(shared.folder.path), mode(shared.folder.password)) == (0o700, 0o600)
    shown = [(p.cmdline(), p.environ()) for p in shared.processes("server")]
    assert endpoint.password not in repr((endpoint, shown, server.status().log.read_text()))
    with pytest.raises(AuthError):
        ask(Endpoint(endpoint.uri, "neo4j", "neo4j"), "RETURN 1")


def test_a_wrong_password_file_is_explained_and_spares_the_server(shared):
    server = shared.server()
    endpoint = server.attach()
    shared.folder.password.write_text("something else")
    try:
        with pytest.raises(Unavailable, match="refuses the password"):
            server.attach()
    finally:
        shared.folder.password.write_text(endpoint.password)
    assert ask(endpoint, "RETURN 1") == [[1]]


def test_failing_queries_reach_no_log(shared):
    endpoint = shared.server().attach()
    ask(endpoint, "CREATE INDEX word IF NOT EXISTS FOR (n:Word) ON n.text")
    ask(endpoint, "CALL db.awaitIndexes()")
    for query in ["quokka", "RETURN date($word) AS quokka", "CREATE (:Word {text: $word})"]:
        with pytest.raises(Neo4jError):
            ask(endpoint, query, word="quokka " * 5000)
    assert shared.server().stop() is True
    assert shared.server().stop() is False
    assert list(shared.folder.log.parent.iterdir()) == [shared.folder.log]
    log = shared.folder.log.read_text()
    assert log.endswith("Stopped.\n")
    assert "quokka" not in log


@pytest.mark.slow
def test_a_copy_of_a_home_leaves_the_originals_server_alone(shared, fresh):
    endpoint = shared.server().attach()
    shutil.copytree(shared.path, fresh.path, ignore=shutil.ignore_patterns("data"))
    status = fresh.server().status()
    assert (status.running, status.attached) == (False, 0)
    assert fresh.server().stop() is False
    assert ask(endpoint, "RETURN 1") == [[1]]


@pytest.mark.slow
def test_an_orphan_is_adopted_and_stops_only_once_its_last_client_is_dead(shared):
    shared.server().attach()
    pid = shared.server().status().pid
    with shared.run(ATTACH + "input()") as client:
        client.stdout.readline()
        shared.kill("supervisor")
        shared.server(idle_seconds=0.1).attach()
        shared.detach()
        time.sleep(2)
        status = shared.server().status()
        assert (status.pid, status.attached) == (pid, 1)
        client.kill()
    eventually(lambda: not shared.processes("server") + shared.processes("supervisor"))
    assert shared.folder.log.read_text().endswith("Stopped.\n")


@pytest.mark.slow
def test_a_port_taken_during_the_start_is_given_up(shared):
    server = shared.server()
    before = server.attach()
    server.stop()
    with ThreadPoolExecutor() as pool:
        attaching = pool.submit(server.attach)
        eventually(lambda: shared.processes("server"))
        with socket.create_server(("127.0.0.1", int(before.uri.rpartition(":")[2]))) as stranger:
            assert attaching.result().uri != before.uri
            stranger.setblocking(False)
            with pytest.raises(BlockingIOError):
                stranger.accept()


@pytest.mark.slow
def test_a_damaged_store_is_explained_and_kept(shared, fresh):
    shared.server().attach()
    shared.server().stop()
    shutil.copytree(shared.path, fresh.path)
    for database in ("neo4j", "system"):
        store = fresh.folder.data / "databases" / database / "neostore"
        store.write_bytes(b"damaged" * 2000)
        with pytest.raises(Unavailable, match=r"did not start: .*metadata store.*server\.log"):
            fresh.server().attach()
        assert not fresh.server().status().running
        assert store.exists()


def test_a_start_that_java_refuses_gives_its_reason(fresh):
    with pytest.raises(Unavailable, match="Too small maximum heap"):
        fresh.server(heap="1m").attach()
    status = fresh.server().status()
    assert (status.running, status.attached) == (False, 0)


def test_a_home_that_is_a_file_is_explained(fresh):
    fresh.path.touch()
    with pytest.raises(Unavailable, match="RESCIND_HOME"):
        fresh.server().attach()


@pytest.mark.slow
def test_a_first_start_that_is_killed_is_finished_by_the_next(fresh):
    fresh.path.mkdir()
    fresh.path.chmod(0o755)
    with fresh.run(ATTACH) as client:
        eventually(lambda: fresh.processes("admin"))
        client.kill()
    with fresh.run(ATTACH) as client:
        eventually((fresh.folder.data / "databases" / "system").exists)
        client.kill()
        fresh.kill("server")
    assert ask(fresh.server().attach(), "RETURN 1") == [[1]]
    assert mode(fresh.path) == 0o755
    # And deleting the home ends its processes.
    running = fresh.processes("server") + fresh.processes("supervisor")
    shutil.rmtree(fresh.path)
    eventually(lambda: not any(map(processes.alive, running)))
    assert not fresh.path.exists()


@pytest.mark.slow
def test_a_damaged_archive_is_harmless_and_is_replaced(shared, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(rehearsal, "ROUNDS", 1)
    monkeypatch.setattr(
        warmup, "processes", SimpleNamespace(spawn_module=lambda *a: asked.append(a))
    )
    settings, cache = Settings(), tmp_path / "cäche $1" / "neo4j"
    cache.mkdir(parents=True)
    for jar in download(pinned(), settings.cache / "neo4j", settings.maven_mirror):
        (cache / jar.name).symlink_to(jar)
    java = Java(download(pinned(), cache), settings.heap)
    archive = warmup.archive(java)
    archive.write_bytes(b"damaged" * 1000)
    server = shared.server(cache=cache.parent, java_options="")
    server.stop()
    server.attach()
    server.stop()
    assert len(asked) == 1
    warmup.record(java, rehearsal.rehearse)
    assert not (cache / "warmup").exists()
    server.attach()
    (process,) = shared.processes("server")
    assert f"-XX:AOTCache={archive}" in process.cmdline()
    assert "[aot" not in shared.folder.log.read_text()
    server.stop()
    archive.unlink()
