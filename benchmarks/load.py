"""Many clients on a large store, through several workers, with upkeep running.

python -m benchmarks.load [--data FOLDER] [--home FOLDER] [--records N] [--minutes N]

Each client has spaces of its own, so it knows what they may serve. Half-way through, a large space
is erased. Then, for a tenth of the time, every other client writes to one and the same space.
"""

import argparse
import random
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import quantiles
from typing import Any
from uuid import uuid4

from benchmarks import synthetic
from benchmarks.datasets import locomo
from benchmarks.home import Service, add_options, opened, served, server_process
from rescind import RescindError, Store
from rescind.api.upkeep import maintain

MIX = {"recall": 70, "add": 22, "correct": 4, "forget": 4}


@dataclass
class Run:
    """`times` has milliseconds by phase and verb."""

    phase: str = "warming up"
    times: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    faults: Counter[str] = field(default_factory=Counter)

    def timed(self, verb: str, call: Callable[..., Any], *given: Any, **named: Any) -> Any:
        start = time.perf_counter()
        result = call(*given, **named)
        self.times[self.phase, verb].append((time.perf_counter() - start) * 1000)
        return result


def _client(run: Run, service: Service, ids: list[str], given: Any, number: int) -> None:
    chance, turns = random.Random(number), synthetic.turns(given.data, uuid4())
    code = None  # the last one stored, which no other space may serve
    with Store.remote(service.url, service.key) as store:
        while run.phase != "done":
            [verb] = chance.choices([*MIX], [*MIX.values()])
            space, turn = store.space(chance.choice(ids)), next(turns) | {"said_at": None}
            try:
                if run.phase == "one busy space" and number % 2:
                    run.timed("add to it", store.space("busy").add_messages, [turn])
                elif verb == "recall":
                    found = run.timed(verb, space.recall, chance.choice(given.queries))
                    run.faults["another space"] += any(i.space != space.id for i in found.items)
                elif verb == "add":
                    run.timed(verb, space.add_messages, [turn], conversation="load")
                else:
                    if code and code[0] != space.id:
                        found = run.timed("recall", space.recall, f"Which locker has {code[1]}?")
                        run.faults["another space"] += code[1] in found.text
                    code = space.id, uuid4().hex[:10]
                    _take_back(run, space, verb, code[1])
            except RescindError as error:
                run.faults[type(error).__name__] += 1


def _take_back(run: Run, space: Any, verb: str, code: str) -> None:
    wrong = uuid4().hex[:10]
    run.timed("remember", space.remember, f"Parcel {code} is at the depot")
    record = run.timed("remember", space.remember, f"The gym locker opens with {wrong}")
    if verb == "correct":
        run.timed(verb, space.correct, record.id, "The gym locker opens with a key")
    else:
        run.timed(verb, space.forget, record.id)
    text = run.timed("recall", space.recall, f"Gym locker {wrong}, parcel {code}").text
    run.faults["served again"] += wrong in text
    run.faults["lost"] += code not in text


class _Done(Exception):
    """Ends upkeep between two batches."""


def _upkeep(run: Run, store: Store, visited: Counter[str]) -> None:
    def step(done: int, due: int) -> None:
        visited["steps"] += 1
        if run.phase == "done":
            raise _Done

    with suppress(_Done):
        while run.phase != "done":
            run.faults["upkeep"] += len(maintain(store._parts, None, False, step).problems)


def _memory(store: Store, service: Service) -> str:
    neo4j = server_process(store).memory_info().rss
    workers = sum(process.memory_info().rss for process in service.process.children())
    return f"Neo4j {neo4j / 1e9:.2f} GB, workers {workers / 1e9:.2f} GB"


def drive(store: Store, given: argparse.Namespace) -> None:
    ids = synthetic.grown(store, given.data, given.records)
    large = synthetic.filled(store, given.data, given.large, f"large-{uuid4().hex}")
    run, visited, seconds = Run(), Counter[str](), Counter[str]()
    with served(store, given.workers) as service:
        threads = [threading.Thread(target=_upkeep, args=(run, store, visited))] + [
            threading.Thread(target=_client, args=(run, service, ids[n :: given.clients], given, n))
            for n in range(given.clients)
        ]
        for thread in threads:
            thread.start()
        shares = [("warming up", 0.1), ("steady", 0.4), ("an erasure", 0), ("one busy space", 0.1)]
        for run.phase, share in [*shares, ("steady", 0.5)]:
            start = time.perf_counter()
            if share:
                time.sleep(share * given.minutes * 60)
            else:
                print(f"Erased {large.erase().count:,} records")
            seconds[run.phase] += time.perf_counter() - start
            print(f"After {run.phase}: {_memory(store, service)}", flush=True)
        run.phase = "done"
        for thread in threads:
            thread.join()
    print(
        "| Phase | Verb | Calls | A second | p50, ms | p95, ms | p99, ms |",
        "|---" * 7 + "|",
        sep="\n",
    )
    for (phase, verb), times in sorted(run.times.items()):
        if phase not in ("warming up", "done") and len(times) > 1:
            cuts = " | ".join(f"{quantiles(times, n=100)[n]:.0f}" for n in (49, 94, 98))
            print(
                f"| {phase} | {verb} | {len(times)} | {len(times) / seconds[phase]:.1f} | {cuts} |"
            )
    print(
        f"Faults: {dict(+run.faults) or 'none'}. Steps of upkeep: {visited['steps']:,}", flush=True
    )
    checked = store.check()
    print(f"Checked {checked.records:,} records in {checked.spaces:,} spaces: {checked.damage}")


def main() -> None:
    parser = add_options(argparse.ArgumentParser(description=__doc__))
    for name, default in (
        ("records", 1_000_000),
        ("large", 10_000),
        ("workers", 2),
        ("clients", 32),
    ):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--minutes", type=float, default=20)
    given = parser.parse_args()
    given.queries = [q.text for one in locomo(given.data) for q in one.questions]
    with opened(given.home) as store:
        drive(store, given)


if __name__ == "__main__":
    main()
