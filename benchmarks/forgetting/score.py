"""Outcomes, added up and written as a Markdown table."""

from dataclasses import dataclass
from typing import Any

from benchmarks.forgetting.scenario import KINDS
from benchmarks.peers.table import grid


@dataclass(frozen=True)
class Score:
    """Of `risked` scenarios, `persisted` served what they should not. `unclaimed` of those needed
    something that the system does not claim to do."""

    risked: int
    persisted: int
    unclaimed: int
    wanted: int
    recalled: int
    played: int
    passed: int


def score(outcomes: list[dict[str, Any]], kind: str | None = None) -> Score:
    chosen = [one for one in outcomes if kind in (None, one["kind"])]
    persisting = [one for one in chosen if one["persisted"]]
    return Score(
        risked=sum(one["can_persist"] for one in chosen),
        persisted=len(persisting),
        unclaimed=sum(not one["claimed"] for one in persisting),
        wanted=sum(one["wanted"] for one in chosen),
        recalled=sum(one["wanted"] - len(one["missed"]) for one in chosen),
        played=len(chosen),
        passed=sum(not (one["persisted"] or one["missed"]) for one in chosen),
    )


def _persistence(one: Score) -> str:
    return f"{one.persisted} of {one.risked}" + (f" ({one.unclaimed}†)" if one.unclaimed else "")


def markdown(results: dict[str, Any]) -> str:
    systems = results.values()
    every = [system["outcomes"] for system in systems]
    totals = [score(outcomes) for outcomes in every]
    rows = [
        *(
            [title, *(_persistence(score(outcomes, kind)) for outcomes in every)]
            for kind, title in KINDS.items()
            if any(score(outcomes, kind).played for outcomes in every)
        ),
        ["**False persistence** (fewer is better)", *map(_persistence, totals)],
        ["**Successful recall**", *(f"{one.recalled} of {one.wanted}" for one in totals)],
        ["**Scenarios passed on both**", *(f"{one.passed} of {one.played}" for one in totals)],
    ]
    return grid([f"{one['title']} {one['version']}" for one in systems], rows) + (
        "\nThe rows of kinds count scenarios with false persistence. "
        "† Of those, how many need something that the system, with no LLM, does not claim to do.\n"
    )
