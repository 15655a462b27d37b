"""Serving Browser's files to this machine. The page talks to Neo4j itself, over Bolt."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit
from zipfile import ZipFile

from rescind.api.browser import kit
from rescind.api.store import Store
from rescind.cypher import query
from rescind.graph import catalogue
from rescind.graph.local.download import Jar, download
from rescind.schema.errors import Unavailable

# It is GPL, so it is downloaded and never shipped.
JAR = Jar(
    "org.neo4j.client:neo4j-browser:5.24.0",
    14940864,
    "064b3291c4236002c9ea04c89592ebebc80fe1f790eda36642599c9a1ee80bb8",
)
_HOST = "127.0.0.1"

# Left alone, the page calls several outside hosts, even with its telemetry off.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self' data:; worker-src 'self' blob:; connect-src 'self' {bolt}; "
    "form-action 'none'; frame-ancestors 'none'"
)
# Browser would keep the password and the history on disk. This way they go with the tab.
_SETUP = """\
Object.defineProperty(window, "localStorage", {{value: sessionStorage}});
for (const [name, value] of Object.entries({state}))
  if (!sessionStorage.getItem("neo4j." + name))
    sessionStorage.setItem("neo4j." + name, JSON.stringify(value));
"""
# The style hides the vectors, by their length, in the panel of a node's properties.
_HEAD = b'<style>tr[title="Array(%d)"] {display: none}</style><script src="setup.js"></script>'


class Site(NamedTuple):
    """`password` is None for a Neo4j of the user's own."""

    url: str
    user: str
    password: str | None


def _first_query(store: Store, space: str | None, id: str | None) -> tuple[str | None, str]:
    """The space, which a record's id is enough to find, and the statement to open with."""
    if id:
        [row] = store.query("why", spaces=[space] if space else None, id=id, limit=1).rows
        return str(row["space"]), catalogue.pasteable(query("browser/lineage"), row)
    name = "browser/latest" if space else "browser/spaces"
    return space, catalogue.pasteable(query(name), {"space": space})


def _setup(space: str | None, first: str) -> bytes:
    settings = {"allowUserStats": False, "allowCrashReports": False, "showSampleScripts": False}
    settings |= {"useReadTransactions": True, "showWheelZoomInfo": False}
    state = {
        "grass": kit.style(),
        "settings": settings | {"initCmd": first, "theme": "normal"},
        "folders": [{"id": "rescind", "name": "rescind"}],
        "documents": [
            {"id": name, "folder": "rescind", "content": text}
            for name, text in kit.saved_queries(space)
        ],
    }
    return _SETUP.format(state=json.dumps(state)).encode()


def _handler(
    jar: ZipFile, root: str, head: bytes, setup: bytes, policy: str
) -> type[BaseHTTPRequestHandler]:
    page = jar.read("browser/index.html")
    own = {"": page.replace(b"</head>", head + b"</head>"), "setup.js": setup}
    packed = {info.filename for info in jar.infolist() if not info.is_dir()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            name = path.removeprefix(root)
            if name == path or not (name in own or f"browser/{name}" in packed):
                return self.send_error(HTTPStatus.NOT_FOUND)
            body = own.get(name) or jar.read(f"browser/{name}")
            self.send_response(HTTPStatus.OK)
            kind = guess_type(name or "index.html")[0]
            self.send_header("Content-Type", kind or "application/octet-stream")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Content-Security-Policy", policy)
            self.send_header("Referrer-Policy", "no-referrer")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *given: Any) -> None:
            """Requests are not logged."""

    return Handler


@contextmanager
def serving(store: Store, space: str | None, id: str | None, port: int = 0) -> Iterator[Site]:
    """Serve Browser at an address that cannot be guessed, since the page names a space."""
    settings, managed = store.settings, store._parts.server
    setup = _setup(*_first_query(store, space, id))
    [path] = download([JAR], settings.cache / "browser", settings.maven_mirror)
    login = managed.attach() if managed else None
    uri, user = (login.uri, login.user) if login else (settings.uri or "", settings.user)
    address = urlsplit(uri)
    # One server and no routing, so that the policy can name all that the page may reach.
    secure, host = "+s" in address.scheme, address.netloc + ("" if address.port else ":7687")
    policy = _POLICY.format(bolt=f"ws{'s' * secure}://{host}")
    given = {"dbms": f"bolt{'+s' * secure}://{user}@{host}"}
    given |= {"db": settings.database} if settings.database and not login else {}
    root = f"/{secrets.token_urlsafe(16)}/"
    head = _HEAD % store._parts.graph.identity.dimensions
    with ZipFile(path) as jar:
        try:
            server = ThreadingHTTPServer((_HOST, port), _handler(jar, root, head, setup, policy))
        except OSError as error:
            raise Unavailable(f"Cannot listen on port {port}: {error.strerror}") from None
        with server:
            Thread(target=server.serve_forever, daemon=True).start()
            try:
                url = f"http://{_HOST}:{server.server_port}{root}?{urlencode(given)}"
                yield Site(url, user, login.password if login else None)
            finally:
                server.shutdown()
