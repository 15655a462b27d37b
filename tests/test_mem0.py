"""Programs written for Mem0. scripts/compare_mem0.py holds the shapes against Mem0 itself."""

import asyncio
import json
import uuid
from datetime import date

import pytest
from aging import later, rules
from chat import active, assistant, tool, user

from rescind import LimitExceeded
from rescind.mem0 import AsyncMemory, Memory


def collection():
    return {"vector_store": {"config": {"collection_name": uuid.uuid4().hex}}}


@pytest.fixture
def memory(store):
    return Memory.from_config(collection(), store=store)


@pytest.fixture
def ana(space):
    return space.id


def texts(answer):
    return sorted(result["memory"] for result in answer["results"])


def one(answer):
    [result] = answer["results"]
    return result


def test_old_and_new_arguments_give_the_same_memory(memory, ana):
    added = one(memory.add("Likes figs", ana, "chef", metadata={"n": 1}, infer=False))
    got = memory.get(added["id"])
    assert got | {"created_at": 0, "updated_at": 0, "hash": len(got["hash"])} == {
        **{"id": added["id"], "memory": "Likes figs", "metadata": {"n": 1}, "score": None},
        **{"user_id": ana, "agent_id": "chef", "role": "user"},
        **{"created_at": 0, "updated_at": 0, "hash": 32},
    }
    for named in ({"user_id": ana, "limit": 5}, {"filters": {"user_id": ana}, "top_k": 5}):
        assert one(memory.get_all(**named)) | {"score": None} == got
        found = one(memory.search("What fruit is liked?", **named))
        assert 0.1 < found["score"] <= 1 and found | {"score": None} == got
    assert one(memory.get_all(filters={"AND": [{"user_id": ana}, {"n": 1}]}))["id"] == added["id"]


def test_statements_are_found_whether_or_not_a_memory_is_extracted(memory, ana):
    chat = [user("I love figs. Blue Wednesday, locker nine. Any ideas? Thanks!")]
    added = memory.add([*chat, assistant("Try a tart."), tool("200 OK")], user_id=ana)
    assert texts(added) == ["Blue Wednesday, locker nine.", "I love figs."]
    assert texts(memory.get_all(user_id=ana)) == texts(added)
    for result in added["results"]:
        assert one(memory.search(result["memory"], user_id=ana, limit=1))["id"] == result["id"]
    assert texts(memory.add([assistant("I suggested Dune.")], user_id=ana)) == ["I suggested Dune."]
    assert len(memory.get_all(user_id=ana)["results"]) == 3


def test_saying_it_again_adds_nothing(memory, ana):
    first = memory.add("I love figs. Blue Wednesday, locker nine.", user_id=ana)
    assert memory.add("I love figs. Blue Wednesday, locker nine.", user_id=ana) == {"results": []}
    assert texts(memory.get_all(user_id=ana)) == texts(first)
    assert one(memory.add("I love figs.", user_id=ana, agent_id="chef"))["event"] == "ADD"


def test_a_change_in_chat_is_an_update_of_the_same_id(memory, ana):
    id = one(memory.add("I live in Ghent.", user_id=ana))["id"]
    moved = {"id": id, "memory": "I live in Porto.", "previous_memory": "I live in Ghent."}
    assert one(memory.add("I live in Porto.", user_id=ana)) == moved | {"event": "UPDATE"}
    assert memory.get(id)["memory"] == "I live in Porto."
    assert texts(memory.search("Where did I live before?", user_id=ana)) == ["I live in Porto."]
    memory.delete(id)
    assert one(memory.add("I live in Oslo.", user_id=ana))["id"] != id


def test_a_request_to_forget_is_a_delete_event(memory, ana, stored, space):
    id = one(memory.add("My locker code is QX4471.", user_id=ana))["id"]
    event = one(memory.add("Please forget my locker code.", user_id=ana))
    assert (event["id"], event["event"]) == (id, "DELETE")
    assert memory.get(id) is None and "QX4471" not in repr(memory.history(id))
    memory.delete(id)
    assert "QX4471" not in stored(space)


@pytest.mark.parametrize("infer", [True, False])
def test_update_keeps_the_id_and_delete_takes_every_version(memory, ana, space, stored, infer):
    id = one(memory.add("I love figs.", user_id=ana, metadata={"a": 1}, infer=infer))["id"]
    before = memory.get(id)
    memory.update(id, data="I love quinces.")
    memory.update(id, metadata={"b": 2, "user_id": "bo"})
    now = memory.get(id)
    assert (now["id"], now["memory"], now["user_id"]) == (id, "I love quinces.", ana)
    assert now["metadata"] == {"a": 1, "b": 2}
    assert now["created_at"] == before["created_at"] < now["updated_at"]
    assert one(memory.search("fruit", user_id=ana))["id"] == id
    assert active(space) == {"I love quinces."}
    assert [(row["event"], row["old_memory"]) for row in memory.history(id)] == [
        *(("ADD", None), ("UPDATE", "I love figs."), ("UPDATE", "I love quinces."))
    ]
    memory.delete(id)
    assert memory.get(id) is None
    assert [row["event"] for row in memory.history(id)] == ["ADD", "UPDATE", "UPDATE", "DELETE"]
    for word in ("figs", "quinces"):
        assert word not in stored(space) + repr(memory.history(id))


@pytest.mark.parametrize("infer", [True, False])
def test_equal_memories_of_other_agents_and_runs_are_left_alone(memory, ana, infer):
    owners = [{}, {"agent_id": "a"}, {"agent_id": "a/b"}, {"agent_id": "a", "run_id": "b"}]
    owners += [{"run_id": "b"}, {"agent_id": "c"}]
    ids = [one(memory.add("I live in Ghent.", ana, infer=infer, **o))["id"] for o in owners]

    def left():
        found = memory.get_all(user_id=ana)["results"]
        return [ids.index(m["id"]) for m in found if m["memory"] == "I live in Ghent."]

    for number, owner in enumerate(owners[2:], 2):
        assert ids[number] in [m["id"] for m in memory.search("home", ana, **owner)["results"]]
    memory.update(ids[5], "I live in Porto.")
    assert left() == [0, 1, 2, 3, 4]
    memory.delete(ids[0])
    assert left() == [1, 2, 3, 4]
    memory.delete_all(user_id=ana, agent_id="a", run_id="b")
    assert left() == [1, 2, 4]
    memory.delete_all(user_id=ana, agent_id="a")
    assert left() == [2, 4]


def test_deleting_one_memory_of_a_sentence_spares_the_other(memory, ana, space, stored):
    chat = [user("I'm allergic to nuts and I live in Ghent."), assistant("You live in Ghent.")]
    nuts, ghent = memory.add(chat, user_id=ana)["results"]
    memory.delete(ghent["id"])
    assert texts(memory.get_all(user_id=ana)) == [nuts["memory"]]
    assert memory.add(chat, user_id=ana) == {"results": []}
    assert "ghent" not in stored(space)


def test_an_agent_or_a_run_reaches_over_users(memory, ana, other):
    for text, ids in [
        ("one", {"user_id": ana, "agent_id": "-a", "run_id": "r"}),
        ("two", {"user_id": other.id, "agent_id": "b", "run_id": "r"}),
        ("three", {"run_id": "r"}),
        ("four", {"agent_id": "b"}),
        ("five", {"user_id": ana, "run_id": "r2"}),
    ]:
        memory.add(text, infer=False, **ids)
    assert texts(memory.get_all(run_id="r")) == ["one", "three", "two"]
    assert texts(memory.search("a number", agent_id="b")) == ["four", "two"]
    assert "user_id" not in one(memory.search("four", agent_id="b", limit=1))
    memory.delete_all(run_id="r")
    assert texts(memory.get_all(agent_id="b")) == ["four"]
    assert texts(memory.get_all(user_id=ana)) == ["five"]


def test_a_star_is_no_one_else(memory, ana):
    memory.add("Likes figs", user_id=ana, agent_id="chef", infer=False)
    assert memory.get_all(user_id="*") == memory.search("figs", agent_id="*") == {"results": []}
    for ids in ({"user_id": "*"}, {"agent_id": "*"}, {"user_id": ana, "agent_id": "*"}):
        memory.delete_all(**ids)
    assert texts(memory.get_all(user_id=ana, agent_id="*")) == ["Likes figs"]


def test_reset_takes_only_what_this_collection_added(memory, store, space, other):
    second = Memory(collection(), store=store)
    kept = one(second.add("Likes tea", user_id=space.id, infer=False))["id"]
    space.remember("I love figs.")
    other.forget(gone := other.remember("Likes rain").id)
    for ana in (space.id, other.id):
        memory.add("I love figs.", user_id=ana)
    assert memory.get(kept) is None
    memory.reset()
    assert active(space) == {"Likes tea", "I love figs."} and not active(other)
    assert len(space.records().items) == 2 and other.get(gone).state == "deleted"


@pytest.mark.parametrize("how", ["reset", "delete_all"])
def test_after_clearing_a_user_the_same_chat_is_new(memory, store, ana, how):
    chat = [user("I love figs."), assistant("Good to know."), user("I play chess on Mondays.")]
    first = texts(memory.add(chat, user_id=ana))
    memory.reset() if how == "reset" else memory.delete_all(user_id=ana)
    assert ana not in store.spaces()
    assert texts(memory.add(chat, user_id=ana)) == first != []


def test_filters(memory, ana):
    memory.add("a", ana, metadata={"n": 1, "tags": ["x", "y"], "on": date(2025, 1, 2)}, infer=False)
    memory.add("b", ana, metadata={"n": 2, "at": {"city": "Ghent"}}, infer=False)
    memory.add("c", ana, metadata={"n": True}, infer=False)
    for filters, expected in [
        ({"n": 1}, "a"),
        ({"n": [1, 2]}, "ab"),
        ({"n": {"gt": 1, "lte": 2}}, "b"),
        ({"n": {"nin": [2]}}, "ac"),
        ({"tags": "y"}, "a"),
        ({"on": {"lt": "2025-01-02T00:00:01Z"}}, "a"),
        ({"at.city": {"icontains": "HEN"}}, "b"),
        ({"at.city": {"contains": "HEN"}}, ""),
        ({"OR": [{"n": 2}, {"tags": {"in": ["x"]}}]}, "ab"),
        ({"NOT": [{"n": 2}], "created_at": {"gte": "2020-01-01"}}, "ac"),
    ]:
        assert texts(memory.get_all(user_id=ana, filters=filters)) == list(expected), filters


def test_a_filter_does_not_starve_a_search(memory, ana):
    memory.add([user(f"Likes figs of kind {n}") for n in range(130)], ana, infer=False)
    memory.add("Eats fruit at noon", ana, metadata={"rare": 1}, infer=False)
    found = memory.search("Likes figs", ana, limit=3, filters={"rare": {"gte": 1}})
    assert texts(found) == ["Eats fruit at noon"]
    scores = [m["score"] for m in memory.search("figs", ana, limit=40, threshold=0.3)["results"]]
    assert len(scores) == 40 and scores == sorted(scores, reverse=True) and scores[-1] >= 0.3
    assert len(memory.get_all(filters={"user_id": ana})["results"]) == 20
    assert len(memory.get_all(user_id=ana)["results"]) == 100
    assert len(memory.get_all(user_id=ana, limit=500)["results"]) == 131


@pytest.mark.parametrize("infer", [True, False])
def test_a_memory_is_served_through_its_last_day(timed_store, timed, clock, infer):
    memory = Memory(collection(), store=timed_store)
    id = one(memory.add("I love figs.", timed.id, expiration_date="2025-06-01", infer=infer))["id"]
    assert one(memory.get_all(timed.id))["expiration_date"] == "2025-06-01"
    clock.move(hours=13)
    assert memory.get_all(timed.id) == memory.search("figs", timed.id) == {"results": []}
    assert not timed.recall("figs").items
    assert one(memory.search("figs", timed.id, show_expired=True))["id"] == id
    memory.update(id, expiration_date=None)
    assert one(memory.search("figs", timed.id))["id"] == id


def test_upkeep_adds_no_memory_and_takes_no_id(timed_store, timed, clock):
    memory = Memory(collection(), store=timed_store)
    id = one(memory.add("I live in Ghent.", timed.id))["id"]
    porto = timed.add_messages("I live in Porto.", scope=timed.get(id).scope).memories[0]
    memory.add("I love figs.", timed.id)
    timed.set_summary("home", [("Lives in Porto", [porto.id])], by="test")
    timed.set_policy(rules({"state": "superseded", "category": ["identity"], "days": 1}))
    later(timed, clock, 8, 8)
    assert timed.get(id).reason == "pruned"
    assert texts(memory.get_all(timed.id)) == ["I live in Porto.", "I love figs."]
    assert one(memory.search("Where do I live?", timed.id, limit=1))["id"] == id
    memory.delete(id)
    assert timed.summary("home").claims == []


def test_an_imported_listing_is_found_and_can_be_changed(memory, space, tmp_path):
    listing = [{"memory": "Likes figs", "agent_id": "chef"}, {"memory": "Plays chess"}]
    (path := tmp_path / "mem0.json").write_text(json.dumps({"results": listing}))
    space.import_file(path)
    id = one(memory.search("fruit", space.id, agent_id="chef"))["id"]
    memory.update(id, "Likes dates")
    assert memory.get(id)["memory"] == "Likes dates"
    memory.delete_all(space.id, agent_id="chef")
    assert texts(memory.get_all(space.id)) == ["Plays chess"]


def test_a_procedure_is_one_memory(memory, ana):
    steps = [user("Deploy it"), assistant("Ran make, then push")]
    added = one(memory.add(steps, ana, "ops", memory_type="procedural_memory"))
    assert memory.get(added["id"])["metadata"] == {"memory_type": "procedural_memory"}


def test_bad_calls_are_value_errors_that_quote_nothing(memory, ana):
    for call in [
        lambda: memory.add("asthma"),
        lambda: memory.add("asthma", user_id="has asthma"),
        lambda: memory.add(7, user_id=ana),
        lambda: memory.add("x", user_id=ana, metadata={"asthma": object()}),
        lambda: memory.add("x", user_id=ana, expiration_date="asthma"),
        lambda: memory.search(" ", user_id=ana),
        lambda: memory.search("asthma", user_id=ana, top_k=-1),
        lambda: memory.get_all(user_id=ana, filters={"user_id": "asthma"}),
        lambda: memory.get_all(user_id=ana, filters={"a": {"asthma": 1}}),
        lambda: memory.get_all(user_id=ana, filters={"OR": "asthma"}),
        lambda: memory.update("asthma", "x"),
        lambda: memory.delete("0" * 24),
        lambda: memory.delete_all(),
    ]:
        with pytest.raises(ValueError) as caught:
            call()
        assert "asthma" not in str(caught.value)
    with pytest.raises(LimitExceeded):
        memory.add("x" * 20_001, user_id=ana, infer=False)
    assert memory.get("asthma") is None and memory.history("0" * 24) == []
    assert memory.get_all(user_id=ana) == {"results": []}


def test_the_async_client(login, ana):
    async def program():
        async with await AsyncMemory.from_config(collection() | {"rescind": login}) as memory:
            calls = (memory.add(f"Note {n}", user_id=ana, infer=False) for n in range(4))
            ids = [one(added)["id"] for added in await asyncio.gather(*calls)]
            await asyncio.gather(*(memory.update(ids[0], f"Edit {n}") for n in range(4)))
            await memory.delete(ids[1])
            return await memory.get_all(user_id=ana), await memory.history(ids[0])

    left, history = asyncio.run(program())
    assert len(history) == 5
    assert texts(left) == [history[-1]["new_memory"], "Note 2", "Note 3"]
