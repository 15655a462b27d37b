"""Wiring a store together from its settings: the models, the server and the graph."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from rescind.api.adding import Adder
from rescind.api.recall import Recaller, Reranker
from rescind.graph.connection import Database
from rescind.graph.gate import Graph
from rescind.graph.local.server import ManagedServer
from rescind.language.embed import Embedder, make_embedder
from rescind.language.extract.protocol import Extractor
from rescind.language.tokens import token_counter
from rescind.schema.errors import InvalidInput
from rescind.schema.settings import Settings


@dataclass(frozen=True)
class Parts:
    """`server` is None for a Neo4j of the caller's own. The graph is not open yet."""

    settings: Settings
    server: ManagedServer | None
    graph: Graph
    recaller: Recaller
    adder: Adder
    close: Callable[[], None]


class _Login(NamedTuple):
    uri: str
    user: str
    password: str


def _login(settings: Settings) -> _Login:
    password = settings.password.get_secret_value() if settings.password else ""
    return _Login(settings.uri or "", settings.user, password)


def _secret(settings: Settings, server: ManagedServer | None) -> Callable[[], str]:
    """A function, because restoring a backup can change the managed server's secret."""
    if settings.secret:
        return settings.secret.get_secret_value
    if server:
        return server.secret
    raise InvalidInput(
        "Give a secret, as `secret=` or RESCIND_SECRET: a long random string, the same for every "
        "process, kept outside the database. It keys the fingerprints of what is forgotten."
    )


def _extractor(settings: Settings) -> Extractor | None:
    url, model, key = settings.llm_url, settings.llm_model, settings.llm_key
    if bool(url) != bool(model):
        raise InvalidInput("Set both RESCIND_LLM_URL and RESCIND_LLM_MODEL.")
    if not (url and model):
        return None
    from rescind.language.extract.llm import ChatExtractor  # its HTTP client takes long to load

    return ChatExtractor(url, model, key.get_secret_value() if key else None)


def assemble(
    *,
    managed: bool | None,
    embedder: Embedder | None = None,
    extractor: Extractor | None = None,
    reranker: Reranker | None = None,
    count_tokens: Callable[[str], int] | None = None,
    clock: Callable[[], datetime] | None = None,
    **given: Any,
) -> Parts:
    """Connect. Where `managed` is None, the server is managed unless the settings name one."""
    # On a clock of the caller's, upkeep runs only when it is called, unless they say otherwise.
    settings = Settings.load(**{"upkeep": False if clock else None} | given)
    managed = not settings.uri if managed is None else managed
    server = ManagedServer(settings) if managed else None
    if not (managed or settings.uri):
        raise InvalidInput("Give the address of Neo4j, as an argument or as RESCIND_URI.")
    secret = _secret(settings, server)
    embedder = embedder or make_embedder(settings)
    extractor = extractor or _extractor(settings)
    count = count_tokens or token_counter(settings)
    with ExitStack() as opened:
        if server:
            opened.callback(server.detach)
            database = Database(server.attach)
        else:
            database = Database(lambda: _login(settings), settings.database)
        opened.callback(database.close)
        graph = Graph(database, secret, embedder, settings, clock or (lambda: datetime.now(UTC)))
        recaller = Recaller(graph, count, settings.min_similarity, reranker)
        adder = Adder(graph, extractor)
        return Parts(settings, server, graph, recaller, adder, opened.pop_all().close)
