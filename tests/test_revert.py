"""Withdrawing what one agent version made."""

import uuid

import pytest
from chat import active, listed, user
from commands import rescind  # noqa: F401


@pytest.fixture
def bad():
    return f"planner@{uuid.uuid4().hex}"


def test_displaced_values_return_and_sources_stay(store, space, other, bad, stored):
    city, diet = space.remember("Ghent", key="city"), space.remember("Vegetarian")
    made = [space.remember("Porto", key="city", by=bad), space.correct(diet.id, "Vegan", by=bad)]
    plan = space.derive("Book a train", inputs=[made[0].id], by="planner@good")
    space.add_messages([user("We swam.", name=bad)], extract=False)
    other.remember("Elsewhere", by=bad)
    before = stored(space)
    preview = store.revert(bad, spaces=[space.id], dry_run=True)
    assert stored(space) == before
    [done] = store.revert(bad, spaces=[space.id]).spaces
    assert preview.spaces == [done]
    assert (done.withdrawn, done.held) == ([record.id for record in made], [plan.id])
    assert done.returned == [city.id, diet.id]
    assert active(space) == {"Ghent", "Vegetarian", "We swam."}
    assert "Porto" not in space.recall("Porto, Ghent", as_of=made[0].said_at).text
    assert [one.space for one in store.revert(bad).spaces] == [other.id]
    assert space.restore(made[0].id).state == "active"
    assert not store.check(spaces=[space.id, other.id]).damage


def test_an_extractor_leaves_its_sentences(store, space):
    [memory] = space.add_messages("I am allergic to peanuts.").memories
    store.revert(memory.by, spaces=[space.id])
    assert [r.kind for r in listed(space, state="active")] == ["source"]
    assert "peanuts" in space.recall("What am I allergic to?").text


def test_a_value_returns_from_behind_a_tombstone(store, space, bad):
    city = space.remember("Ghent", key="city")
    wrong = space.remember("Porto", key="city", by=bad)
    space.forget(values=[wrong.text])
    assert space.get(city.id).state == "needs_review"
    assert store.revert(bad, spaces=[space.id]).spaces[0].returned == [city.id]


def test_a_summary_gets_its_earlier_claims_back(store, space, bad):
    figs = space.remember("Likes figs")
    for by, texts in (("w@0", ["Old"]), ("w@1", ["One", "Two"]), (bad, ["Bad"]), (bad, ["Worse"])):
        space.set_summary("profile", [(text, [figs.id]) for text in texts], by=by)
    store.revert(bad, spaces=[space.id])
    assert space.summary("profile").text == "One\nTwo"
    assert active(space) == {"Likes figs", "One", "Two"}
    assert not store.check(spaces=[space.id]).damage


def test_the_command_shows_and_asks(rescind, space, bad):  # noqa: F811
    space.remember("Porto", by=bad)
    command = ("revert", bad, "--space", space.id)
    assert "Porto" in rescind(*command, "--dry-run").stdout
    assert "--yes" in rescind.error(*command)
    assert active(space) == {"Porto"}
    assert len(rescind.json(*command, "--yes")["spaces"][0]["withdrawn"]) == 1
    assert "no memory to withdraw" in rescind(*command, "--yes").stdout
