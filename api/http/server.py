"""Running the service in one process or several."""

import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from rescind.api.http.app import create_app
from rescind.api.http.problems import log
from rescind.api.http.watch import SHARED_METRICS, JsonLines
from rescind.api.keys import Keys
from rescind.api.store import Store
from rescind.schema.errors import InvalidInput, RescindError, Unavailable

SHORTEST_KEY = 16
SHUTDOWN_SECONDS = 30

_UVICORN: dict[str, Any] = {
    "factory": True,
    "http": "h11",  # httptools, if it were installed, would take headers of any size
    "ws": "none",
    "server_header": False,
    "access_log": False,  # it would hold the query string
    "timeout_keep_alive": 75,  # longer than clients and proxies wait, so that they close first
    "timeout_graceful_shutdown": SHUTDOWN_SECONDS,
    "timeout_worker_healthcheck": 60,
    "log_config": {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "loggers": {"rescind": {"level": "INFO"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
    },
}


def serve(
    store_options: dict[str, Any], host: str = "127.0.0.1", port: int = 8000, workers: int = 1
) -> None:
    """Serve the store that `Store.open(**store_options)` opens, until SIGINT or SIGTERM.

    Port 0 takes a free one. With several workers, the options must be fit to pickle.
    """
    if workers < 1:
        raise InvalidInput("workers: must be at least 1")
    with _listen(host, port) as listener, Store.open(**store_options) as store:
        _announce(store, listener)
        store._background.start()
        if threading.current_thread() is threading.main_thread():
            # uvicorn raises the signal again when it is done, and the store must still be closed.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            if workers == 1:
                uvicorn.Server(uvicorn.Config(partial(_warm, store), **_UVICORN)).run([listener])
            else:
                _supervise(store_options, listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise InvalidInput("port: must be from 0 to 65535")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host or "127.0.0.1", port), family=family)
    except OSError as error:
        raise Unavailable(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
    # Connections inherit this. Without it, a body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(store: Store, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    given, keys = store.settings.api_key, Keys(store.settings)
    if given and len(given) < SHORTEST_KEY and not ip_address(host).is_loopback:
        raise InvalidInput(
            f"RESCIND_API_KEY needs at least {SHORTEST_KEY} characters for a service that other "
            "machines can reach. Make one with `openssl rand -hex 32`."
        )
    if first := keys.first():
        where = f"A steward's API key is in {first}"
    elif given:
        where = "RESCIND_API_KEY is a steward's API key."
    else:
        where = "`rescind keys create` makes an API key."
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    pages = f"the routes are at {url}/docs, the inspector at {url}/inspector"
    print(f"Serving on {url} ({pages})\n{where}", flush=True)


def _warm(store: Store) -> FastAPI:
    """The app, with the model loaded, so that the first caller does not wait for it."""
    store.space("readiness").recall("ready")
    return create_app(store)


def _worker(store_options: dict[str, Any]) -> FastAPI:
    try:
        return _warm(Store.open(**store_options))
    except RescindError as error:
        log.error(str(error))
        sys.exit(STARTUP_FAILURE)


def _supervise(store_options: dict[str, Any], listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(partial(_worker, store_options), workers=workers, **_UVICORN)
    with TemporaryDirectory(prefix="rescind-metrics-") as folder:
        os.environ[SHARED_METRICS] = folder
        try:
            (supervisor := Multiprocess(config, sockets=[listener])).run()
        finally:
            del os.environ[SHARED_METRICS]
    if any(process.exitcode == STARTUP_FAILURE for process in supervisor.processes):
        raise Unavailable("A worker could not start. The log says why.")
