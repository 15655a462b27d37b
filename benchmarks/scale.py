"""How recall and adding grow with a space and with the store, and recall against its floor.

python -m benchmarks.scale [--data FOLDER] [--home FOLDER] [--store RECORDS] [floor] [space] [store]
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from typing import Any
from unittest.mock import patch

from psutil import Process

from benchmarks import synthetic
from benchmarks.datasets import locomo
from benchmarks.home import add_options, opened, server_process
from rescind import Store
from rescind.graph.connection import Statements

SIZES = (1_000, 10_000, 100_000)


def by_turns(jobs: Sequence[Callable[[Any], object]], inputs: Sequence[Any]) -> list[float]:
    """Each job's median in milliseconds. They take turns, and the first third only warms up."""
    times: list[list[float]] = [[] for _ in jobs]
    for number, given in enumerate(inputs):
        start = time.perf_counter()
        jobs[number % len(jobs)](given)
        times[number % len(jobs)].append((time.perf_counter() - start) * 1000)
    return [median(found[len(found) // 3 :]) for found in times]


def _queries(given: argparse.Namespace) -> list[str]:
    """More than the cache of vectors holds, so that each is embedded."""
    return [q.text for conversation in locomo(given.data) for q in conversation.questions]


def floor(store: Store, given: argparse.Namespace) -> Iterator[str]:
    """Against embedding the query and sending recall's own two statements through the driver."""
    space, graph, queries = (
        synthetic.filled(store, given.data, 10_000),
        store._graph,
        _queries(given),
    )
    sent, real = {}, Statements.stream_text
    for query in queries:
        with patch.object(Statements, "stream_text", autospec=True, side_effect=real) as spy:
            space.recall(query)
        sent[query] = [call.args[1:] for call in spy.call_args_list[1:]]

    def bare(query: str) -> None:
        graph.embed([query])
        graph.database.attempt(lambda session: [list(session.run(*one)) for one in sent[query]])

    ours, least = by_turns([space.recall, bare], queries)
    yield f"Recall in 10,000 records: {ours:.1f} ms; its floor: {least:.1f} ms; {ours / least:.2f}x"


def space(store: Store, given: argparse.Namespace) -> Iterator[str]:
    spaces = [synthetic.filled(store, given.data, size) for size in SIZES]
    recalls = by_turns([one.recall for one in spaces], _queries(given))
    new = synthetic.turns(given.data, time.time())
    turns = [{"role": "user", "content": next(new)["content"]} for _ in range(270)]
    adds = by_turns([partial(one.add_messages, conversation="0") for one in spaces], turns)
    for size, recall, add in zip(SIZES, recalls, adds, strict=True):
        yield f"A space of {size:,} records: recall {recall:.1f} ms, adding a turn {add:.1f} ms"
    server, client = (one.memory_info().rss / 1e6 for one in (server_process(store), Process()))
    yield f"Resident afterwards: the server {server:.0f} MB, this client {client:.0f} MB"


def store_(store: Store, given: argparse.Namespace) -> Iterator[str]:
    """Two stores take turns, since the machine's speed drifts while one grows."""
    with opened(None) as other:
        sizes = {10_000: other, given.store: store}
        spaces = [synthetic.filled(one, given.data, 1_000) for one in sizes.values()]
        for size, one in sizes.items():
            synthetic.grown(one, given.data, size)
        by_turns([one.recall for one in spaces], 3 * _queries(given))  # for Java's compiler
        recalls = by_turns([one.recall for one in spaces], _queries(given))
    for size, recall in zip(sizes, recalls, strict=True):
        yield f"A space of 1,000 in a store of {size:,} records: recall {recall:.1f} ms"


def main() -> None:
    parts = {"floor": floor, "space": space, "store": store_}
    parser = add_options(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--store", type=int, default=1_000_000, help="records to grow the store to")
    parser.add_argument("parts", nargs="*", default=["store", "floor", "space"])
    given = parser.parse_args()
    with opened(given.home) as store:
        for name in given.parts:
            for line in parts[name](store, given):
                print(line, flush=True)


if __name__ == "__main__":
    main()
