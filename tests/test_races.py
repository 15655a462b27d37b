"""Processes that write to one space at the same moment. TEST_ROUNDS=2000 makes it a long run."""

import multiprocessing
import os
import random
import time
import uuid
from concurrent.futures import ProcessPoolExecutor

import pytest
from chat import active, listed, user

from rescind import RescindError, Store
from rescind.graph import connection

ROUNDS = int(os.environ.get("TEST_ROUNDS", 8))
WORKERS = 8
_NO_LOCK = "MERGE (space:Space {print: $print}) ON CREATE SET space.uid = $uid"
worker = {}


def start_worker(login, barriers):
    worker.update(store=Store.open(**login), barriers=barriers, query=connection.query)


def act(parties, locked, space, verb, args, options):
    """Call a verb together with the other parties. Returns its result, or its error's name."""
    connection.query = lambda name: (
        _NO_LOCK if name == "write/lock" and not locked else worker["query"](name)
    )
    worker["barriers"][parties].wait(120)
    time.sleep(random.random() * 0.01)
    try:
        return getattr(worker["store"].space(space), verb)(*args, **options)
    except RescindError as error:
        return type(error).__name__


@pytest.fixture(scope="module")
def race(login, store):
    context = multiprocessing.get_context("spawn")
    barriers = {parties: context.Barrier(parties) for parties in (2, WORKERS)}
    with ProcessPoolExecutor(WORKERS, context, start_worker, (login, barriers)) as pool:

        def run(space, *calls, locked=True):
            started = [pool.submit(act, len(calls), locked, space.id, *call) for call in calls]
            return [future.result() for future in started]

        yield run


def derivation_leaks(race, space, locked):
    fact = space.remember(f"The code word is {uuid.uuid4().hex}")
    derived, receipt = race(
        space,
        ("derive", [f"Write down: {fact.id}"], {"inputs": [fact.id], "by": "worker@1"}),
        ("forget", [fact.id], {}),
        locked=locked,
    )
    assert fact.id in receipt.deleted
    return derived != "StaleInput" and space.get(derived.id).state != "deleted"


def test_a_derivation_never_outlives_its_forgotten_input(race, space):
    assert not any(derivation_leaks(race, space, locked=True) for _ in range(ROUNDS))
    assert listed(space) == []


def test_without_the_lock_it_does(race, space):
    assert any(derivation_leaks(race, space, locked=False) for _ in range(500))


def test_a_read_beside_a_forgetting_gives_the_record_or_its_tombstone(race, space):
    for _ in range(ROUNDS):
        fact = space.remember(f"The code word is {uuid.uuid4().hex}")
        read, _ = race(space, ("get", [fact.id], {}), ("forget", [fact.id], {}))
        assert read.text in (fact.text, None)


def test_an_add_is_wholly_before_or_after_an_erasure(race, store, cypher):
    chat = [user("The first shelf is oak."), user("The second shelf is pine.")]
    for _ in range(ROUNDS):
        space = store.space(uuid.uuid4().hex)
        space.remember("Was here before")
        added, receipt = race(
            space, ("add_messages", [chat], {"extract": False}), ("erase", [], {})
        )
        stored = {source.id for message in added.messages for source in message.sources}
        left = {record.id for record in listed(space)}
        assert len(stored) + len(added.skipped) == 2
        assert (left, receipt.count) in [(stored, 1), (set(), 1 + len(stored))]
        if not left:
            orphans = "MATCH (m:Message {space: $id}) WHERE m.id IS NOT NULL RETURN m.id"
            assert cypher(orphans, id=space.id) == []


def test_of_two_corrections_one_wins(race, store):
    for _ in range(ROUNDS):
        space = store.space(uuid.uuid4().hex)
        wrong = space.remember("The flat is number 14")
        results = race(
            space, *(("correct", [wrong.id, f"The flat is number {n}"], {}) for n in (15, 16))
        )
        results.remove("StaleInput")
        assert active(space) == {results[0].text}


@pytest.mark.slow
@pytest.mark.parametrize("identity", [{"id": "m1"}, {"said_at": "2025-03-12T09:00:00Z"}])
def test_eight_deliveries_store_one_message(race, store, identity):
    delivery = ("add_messages", [[user("I have coeliac disease.", **identity)]], {})
    for _ in range(ROUNDS // 2):
        space = store.space(uuid.uuid4().hex)
        messages = [added.messages[0] for added in race(space, *[delivery] * WORKERS)]
        assert sorted(m.outcome for m in messages) == ["duplicate"] * 7 + ["stored"]
        assert len({m.id for m in messages}) == len(listed(space, kind="source")) == 1
        assert len(listed(space, kind="memory")) <= 1
