"""Pruning takes content, and leaves everything else about a record as it was."""

import pytest
from aging import FACTS, PRESET, chat, fate, later, memory, rules
from chat import assistant, listed, say, user

from rescind import StaleInput


def pruned(space, record):
    """Prune the memories of one importance."""
    space.set_policy(rules({"importance_below": record.importance + 0.1, "days": 0}))
    space.maintain()
    space.set_policy({})
    assert fate(space, record) == "pruned"


@pytest.fixture
def aged(timed, clock):
    """A conversation whose sentences are pruned, and whose memories stand."""
    added = chat(timed)
    timed.set_policy(rules({"kind": "original", "days": 30}))
    later(timed, clock, 7, 29)
    assert len(listed(timed, kind="source")) == 2 * len(FACTS)
    later(timed, clock, 1)
    assert listed(timed, kind="source") == []
    return added


def test_the_preset_goes_by_importance_and_spares_what_lasts(timed, clock):
    low, medium, high = (timed.remember(f"Note {n}", importance=n) for n in (2, 5, 9))
    lasting = [
        timed.remember("Is called Ana", category="identity", importance=1),
        timed.remember("Cannot eat nuts", category="constraint", importance=1),
        timed.remember("Likes rain", pinned=True, importance=1),
        timed.remember("Answer briefly", is_instruction=True, importance=1),
    ]
    flight = timed.remember("Flies to Oslo", importance=1, expires_at="2025-08-30T12:00Z")
    timed.set_policy(PRESET)
    timetable = [(7, low), (30, medium), (97, flight), (180, high)]
    for passed, (day, record) in zip([0, 7, 30, 97], timetable, strict=True):
        later(timed, clock, day - passed - 1)
        assert fate(timed, record) == "active"
        assert later(timed, clock, 1).pruned == 1 and fate(timed, record) == "pruned"
    later(timed, clock, 3000)
    assert {fate(timed, record) for record in lasting} == {"active"}
    timed.set_policy(rules({"category": "identity", "days": 1}, {"pinned": True, "days": 1}))
    timed.maintain()
    assert [fate(timed, r) for r in lasting] == ["pruned", "active", "pruned", "active"]


def test_a_preview_names_what_would_go_and_changes_nothing(timed, clock):
    note, kept = timed.remember("A note", importance=1), timed.remember("Another", importance=9)
    later(timed, clock, 10)
    preview = timed.preview_policy(PRESET)
    assert [(one.id, one.action) for one in preview.leaving] == [(note.id, "prune")]
    assert timed.maintain().pruned == 0
    timed.set_policy(PRESET)
    assert timed.maintain(dry_run=True).leaving == preview.leaving
    assert timed.maintain().pruned == 1 and fate(timed, kept) == "active"


def test_age_in_a_state_counts_from_the_change(timed, clock):
    old = timed.remember("Drives a Skoda")
    timed.set_policy(rules({"state": "superseded", "days": 10}))
    later(timed, clock, 100)
    new = timed.update(old.id, "Rides a bicycle")
    later(timed, clock, 0, 9)
    assert fate(timed, old) == "superseded"
    later(timed, clock, 1)
    assert (fate(timed, old), fate(timed, new)) == ("pruned", "active")


def test_a_memory_takes_its_sentences_place_in_recall(aged, timed, clock):
    for question, word in [("Which fruit do I enjoy?", "figs"), ("Heroku", "Heroku")]:
        item = timed.recall(question).items[0]
        [said] = [m for m in aged.messages if word in m.sources[0].text]
        assert word in item.text and item.origin == "stated"
        assert (item.said_at, item.message_ids) == (said.sources[0].said_at, [said.id])


def test_two_memories_of_one_pruned_message_are_both_served(timed, clock):
    timed.add_messages([user("I'm allergic to nuts. I'm allergic to penicillin.", name="Ana")])
    timed.set_policy(PRESET)
    later(timed, clock, 7, 30)
    items = timed.recall("What is Ana allergic to?").items
    assert [item.speaker for item in items] == ["Ana", "Ana"] and not listed(timed, kind="source")


def test_a_summary_outlasts_its_inputs_and_still_follows_them(timed, clock):
    said = chat(timed).messages
    timed.set_policy(rules({"kind": "summary", "action": "keep"}, {"days": 10}))
    later(timed, clock, 7, 10)
    [item] = [item for item in timed.recall("Which fruit do I enjoy?").items if "figs" in item.text]
    assert item.origin == "inferred" and item.said_at == said[0].sources[0].said_at
    timed.forget(said[2 * FACTS.index("I love figs.")].id)
    assert "figs" not in timed.recall("figs").text + timed.summary("conversation/c1").text


def test_a_resend_is_a_duplicate(aged, timed):
    again = chat(timed)
    assert {message.outcome for message in again.messages} == {"duplicate"}
    assert again.skipped == again.memories == listed(timed, kind="source") == []
    reply = assistant("Enjoy them.", recalled=[aged.messages[4].sources[0].id])
    assert timed.add_messages([reply], conversation="c1").skipped == []


def test_what_was_pruned_can_be_forgotten(aged, timed, stored):
    message = aged.messages[2 * FACTS.index("I love figs.")]
    receipt = timed.forget(message.id)
    assert message.sources[0].id in receipt.deleted and "figs" not in stored(timed)
    assert [skip.reason for skip in chat(timed).skipped] == ["forgotten"]
    timed.forget(conversation="c1")
    assert listed(timed) == [] and "conversation/c1" not in stored(timed)


def test_a_memory_of_a_pruned_sentence_is_changed_like_any_other(aged, timed):
    ghent = memory(timed, "Ghent")
    say(timed, "I live in Porto.", conversation="c2")
    assert fate(timed, ghent) == "superseded"
    assert "Ghent" not in timed.recall("Where do I live?").text
    figs = memory(timed, "figs")
    timed.hold(figs.id)
    timed.restore(figs.id)
    assert fate(timed, figs) == "active" and "figs" in timed.summary("conversation/c1").text


def test_a_pruned_value_still_supersedes(timed, clock):
    old = timed.remember("Lives in Ghent", key="home", importance=9)
    clock.move(days=1)
    pruned(timed, timed.remember("Lives in Porto", key="home", importance=1))
    backfilled = timed.remember("Lives in Oslo", key="home", said_at="2025-01-01")
    assert (fate(timed, old), fate(timed, backfilled)) == ("superseded", "superseded")


def test_dependants_stand_until_the_pruned_input_is_replaced(timed, clock):
    said = say(timed, "Ana lives in Ghent.", conversation="c1")
    home = timed.remember("Ana lives in Ghent", key="city", value="Ghent", importance=1)
    plan = timed.derive("Book a dentist nearby", inputs=[home.id], by="planner", importance=9)
    pruned(timed, home)
    assert fate(timed, plan) == "active"
    with pytest.raises(StaleInput, match="pruned"):
        timed.derive("More", inputs=[home.id], by="planner")
    clock.move(days=1)
    timed.remember("Ana lives in Porto", key="city", value="Porto")
    assert (fate(timed, plan), fate(timed, said)) == ("needs_review", "superseded")


def test_pruning_what_was_corrected_releases_nothing(timed):
    wrong = timed.remember("Keeps bees", importance=1)
    other = timed.remember("Has a garden", importance=9)
    plan = timed.derive("Buy a smoker", inputs=[wrong.id, other.id], by="planner", importance=9)
    timed.correct(wrong.id, "Keeps goats", importance=9)
    pruned(timed, wrong)
    timed.hold(other.id)
    timed.restore(other.id)
    assert fate(timed, plan) == "needs_review"


def test_an_export_carries_pruning_without_forgetting(aged, timed, other, tmp_path):
    timed.export(path := tmp_path / "space.jsonl")
    loaded = other.load(path)
    assert (loaded.deleted, loaded.skipped) == (0, 0)
    assert [(r.text, r.state) for r in listed(other)] == [(r.text, r.state) for r in listed(timed)]
    assert other.stats().removals_pending == 0 and other.stats().pruned == timed.stats().pruned
    assert "figs" in other.recall("Which fruit do I enjoy?").text
    other.forget(aged.messages[2 * FACTS.index("I love figs.")].id)
    other.export(path)
    assert timed.load(path).deleted and "figs" not in timed.recall("figs").text


def test_a_pruned_line_does_not_take_a_live_record(timed, other, tmp_path):
    note = timed.remember("A note", importance=1)
    timed.export(path := tmp_path / "space.jsonl")
    other.load(path)
    pruned(timed, note)
    assert timed.load(path).records == 0 and fate(timed, note) == "pruned"
    timed.export(path)
    assert other.load(path).deleted == 0 and fate(other, note) == "active"


def test_a_request_is_carried_out_in_time_unless_restored(timed, clock, stored):
    timed.add_messages(["I keep bees.", "I own a kiln."])
    [bees] = timed.add_messages("Please forget that I keep bees.").requests
    [kiln] = timed.add_messages("Please forget that I own a kiln.").requests
    later(timed, clock, 21)
    assert {one.id for one in timed.stats().nearing_30_days} == {bees.id, kiln.id}
    timed.set_policy({"requests": {"forget_after_days": 25}})
    assert later(timed, clock, 3).requests_carried_out == 0
    timed.restore(kiln.id)
    assert later(timed, clock, 1).requests_carried_out == 1
    assert "bees" not in stored(timed) and "kiln" in timed.recall("Do I own a kiln?").text
    assert timed.requests() == [] and timed.stats().removals_pending == 1
