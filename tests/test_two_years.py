"""The simulation of benchmarks/upkeep.py, with one long chat a month."""

from benchmarks.upkeep import PRESET, simulate


def test_content_levels_off_and_nothing_is_lost_or_returns(timed, clock, store):
    timed.set_policy(PRESET)
    months = simulate(timed, clock, every=30, turns=40, month=60, samples=1)
    assert [(month.lost, month.returned) for month in months] == [([], [])] * 12
    a_year, the_end = months[6].stats, months[-1].stats
    assert the_end.characters < 1.15 * a_year.characters and the_end.pruned > 1.5 * a_year.pruned
    assert store.check(spaces=[timed.id]).damage == []
