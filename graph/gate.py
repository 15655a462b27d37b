"""The way into the graph. It locks, checks that nothing forgotten has come back, and retries."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import neo4j

from rescind.graph import audit, erase, reconcile
from rescind.graph.connection import Database, Row, Statements, transaction
from rescind.graph.ledger import Ledger
from rescind.graph.migrate import Identity, migrate
from rescind.graph.upkeep import archive, quota, switch
from rescind.graph.work import Operation, Unembedded, Work
from rescind.language.embed import Embedder, vectors
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.fingerprints import Fingerprints
from rescind.schema.moments import new_id
from rescind.schema.settings import Settings


class _Behind(Exception):
    """The database is not as this process last saw it: restored, or with a new secret or model."""


class _Erasing(Exception):
    """The space's erasure is not finished."""


class Graph:
    """One store in one database. Safe to share between threads."""

    identity: Identity
    ledger: Ledger
    prints: Fingerprints

    def __init__(
        self,
        database: Database,
        secret: Callable[[], str],
        embedder: Embedder,
        settings: Settings,
        clock: Callable[[], datetime],
    ) -> None:
        self.database, self.embedder, self.clock = database, embedder, clock
        self.secret, self.settings = secret, settings
        self.next_embedder: Embedder | None = None  # that this process is moving the store to
        self._opening = threading.Lock()
        self._levelled = 0  # A ledger that ends before this entry was lost or cut short.

    def identify(self) -> tuple[Identity, Fingerprints]:
        """Migrate. Returns which store this is, and the present secret's fingerprints."""
        prints = Fingerprints(self.secret())
        self.embedder = switch.model(
            self.database, self.embedder, self.next_embedder, self.settings
        )
        named = self.settings.ledger
        adopt = Ledger(named).store if named else lambda: None
        return migrate(self.database, prints.check, self.embedder, adopt), prints

    def open(self) -> None:
        """Migrate, bring the database and the ledger level, and finish interrupted erasures."""
        with self._opening:
            identity, prints = self.identify()
            if identity.secret_check != prints.check:
                raise InvalidInput(
                    "The store was made with another secret. Give that one as RESCIND_SECRET; if "
                    "it is lost, `rescind rekey` accepts a new one."
                )
            ledger = Ledger.of(self.settings, identity.uid)
            reconcile.level(self.database, ledger, identity.uid, prints)
            self.identity, self.ledger, self.prints = identity, ledger, prints
            self._levelled = ledger.tail().sequence
        for row in self.database.run("store/erasing"):
            self.finish_erasure(row["print"])

    def begin(self, space: str, texts: Iterable[str] = ()) -> Operation:
        """Start an operation now, with the vectors of the `texts` that it is sure to store."""
        operation = Operation(space, self.clock(), embedder=self.embedder.name)
        self._embed(operation, list(texts))
        return operation

    def embed(self, texts: list[str]) -> list[list[float]]:
        made = vectors(self.embedder, texts)
        if texts and made.shape[1] != self.identity.dimensions:
            raise Unavailable(
                f"The embedder {self.embedder.name!r} gave {made.shape[1]} dimensions, and the "
                f"store has {self.identity.dimensions}. Is another model running under that name?"
            )
        listed: list[list[float]] = made.tolist()
        return listed

    def _embed(self, operation: Operation, texts: list[str]) -> None:
        operation.vectors.update(zip(texts, self.embed(texts), strict=True))

    def _enter(self, statements: Statements, print_: str, names: Sequence[str] = ()) -> Row | None:
        levelled, tail = self._levelled, self.ledger.tail()
        [gate] = statements.run(
            "read/gate",
            print=print_,
            store=self.identity.uid,
            secret_check=self.prints.check,
            entry=tail.id,
            names=names,
        )
        if not gate["current"] or tail.sequence < levelled or gate["model"] != self.embedder.name:
            raise _Behind
        node: Row | None = gate["space"]
        return node

    def _run[T](self, operation: Operation, attempt: Callable[[neo4j.Session], T]) -> T:
        while True:
            try:
                return self.database.attempt(attempt)
            except Unembedded as need:
                self._embed(operation, need.texts)
            except _Behind:
                self.open()
            except _Erasing:
                self.finish_erasure(self.prints.name(operation.space))
            except Unavailable as error:
                # The vector index goes for a moment when the store changes its model.
                refused = isinstance(error.__cause__, neo4j.exceptions.ClientError)
                if not (refused and self.database.run("reembed/state")[0]["switching"]):
                    raise

    def read[T](self, space: str, job: Callable[[Work], T], names: Sequence[str] = ()) -> T:
        """Run statements that change nothing. A space that is being erased reads as empty.

        The work's `speakers` are those of the terms in `names` that name one.
        """
        operation = self.begin(space)

        def attempt(session: neo4j.Session) -> T:
            statements, print_ = Statements(session), self.prints.name(space)
            node = self._enter(statements, print_, names)
            if node and node["erasing"]:
                nowhere = replace(operation, space="")
                left = {name: node[name] for name in ("uid", "erased")}  # The uid finds receipts.
                return job(Work(statements, nowhere, self.prints, "", left))
            return job(Work(statements, operation, self.prints, print_, node))

        return self._run(operation, attempt)

    def write[T](self, operation: Operation, job: Callable[[Work], T], *, keep: bool = True) -> T:
        """Run `job` in one transaction that holds the space's lock. It takes effect once."""
        done: list[tuple[T, Work]] = []

        def attempt(session: neo4j.Session) -> tuple[T, Work]:
            print_ = self.prints.name(operation.space)
            with transaction(session, keep=keep) as statements:
                statements.run("write/lock", print=print_, uid=new_id())
                node = self._enter(statements, print_)
                if operation.embedder != self.embedder.name:
                    operation.embedder = self.embedder.name
                    operation.vectors.clear()
                work = Work(statements, operation, self.prints, print_, node)
                # The connection broke at the commit, which may have gone through.
                if done and work.run("write/committed", id=work.id)[0]["committed"]:
                    return done[0]
                if node and node["erasing"]:
                    raise _Erasing
                if node and node["unnamed"]:
                    work.run("lifecycle/adopt", unnamed=node["unnamed"])
                result = job(work)
                work.overfull = bool(work.quota and work.new_memories) and quota.check(work)
                done[:] = [(result, work)]
            return done[0]

        result, work = self._run(operation, attempt)
        if keep and work.audited:
            self.sync()
            # A restore between the commit and the sync took the entry before the ledger had it.
            [entry] = self.database.run("write/committed", space="", id=work.audited)
            if not entry["committed"]:
                result, _ = self._run(operation, attempt)
                self.sync()
            if work.archive:
                archive.purge_if_reachable(self, work.print)
        if keep and work.overfull:
            with suppress(Unavailable, InvalidInput):  # The write stands, and upkeep tries again.
                quota.make_room(self, operation.space, before=operation.id)
        return result

    def lock(self, print_: str, job: Callable[[Work], None]) -> None:
        """Run `job` under the lock of a space whose name may be gone. It then reads as empty."""
        operation = self.begin("")

        def attempt(session: neo4j.Session) -> None:
            with transaction(session) as statements:
                statements.run("write/lock", print=print_, uid=new_id())
                node = self._enter(statements, print_) or {}
                name = "" if node["erasing"] else node["id"] or ""
                job(Work(statements, replace(operation, space=name), self.prints, print_, node))

        self._run(operation, attempt)

    def sync(self) -> None:
        """Write the database's newest audit entries to the ledger."""
        reconcile.level(self.database, self.ledger, self.identity.uid, self.prints)
        self._levelled = self.ledger.tail().sequence

    def note_backup(self, path: str, scrubbed: int, at: datetime) -> None:
        """Record that a copy of the whole database, as it was `at` that time, lies at `path`."""
        self.open()  # The entry must not be numbered before those that a restore still owes.
        entry = audit.backup(at, path, scrubbed)
        reconcile.apply(self.database, entry, self.prints)
        self.sync()

    def finish_erasure(self, print_: str) -> list[str]:
        """Delete what is left of a space marked as erased. Returns the ids of its records."""
        return erase.finish(self.database, print_)
