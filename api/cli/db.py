"""Commands on the whole database. The store is imported late, since most need only the server."""

from contextlib import ExitStack
from datetime import UTC
from pathlib import Path

import rescind
from rescind.api.cli.terminal import Yes, ask
from rescind.api.files import file_errors
from rescind.graph.local import backup
from rescind.graph.local.server import ManagedServer, ServerStatus
from rescind.schema.disk import Restored
from rescind.schema.errors import InvalidInput
from rescind.schema.results import Rekeyed
from rescind.schema.settings import Settings


def _server() -> ManagedServer:
    settings = Settings.load()
    if settings.uri:
        raise InvalidInput(
            "RESCIND_URI names a Neo4j of your own, which rescind does not manage. "
            "Unset it to use the managed server."
        )
    return ManagedServer(settings)


def start() -> ServerStatus:
    """Start the server, downloading it if need be. It stops again once it has been idle."""
    server = _server()
    with ExitStack() as attached:
        attached.callback(server.detach)
        server.attach()
    return server.status()


def stop() -> ServerStatus:
    """Stop the server cleanly. A process that still uses it starts it again."""
    server = _server()
    server.stop()
    return server.status()


def status() -> ServerStatus:
    """Say whether the server runs, and where its files are. Starts nothing."""
    return _server().status()


def restore(path: Path, yes: Yes = False) -> Restored:
    """Replace the store with a backup. What was forgotten since then stays forgotten."""
    home = _server().status().home

    def lost() -> str:
        with file_errors("read", path):
            made = backup.check(path).at.astimezone(UTC)
        return (
            f"The backup is of {made:%Y-%m-%d %H:%M:%S} UTC. All that was stored or corrected in "
            f"{home} since then will go, in every space."
        )

    if not yes:
        ask("Restore it?", lost)
    return rescind.Store.restore(path)


def rekey(yes: Yes = False) -> Rekeyed:
    """Make the store accept the present secret, its own being lost. It cannot be undone."""
    lost = [
        "Every record stays, but these go in every space:",
        "- the means to recognise what was forgotten so far, if it is sent again;",
        "- the suppressed values, which must be suppressed again.",
    ]
    if not yes:
        ask("Accept the present secret?", lambda: lost)
    return rescind.Store.rekey()
