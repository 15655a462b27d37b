"""MCP on stdin and stdout, for one space. The store opens while the handshake goes on."""

import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING

import anyio
from mcp.server.stdio import stdio_server

import rescind
from rescind.api.mcp.server import create_server
from rescind.schema.errors import Unavailable
from rescind.schema.inputs import Name, checked

if TYPE_CHECKING:
    from rescind.api.store import Store

PATIENCE_SECONDS = 45  # Clients commonly give up on a call after a minute.


class _Opening:
    """A store that opens in the background. After a failure, the next call tries again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._opened: Future[Store] | None = None

    def begin(self) -> Future[Store]:
        with self._lock:
            if not self._opened or (self._opened.done() and self._opened.exception()):
                self._opened = Future()
                # A daemon, so that a client that leaves need not wait for a download.
                threading.Thread(target=self._open, args=[self._opened], daemon=True).start()
            return self._opened

    @staticmethod
    def _open(opened: Future[Store]) -> None:
        try:
            opened.set_result(rescind.Store.open())
        except Exception as error:  # noqa: BLE001 - it is raised in the call that waits
            opened.set_exception(error)

    def store(self) -> Store:
        try:
            return self.begin().result(PATIENCE_SECONDS)
        except TimeoutError:
            raise Unavailable(
                "Memory is still starting: a first run downloads its database. Nothing was "
                "changed. Try again in a minute."
            ) from None

    def close(self) -> None:
        if self._opened and self._opened.done() and not self._opened.exception():
            self._opened.result().close()


@checked
def serve(*, space: Name) -> None:
    """Serve until stdin ends."""
    opening = _Opening()
    server = create_server(lambda context: opening.store().space(space))

    async def run() -> None:
        # From here on, whatever else is written to stdout goes to stderr.
        async with stdio_server() as (reading, writing):
            opening.begin()
            await server.run(reading, writing, server.create_initialization_options())

    try:
        anyio.run(run)
    finally:
        opening.close()
