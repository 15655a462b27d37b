"""Timing one feature at both sizes, and printing its row."""

import random
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from rescind import Space, Store


@dataclass(frozen=True)
class Bench:
    """`spaces` go by their size. What is put on the `stack` is closed after the part."""

    store: Store
    spaces: dict[int, Space]
    data: Path
    queries: list[str]
    folder: Path
    stack: ExitStack

    def query(self) -> str:
        """A question in words that no cache has seen."""
        return f"{random.choice(self.queries)} {random.randrange(10**6)}"

    def row(
        self,
        name: str,
        job: Callable[[Any], object],
        given: Callable[[int], Any] | None = None,
        times: int = 30,
    ) -> None:
        """The median of `job` on a space, or on what `given` makes for its size, untimed.

        The sizes take turns. A first call at the small size plans the queries and is not counted.
        """
        given = given or self.spaces.__getitem__
        job(given(min(self.spaces)))
        found: dict[int, list[float]] = {size: [] for size in self.spaces}
        with _Peak() as memory:
            for size in [*self.spaces] * times:
                argument = given(size)
                start = time.perf_counter()
                job(argument)
                found[size].append((time.perf_counter() - start) * 1000)
        small, large = (median(each[times // 3 :]) for each in found.values())
        figures = f"{small:,.1f} | {large:,.1f} | {large / small:.1f} | {memory.growth / 1e6:.0f}"
        print(f"| {name} | {figures} |", flush=True)


class _Peak(threading.Thread):
    """How far this process's memory rose above where it began."""

    def __enter__(self) -> _Peak:
        self._done, self._began, self.growth = threading.Event(), self._held(), 0
        self.start()
        return self

    @staticmethod
    def _held() -> int:
        return psutil.Process().memory_info().rss

    def run(self) -> None:
        while not self._done.wait(0.1):
            self.growth = max(self.growth, self._held() - self._began)

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self.join()
