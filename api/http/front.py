"""What every request passes, whatever is mounted behind: the Host check, headers and the record."""

import time
from fnmatch import fnmatchcase
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rescind.api.http.problems import log, problem
from rescind.api.http.watch import Metrics, failure
from rescind.schema.errors import InvalidInput, RescindError

# A route may set its own. The page at /docs needs the inline script and styles.
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"
    ),
}
_WRONG_HOST = "The Host header is not one of this service's. Add it to RESCIND_ALLOWED_HOSTS."


class Front:
    def __init__(self, app: ASGIApp, allowed_hosts: str, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics
        self._names = ["localhost", *allowed_hosts.lower().replace(",", " ").split()]

    def _is_ours(self, header: str) -> bool:
        """Any address is: only a name can be pointed at this machine by another site."""
        try:
            host = urlsplit(f"//{header}").hostname or ""
            return any(fnmatchcase(host, name) for name in self._names) or bool(ip_address(host))
        except ValueError:
            return False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status, state = time.perf_counter(), 0, scope.setdefault("state", {})

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        ours = self._is_ours(Headers(scope=scope).get("host", ""))
        app = self._app if ours else problem(421, _WRONG_HOST, InvalidInput)
        try:
            await app(scope, receive, sending)
        except Exception as error:  # noqa: BLE001 - the server would log its message
            log.error("failure", extra={"fields": failure(error)})
            if not status:
                detail = "The service failed. Its log says where."
                await problem(500, detail, RescindError)(scope, receive, sending)
        route, key = getattr(scope.get("route"), "path", "other"), state.get("key")
        self._metrics.record(route, status, time.perf_counter() - began, key and key.id)
