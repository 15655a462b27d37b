"""One real Neo4j for each process of a run, and a space of its own for each test.

The server is a managed one in a temporary home. TEST_NEO4J=testcontainers runs it in Docker
instead, and TEST_HOME=FOLDER keeps a managed one warm between runs.
"""

import os
import re
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import neo4j
import pytest

from rescind import Store
from rescind.graph.local.config import NEO4J_VERSION, PRIVACY_SETTINGS
from rescind.graph.local.server import ManagedServer
from rescind.schema.settings import Settings

# The developer's own store must stay out of reach. Only the downloads are shared.
for name in list(os.environ):
    if name.startswith("RESCIND_") and name not in ("RESCIND_CACHE", "RESCIND_MAVEN_MIRROR"):
        del os.environ[name]

# The tests' servers end long before Java's optimiser would earn back its processor time.
os.environ["RESCIND_JAVA_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

WAYS_IN = re.compile(
    "test_(access|adapters|browser|cli|contract|doctor|fuzz|http|inspector|langgraph|mcp|mem0"
    "|operations)"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two groups of about equal length, which `make test` runs side by side, each on a server.

    They use different queries where they can, since planning one costs more than its tests do.
    """
    for item in items:
        core = "login" in item.fixturenames and not WAYS_IN.match(item.path.name)
        item.add_marker(pytest.mark.xdist_group("core" if core else "rest"))


@contextmanager
def managed(home, keep=False):
    server = ManagedServer(Settings(home=home))
    try:
        endpoint = server.attach()
        yield {"uri": endpoint.uri, "password": endpoint.password, "secret": server.secret()}
    finally:
        server.detach()
        if not keep:
            server.stop()


@contextmanager
def container():
    from testcontainers.community.neo4j import Neo4jContainer

    password = uuid.uuid4().hex
    running = Neo4jContainer(f"neo4j:{NEO4J_VERSION}-community", password=password)
    for key, value in PRIVACY_SETTINGS.items():
        running.with_env("NEO4J_" + key.replace("_", "__").replace(".", "_"), value)
    with running:
        yield {"uri": running.get_connection_url(), "password": password, "secret": password}


@pytest.fixture(scope="session")
def login(tmp_path_factory):
    """The settings that open the shared store, as in `Store.open(**login)`."""
    kept = os.environ.get("TEST_HOME")
    worker = os.environ.get("PYTEST_XDIST_WORKER", "")
    home = Path(kept, worker) if kept else tmp_path_factory.mktemp("home")
    in_docker = os.environ.get("TEST_NEO4J") == "testcontainers"
    with container() if in_docker else managed(home, keep=bool(kept)) as settings:
        yield settings | {"home": str(home)}


@pytest.fixture(scope="session")
def environment(login):
    """The same settings as variables, for another process."""
    return os.environ | {f"RESCIND_{name.upper()}": value for name, value in login.items()}


@pytest.fixture(scope="session")
def store(login):
    with Store.open(**login) as opened:
        yield opened


@pytest.fixture
def space(store):
    return store.space(f"test-{uuid.uuid4().hex}")


@pytest.fixture
def other(store):
    return store.space(f"other-{uuid.uuid4().hex}")


class Clock:
    """Stands still until it is moved."""

    def __init__(self):
        self.now = datetime(2025, 6, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def move(self, **duration):
        self.now += timedelta(**duration)


@pytest.fixture(scope="session")
def _clock():
    return Clock()


@pytest.fixture
def clock(_clock):
    _clock.__init__()
    return _clock


@pytest.fixture(scope="session")
def timed_store(login, _clock):
    with Store.open(**login, clock=_clock) as opened:
        yield opened


@pytest.fixture
def timed(timed_store, clock):
    """A space whose time is `clock`'s."""
    return timed_store.space(f"timed-{uuid.uuid4().hex}")


@pytest.fixture(scope="session")
def cypher(login, store):
    """Runs a statement as a steward would, and returns its rows as dicts."""
    auth = ("neo4j", login["password"])
    quiet = {"telemetry_disabled": True, "notifications_min_severity": "OFF"}
    with neo4j.GraphDatabase.driver(login["uri"], auth=auth, **quiet) as driver:

        def run(statement, **parameters):
            with driver.session() as session:
                return session.run("CYPHER 25 " + statement, parameters).data()

        run.driver = driver
        yield run


@pytest.fixture
def stored(cypher):
    """Every property that the graph holds of a space, but the vectors, as lower-case text."""

    def everything(space):
        rows = cypher(
            """
            OPTIONAL MATCH (s:Space {id: $space})
            MATCH (n) WHERE n.space = $space OR n.space_uid = s.uid OR n = s
            RETURN n {.*, embedding: null} AS node, [(n)-[e]->() | properties(e)] AS edges
            """,
            space=space.id,
        )
        return repr(rows).casefold()

    return everything
