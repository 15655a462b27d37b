"""The driver: running named statements, trying again, and saying what went wrong."""

import logging
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import neo4j
from neo4j import exceptions

from rescind.cypher import query
from rescind.schema.errors import InvalidInput, Unavailable

Row = dict[str, Any]

OLDEST_SERVER = (2026, 6)
# How the code ends once a database has failed to write, and takes no transaction until a restart.
HALTED = "TransactionStartFailed"
_PAUSES = (0, 0.05, 0.2, 1, 3)

# Or Python would print the driver's complaint about each lost connection that we recover from.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Address(Protocol):
    @property
    def uri(self) -> str: ...
    @property
    def user(self) -> str: ...
    @property
    def password(self) -> str: ...


class Statements:
    """Runs named statements: in a transaction, or each by itself in a session."""

    def __init__(self, runner: neo4j.Session | neo4j.Transaction) -> None:
        self._runner = runner

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        return self.stream_text(query(name), parameters)

    def stream_text(self, statement: str, parameters: Row) -> Iterator[Row]:
        result = self._runner.run(statement, parameters)
        keys = result.keys()
        # tuple's own iterator, because the driver's tests every value that it yields.
        return (dict(zip(keys, tuple.__iter__(row), strict=True)) for row in result)

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))


class Database:
    """One Neo4j database. `locate` is asked where it is at first, and after each lost connection.

    Every statement goes to the leader of a cluster, so no read is older than a write.
    """

    def __init__(self, locate: Callable[[], Address], name: str | None = None) -> None:
        self._locate, self._name = locate, name
        self._lock = threading.Lock()
        self._closed = False
        self._address = locate()
        self._driver = self._open(self._address)

    def _open(self, address: Address) -> neo4j.Driver:
        try:
            driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password),
                telemetry_disabled=True,
                notifications_min_severity="OFF",  # they are logged with the statement
                connection_timeout=10,
            )
        except exceptions.ConfigurationError, ValueError:
            raise InvalidInput(
                "The database's address must look like neo4j://HOST:PORT or bolt://HOST:PORT, "
                "without a user or password in it."
            ) from None
        try:
            _check_version(driver.get_server_info().agent)
        except BaseException as error:
            driver.close()
            if isinstance(error, exceptions.GqlError | OSError | ValueError):
                raise self._explained(error, address) from error
            raise
        return driver

    def _explained(self, error: Exception, address: Address) -> Unavailable:
        if isinstance(error, exceptions.AuthError):
            return Unavailable(
                f"Neo4j at {address.uri} refused the password of the user {address.user!r}. "
                "Check `auth`, or RESCIND_USER and RESCIND_PASSWORD."
            )
        if isinstance(error, exceptions.ConfigurationError):
            return _too_old("older than 5.7")
        if not isinstance(error, exceptions.Neo4jError):
            return Unavailable(
                f"Cannot reach Neo4j at {address.uri}. Is it running, and is that its Bolt port? "
                f"({str(error).splitlines()[-1] if str(error) else type(error).__name__})"
            )
        if (error.code or "").endswith(HALTED):
            return Unavailable(
                f"Neo4j at {address.uri} takes no transactions, as after its disk has been full. "
                "Make room, and restart it."
            )
        # Other messages may quote a parameter, and so remembered text.
        harmless = re.search(r"\.(Security|Database|Schema|General)\.", error.code or "")
        detail = f": {error.message}" if harmless and "Validation" not in str(error.code) else ""
        return Unavailable(f"Neo4j at {address.uri} failed with {error.code}{detail}")

    def _reconnect(self, failed: neo4j.Driver) -> None:
        with self._lock:
            if self._driver is failed and (address := self._locate()) != self._address:
                self._driver, self._address = self._open(address), address
                failed.close()

    def attempt[T](self, work: Callable[[neo4j.Session], T]) -> T:
        """Run `work` in a session, and again after a deadlock or a lost connection."""
        pauses = iter(_PAUSES)
        while True:
            if self._closed:
                raise Unavailable("The store is closed. Open it again.")
            driver = self._driver
            try:
                with driver.session(database=self._name) as session:
                    return work(session)
            except (exceptions.GqlError, OSError) as error:
                lost = not isinstance(error, exceptions.Neo4jError) or _going_down(error)
                # A server that is stopping also fails with errors of its own, under many codes.
                again = lost or not isinstance(error, exceptions.ClientError)
                if not again or (pause := next(pauses, None)) is None:
                    raise self._explained(error, self._address) from error
            time.sleep(pause)
            if lost:
                self._reconnect(driver)

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """One statement that is safe to repeat, by itself."""
        return self.attempt(lambda session: Statements(session).run(name, **parameters))

    def close(self) -> None:
        self._closed = True
        self._driver.close()


@contextmanager
def transaction(session: neo4j.Session, *, keep: bool = True) -> Iterator[Statements]:
    """A transaction that commits if its block ends well, unless it is only a rehearsal."""
    with session.begin_transaction() as open_transaction:
        yield Statements(open_transaction)
        if not keep:
            open_transaction.rollback()


def _going_down(error: exceptions.Neo4jError) -> bool:
    ends = ("DatabaseUnavailable", "Terminated", "LockClientStopped", "NotALeader", HALTED)
    return (error.code or "").endswith(ends)


def _too_old(version: str) -> Unavailable:
    return Unavailable(
        f"The server is Neo4j {version}. rescind needs {OLDEST_SERVER[0]}.{OLDEST_SERVER[1]:02} "
        "or later, whose vector index can filter."
    )


def _check_version(agent: str) -> None:
    # Aura's numbers do not follow the releases', and it is always current.
    found = re.match(r"Neo4j/((\d+)\.(\d+)[\d.]*)(?!.*aura)", agent)
    if found and (int(found[2]), int(found[3])) < OLDEST_SERVER:
        raise _too_old(found[1])
