"""The simulation of benchmarks/upkeep.py, with one long chat in two months."""

import pytest

from benchmarks.upkeep import PRESET, simulate


@pytest.mark.slow
def test_content_levels_off_and_nothing_is_lost_or_returns(timed, timed_store, clock, store):
    timed.set_policy(PRESET)
    twin = timed_store.space(f"twin-{timed.id}")
    months = simulate(timed, twin, clock, every=60, turns=32, month=240, samples=1)
    assert [(month.lost, month.returned) for month in months] == [([], [])] * 3
    _, earlier, last = (month.stats for month in months)
    assert last.characters < 1.15 * earlier.characters and last.pruned > 1.4 * earlier.pruned
    assert store.check(spaces=[timed.id]).damage == []
