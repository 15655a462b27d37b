"""Single calls, whose time should not depend on the size of the space."""

import subprocess
import time
from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from itertools import islice
from statistics import median
from typing import Any
from uuid import uuid4

import httpx
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from benchmarks import synthetic
from benchmarks.features.bench import Bench
from benchmarks.home import COMMAND, environment, served
from rescind import AsyncStore, Store
from rescind.langgraph import RescindStore
from rescind.mem0 import Memory


async def _timed(job: Callable[[Any], Any], space: Any) -> float:
    """In milliseconds, inside the event loop: the step to its thread is no part of any way in."""
    start = time.perf_counter()
    if isawaitable(result := job(space)):
        await result
    return (time.perf_counter() - start) * 1000


def ways_in(bench: Bench) -> None:
    enter, store = bench.stack.enter_context, bench.store
    portal, service = enter(start_blocking_portal()), enter(served(store))
    waiting = enter(portal.wrap_async_context_manager(AsyncStore.local(store.settings.home)))
    remote = enter(Store.remote(service.url, service.key))
    headers = {"Authorization": f"Bearer {service.key}"}
    http = enter(httpx.Client(base_url=service.url, headers=headers, trust_env=False))
    tools = {}
    for space in bench.spaces.values():
        arguments = [*COMMAND[1:], "mcp", "--space", space.id]
        server = StdioServerParameters(command=COMMAND[0], args=arguments, env=environment(store))
        tools[space.id] = enter(portal.wrap_async_context_manager(Client(server))).call_tool
    ways = {
        "Python": lambda s: s.recall(bench.query(), limit=10),
        "async": lambda s: waiting.space(s.id).recall(bench.query(), limit=10),
        "remote": lambda s: remote.space(s.id).recall(bench.query(), limit=10),
        "HTTP": lambda s: http.post(
            "/v1/recall", params={"space": s.id}, json={"query": bench.query(), "limit": 10}
        ).raise_for_status(),
        "MCP": lambda s: tools[s.id]("recall", {"query": bench.query(), "limit": 10}),
    }
    for _ in range(1_000):  # until Java has compiled the queries' code
        ways["Python"](bench.spaces[min(bench.spaces)])
    for name, job in ways.items():
        bench.row(f"recall of 10 items, {name}", partial(portal.call, _timed, job), times=150)
    small = bench.spaces[min(bench.spaces)]
    rounds = [[portal.call(_timed, job, small) for job in ways.values()] for _ in range(300)]
    least, *others = map(median, zip(*rounds[100:], strict=True))
    for name, taken in zip([*ways][1:], others, strict=True):
        print(f"| what {name} adds, taking turns with Python | {taken - least:.1f} | | | |")
    run = partial(subprocess.run, env=environment(store), capture_output=True, check=True)
    bench.row(
        "recall, CLI", lambda s: run([*COMMAND, "recall", bench.query(), "--space", s.id]), times=6
    )


def verbs(bench: Bench) -> None:
    turns = synthetic.turns(bench.data, uuid4())

    def fresh(size: int) -> tuple[Any, str]:
        space = bench.spaces[size]
        record = space.remember(f"Parcel {uuid4().hex[:8]} is at the depot")
        space.derive(f"Fetch parcel {record.id}", inputs=[record.id], by="planner@1")
        return space, record.id

    bench.row("recall of 1,500 tokens", lambda s: s.recall(bench.query()), times=150)
    bench.row(
        "add_messages, a turn",
        lambda s: s.add_messages([next(turns) | {"said_at": None}]),
        times=90,
    )
    bench.row("remember", lambda s: s.remember(next(turns)["content"]))
    bench.row(
        "remember with a key", lambda s: s.remember(f"Is in room {uuid4().hex[:4]}", key="room")
    )
    bench.row("records, a page", lambda s: s.records())
    bench.row("records(about=)", lambda s: s.records(about="Caroline", limit=10))
    for verb in ("get", "explain", "history", "confirm", "pin", "hold", "end", "forget"):

        def act(given: tuple[Any, str], verb: str = verb) -> None:
            getattr(given[0], verb)(given[1])
            if verb == "pin":
                given[0].unpin(given[1])

        bench.row("pin and unpin" if verb == "pin" else verb, act, fresh, times=12)
    bench.row("correct", lambda given: given[0].correct(given[1], "It was delivered"), fresh, 12)
    bench.row("forget(values=), which scans", lambda s: s.forget(values=[uuid4().hex]), times=3)


def adapters(bench: Bench) -> None:
    memory, items = Memory(store=bench.store), RescindStore(bench.store, index={"fields": ["text"]})
    texts = (turn["content"] for turn in synthetic.turns(bench.data, uuid4()))
    names = {size: uuid4().hex for size in bench.spaces}
    for size, name in names.items():
        notes = [*islice(texts, size // 10)]
        memory.add([{"role": "user", "content": t} for t in notes], user_id=name, infer=False)
        for number, text in enumerate(notes):
            items.put((name,), str(number), {"text": text})
    jobs = {
        "Mem0 add": lambda name: memory.add(next(texts), user_id=name),
        "Mem0 search": lambda name: memory.search(bench.query(), user_id=name, limit=10),
        "Mem0 get_all": lambda name: memory.get_all(user_id=name, limit=20),
        "LangGraph put": lambda name: items.put((name,), uuid4().hex, {"text": next(texts)}),
        "LangGraph get": lambda name: items.get((name,), "7"),
        "LangGraph search": lambda name: items.search((name,), query=bench.query()),
    }
    for name, job in jobs.items():
        bench.row(f"{name}, among a tenth as many", job, names.__getitem__)


def inspector(bench: Bench) -> None:
    service = bench.stack.enter_context(served(bench.store))
    http = httpx.Client(base_url=service.url, trust_env=False, follow_redirects=True, timeout=60)
    bench.stack.enter_context(http)

    def visiting(size: int) -> Any:
        space, headers = bench.spaces[size], {"Authorization": f"Bearer {service.key}"}
        link = http.post("/v1/inspector_link", params={"space": space.id}, headers=headers)
        http.get(link.json()["path"], follow_redirects=False)
        return space.records(kind="memory", limit=1).items[0].id

    for page in ("", "/conversations", "/search?q=painting", "/record?id={}", "/review", "/data"):
        bench.row(
            f"inspector{page.partition('?')[0]}",
            lambda id, page=page: http.get("/inspector" + page.format(id)).raise_for_status(),
            visiting,
            times=9,
        )
