"""Measuring systems in turn: never two at once, and in rounds, so that drift hits them all."""

import statistics
import time
from collections.abc import Mapping
from typing import Any

from benchmarks.peers.adapter import Message
from benchmarks.peers.running import Worker
from benchmarks.peers.shapes import Shape
from benchmarks.peers.stores import BATCH, batches

TOP = 10
ROUND = 25  # calls to one system before the next has its turn
SETTLE_SECONDS = 0.1  # for what the last system still does in the background
WARM_UP_SECONDS = 15
BULK_TURNS = 1_000
WARM_UP_TURNS = 500

Call = tuple[Any, ...]
Figures = dict[str, dict[str, float]]


def in_rounds(
    workers: Mapping[str, Worker], calls: list[Call], size: int
) -> dict[str, list[tuple[Any, float]]]:
    """Each worker's results and times for the same calls. Another goes first in each round."""
    answers: dict[str, list[tuple[Any, float]]] = {name: [] for name in workers}
    order = list(workers)
    for batch in batches(calls, size):
        for name in order:
            time.sleep(SETTLE_SECONDS)
            answers[name] += [workers[name].timed(*call) for call in batch]
        order.append(order.pop(0))
    return answers


def warm_up(workers: Mapping[str, Worker], calls: list[Call]) -> None:
    """The same calls for each, until they or the time run out. Loading models is not counted."""
    for worker in workers.values() if calls else []:
        worker.call(*calls[0])
        deadline = time.monotonic() + WARM_UP_SECONDS
        for call in calls[1:]:
            if time.monotonic() < deadline:
                worker.call(*call)


def percentiles(answers: list[tuple[Any, float]]) -> dict[str, float]:
    cuts = statistics.quantiles([1000 * s for _, s in answers], n=20, method="inclusive")
    return {"p50_ms": round(cuts[9], 2), "p95_ms": round(cuts[18], 2), "calls": len(answers)}


def recalling(workers: Mapping[str, Worker], shape: Shape) -> Figures:
    """Evidence recall, and times if the shape has a warm-up. Finding nothing is quick, so both."""
    warm_up(workers, [("search", space, text, TOP) for space, text in shape.warm_up])
    calls = [("search", space, question.text, TOP) for space, question in shape.asked]
    figures = {}
    for name, answers in in_rounds(workers, calls, ROUND).items():
        scores = [
            question.recall_at(TOP, found)
            for (_, question), (found, _) in zip(shape.asked, answers, strict=True)
        ]
        figures[name] = {"recall_at_10": round(statistics.mean(scores), 3), "calls": len(scores)}
        if shape.warm_up:
            figures[name] |= percentiles(answers)
    return figures


def writing(workers: Mapping[str, Worker], turns: list[Message]) -> Figures:
    """A bulk import into an empty space, then single turns on top. Another space warms up."""
    rest = turns[WARM_UP_TURNS:]
    bulk, single = rest[:BULK_TURNS], rest[BULK_TURNS:]
    half = WARM_UP_TURNS // 2
    early = [("add", "warm", message) for message in turns[half:WARM_UP_TURNS]]
    warm_up(workers, [("load", "warm", turns[:half]), *early])
    imported = in_rounds(workers, [("load", "space", batch) for batch in batches(bulk, BATCH)], 1)
    added = in_rounds(workers, [("add", "space", message) for message in single], ROUND)
    return {
        name: percentiles(added[name])
        | {"turns_a_second": round(len(bulk) / sum(seconds for _, seconds in imported[name]), 1)}
        for name in workers
    }
