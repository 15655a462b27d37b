"""Opening a store, on the managed server or on one of your own."""

from collections.abc import Callable
from datetime import UTC, datetime
from os import PathLike
from typing import Any, NamedTuple, Self

from rescind.api.recall import MAX_TOKENS, Recaller
from rescind.api.space import Space
from rescind.graph.connection import Database
from rescind.graph.gate import Graph
from rescind.graph.local.server import ManagedServer
from rescind.graph.rekey import rekey
from rescind.language.embed import Embedder, make_embedder
from rescind.language.tokens import token_counter
from rescind.schema.errors import InvalidInput
from rescind.schema.inputs import Budget, Inputs, Limit, Name, Query, Time, Where, checked
from rescind.schema.records import Origin
from rescind.schema.results import Recall, Rekeyed
from rescind.schema.settings import Settings


class _Login(NamedTuple):
    uri: str
    user: str
    password: str


class Store:
    """Memory for any number of spaces, in one Neo4j database. Safe to share between threads.

    `local`, `connect` and `open` take any setting by name, and also an `embedder`, a function
    to `count_tokens`, and a `clock` that gives zone-aware times.
    """

    def __init__(
        self,
        server: ManagedServer | None,
        settings: Settings,
        embedder: Embedder | None = None,
        count_tokens: Callable[[str], int] | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.settings = settings
        self._server, self._embedder, self._count, self._clock = (
            server,
            embedder,
            count_tokens,
            clock,
        )

    @classmethod
    def local(cls, home: str | PathLike[str] | None = None, **options: Any) -> Self:
        """Open the store in `home` or RESCIND_HOME, downloading and starting Neo4j if need be."""
        return cls._of(True, home=home, **options)._started()

    @classmethod
    def connect(
        cls, uri: str | None = None, *, auth: tuple[str, str] | None = None, **options: Any
    ) -> Self:
        """Open the store on a Neo4j of your own: 2026.06 or later. It needs a `secret`."""
        if auth is not None:
            if not isinstance(auth, tuple | list) or len(auth) != 2:
                raise InvalidInput("auth: must be a pair of a user and a password")
            options |= {"user": auth[0], "password": auth[1]}
        return cls._of(False, uri=uri, **options)._started()

    @classmethod
    def open(cls, **options: Any) -> Self:
        """`connect` if there is a `uri` or RESCIND_URI, and `local` otherwise."""
        return cls._of(None, **options)._started()

    @classmethod
    def rekey(cls, **options: Any) -> Rekeyed:
        """Make the store that `open` would open accept the present secret, its own being lost."""
        with cls._of(None, **options) as store:
            return rekey(store._attach())

    @classmethod
    def _of(cls, managed: bool | None, **options: Any) -> Self:
        parts = {
            n: part for n in ("embedder", "count_tokens", "clock") if (part := options.pop(n, None))
        }
        settings = Settings.load(**options)
        managed = not settings.uri if managed is None else managed
        return cls(ManagedServer(settings) if managed else None, settings, **parts)

    def _secret(self) -> str:
        if self.settings.secret:
            return self.settings.secret.get_secret_value()
        if self._server:
            return self._server.secret()
        raise InvalidInput(
            "Give a secret, as `secret=` or RESCIND_SECRET: a long random string, the same for "
            "every process, kept outside the database. It keys the fingerprints of what is forgotten."
        )

    def _login(self) -> _Login:
        if not self.settings.uri:
            raise InvalidInput("Give the address of Neo4j, as an argument or as RESCIND_URI.")
        password = self.settings.password.get_secret_value() if self.settings.password else ""
        return _Login(self.settings.uri, self.settings.user, password)

    def _attach(self) -> Graph:
        settings = self.settings
        embedder = self._embedder or make_embedder(settings)
        count = self._count or token_counter(settings)
        if self._server:
            self._database = Database(self._server.attach)
        else:
            self._database = Database(self._login, settings.database)
        self._graph = Graph(self._database, self._secret, embedder, settings, self._clock)
        self._recaller = Recaller(self._graph, count, settings.min_similarity)
        return self._graph

    def _started(self) -> Self:
        try:
            self._attach().open()
        except BaseException:
            self.close()
            raise
        return self

    @checked
    def space(self, id: Name) -> Space:
        """The space with this id: any non-empty string, compared exactly."""
        return Space(id, self._graph, self._recaller)

    def spaces(self) -> list[str]:
        """The ids of the spaces that hold something, sorted."""
        self._graph.read("", lambda work: None)  # after a restore, this applies the ledger
        return [row["id"] for row in self._graph.database.run("store/spaces")]

    @checked
    def recall(
        self,
        query: Query,
        *,
        spaces: Inputs,
        max_tokens: Budget = MAX_TOKENS,
        limit: Limit | None = None,
        scope: Name | None = None,
        min_authority: Origin | None = None,
        as_of: Time | None = None,
        where: Where | None = None,
    ) -> Recall:
        """Recall from several spaces into one block."""
        distinct = list(dict.fromkeys(spaces))
        return self._recaller(
            distinct, query, max_tokens, limit, scope, min_authority, as_of, where
        )

    def close(self) -> None:
        """Let go of the database. The managed server stays for the next process."""
        if database := getattr(self, "_database", None):
            database.close()
        if self._server:
            self._server.detach()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
