"""Store, AsyncStore and RemoteStore give the same results and the same errors."""

import asyncio
import inspect
import socket
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta, timezone
from types import SimpleNamespace

import pytest
from service import shared_service  # noqa: F401

from rescind import InvalidInput, LimitExceeded, Message, NotFound, StaleInput, Unavailable
from rescind.api.asynchronous import AsyncStore
from rescind.api.remote import RemoteStore
from rescind.schema.access import Unauthorized


class Awaited:
    """Lets the tests below call an AsyncStore or AsyncSpace as if it were synchronous."""

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        found = getattr(self._target, name)
        if inspect.iscoroutinefunction(found):
            return lambda *given, **named: asyncio.run(found(*given, **named))
        return (lambda id: Awaited(found(id))) if name == "space" else found


@pytest.fixture(scope="module", params=["Store", "AsyncStore", "RemoteStore"])
def way(request, store, service):
    if request.param == "RemoteStore":
        with RemoteStore(service.url, service.steward) as remote:
            yield remote
    else:
        yield store if request.param == "Store" else Awaited(AsyncStore(lambda: store))


@pytest.fixture
def ana(way, space):
    return way.space(space.id)


def test_remember_correct_and_forget(way, ana, space):
    said = ana.add_messages("I love figs. We deploy on Heroku.", conversation="c1")
    diet = ana.remember("Ana is vegetarian", key="diet")
    menu = ana.derive("Book the vegetarian menu", inputs=[diet.id], by="planner@1")
    summary = ana.set_summary("food", [("Ana eats no meat", [diet.id])], by="writer@1")
    assert summary == ana.summary("food") == space.summary("food")
    assert ana.explain(menu.id) == space.explain(menu.id)
    vegan = ana.correct(diet.id, "Ana is vegan")
    assert ana.history(vegan.id) == space.history(vegan.id)
    assert ana.records(state="superseded") == space.records(state="superseded")
    found = ana.recall("Is Ana vegan?", max_tokens=500)
    assert (found.items[0].id, "vegetarian" in found.text) == (vegan.id, False)
    assert way.recall("Is Ana vegan?", spaces=[ana.id], max_tokens=500).text == found.text
    preview = ana.forget(said.messages[0].id, vegan.id, dry_run=True)
    receipt = ana.forget(said.messages[0].id, vegan.id)
    assert {*preview.deleted} == {*receipt.deleted} == {*ana.receipt(receipt.id).deleted}
    assert "Heroku" not in ana.recall("Where do we deploy?").text
    assert ana.id in way.spaces()
    assert ana.erase().kind == "erase"
    assert ana.id not in way.spaces()


def test_the_life_of_a_record(ana):
    id = ana.update(ana.remember("Ana lives in Ghent").id, text="Ana lives in Porto").id
    assert (ana.pin(id).pinned, ana.unpin(id).pinned) == (True, False)
    assert (ana.hold(id).state, ana.restore(id).state) == ("needs_review", "active")
    assert ana.end(ana.confirm(id).id).reason == "ended"
    assert ana.suppress(values="asthma").values == 1
    assert ana.unsuppress(values=("asthma",)).values == 0


def test_values_arrive_as_they_were_given(ana, space):
    at = datetime(2024, 3, 1, 9, 30, 0, 123456, timezone(timedelta(hours=5, minutes=30)))
    metadata = {"a": [1, 2.5, None, {"b": "日本語"}], "big": 2**70}
    made = ana.remember("Ана любит инжир 🙂", said_at=at, metadata=metadata, category="preference")
    assert made == ana.get(made.id) == space.get(made.id)
    assert (made.said_at.isoformat(), made.metadata) == (at.isoformat(), metadata)
    turns = [
        Message(role="user", content="I keep bees.", said_at=datetime(2024, 1, 1, tzinfo=UTC)),
        SimpleNamespace(role="assistant", content="Bees need water."),
        {"role": "user", "content": [{"type": "text", "text": "I sell honey."}]},
    ]
    sources = [message.sources[0] for message in ana.add_messages(turns, extract=False).messages]
    assert [s.text for s in sources] == ["I keep bees.", "Bees need water.", "I sell honey."]
    assert sources[0].said_at.year == 2024


def test_export_and_load_use_the_callers_files(way, ana, other, tmp_path):
    ana.remember("I like figs")
    file = tmp_path / "ana.jsonl"
    assert ana.export(file).records == 1
    assert file.stat().st_mode & 0o077 == 0
    assert way.space(other.id).load(str(file), allow_forgotten=True).records == 1
    assert [record.text for record in other.records().items] == ["I like figs"]
    file.write_bytes(file.read_bytes().replace(b"figs", b"pigs"))
    with pytest.raises(InvalidInput, match="line 2"):
        ana.load(file)
    for verb in (ana.load, ana.export):
        with pytest.raises(InvalidInput, match="Cannot"):
            verb(tmp_path / "nowhere" / "file")


def test_errors(way, ana):
    gone = ana.remember("I like figs")
    ana.forget(gone.id)
    for error, call in [
        (NotFound, lambda: ana.get("0" * 24)),
        (StaleInput, lambda: ana.derive("Buy figs", inputs=[gone.id], by="planner")),
        (LimitExceeded, lambda: ana.remember("x" * 20_001)),
        (InvalidInput, lambda: ana.remember(" ")),
        (InvalidInput, lambda: ana.remember("\ud800")),
        (InvalidInput, lambda: ana.remember(object())),
        (InvalidInput, lambda: ana.remember("a", "b")),
        (InvalidInput, lambda: ana.remember("a", text="b")),
        (InvalidInput, lambda: ana.remember("a", colour="red")),
        (InvalidInput, lambda: ana.remember("a", confidence=float("nan"))),
        (InvalidInput, lambda: ana.remember("a", said_at=datetime(2024, 1, 1))),  # noqa: DTZ001
        (InvalidInput, lambda: ana.forget()),
        (InvalidInput, lambda: ana.export(None)),
        (InvalidInput, lambda: way.space("")),
        (AttributeError, lambda: ana.dream()),
        (AttributeError, lambda: way.dream()),
    ]:
        with pytest.raises(error):
            call()


def test_the_event_loop_runs_while_a_store_opens_and_works():
    """Each step waits for the loop, so one that held the loop would never get its turn."""
    steps = []

    async def main():
        loop = asyncio.get_running_loop()

        def step(name, result=None):
            turn = threading.Event()
            loop.call_soon_threadsafe(turn.set)
            steps.append((name, turn.wait(10)))
            return result

        slow = SimpleNamespace(spaces=lambda: step("verb"), close=lambda: step("close"))
        store = AsyncStore(lambda: step("open", slow))
        await asyncio.gather(store.spaces(), store.spaces())
        await store.close()

    asyncio.run(main())
    assert steps == [("open", True), ("verb", True), ("verb", True), ("close", True)]


@pytest.mark.parametrize("remote", [False, True])
def test_an_async_store_opens_and_closes(login, service, space, remote):
    async def main():
        opening = (
            AsyncStore.remote(service.url, service.steward) if remote else AsyncStore.open(**login)
        )
        async with await opening as store:
            pages = await asyncio.gather(*(store.space(space.id).records() for _ in range(8)))
            assert [page.items for page in pages] == [[]] * 8
        with pytest.raises(Unavailable, match="closed"):
            await store.spaces()

    asyncio.run(main())


def test_an_async_restore_opens_no_store_first(tmp_path):
    with pytest.raises(InvalidInput, match="absent"):
        asyncio.run(AsyncStore.restore(tmp_path / "absent", home=tmp_path / "home"))


def test_opening_a_remote_store_names_what_is_wrong(service):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for error, url, key in [
            (Unauthorized, service.url, "wrong"),
            (Unauthorized, service.url, "a\nb"),
            (InvalidInput, service.url, None),
            (InvalidInput, service.url.removeprefix("http://"), service.steward),
            (Unavailable, f"http://127.0.0.1:{unused.getsockname()[1]}", service.steward),
        ]:
            with pytest.raises(error):
                RemoteStore(url, key)
    RemoteStore(service.url + "/", service.steward + "\n").close()


def test_a_remote_client_loads_no_model_numpy_or_driver(service, space):
    program = (
        "import sys, rescind.api.asynchronous, rescind.api.remote as r\n"
        f"r.RemoteStore({service.url!r}, input()).space({space.id!r}).recall('figs')\n"
        "assert not {'numpy', 'neo4j', 'onnxruntime', 'tokenizers', 'fastapi'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", program], input=service.steward, text=True, check=True)
