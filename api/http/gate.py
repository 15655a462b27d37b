"""Who a request comes from, and whether there is room for it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from anyio import Semaphore
from fastapi import Request
from token_bucket import Limiter, MemoryStorage

from rescind.api.keys import Keys
from rescind.schema.access import Busy, Key, RateLimited, Unauthorized
from rescind.schema.settings import Settings

BURST_SECONDS = 10
THREADS_A_SPACE = 8  # of a worker's 40. Writers to one space wait for its lock in their threads.


class Gate:
    """One for each worker, as `app.state.gate`. `admit` belongs on the event loop."""

    def __init__(self, settings: Settings) -> None:
        self.keys = Keys(settings)
        self._rate, self._room = settings.requests_per_second, settings.requests_at_once
        self._limiter = Limiter(self._rate, self._rate * BURST_SECONDS, MemoryStorage())
        self._longest_line = settings.requests_at_once // 2 + 1
        self._lines = WeakValueDictionary[str | None, Semaphore]()

    def identify(self, request: Request) -> Key:
        """The key in the request's Authorization header."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthorized("Send an API key in the header `Authorization: Bearer KEY`.")
        request.state.key = key = self.keys.identify(token)
        return key

    @contextmanager
    def admit(self, key: Key) -> Iterator[None]:
        """Count a request against its key's rate, and against the worker's room while it runs."""
        if not self._limiter.consume(key.id):
            raise RateLimited(f"This key is over its limit of {self._rate:,} requests a second.")
        if not self._room:
            raise Busy("The service has too many requests in hand. Try again shortly.")
        self._room -= 1
        try:
            yield
        finally:
            self._room += 1

    @asynccontextmanager
    async def turn(self, space: str | None) -> AsyncIterator[None]:
        """Wait for one of a space's threads, so that a busy space leaves room for the others."""
        line = self._lines.setdefault(space, Semaphore(THREADS_A_SPACE, fast_acquire=True))
        if line.statistics().tasks_waiting >= self._longest_line:
            raise Busy("This space has too many requests in hand. Try again shortly.")
        async with line:
            yield
