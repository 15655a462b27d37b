"""The managed server, as its clients see it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock
from pydantic import BaseModel, ConfigDict

from rescind.graph.local.download import download, pinned
from rescind.graph.local.folder import Folder
from rescind.graph.local.instance import Broken, Endpoint, Instance, stop
from rescind.graph.local.java import Java
from rescind.graph.local.private import private_token
from rescind.graph.local.supervisor import ensure_supervisor
from rescind.graph.local.warmup import warm_up, warmed
from rescind.schema.errors import Unavailable
from rescind.schema.settings import Settings

__all__ = ["Endpoint", "ManagedServer", "ServerStatus"]

# A broken server may never finish a clean stop.
_BROKEN_GRACE_SECONDS = 3

# Kept here and not on the object, because collecting a lock releases it.
# The pid is in the key because a forked child does not hold its parent's leases.
_leases: dict[tuple["ManagedServer", int], BaseFileLock] = {}


class ServerStatus(BaseModel):
    model_config = ConfigDict(frozen=True)

    running: bool
    pid: int | None
    uri: str | None
    attached: int
    home: Path
    log: Path
    password_file: Path


class ManagedServer:
    """The one Neo4j of `settings.home`, shared by every process that opens that home."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._folder = Folder(settings.home / "server")

    def attach(self) -> Endpoint:
        """Keep the server up until `detach`, downloading and starting it if need be.

        Returns once the database answers. Call it again, from any thread, after losing the
        connection: it replaces whatever has died, and the endpoint may then be new.
        """
        with self._explained():
            self._folder.create()
            with self._folder.control():
                endpoint = self._join() or self._start()
                self._lease()
                return endpoint

    def detach(self) -> None:
        """Let the server stop once nobody has been attached for `idle_seconds`."""
        if lease := _leases.pop((self, os.getpid()), None):
            lease.release()

    def stop(self) -> bool:
        """Stop the server cleanly, whoever is attached, and wait. False if it was not running."""
        with self._explained():
            if self._folder.mark() is None:
                return False
            with self._folder.control():
                return stop(self._folder)

    def status(self) -> ServerStatus:
        """Starts nothing and creates nothing."""
        with self._explained():
            instance, attached = Instance.find(self._folder), self._folder.attached()
        return ServerStatus(
            running=instance is not None,
            pid=instance.process.pid if instance else None,
            uri=instance.uri if instance else None,
            attached=attached,
            home=self._settings.home,
            log=self._folder.log,
            password_file=self._folder.password,
        )

    def secret(self) -> str:
        """The key of the store's fingerprints. It is kept apart from the data."""
        return private_token(self._settings.home / "secret")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unavailable(
                f"Cannot manage Neo4j in {self._settings.home}: {error}. "
                "Check that RESCIND_HOME is a folder that you can write to, with space left."
            ) from error

    def _lease(self) -> None:
        # Always a new one: the file of the last may have gone with a deleted home.
        lease = self._folder.lease()
        self.detach()
        _leases[self, os.getpid()] = lease

    def _join(self) -> Endpoint | None:
        if instance := Instance.find(self._folder):
            with suppress(Broken):
                return self._wait(instance)
        return None

    def _start(self) -> Endpoint:
        settings = self._settings
        jars = download(pinned(), settings.cache / "neo4j", settings.maven_mirror)
        java = Java(jars, settings.heap)
        try:
            endpoint = self._launch(java)
        except Broken as error:
            # A port that was free when it was chosen can be taken before Neo4j gets to it.
            if "already in use" not in str(error):
                raise
            endpoint = self._launch(java)
        warm_up(java, self._folder)
        return endpoint

    def _launch(self, java: Java) -> Endpoint:
        stop(self._folder, _BROKEN_GRACE_SECONDS)  # Whatever a crash left behind.
        try:
            return self._wait(Instance.launch(self._folder, warmed(java)))
        except Unavailable:
            stop(self._folder, _BROKEN_GRACE_SECONDS)
            raise

    def _wait(self, instance: Instance) -> Endpoint:
        # First, so that the server is looked after even if this process dies waiting.
        ensure_supervisor(self._folder, self._settings.idle_seconds)
        return instance.wait()
