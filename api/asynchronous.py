"""The verbs of a store for async code. Each runs in a thread, and so does the opening."""

import threading
from collections.abc import Callable, Coroutine, Generator
from functools import partial
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any, Concatenate, Self, cast

from anyio import CancelScope
from anyio.to_thread import run_sync

from rescind.api.access import NO_ROUTE, VERBS
from rescind.schema.disk import Restored
from rescind.schema.errors import Unavailable
from rescind.schema.inputs import Name, checked
from rescind.schema.results import Rekeyed

Verb = Callable[..., Coroutine[Any, Any, Any]]

if TYPE_CHECKING:
    from rescind.api.space import Space
    from rescind.api.store import Store

    def _like[**P, R](
        verb: Callable[Concatenate[Any, P], R],
    ) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, R]]: ...


def _threaded(verb: str, target: Callable[[], object]) -> Verb:
    if verb not in VERBS and verb not in NO_ROUTE:
        raise AttributeError(f"There is no verb {verb!r}")

    async def call(*given: Any, **named: Any) -> Any:
        name = verb.removeprefix("store.")
        return await run_sync(
            lambda: getattr(target(), name)(*given, **named), abandon_on_cancel=True
        )

    return call


def _on_class(name: str, /, *given: Any, **options: Any) -> Any:
    # Imported here, in a thread, so that the event loop does not wait for numpy and the driver.
    return getattr(import_module("rescind.api.store").Store, name)(*given, **options)


class AsyncSpace:
    """A space whose verbs are awaited. A cancelled call still runs to its end in its thread."""

    def __init__(self, id: str, store: Callable[[], Store]) -> None:
        self.id, self._store = id, store

    def __getattr__(self, name: str) -> Verb:
        return _threaded(name, lambda: self._store().space(self.id))

    if TYPE_CHECKING:  # a verb that is not listed works all the same, without its types
        add_messages = _like(Space.add_messages)
        extract = _like(Space.extract)
        undo = _like(Space.undo)
        requests = _like(Space.requests)
        remember = _like(Space.remember)
        derive = _like(Space.derive)
        set_summary = _like(Space.set_summary)
        summary = _like(Space.summary)
        recall = _like(Space.recall)
        update = _like(Space.update)
        correct = _like(Space.correct)
        end = _like(Space.end)
        confirm = _like(Space.confirm)
        hold = _like(Space.hold)
        restore = _like(Space.restore)
        pin = _like(Space.pin)
        unpin = _like(Space.unpin)
        forget = _like(Space.forget)
        erase = _like(Space.erase)
        receipt = _like(Space.receipt)
        get = _like(Space.get)
        records = _like(Space.records)
        explain = _like(Space.explain)
        history = _like(Space.history)
        suppress = _like(Space.suppress)
        unsuppress = _like(Space.unsuppress)
        export = _like(Space.export)
        load = _like(Space.load)
        maintain = _like(Space.maintain)
        policy = _like(Space.policy)
        preview_policy = _like(Space.preview_policy)
        set_policy = _like(Space.set_policy)
        stats = _like(Space.stats)
        unarchive = _like(Space.unarchive)


class AsyncStore:
    """A store whose verbs are awaited. It opens when it is entered, awaited or first used.

    `AsyncStore(opener)` takes any function that gives a store, and closes that store in the end.
    """

    def __init__(self, opener: Callable[[], Store]) -> None:
        self._opener, self._lock = opener, threading.Lock()
        self._store: Store | None = None
        self._closed = False

    @classmethod
    def local(cls, home: str | PathLike[str] | None = None, **options: Any) -> Self:
        """As `Store.local`."""
        return cls(partial(_on_class, "local", home, **options))

    @classmethod
    def connect(cls, uri: str | None = None, **options: Any) -> Self:
        """As `Store.connect`."""
        return cls(partial(_on_class, "connect", uri, **options))

    @classmethod
    def open(cls, **options: Any) -> Self:
        """As `Store.open`."""
        return cls(partial(_on_class, "open", **options))

    @classmethod
    def remote(cls, url: str, key: str, **options: Any) -> Self:
        """As `Store.remote`."""
        return cls(lambda: import_module("rescind.api.remote").RemoteStore(url, key, **options))

    @staticmethod
    async def rekey(**options: Any) -> Rekeyed:
        """As `Store.rekey`."""
        return cast(Rekeyed, await run_sync(partial(_on_class, "rekey", **options)))

    @staticmethod
    async def restore(path: str | PathLike[str], **options: Any) -> Restored:
        """As `Store.restore`."""
        return cast(Restored, await run_sync(partial(_on_class, "restore", path, **options)))

    def _opened(self) -> Store:
        with self._lock:
            if self._closed:
                raise Unavailable("The store is closed. Open it again.")
            self._store = self._store or self._opener()
            return self._store

    def _close(self) -> None:
        with self._lock:
            store, self._store, self._closed = self._store, None, True
        if store:
            store.close()

    @checked
    def space(self, id: Name) -> AsyncSpace:
        """The space with this id: any non-empty string, compared exactly. It is not awaited."""
        return AsyncSpace(id, self._opened)

    async def close(self) -> None:
        """Let go of the database, once an opening that is under way has ended."""
        with CancelScope(shield=True):
            await run_sync(self._close)

    def __getattr__(self, name: str) -> Verb:
        return _threaded(f"store.{name}", self._opened)

    if TYPE_CHECKING:
        spaces = _like(Store.spaces)
        recall = _like(Store.recall)
        backup = _like(Store.backup)
        scrub = _like(Store.scrub)
        maintain = _like(Store.maintain)
        policy = _like(Store.policy)
        preview_policy = _like(Store.preview_policy)
        set_policy = _like(Store.set_policy)
        stats = _like(Store.stats)
        reembed = _like(Store.reembed)
        queries = _like(Store.queries)
        query = _like(Store.query)
        check = _like(Store.check)
        revert = _like(Store.revert)

    async def __aenter__(self) -> Self:
        await run_sync(self._opened, abandon_on_cancel=True)
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()
