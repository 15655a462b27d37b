"""The Neo4j process of one folder: finding it, launching it, and waiting until it answers.

Whoever launches or stops one holds `Folder.control`.
"""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

import neo4j
import psutil
from neo4j.exceptions import AuthError, DatabaseUnavailable, DriverError, Neo4jError

from rescind.graph.connection import HALTED
from rescind.graph.local import processes
from rescind.graph.local.config import HOST, USER, configure
from rescind.graph.local.folder import Folder
from rescind.graph.local.java import Java
from rescind.graph.local.private import private_token
from rescind.schema.errors import Unavailable

# Long enough to replay the transaction log after a crash.
START_SECONDS = 300

_PORT = "-Drescind.port="
_FAILED = "ERROR Failed to start DatabaseId"
# Lies in a new data folder until its server has answered once.
_UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Endpoint:
    uri: str
    user: str
    password: str = field(repr=False)

    def driver(self) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(
            self.uri,
            auth=(self.user, self.password),
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            connection_acquisition_timeout=10,
        )


class Broken(Unavailable):
    """The process exited, hangs or has lost its database. A new one may do better."""

    def __init__(self, folder: Folder, reason: str | None = None) -> None:
        super().__init__(
            f"Neo4j did not start: {reason or _last_words(folder)}. "
            f"Put that right and try again. The log is {folder.log}."
        )


@dataclass(frozen=True)
class Instance:
    folder: Folder
    process: psutil.Process
    port: int

    @classmethod
    def find(cls, folder: Folder) -> Self | None:
        for process in processes.find("server", folder.mark()):
            with suppress(psutil.Error):
                for argument in process.cmdline():
                    if argument.startswith(_PORT):
                        return cls(folder, process, int(argument.removeprefix(_PORT)))
        return None

    @classmethod
    def launch(cls, folder: Folder, java: Java, avoid: Container[int] = ()) -> Self:
        """Start a process on any port but those to `avoid`, and return without waiting for it."""
        port = _free_port(folder.port())
        while port in avoid:
            port = _free_port(0)
        folder.last_port.write_text(str(port))
        configure(folder.conf, port)
        folder.log.write_bytes(b"")
        _prepare_data(folder)
        if not (folder.data / "databases" / "system").exists():
            _set_password(folder, java)
        command = java.command(
            processes.tag("server", folder.mark()),
            f"{_PORT}{port}",
            "org.neo4j.server.Neo4jCommunity",
            f"--home-dir={folder.data.parent}",
            f"--config-dir={folder.conf}",
            "--console-mode",
        )
        processes.spawn(command, folder.path, java.environment(), folder.log)
        if instance := cls.find(folder):
            return instance
        raise Broken(folder)

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.port}"

    def wait(self) -> Endpoint:
        """The endpoint, once the default database answers queries."""
        endpoint = Endpoint(self.uri, USER, private_token(self.folder.password))
        deadline = time.monotonic() + START_SECONDS
        while not (self._listens() and self._answers(endpoint)):
            # With a damaged store, Neo4j says so and then lingers for minutes.
            if not processes.alive(self.process) or _FAILED in self.folder.read_log():
                raise Broken(self.folder)
            if time.monotonic() > deadline:
                raise Broken(self.folder, f"it gave no answer in {START_SECONDS} seconds")
            time.sleep(0.05)
        (self.folder.data / _UNFINISHED).unlink(missing_ok=True)
        return endpoint

    def _listens(self) -> bool:
        # The password must not go to a stranger who took the port first.
        try:
            sockets = self.process.net_connections("tcp")
        except psutil.Error:
            return False
        return any(s.status == psutil.CONN_LISTEN and s.laddr[1:] == (self.port,) for s in sockets)

    def _answers(self, endpoint: Endpoint) -> bool:
        with suppress(DriverError, Neo4jError), endpoint.driver() as driver:
            try:
                with driver.session() as session:
                    session.run("RETURN 1").consume()
                return True
            except AuthError:
                # Asking again would only get the account locked.
                raise Unavailable(
                    f"Neo4j refuses the password in {self.folder.password}. Put the right one "
                    "back. If it is lost, run `rescind db stop` and delete databases/system and "
                    f"transactions/system in {self.folder.data}: they hold no memories."
                ) from None
            except DatabaseUnavailable:
                with driver.session(database="system") as session:
                    trouble = session.run("SHOW DEFAULT DATABASE").value("statusMessage")
                if any(trouble):
                    raise Broken(self.folder) from None
            except Neo4jError as error:
                if (error.code or "").endswith(HALTED):
                    # A clean stop would write its half-written transaction to the log a second
                    # time, and the log could then not be recovered. A torn end can.
                    processes.end([self.process], grace=0)
                    raise Broken(self.folder, "it takes no transactions") from None
        return False


def stop(folder: Folder, grace: float = processes.STOP_SECONDS) -> bool:
    """End the folder's processes, the server cleanly. False if there was no server."""
    if (mark := folder.mark()) is None:
        return False
    servers = processes.find("server", mark)
    processes.end(servers, grace)
    processes.end(processes.find("supervisor", mark) + processes.find("admin", mark), grace=0)
    return bool(servers)


def _prepare_data(folder: Folder) -> None:
    unfinished = folder.data / _UNFINISHED
    if unfinished.exists():
        # Neo4j cannot always open a store that it half made, and no client has used this one.
        for part in folder.data.iterdir():
            if part.is_dir():
                shutil.rmtree(part)
    if not (folder.data / "databases").exists():
        folder.data.mkdir(exist_ok=True)
        unfinished.touch()


def _set_password(folder: Folder, java: Java) -> None:
    """Done before the accounts are made, so that Neo4j's well-known first password never works."""
    private_token(folder.password)
    # Without the extra options: they are meant for the server.
    command = replace(java, extra=()).command(
        processes.tag("admin", folder.mark()),
        # Neo4jAdminCommand would run this class in a child, with the password as an argument.
        "org.neo4j.cli.AdminTool",
        "dbms",
        "set-initial-password",
        f"@{folder.password.name}",
    )
    env = {**java.environment(), "NEO4J_HOME": str(folder.path), "NEO4J_CONF": str(folder.conf)}
    with folder.log.open("ab") as log:
        done = subprocess.run(
            command, cwd=folder.path, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    if done.returncode:
        raise Broken(folder)


def _free_port(last: int) -> int:
    """The last port if it is still free, so that a restart keeps its address."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # There, the option would share a port that is in use.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, last))
        except OSError, OverflowError:
            probe.bind((HOST, 0))
        port: int = probe.getsockname()[1]
    return port


def _last_words(folder: Folder) -> str:
    """The root cause of the log's last stack trace, or else how the log ends."""
    lines = folder.read_log().splitlines()
    said = [line for line in lines if line.strip() and not line[0].isspace()]
    causes = [line.removeprefix("Caused by: ") for line in said if line.startswith("Caused by: ")]
    return " ".join(causes[-1:] or said[-2:]).rstrip(".") or "it exited without a word"
