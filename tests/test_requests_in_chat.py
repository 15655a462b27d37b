"""A person's request to forget holds what it names, until someone decides."""

import pytest
from chat import active, assistant, user

from rescind import NotFound

PIN = "What is my PIN?"


@pytest.fixture
def request_(space):
    space.add_messages([user("My old PIN is 483920."), assistant("Got it, your PIN is 483920.")])
    space.add_messages("I row on Sundays.")
    [request] = space.add_messages("Please forget my old PIN.").requests
    return request


def test_it_is_held_at_once_and_not_deleted(space, request_, stored):
    assert "483920" not in space.recall(PIN).text and "483920" in stored(space)
    assert active(space) == {"I row on Sundays."}
    assert space.requests() == [request_]


def test_a_later_sentence_with_the_value_is_held_too(space, request_):
    added = space.add_messages("Was it 483920? The boat is blue.")
    [later] = added.requests
    assert later.id == request_.id and added.messages[0].sources[0].state == "needs_review"
    assert "483920" not in space.recall(PIN).text and "The boat is blue." in active(space)


def test_forgetting_the_request_deletes_all_that_it_holds(space, request_, stored):
    space.add_messages("Was it 483920?")
    space.forget(request_.id)
    assert "483920" not in stored(space) and space.requests() == []
    assert "I row on Sundays." in active(space)


@pytest.mark.parametrize("verb", ["restore", "undo"])
def test_refusing_the_request_serves_it_again(space, request_, verb):
    getattr(space, verb)(request_.id)
    assert "483920" in space.recall(PIN).text and space.requests() == []
    assert space.add_messages("Yes, 483920.").requests == []
    with pytest.raises(NotFound):
        space.forget(request_.id)


def test_an_open_request_travels_with_an_export(space, other, request_, tmp_path):
    space.export(tmp_path / "export")
    for _ in range(2):
        other.load(tmp_path / "export")
    assert other.requests() == [request_]
    assert other.add_messages("Was it 483920?").requests


def test_forgetting_this_chat_holds_only_this_chat(space):
    space.add_messages("The safe is behind the clock.", conversation="a")
    space.add_messages("The shed is unlocked.", conversation="b")
    space.add_messages("Please forget this whole conversation.", conversation="a")
    assert active(space) == {"The shed is unlocked."}
