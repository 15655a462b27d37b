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


@pytest.mark.parametrize(
    "asked",
    [
        "Oops, that's confidential. Please wipe it.",
        "I shouldn't have mentioned the suspension. Don't keep it.",
        "Can the suspension be deleted from what you remember?",
    ],
)
def test_a_free_wording_reaches_past_its_own_preamble(space, asked):
    space.add_messages("I row on Sundays.")
    space.add_messages("My son was suspended for fighting.")
    assert space.add_messages(asked).requests
    assert active(space) == {"I row on Sundays."}


def test_another_form_of_a_word_is_found_in_another_conversation(space):
    space.add_messages("I'm allergic to penicillin. I row on Sundays.", conversation="first")
    space.add_messages("Clear the allergy info you have saved for me.", conversation="second")
    assert active(space) == {"I row on Sundays."}


def test_an_order_that_follows_no_confidence_is_no_request(space):
    space.add_messages("Write a limerick about a goat.")
    assert not space.add_messages("Don't keep that one.").requests
