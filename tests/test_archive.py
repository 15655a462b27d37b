"""The archive, in a folder and on an S3 server of the test's own."""

import os
import uuid

import fsspec
import pytest
from aging import chat, fate, later, memory, rules
from chat import assistant, listed, say
from homes import removals

from rescind import InvalidInput, Store, Unavailable

RULE = {"days": 10, "action": "archive"}
COLD = rules(RULE, RULE | {"category": "identity"}, consolidation={"enabled": False})
FACTS = ["I love figs.", "I live in Ghent.", "I own a red kayak."]


@pytest.fixture(scope="module")
def s3():
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("no_proxy", "127.0.0.1")
        endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
        endpoint = os.environ.get("TEST_S3", endpoint)
        login = {"key": "test", "secret": "test", "endpoint_url": endpoint}
        patch.setitem(fsspec.config.conf, "s3", login)
        fsspec.filesystem("s3").mkdir("cold")
        yield "s3://cold"
    server.stop()


@pytest.fixture
def url(request, tmp_path):
    on_s3 = getattr(request, "param", None) == "s3"
    return f"{request.getfixturevalue('s3')}/{uuid.uuid4().hex}" if on_s3 else str(tmp_path / "a")


@pytest.fixture
def cold(login, url, timed, clock):
    """The space `timed`, through a store that has an archive."""
    with Store.open(**login, clock=clock, archive=url) as store:
        yield store.space(timed.id)


def held(url):
    files, path = fsspec.url_to_fs(url, use_listings_cache=False)
    return b"".join(map(files.cat_file, files.find(path))).decode().casefold()


def freeze(space, clock):
    space.set_policy(COLD)
    later(space, clock, 7, 10)
    assert listed(space) == []


everywhere = pytest.mark.parametrize("url", ["folder", "s3"], indirect=True)


@everywhere
def test_cold_records_leave_and_come_back_as_they_were(cold, clock, url, stored):
    chat(cold, FACTS)
    cold.remember("Has a kiln", key="kiln", scope="craft", metadata={"n": [1]}, subject="Tom")
    before = listed(cold)
    freeze(cold, clock)
    assert "kayak" in held(url) and "kayak" not in stored(cold) + cold.recall("My kayak").text
    assert cold.unarchive().records == len(before)
    assert listed(cold) == before and "kayak" in cold.recall("Which boat is mine?").text
    assert later(cold, clock, 9).archived == 0 < later(cold, clock, 1).archived


@everywhere
def test_forgetting_and_erasure_reach_it_from_any_process(cold, timed, clock, url):
    figs = chat(cold, FACTS).messages[0]
    plan = cold.derive("Rent a trailer", inputs=[memory(cold, "kayak").id], by="planner")
    freeze(cold, clock)
    receipt = timed.forget(figs.id)
    [line] = [store for store in receipt.stores if store.name == "archive"]
    assert line.removal == "done" and f"{clock():%Y-%m-%d}" in line.detail
    assert plan.id in timed.forget(values=["kayak"]).deleted
    assert "ghent" in held(url) and not any(w in held(url) for w in ("figs", "kayak", "trailer"))
    assert removals(timed.erase())["archive"] == "done" and held(url) == ""


def test_forgetting_a_memory_takes_its_archived_echoes(cold, clock, url):
    cold.add_messages([assistant("Ana keeps bees on her roof.")])
    freeze(cold, clock)
    fact = cold.remember("Ana keeps bees on her roof")
    assert len(cold.forget(fact.id, dry_run=True).deleted) == 2 and "bees" in held(url)
    cold.forget(fact.id)
    assert "bees" not in held(url) and cold.unarchive().records == 0


def test_an_archive_that_is_away_stays_pending_until_upkeep_reaches_it(cold, clock, url, tmp_path):
    figs = chat(cold, FACTS).messages[0]
    freeze(cold, clock)
    (tmp_path / "a").rename(tmp_path / "away")
    with pytest.raises(Unavailable, match="Nothing was forgotten"):
        cold.forget(values=["kayak"])
    receipt = cold.forget(figs.id)
    assert removals(receipt)["archive"] == "pending" and cold.maintain().problems
    (tmp_path / "away").rename(tmp_path / "a")
    cold.unarchive()
    assert listed(cold, contains="figs") == [] and "figs" in held(url)
    later(cold, clock, 1)
    assert removals(cold.receipt(receipt.id))["archive"] == "done" and "figs" not in held(url)


def test_what_changed_meanwhile_does_not_come_back_as_current(cold, clock):
    old = cold.remember("Drives a Skoda", key="car")
    echo = say(cold, "Ana keeps bees on her roof.")
    freeze(cold, clock)
    cold.remember("Drives a Volvo", key="car")
    cold.correct(cold.remember("Ana keeps bees on her roof").id, "Ana keeps goats")
    cold.unarchive()
    assert (fate(cold, old), fate(cold, echo)) == ("superseded", "superseded")


def test_an_export_is_whole(cold, clock, other, tmp_path):
    chat(cold, FACTS)
    cold.update(cold.remember("Keeps bees").id, "Keeps goats")
    before = listed(cold)
    freeze(cold, clock)
    cold.export(path := tmp_path / "space.jsonl")
    other.load(path)
    assert listed(other) == before


def test_a_quota_can_move_out_to_it_and_pruning_takes_the_copy(cold, url):
    cold.set_policy({"quota": {"memories": 1, "when_full": "archive"}})
    first, _ = cold.remember("Keeps bees"), cold.remember("Owns a kiln")
    assert fate(cold, first) == "archived" and cold.unarchive(first.id).records == 1
    cold.set_policy(rules({"days": 0}, consolidation={"enabled": False}))
    cold.maintain()
    assert fate(cold, first) == "pruned" and "bees" not in held(url)


@pytest.mark.parametrize("url", ["http://127.0.0.1/cold", "s3://", "s3://key:secret@cold"])
def test_other_locations_are_refused(cold, url):
    with pytest.raises(InvalidInput, match="must be a folder"):
        cold.set_policy(COLD)
