"""Metrics, logs and readiness. None holds remembered text, a query or a space's id."""

import asyncio
import json
import logging
import os
import time
import traceback
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from rescind.api.http.problems import log
from rescind.api.store import Store
from rescind.schema.errors import Unavailable

SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        self._requests = Counter(
            "rescind_requests", "Requests answered.", ["route", "status"], registry=own
        )
        self._seconds = Histogram(
            "rescind_request_seconds", "Time to answer.", ["route"], buckets=_BUCKETS, registry=own
        )
        if SHARED_METRICS in os.environ:
            self._registry = CollectorRegistry()
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]

    def record(self, route: str, status: int, seconds: float, key: str | None) -> None:
        """`route` is a pattern of ours, never the path that a caller sent."""
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)
        fields = {"route": route, "status": status, "ms": round(seconds * 1000, 1), "key": key}
        probe = status == 200 and route in ("/health", "/ready", "/metrics")
        log.log(logging.DEBUG if probe else logging.INFO, "request", extra={"fields": fields})

    def text(self) -> bytes:
        return generate_latest(self._registry)


def failure(error: BaseException) -> dict[str, object]:
    """An exception's type and stack. Its message is left out, as it may quote the input."""
    stack = traceback.extract_tb(error.__traceback__)
    return {
        "error": type(error).__name__,
        "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in stack],
    }


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": record.process,
            "message": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        error = record.exc_info and record.exc_info[1]
        return json.dumps(line | failure(error) if error else line)


class Readiness:
    """Callers need no key, so they share one read of the database, at most once a second."""

    def __init__(self, store: Store) -> None:
        self._space, self._thread = store.space("readiness"), ThreadPoolExecutor(1)
        self._read: Future[object] | None = None
        self._began = 0.0

    async def check(self) -> None:
        if not self._read or (self._read.done() and time.monotonic() - self._began > 1):
            self._began = time.monotonic()
            self._read = self._thread.submit(self._space.records, limit=1)
        try:
            await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(self._read)), 2)
        except TimeoutError:
            raise Unavailable("The database did not answer within two seconds.") from None
