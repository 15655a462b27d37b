"""Policies as they are written and refused, quotas, and the commands of upkeep."""

from datetime import UTC, datetime

import pytest
from aging import PRESET, fate, later, rules
from chat import active
from commands import rescind  # noqa: F401

from rescind import InvalidInput, LimitExceeded, Policy

TOML = """
[retention]
preset = true

[[retention.rules]]
category = "event"
days = 0

[decay]
half_life_days = 90
"""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[retention]\npreset = yes", "line 2"),
        ("[retension]\npreset = true", "retension"),
        ("[[retention.rules]]\ncategory = 'event'", "either `days`"),
        ("[[retention.rules]]\ndays = -1", "rules.0.days"),
        ("[[retention.rules]]\ndays = true", "rules.0.days"),
        ("[[retention.rules]]\ndays = nan", "rules.0.days"),
        ("[[retention.rules]]\ndays = 1\nimportance = 3", "rules.0.importance"),
        ("[[retention.rules]]\ndays = 1\ncategory = []", "rules.0.category"),
        ("[[retention.rules]]\ndays = 1\nimportance_from = 5\nimportance_below = 2", "no import"),
        ("[quota]\nmemories = 0", "quota.memories"),
        ("[scrub]\nwindow = '25:00-04:00'", "02:00-04:00"),
    ],
)
def test_a_wrong_policy_names_its_fault(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        Policy.from_toml(text)


def test_a_window_may_span_midnight():
    window = Policy.from_toml("scrub.window = '23:00-1:30'").scrub
    opened = [h for h in range(24) if window.is_open(datetime(2025, 1, 1, h, tzinfo=UTC))]
    assert opened == [0, 1, 23]


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (rules({"days": 1, "action": "archive"}), "RESCIND_ARCHIVE"),
        ({"consolidation": {"summariser": "llm"}}, "RESCIND_LLM_URL"),
        ({"scrub": {"window": "02:00-04:00"}}, "only the store's"),
    ],
)
def test_a_policy_that_cannot_be_carried_out_is_refused(space, policy, cause):
    with pytest.raises(InvalidInput, match=cause):
        space.set_policy(policy)
    assert space.policy() == Policy()


def test_a_full_space_refuses_more_but_can_be_corrected(space):
    first, second = space.remember("Keeps bees"), space.remember("Owns a kiln")
    space.set_policy({"quota": {"memories": 2}})
    space.maintain()
    for add in (space.remember, space.add_messages):
        with pytest.raises(LimitExceeded, match="quota is 2"):
            add("I love figs.")
    assert space.records(contains="figs").items == []
    space.add_messages("What time is it?")
    space.correct(first.id, "Keeps goats")
    space.forget(second.id)
    space.remember("Loves figs")
    assert (space.stats().memories, space.stats().quota) == (2, 2)


def test_a_full_space_moves_out_the_least_valuable(space):
    space.set_policy({"quota": {"memories": 3, "when_full": "prune"}})
    space.remember("No nuts", category="constraint", importance=0)
    for text, importance in [("High", 9), ("Low", 2), ("New", 1)]:
        space.remember(text, importance=importance)
    assert active(space) == {"No nuts", "High", "New"}
    smaller = {"quota": {"memories": 1, "when_full": "prune"}}
    assert space.preview_policy(smaller).pruned == 2
    space.set_policy(smaller)
    assert space.maintain().pruned == 2
    with pytest.raises(LimitExceeded, match="None of the others"):
        space.remember("More")


def test_stats_count_states_growth_and_cost(timed, clock):
    gone, old = timed.remember("Owns a kiln"), timed.remember("Keeps bees")
    note = timed.remember("A note", importance=1, category="event")
    receipt = timed.forget(gone.id)
    timed.set_policy(PRESET | {"consolidation": {"enabled": False}})
    later(timed, clock, 29)
    clock.move(days=2)
    timed.update(old.id, "Keeps goats")
    stats = timed.stats()
    assert fate(timed, note) == "pruned"
    assert (stats.active, stats.superseded, stats.pruned, stats.deleted) == (1, 1, 1, 1)
    assert (stats.records_in_30_days, stats.embedded_texts, stats.vectors) == (1, 4, 2)
    assert [(one.id, one.days) for one in stats.nearing_30_days] == [(receipt.id, 31)]
    priced = timed.stats(prices={"storage_gb_month": 1e9, "embedding_million_tokens": 0})
    assert priced.cost_per_space_per_month == pytest.approx(stats.bytes)


def test_the_commands_preview_ask_and_report(rescind, space, tmp_path, cypher):  # noqa: F811
    event, here = space.remember("Went out", category="event"), ("--space", space.id)
    (path := tmp_path / "policy.toml").write_text(TOML, encoding="utf-8-sig", newline="\r\n")
    assert event.id in rescind("set-policy", path, "--dry-run", *here).stdout
    assert "--yes" in rescind.error("set-policy", path, *here)
    rescind("set-policy", path, "--yes", *here)
    assert "category = ['event']" in rescind("policy", *here).stdout
    decay = "MATCH (s:Space {id: $id}) RETURN s.half_life_days AS days, s.decay_weight AS weight"
    assert cypher(decay, id=space.id) == [{"days": 90, "weight": 0.03}]
    assert rescind.json("maintain", "--dry-run", *here)["pruned"] == 1
    assert fate(space, event) == "active"
    assert "pruned" in rescind("maintain", *here).stdout and fate(space, event) == "pruned"
    assert rescind.json("stats", "--storage-price", 2, *here)["prices"]["storage_gb_month"] == 2
    assert "cost per space per month" in rescind("stats", *here).stdout
    path.write_text(TOML, encoding="utf-16")
    assert "UTF-8" in rescind.error("set-policy", path, *here)
