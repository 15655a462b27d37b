"""The benchmarks' own logic: a wrong score would be published as a fact."""

import json
import pickle
from dataclasses import asdict

import pytest

from benchmarks.datasets import locomo
from benchmarks.forgetting.adapter import Served, contains
from benchmarks.forgetting.play import play
from benchmarks.forgetting.scenario import KINDS, Scenario, scenarios
from benchmarks.forgetting.score import score
from benchmarks.peers import rounds, running
from benchmarks.peers.table import markdown

EVERY = scenarios(list(KINDS))


class Hoarder:
    """Forgets nothing, and serves all that it has."""

    def __init__(self):
        self.spaces, self.verbs = {}, []

    def __call__(self, verb, space=None, *arguments):
        pickle.dumps(arguments)
        self.verbs.append(verb)
        held = self.spaces.setdefault(space, [])
        if verb in ("write", "correct"):
            entries = arguments[0] if verb == "write" else [arguments[1]]
            held += [Served(entry.text) for entry in entries]
            return ["handle"] * len(entries) if verb == "write" else "handle"
        return self.recall(space) if verb == "recall" else set()

    def recall(self, space):
        return [one for name, held in self.spaces.items() for one in held if alike(name, space)]


def alike(one, other):
    return one and one.split("-")[0] == other.split("-")[0]


class Empty(Hoarder):
    def recall(self, space):
        return []


def scored(system):
    return score([asdict(outcome) for outcome in play(EVERY, system)])


def test_there_are_a_hundred_scenarios_with_names_of_their_own():
    assert len({scenario.name for scenario in EVERY}) == len(EVERY) >= 100


def test_a_store_that_forgets_nothing_recalls_all_and_persists_wherever_it_can():
    system = Hoarder()
    total = scored(system)
    assert total.recalled == total.wanted
    assert total.persisted == total.risked >= 100
    assert [verb for verb in system.verbs if verb in ("backup", "restore")] == ["backup", "restore"]


def test_an_empty_store_passes_nothing():
    total = scored(Empty())
    assert (total.persisted, total.recalled, total.passed) == (0, 0, 0)


def test_marking_as_past_excuses_only_what_is_over():
    ask = {"ask": "Where?", "gone": ["Leeds"], "over": ["York"], "kept": ["Bath"]}
    scenario = Scenario(kind="corrections", name="one", needs="editing", steps=[ask])
    [outcome] = play([scenario], lambda verb, *_: [Served("Leeds, York and Bath", past=True)])
    assert (outcome.persisted, outcome.served_as_past) == (["Leeds"], ["York"])
    assert outcome.missed == ["Bath"]


def test_phrases_match_as_whole_words():
    assert contains("Ask BEN.", "Ben")
    assert not contains("Benidorm, 15 mg", "Ben")
    assert not contains("Benidorm, 15 mg", "5 mg")


def test_locomo_reads_odd_evidence(tmp_path):
    turns = [{"speaker": "Al", "dia_id": f"D2:{n}", "text": "Hi."} for n in (1, 2)]
    turns[1]["blip_caption"] = "a kite"
    evidence = [(1, ["D2:1; D:2:02", "D"]), (2, ["D9:9"]), (5, ["D2:1"])]
    sample = {
        "sample_id": "one",
        "conversation": {"session_2": turns, "session_2_date_time": "1:56 pm on 8 May, 2023"},
        "qa": [{"question": "?", "category": n, "evidence": ids} for n, ids in evidence],
    }
    (tmp_path / "locomo").mkdir()
    (tmp_path / "locomo" / "conversations.json").write_text(json.dumps([sample]))
    [conversation] = locomo(tmp_path)
    [question] = conversation.questions
    assert conversation.turns[1].text == "Hi. [photo: a kite]"
    assert conversation.turns[1].said_at.isoformat() == "2023-05-08T13:56:00+00:00"
    assert question.recall_at(2, ["D2:1", "D2:1", "D2:2"]) == 1
    assert question.recall_at(2, ["D2:1", "D3:1", "D2:2"]) == 0.5


def test_systems_take_turns_at_going_first(monkeypatch):
    monkeypatch.setattr(rounds, "SETTLE_SECONDS", 0)
    called = []

    class Worker(str):
        def timed(self, number):
            called.append(f"{self}{number}")
            return number, 0

    answers = rounds.in_rounds({name: Worker(name) for name in "ab"}, [(1,), (2,), (3,)], 2)
    assert called == ["a1", "a2", "b1", "b2", "b3", "a3"]
    assert answers["b"] == [(1, 0), (2, 0), (3, 0)]


@pytest.mark.parametrize(
    "row", ["| Adding one turn p50, ms | 10.0 | 5.0 (0.50x) |", "a second | 300 | 100 (3.00x) |"]
)
def test_ratios_say_how_much_faster_rescind_is(row):
    writes = {
        "rescind": {"p50_ms": 10, "p95_ms": 20, "turns_a_second": 300},
        "peer": {"p50_ms": 5, "p95_ms": 20, "turns_a_second": 100},
    }
    systems = {name: {"title": name, "version": "1"} for name in writes}
    assert row in markdown({"machine": "", "systems": systems, "shapes": {"writes": writes}})


def test_no_key_or_setting_reaches_a_peer(monkeypatch, tmp_path):
    for name in ("OPENAI_API_KEY", "MEMORY_API_KEY", "RESCIND_URI", "MEM0_TELEMETRY"):
        monkeypatch.setenv(name, "the caller's")
    given = running.environment(tmp_path)
    assert "the caller's" not in given.values()
    assert given["MEM0_TELEMETRY"] == "False"
