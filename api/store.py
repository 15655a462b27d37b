"""Opening a store, on the managed server or on one of your own."""

from contextlib import closing
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from rescind.api import backups
from rescind.api.background import Background
from rescind.api.parts import Parts, assemble
from rescind.api.recall import MAX_TOKENS
from rescind.api.space import Space
from rescind.api.steward import StoreStewardship
from rescind.api.upkeep import StoreUpkeep
from rescind.graph.rekey import rekey
from rescind.schema.disk import Backup, Restored, Scrubbed
from rescind.schema.errors import InvalidInput
from rescind.schema.inputs import Budget, Inputs, Limit, Name, Query, Time, Where, checked
from rescind.schema.records import Origin
from rescind.schema.results import Recall, Rekeyed

if TYPE_CHECKING:
    from rescind.api.remote import RemoteStore


class Store(StoreStewardship, StoreUpkeep):
    """Memory for any number of spaces, in one Neo4j database. Safe to share between threads.

    `local`, `connect` and `open` take any setting by name, and also an `embedder`, an
    `extractor`, a `reranker`, a function to `count_tokens`, and a zone-aware `clock`.
    """

    def __init__(self, parts: Parts) -> None:
        self.settings = parts.settings
        self._parts, self._graph, self._recaller = parts, parts.graph, parts.recaller
        self._background = Background(parts)
        try:
            self._graph.open()
            if parts.server:
                self._background.start()
        except BaseException:
            self.close()
            raise

    @classmethod
    def local(cls, home: str | PathLike[str] | None = None, **options: Any) -> Self:
        """Open the store in `home` or RESCIND_HOME, downloading and starting Neo4j if need be."""
        return cls(assemble(managed=True, home=home, **options))

    @classmethod
    def connect(
        cls, uri: str | None = None, *, auth: tuple[str, str] | None = None, **options: Any
    ) -> Self:
        """Open the store on a Neo4j of your own: 2026.06 or later. It needs a `secret`."""
        if auth is not None:
            if not isinstance(auth, tuple | list) or len(auth) != 2:
                raise InvalidInput("auth: must be a pair of a user and a password")
            options |= {"user": auth[0], "password": auth[1]}
        return cls(assemble(managed=False, uri=uri, **options))

    @classmethod
    def open(cls, **options: Any) -> Self:
        """`connect` if there is a `uri` or RESCIND_URI, and `local` otherwise."""
        return cls(assemble(managed=None, **options))

    @staticmethod
    def remote(url: str, key: str, **options: Any) -> "RemoteStore":
        """The same verbs over HTTP. `from rescind import RemoteStore` loads no numpy or driver."""
        from rescind.api.remote import RemoteStore

        return RemoteStore(url, key, **options)

    @staticmethod
    def rekey(**options: Any) -> Rekeyed:
        """Make the store that `open` would open accept the present secret, its own being lost."""
        with closing(assemble(managed=None, **options)) as parts:
            return rekey(parts.graph)

    @staticmethod
    @checked
    def restore(path: Path, **options: Any) -> Restored:
        """Replace the managed store with a backup, and forget again all that was forgotten since.

        It takes the options of `local`. The store need not open, or exist.
        """
        return backups.restore(path, options)

    @checked
    def backup(self, path: Path) -> Backup:
        """Write the managed store to one private file, with its secret. Other calls wait."""
        return backups.backup(self._parts, path)

    def scrub(self) -> Scrubbed:
        """Rebuild the managed server's files without the deleted bytes. Other calls wait."""
        return backups.scrub(self._parts)

    @checked
    def space(self, id: Name) -> Space:
        """The space with this id: any non-empty string, compared exactly."""
        return Space(id, self._parts)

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
        profile: bool = False,
        explain: bool = False,
    ) -> Recall:
        """Recall from several spaces into one block."""
        distinct = list(dict.fromkeys(spaces))
        return self._recaller(
            distinct, query, max_tokens, limit, scope, min_authority, as_of, where, profile, explain
        )

    def close(self) -> None:
        """Let go of the database. The managed server stays for the next process."""
        self._background.stop()
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
