"""The managed server, as its clients see it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock
from pydantic import BaseModel, ConfigDict

from rescind.graph.local import switch
from rescind.graph.local.download import download, pinned
from rescind.graph.local.folder import Folder
from rescind.graph.local.instance import Broken, Endpoint, Instance, stop
from rescind.graph.local.java import Java
from rescind.graph.local.private import private_token
from rescind.graph.local.scrub import scrub
from rescind.graph.local.supervisor import ensure_supervisor
from rescind.graph.local.warmup import warm_up, warmed
from rescind.schema.disk import Scrubbed
from rescind.schema.errors import Unavailable
from rescind.schema.settings import Settings

__all__ = ["Endpoint", "ManagedServer", "ServerStatus"]

# A broken server may never finish a clean stop.
_BROKEN_GRACE_SECONDS = 3
_LEAST_FREE_BYTES = 20 * 2**20

# Kept here and not on the object, because collecting a lock releases it.
# The pid is in the key because a forked child does not hold its parent's leases.
_leases: dict[tuple[ManagedServer, int], BaseFileLock] = {}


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
        self._settings, self._jars = settings, settings.cache / "neo4j"
        self.folder = Folder(settings.home / "server")
        self.secret_file = settings.home / "secret"

    def attach(self) -> Endpoint:
        """Keep the server up until `detach`, downloading and starting it if need be.

        Returns once the database answers. Call it again, from any thread, after losing the
        connection: it replaces whatever has died, and the endpoint may then be new.
        """
        with self._control():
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
            if self.folder.mark() is None:
                return False
        with self._control():
            return stop(self.folder)

    @contextmanager
    def alone(self) -> Iterator[Folder]:
        """Keep everybody else waiting, however long it takes, while the data is worked on."""
        with self._explained():
            self.folder.create()
            with switch.alone(self.folder) as folder:
                yield folder

    def scrub(self) -> Scrubbed:
        """Rebuild the data without its deleted bytes. It leaves the server stopped."""
        java = warmed(self._java())
        with self.alone() as folder:
            return scrub(folder, java)

    def has_data(self) -> bool:
        with self._control():
            return self.folder.data.exists()

    def status(self) -> ServerStatus:
        """Starts nothing and creates nothing."""
        with self._explained():
            instance, attached = Instance.find(self.folder), self.folder.attached()
        return ServerStatus(
            running=instance is not None,
            pid=instance.process.pid if instance else None,
            uri=instance.uri if instance else None,
            attached=attached,
            home=self._settings.home,
            log=self.folder.log,
            password_file=self.folder.password,
        )

    def secret(self) -> str:
        """The key of the store's fingerprints. It is kept apart from the data."""
        return private_token(self.secret_file)

    @contextmanager
    def _control(self) -> Iterator[None]:
        with self._explained():
            self.folder.create()
            with switch.control(self.folder):
                yield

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
        lease = self.folder.lease()
        self.detach()
        _leases[self, os.getpid()] = lease

    def _join(self) -> Endpoint | None:
        if instance := Instance.find(self.folder):
            with suppress(Broken):
                return self._wait(instance)
        return None

    def _java(self) -> Java:
        jars = download(pinned(), self._jars, self._settings.maven_mirror)
        return Java(jars, self._settings.heap, self._settings.java_options.split())

    def _start(self) -> Endpoint:
        if shutil.disk_usage(self.folder.path).free < _LEAST_FREE_BYTES:
            raise Unavailable(
                f"The disk that holds {self._settings.home} is full. Make room and try again: "
                "nothing that was stored is lost."
            )
        java = self._java()
        try:
            endpoint = self._launch(java)
        except Broken as error:
            # A port that was free when it was chosen can be taken before Neo4j gets to it.
            if "already in use" not in str(error):
                raise
            endpoint = self._launch(java)
        warm_up(java, self.folder)
        return endpoint

    def _launch(self, java: Java) -> Endpoint:
        stop(self.folder, _BROKEN_GRACE_SECONDS)  # Whatever a crash left behind.
        try:
            return self._wait(Instance.launch(self.folder, warmed(java)))
        except Unavailable:
            stop(self.folder, _BROKEN_GRACE_SECONDS)
            raise

    def _wait(self, instance: Instance) -> Endpoint:
        # First, so that the server is looked after even if this process dies waiting.
        scrub_with = [str(self._jars), self._settings.heap, *self._settings.java_options.split()]
        ensure_supervisor(self.folder, self._settings.idle_seconds, scrub_with)
        return instance.wait()
