"""MCP over streamable HTTP, as a route of the service. No state is kept between requests."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from anyio.to_thread import run_sync
from fastapi import Request
from starlette.types import Receive, Scope, Send

from rescind.api import mcp
from rescind.api.access import authorize
from rescind.api.http import bodies
from rescind.api.http.gate import Gate
from rescind.api.http.problems import log, problem
from rescind.api.mcp.tools import VERBS
from rescind.api.space import Space
from rescind.api.store import Store
from rescind.schema.errors import InvalidInput, RescindError, Unavailable

if TYPE_CHECKING:
    from mcp.server import Server


def _tell(error: RescindError) -> str:
    if not isinstance(error, Unavailable):
        return str(error)
    log.error(str(error))  # It names the database's address and the server's files.
    return "The service cannot do that now. Its log says why."


class Endpoint:
    """The space is the key's only one, or else the one in `?space=`."""

    def __init__(self, store: Store, gate: Gate) -> None:
        self._store, self._gate = store, gate

    def _space(self, request: Request) -> Space:
        key = self._gate.identify(request)
        only = key.spaces[0] if len(key.spaces) == 1 and not key.all_spaces else ""
        if not (id := bodies.query(request).get("space", only)):
            raise InvalidInput("This key has several spaces. Name one, as in /mcp?space=ana")
        for verb in VERBS:
            authorize(key, verb, id)
        return self._store.space(id)

    @cached_property
    def _server(self) -> Server[Any]:
        from rescind.api.mcp.server import create_server  # The SDK takes long to load.

        # The key is checked again: it may have been revoked while the body came.
        return create_server(lambda context: self._space(context.request), _tell)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        with self._gate.admit(self._gate.identify(request)):
            self._space(request)
            if "_server" not in vars(self):
                if not mcp.is_installed():
                    return await problem(501, mcp.MISSING, Unavailable)(scope, receive, send)
                await run_sync(lambda: self._server)
            from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

            manager = StreamableHTTPSessionManager(self._server, json_response=True, stateless=True)
            async with manager.run():
                await manager.handle_request(scope, receive, send)
