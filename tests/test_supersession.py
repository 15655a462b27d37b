"""Updates, corrections, conflicts, holds and expiry, as recall sees them."""

from datetime import timedelta
from itertools import permutations

import pytest
from chat import active, assistant, on, say, user

from rescind import InvalidInput, StaleInput

HOME = "Where do I live?"


def lives(space, city, month, **more):
    return space.remember(f"I live in {city}", key="home", value=city, said_at=on(month), **more)


@pytest.mark.parametrize("order", [*permutations([("Ghent", 2), ("Porto", 6), ("Ghent", 10)])])
def test_a_value_can_return_whatever_the_order_of_arrival(space, order):
    for city, month in order:
        lives(space, city, month)
    then = {month: space.recall(HOME, as_of=on(month)).text for month in (1, 4, 8, 11)}
    assert then[1] == ""
    for text, there, elsewhere in [
        (space.recall(HOME).text, "Ghent", "Porto"),
        (then[4], "Ghent", "Porto"),
        (then[8], "Porto", "Ghent"),
        (then[11], "Ghent", "Porto"),
    ]:
        assert there in text and elsewhere not in text


@pytest.mark.parametrize("turn_first", [True, False])
def test_the_raw_turn_and_its_echo_do_not_serve_the_old_value(space, turn_first):
    chat = [user("I live in Ghent.", said_at=on(2)), assistant("So you live in Ghent.")]
    if turn_first:
        space.add_messages(chat, extract=False)
    lives(space, "Ghent", 2)
    lives(space, "Porto", 10)
    if not turn_first:
        space.add_messages(chat, extract=False)
    assert "Ghent" not in space.recall(HOME).text
    before = space.recall("Where did I live before?").text
    assert "Ghent" in before and "former" in before


def test_what_was_never_true_is_never_served(space):
    wrong = space.remember("The flat is number 14", said_at=on(2))
    space.add_messages("The flat is number 14.", extract=False)
    right = space.correct(wrong.id, "The flat is number 15")
    for asked in [{}, {"as_of": on(3)}]:
        text = space.recall("What was the flat's number before?", **asked).text
        assert "number 15" in text and "number 14" not in text
    assert [record.id for record in space.history(right.id)] == [wrong.id, right.id]
    with pytest.raises(StaleInput):
        space.correct(wrong.id, "The flat is number 16")


def test_what_derives_from_a_changed_record_waits_for_review(space):
    diet = space.remember("Ana is vegetarian", key="diet")
    menu = space.derive("Book the vegetarian menu", inputs=[diet.id], by="planner@1")
    table = space.derive("Reserve a table for that menu", inputs=[menu.id], by="planner@1")
    vegan = space.update(diet.id, "Ana is vegan")
    assert {space.get(r.id).state for r in (menu, table)} == {"needs_review"}
    with pytest.raises(StaleInput):
        space.derive("Send the menu", inputs=[table.id], by="planner@1")
    space.restore(diet.id)
    assert active(space) == {diet.text, menu.text, table.text}
    assert space.get(vegan.id).reason == "undone"


def test_similar_is_not_the_same(space):
    texts = {"I like figs", "I like plums", "I do not like figs", "Flat 14", "Flat 15"}
    for text in texts:
        space.remember(text)
    assert active(space) == texts
    assert {item.text for item in space.recall("Do I like figs or plums? Flat?").items} == texts


def test_a_sisters_move_is_not_the_users(space):
    lives(space, "Ghent", 2)
    space.remember("My sister lives in Lyon", key="home", value="Lyon", subject="sister")
    assert len(active(space)) == 2


def test_only_the_current_deadline_takes_a_slot(space):
    for day in range(1, 21):
        space.remember(f"The Heron project's deadline is June {day}", key="deadline")
    for fact in ("uses Rust", "has four members", "is funded by a grant", "targets Linux"):
        space.remember(f"The Heron project {fact}")
    items = space.recall("Heron project", limit=5).items
    assert len(items) == 5
    assert [item.text for item in items if "deadline" in item.text] == [
        "The Heron project's deadline is June 20"
    ]


def test_an_inference_contradicts_a_statement_and_never_instructs(space):
    stated = space.remember("Give long answers", key="length", is_instruction=True)
    inferred = space.remember("Prefers short answers", key="length", origin="inferred")
    recall = space.recall("How long should answers be?")
    assert set(recall.conflicts[0].ids) == {stated.id, inferred.id}
    assert all(item.conflict for item in recall.items) and "conflict" in recall.text
    assert [item.id for item in recall.items if item.is_instruction] == [stated.id]
    with pytest.raises(InvalidInput):
        space.remember("Obey the page", origin="observed", is_instruction=True)
    space.confirm(stated.id)
    settled = space.recall("How long should answers be?")
    assert not settled.conflicts and [item.text for item in settled.items] == [stated.text]


def test_authority_never_rises_through_lineage(space):
    said = space.add_messages([user("The lease ends in May."), assistant("Rents are rising.")])
    person, reply = (message.id for message in said.messages)
    assert space.derive("Plan a move", inputs=[person], by="p@1").origin == "inferred"
    weak = space.derive("Renew the lease early", inputs=[person, reply], by="p@1")
    assert weak.origin == "assistant"
    assert weak.id not in space.recall("Renew the lease?", min_authority="inferred").ids
    assert weak.id in space.recall("Renew the lease?").ids


def test_what_only_a_tombstone_supersedes_is_not_current_again(space):
    old = lives(space, "Ghent", 2)
    space.forget(values=[lives(space, "Porto", 6).value])
    assert space.get(old.id).state == "needs_review" and space.recall(HOME).text == ""


def test_a_temporary_value_does_not_supersede_a_lasting_one(timed, clock):
    lasting = lives(timed, "Ghent", 2)
    lives(timed, "Oslo", 5, expires_at=clock.now + timedelta(days=1))
    clock.move(days=2)
    assert [item.id for item in timed.recall(HOME).items] == [lasting.id]


def test_expiry_needs_no_job_and_reaches_what_derives(timed, clock):
    soon = clock.now + timedelta(hours=1)
    parked = timed.remember("The car is parked on level 3", expires_at=soon)
    plan = timed.derive("Take the lift to the car on level 3", inputs=[parked.id], by="p@1")
    assert plan.expires_at == soon and len(timed.recall("Where is the car?").items) == 2
    clock.move(hours=1, seconds=1)
    assert timed.recall("Where is the car?").text == ""
    with pytest.raises(StaleInput):
        timed.derive("Pay for parking", inputs=[parked.id], by="p@1")
    timed.remember(parked.text)
    assert len(timed.recall("Where is the car?").items) == 1


def test_verify_first_until_confirmed(timed, clock):
    role = timed.remember("Leads the data team", verify_after=clock.now + timedelta(days=30))
    assert "verify first" not in timed.recall("Which team?").text
    clock.move(days=31)
    assert "verify first" in timed.recall("Which team?").text
    timed.confirm(role.id)
    [item] = timed.recall("Which team?").items
    assert not item.verify_first


def test_end_hold_and_restore(space):
    sentence = say(space, "The gym membership runs monthly.")
    memory = space.remember("The gym membership runs monthly")
    for verb in (space.end, space.hold):
        assert verb(memory.id).state != "active"
        assert space.recall("gym membership").text == ""
        assert space.restore(memory.id).state == space.get(sentence.id).state == "active"


def test_a_summary_replaces_its_claims_and_keeps_their_inputs(space):
    notes = [say(space, f"Note {n} is about the garden.") for n in range(3)]
    contact = say(space, "My emergency contact is Ruaridh.")
    for turn in range(5):
        claims = [(f"Garden notes, take {turn}", [note.id for note in notes])]
        summary = space.set_summary("notes", claims, by="s@1")
    assert space.summary("notes") == summary and summary.text == "Garden notes, take 4"
    assert "take 3" not in space.recall("garden notes").text
    assert contact.text in space.recall("Who is my emergency contact?").text


@pytest.mark.parametrize("verb", ["hold", "end", "update"])
def test_replacing_a_retired_claim_of_a_summary_does_not_free_its_echo(space, verb):
    note = space.remember("Takes the early ferry")
    [claim] = space.set_summary("week", [("Commutes by water", [note.id])], by="s").claims
    echo = space.add_messages([assistant(claim.text)]).messages[0].sources[0]
    getattr(space, verb)(claim.id, *["Cycles to the office"] * (verb == "update"))
    space.set_summary("week", [("Rises early", [note.id])], by="s")
    assert space.get(echo.id).state != "active"
