"""The HTTP service on a free port of this machine, for tests to call."""

import copy
import socket
import threading
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from rescind.api.http import create_app
from rescind.api.keys import Keys
from rescind.schema.wire import PROBLEM, path_of


class Service:
    def __init__(self, store, port):
        self.store, self.port, self.url = store, port, f"http://127.0.0.1:{port}"
        self.keys = Keys(store.settings)
        self.steward = self.token("steward")
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def token(self, role, *spaces):
        ids = [space.id for space in spaces] or None
        return self.keys.create(role, spaces=ids, all_spaces=not ids).token

    def post(self, verb, space=None, token=None, query=None, **request):
        return self.http.post(
            path_of(verb),
            params=({"space": space.id} if space else {}) | (query or {}),
            headers=bearer(token or self.steward),
            **request,
        )


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def begin(port, target, token, length):
    """Send a request's head. Returns the connection and the first answer to it."""
    connection = socket.create_connection(("127.0.0.1", port), timeout=60)
    connection.sendall(
        f"POST {target} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Length: {length}\r\nExpect: 100-continue\r\n\r\n".encode()
    )
    return connection, status(connection)


def status(connection):
    return int(connection.recv(65536).split()[1])


def refusal(response):
    """The status of a well-formed problem document."""
    assert response.headers["content-type"] == PROBLEM
    assert response.json()["status"] == response.status_code
    assert response.json()["detail"]
    return response.status_code


@contextmanager
def serving(store, folder, **settings):
    """Serve `store` with keys and limits of its own."""
    store = copy.copy(store)
    store.settings = store.settings.model_copy(update={"keys": folder / "keys.json", **settings})
    server = uvicorn.Server(uvicorn.Config(create_app(store), log_config=None, access_log=False))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        service = Service(store, listener.getsockname()[1])
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with service.http:
                service.http.get("/health").raise_for_status()
                yield service
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module", name="service")
def shared_service(store, tmp_path_factory):
    with serving(store, tmp_path_factory.mktemp("service")) as service:
        yield service
