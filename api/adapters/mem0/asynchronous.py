"""Mem0's `AsyncMemory`: each call runs in a thread, and so does the opening."""

from collections.abc import Callable, Coroutine, Generator
from functools import partial, wraps
from typing import Any, Concatenate, Self

from anyio.to_thread import run_sync

from rescind.api.adapters.mem0.memory import Memory
from rescind.api.store import Store


def _threaded[**P, R](
    method: Callable[Concatenate[Memory, P], R],
) -> Callable[Concatenate[AsyncMemory, P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def call(self: AsyncMemory, /, *given: P.args, **named: P.kwargs) -> R:
        return await run_sync(partial(method, self._memory, *given, **named))

    return call


class AsyncMemory:
    """`Memory`, with calls that are awaited."""

    def __init__(self, config: Any = None, *, store: Store | None = None) -> None:
        self._memory = Memory(config, store=store)

    @classmethod
    def from_config(cls, config_dict: Any, *, store: Store | None = None) -> Self:
        """The result may be awaited, as Mem0's older releases require."""
        return cls(config_dict, store=store)

    add = _threaded(Memory.add)
    search = _threaded(Memory.search)
    get = _threaded(Memory.get)
    get_all = _threaded(Memory.get_all)
    update = _threaded(Memory.update)
    delete = _threaded(Memory.delete)
    delete_all = _threaded(Memory.delete_all)
    history = _threaded(Memory.history)
    reset = _threaded(Memory.reset)

    def close(self) -> None:
        """Close the store, unless it is the caller's. As in Mem0, this is not awaited."""
        self._memory.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await run_sync(self.close)

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()
