"""Upkeep of a whole store, which needs a server to itself. Each test leaves it without spaces."""

import signal
import uuid
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from aging import PRESET, chat, fate
from chat import listed
from homes import eventually, home_in, removals

from rescind import InvalidInput, Store
from rescind.api import backups
from rescind.language.hub import fetch
from rescind.language.model import DEFAULT
from rescind.language.terms import keywords
from rescind.schema.disk import Scrubbed

pytestmark = pytest.mark.slow

KILLED = """
import os, signal, sys
from rescind import Store
from rescind.api.upkeep import maintain
from rescind.graph.upkeep import visit

visit.BATCH = 5
with Store.local(sys.argv[1], upkeep=False) as store:
    pruned = lambda: store.space(sys.argv[2]).stats().pruned
    die = lambda *_: pruned() and os.kill(os.getpid(), signal.SIGKILL)
    maintain(store._parts, None, False, die)
"""


class Words:
    """A model that knows only which words a text has."""

    def __init__(self, name, dimensions):
        self.name, self.dimensions, self.texts = name, dimensions, []

    def embed(self, texts):
        self.texts += texts
        made = np.full((len(texts), self.dimensions), 1e-6)
        for row, text in zip(made, texts, strict=True):
            for word in keywords(text):
                row[zlib.crc32(f"{self.name} {word}".encode()) % self.dimensions] += 1
        return made


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with home_in(tmp_path_factory.mktemp("upkeep")) as made:
        yield made


@pytest.fixture
def whole(home, clock):
    with Store.local(home.path, clock=clock) as store:
        yield store
        store.set_policy({})
        for id in store.spaces():
            store.space(id).erase()
        store.maintain()


@pytest.fixture
def ana(whole):
    return whole.space(f"ana-{uuid.uuid4().hex}")


@pytest.fixture
def ben(whole):
    return whole.space(f"ben-{uuid.uuid4().hex}")


def test_only_the_spaces_that_are_due_are_visited_under_their_own_policy(whole, ana, ben, clock):
    notes = [space.remember("A note", importance=1, category="event") for space in (ana, ben)]
    ben.set_policy({"retention": {}})
    assert [whole.maintain().spaces for _ in range(2)] == [2, 0]
    assert whole.preview_policy({"retention": {"rules": [{"days": 0}]}}).pruned == 1
    whole.set_policy(PRESET | {"quota": {"memories": 5}})
    assert ben.policy().quota.memories == 5 and ben.policy().rules == []
    assert [whole.maintain().spaces for _ in range(2)] == [2, 0]
    clock.move(days=7)
    assert whole.maintain(dry_run=True).pruned == 1
    assert whole.maintain().spaces == 1
    assert [*map(fate, (ana, ben), notes, strict=True)] == ["pruned", "active"]
    assert whole.stats().spaces == 2 and whole.stats().bytes_on_disk


def test_a_run_that_is_killed_is_finished_by_the_next(ana, home):
    chat(ana)
    ana.set_policy({"retention": {"rules": [{"kind": "original", "days": 0}]}})
    with home.run(KILLED, ana.id) as process:
        assert process.wait() == -signal.SIGKILL, process.stderr.read()
    left = len(listed(ana, kind="source"))
    assert 0 < left < 24
    with Store.local(home.path, upkeep=False) as store:
        assert store.maintain().pruned == left and store.check().damage == []
    assert "figs" in ana.recall("Which fruit do I enjoy?").text


def test_it_runs_by_itself_once_it_is_a_day_overdue(whole, ana, home, clock):
    whole.maintain()
    ana.remember("Cannot eat nuts", category="constraint")
    clock.move(hours=23)
    Store.local(home.path, clock=clock, upkeep=True).close()
    assert whole.maintain(dry_run=True).spaces == 1
    clock.move(hours=2)
    with Store.local(home.path, clock=clock, upkeep=True):
        eventually(lambda: whole.maintain(dry_run=True).spaces == 0)
    assert ana.summary("profile").text == "Cannot eat nuts"


def test_it_scrubs_only_in_the_window(whole, ana, clock, monkeypatch):
    done = Scrubbed(removals=7, nodes=0, relationships=0, bytes_before=0, bytes_after=0)
    monkeypatch.setattr(backups, "scrub", lambda parts: done)  # tests/test_scrub.py has the rest
    assert removals(ana.forget(ana.remember("A secret").id))["database files"] == "pending"
    whole.set_policy({"scrub": {"window": "13:00-14:00"}})
    assert whole.maintain().removals_scrubbed == 0
    clock.move(hours=1)
    assert whole.maintain(dry_run=True).removals_scrubbed == whole.stats().removals_pending
    assert whole.maintain().removals_scrubbed == 7


def test_a_move_to_another_model_resumes_and_mixes_nothing(whole, ana, ben, home, clock):
    """Last, because the store does not move back."""
    new = Words("words", 64)
    chat(ana)
    secret = ben.remember("Keeps bees")

    def interrupt(done, due):
        raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        whole.reembed(new, on_progress=interrupt)
    assert "I love figs." in new.texts and "figs" in ana.recall("Which fruit do I enjoy?").text
    ben.forget(secret.id)
    new.texts.clear()
    with Store.local(home.path, clock=clock) as outdated, ThreadPoolExecutor() as pool:
        moving, written = pool.submit(whole.reembed, new), 0
        while not moving.done():
            ben.remember(f"Owns kiln number {(written := written + 1)}")
            assert "kayak" in ana.recall("my red kayak").text
        assert moving.result().dimensions == 64 and "I love figs." not in new.texts
        with pytest.raises(InvalidInput, match="'words'"):
            outdated.space(ana.id).remember("Written with the old model")
    rows = home.cypher(
        "MATCH (r:Record) WHERE coalesce(r.embedding, r.next_embedding, r.unembedded) IS NOT NULL "
        "RETURN r.text, r.embedding, r.next_embedding"
    )
    assert sum("kiln" in text for text, *_ in rows) == written
    for text, vector, spare in rows:
        expected = new.embed([text])[0]
        assert spare is None and np.allclose(vector, expected / np.linalg.norm(expected), atol=1e-5)
    # A model that settings can name is loaded by the processes that still have an earlier one.
    with Store.local(home.path, clock=clock, embedder=new) as follower:
        assert whole.reembed(fetch(DEFAULT, whole.settings.cache)).dimensions == 384
        follower.space(ana.id).remember("Plays the oboe")
        assert "oboe" in follower.space(ana.id).recall("Which instrument?").text
