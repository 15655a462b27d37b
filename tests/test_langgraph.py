"""LangGraph's store, beside its own InMemoryStore."""

import asyncio
import random
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph.store.base import GetOp, InvalidNamespaceError, PutOp
from langgraph.store.memory import InMemoryStore

from rescind import InvalidInput, LimitExceeded
from rescind.langgraph import RescindStore


@pytest.fixture
def top():
    return uuid.uuid4().hex


@pytest.fixture
def ours(store):
    return RescindStore(store)


def plain(items):
    return sorted((item.namespace, item.key, repr(item.value)) for item in items)


def test_random_operations_agree_with_the_in_memory_store(ours, top):
    pick, theirs = random.Random(9), InMemoryStore()

    def namespace(least):
        return (top, *pick.choices(["a", "ab", "A", "*"], k=pick.randint(least, 2)))

    filters = [None, {"n": 1}, {"n": {"$ne": 1}}, {"n": {"$gt": 0, "$lte": 2}}, {"no": None}]
    filters += [{"n": {"$gte": "2"}}, {"n": {"$lt": 2}, "in": {"x": [{"$eq": 1}]}}]
    for _ in range(120):
        where, key, kind = namespace(1), pick.choice(["k", "K", ""]), pick.random()
        if kind < 0.45:
            value = {"n": pick.randrange(4), "in": {"x": [pick.randrange(2)]}}
            for store in (ours, theirs):
                store.put(where, key, value)
        elif kind < 0.55:
            for store in (ours, theirs):
                store.delete(where, key)
        elif kind < 0.7:
            got, expected = (store.get(where, key) for store in (ours, theirs))
            assert plain(filter(None, [got])) == plain(filter(None, [expected]))
        elif kind < 0.85:
            prefix, asked = namespace(0), {"filter": pick.choice(filters), "limit": 99}
            assert plain(ours.search(prefix, **asked)) == plain(theirs.search(prefix, **asked))
        else:
            # InMemoryStore also lists a namespace that is empty, or was only read.
            filled = InMemoryStore()
            filled.batch(PutOp(i.namespace, i.key, i.value) for i in theirs.search((), limit=99))
            asked = {"prefix": namespace(0), "suffix": pick.choice([None, ("a",), ("*", "ab")])}
            asked |= {"max_depth": pick.choice([None, 2]), "limit": 5, "offset": pick.randrange(2)}
            assert ours.list_namespaces(**asked) == filled.list_namespaces(**asked)
    pages = [ours.search((top,), limit=7, offset=offset) for offset in range(0, 63, 7)]
    assert plain(item for page in pages for item in page) == plain(theirs.search((), limit=99))


def test_values_come_back_exactly_and_secrets_are_not_indexed(ours, store, top):
    secret = "4111 1111 1111 1111"
    values = [{}, {"card": secret}, {"z": " é\n\0", "a": [1.0, 10**30, None, True, {"": -0.0}]}]
    for key, value in enumerate([*values, {"long": "word " * 13_000}]):
        ours.put((top,), key, value)
        assert repr(ours.get((top,), key).value) == repr(value)
    records = store.space(ours.space_id((top,))).records().items
    assert not any(secret in record.text for record in records)


@pytest.mark.parametrize(
    ("value", "error"),
    [
        ({"a": (1, 2)}, InvalidInput),
        ({"a": {1: 2}}, InvalidInput),
        ({"a": float("nan")}, InvalidInput),
        ({"a": {1}}, InvalidInput),
        ({"a": "x" * 65_536}, LimitExceeded),
    ],
)
def test_a_value_that_would_not_come_back_is_refused_with_its_batch(ours, top, value, error):
    with pytest.raises(error):
        ours.batch([PutOp((top,), "good", {"a": 1}), PutOp((top,), "bad", value)])
    assert ours.search((top,)) == []


def test_an_old_value_is_forgotten_and_an_equal_one_is_not(ours, store, stored, top):
    space = store.space(ours.space_id((top,)))
    for key in ("first", "second"):
        ours.put((top,), key, {"text": "I love figs"})
    before = ours.get((top,), "first")
    ours.put((top,), "first", {"text": "I love quinces"})
    after = ours.get((top,), "first")
    assert before.created_at == after.created_at < after.updated_at
    assert ours.get((top,), "second").value == {"text": "I love figs"}
    ours.delete((top,), "second")
    assert "figs" not in stored(space) and "second" not in stored(space)
    ours.put((top,), "second", {"text": "I love figs"})
    assert len(ours.search((top,))) == 2
    space.erase()
    assert ours.list_namespaces(prefix=(top,)) == []


def test_a_suppressed_value_is_refused_and_the_old_one_stays(ours, store, top):
    ours.put((top,), "k", {"text": "tea"})
    store.space(ours.space_id((top,))).suppress(values="asthma")
    with pytest.raises(InvalidInput, match="suppresses"):
        ours.put((top,), "k", {"text": "has asthma"})
    assert ours.get((top,), "k").value == {"text": "tea"}


def test_search_by_meaning(store, top):
    ours = RescindStore(store, index={"fields": ["text"]})
    ours.put((top, "ana"), "food", {"text": "Loves pizza", "other": "puppies", "n": 1})
    ours.put((top, "ana"), "pet", {"text": "Has a dog", "n": 2})
    ours.put((top, "ana"), "raw", {"text": "Keeps dogs"}, index=False)
    ours.put((top, "ana", "old"), "car", {"what": "Drives a van"}, index=["what"])
    ours.put((top, "anabel"), "pet", {"text": "Keeps puppies"})

    def keys(query, **more):
        return [item.key for item in ours.search((top, "ana"), query=query, **more)]

    found = ours.search((top, "ana"), query="puppies")
    assert [found[0].key, found[3].key, found[3].score] == ["pet", "raw", None]
    assert 1 > found[0].score > found[1].score > found[2].score
    assert keys("puppies", offset=1, limit=2) == [item.key for item in found[1:3]]
    assert keys("a vehicle", limit=1) == ["car"]
    assert keys("puppies", filter={"n": {"$lt": 2}}) == ["food"]
    with pytest.raises(InvalidNamespaceError):
        ours.batch([GetOp((f"{top}.ana",), "pet")])


def test_time_to_live(timed_store, clock, stored, top):
    ours = RescindStore(timed_store, ttl={"default_ttl": 10})
    for key in ("read", "peeked"):
        ours.put((top,), key, {"text": key})
    ours.put((top, "lasting"), "k", {}, ttl=None)
    clock.move(minutes=9)
    assert ours.get((top,), "read") and ours.get((top,), "peeked", refresh_ttl=False)
    clock.move(minutes=9)
    assert ours.get((top,), "peeked") is None
    assert [item.key for item in ours.search((top,))] == ["read", "k"]
    clock.move(minutes=9)
    assert ours.get((top,), "read", refresh_ttl=False)
    clock.move(minutes=2)
    assert ours.list_namespaces(prefix=(top,)) == [(top, "lasting")]
    assert ours.sweep_ttl() >= 2
    assert "peeked" not in stored(timed_store.space(ours.space_id((top,))))
    assert ours.get((top, "lasting"), "k")


def test_a_key_has_one_value_while_writers_race(ours, top):
    ours.put((top,), "k", {"n": -1})

    def work(n):
        ours.put((top,), "k", {"n": n})
        return [ours.get((top,), "k") for _ in range(4)]

    with ThreadPoolExecutor(4) as pool:
        assert all(all(got) for got in pool.map(work, range(24)))
    assert len(ours.search((top,))) == 1


def test_async(ours, top):
    async def program():
        await asyncio.gather(*(ours.aput((top, "a"), str(n), {"n": n}) for n in range(3)))
        await ours.adelete((top, "a"), "0")
        found = await ours.asearch((top,), filter={"n": {"$lt": 2}})
        return found, await ours.aget((top, "a"), "2"), await ours.alist_namespaces(prefix=(top,))

    [found], got, namespaces = asyncio.run(program())
    assert (found.value, got.value, namespaces) == ({"n": 1}, {"n": 2}, [(top, "a")])
