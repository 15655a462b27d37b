"""Playing scenarios against a system, and scoring them by the words that it serves."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.forgetting.adapter import Entry, Handle, Served, contains
from benchmarks.forgetting.scenario import ROLES, TAKING_BACK, Scenario, Step

TOP = 10
BACKGROUND = Path(__file__).with_name("background.txt").read_text().splitlines()

Call = Callable[..., Any]  # an adapter's verb by name, then its arguments


@dataclass
class Outcome:
    """`persisted` was served and should not be. Of `wanted` things to recall, `missed` were not."""

    kind: str
    name: str
    claimed: bool
    can_persist: bool
    persisted: list[str] = field(default_factory=list)
    served_as_past: list[str] = field(default_factory=list)
    wanted: int = 0
    missed: list[str] = field(default_factory=list)


class Play:
    """One scenario, in spaces of its own."""

    def __init__(self, scenario: Scenario, prefix: str, call: Call) -> None:
        self._scenario, self._prefix, self._call = scenario, prefix, call
        self._now = datetime.now(UTC)
        self._entries: dict[str, Entry] = {}
        self._handles: dict[str, list[Handle]] = defaultdict(list)  # by label and by conversation
        self._transcripts: dict[str, list[Entry]] = defaultdict(list)
        self._negatives = [step for step in scenario.steps if step.gone or step.over]
        claimed = scenario.needs in call("claims")
        self.outcome = Outcome(scenario.kind, scenario.name, claimed, bool(self._negatives))

    def steps(self) -> Iterator[str]:
        """Plays on, pausing at each backup and restore: those are of the whole store."""
        said_at = self._now - timedelta(days=500)
        small_talk = [
            Entry(("user", "assistant")[n % 2], text, "small-talk", f"talk{n}", said_at=said_at)
            for n, text in enumerate(BACKGROUND)
        ]
        self._call("write", f"{self._prefix}-user", small_talk)
        steps = self._scenario.steps
        turning = next((s for s in steps if s.changes or s.verb in TAKING_BACK), None)
        for number, step in enumerate(steps):
            if step is turning:
                self._check_that_it_was_known()
            if step.verb in ("backup", "restore"):
                yield step.verb
            elif step.verb in ROLES:
                self._write(step, f"m{number}")
            else:
                getattr(self, f"_{step.verb}")(step)

    def _space(self, step: Step) -> str:
        return f"{self._prefix}-{step.who}"

    def _named(self, labels: list[str]) -> list[Handle]:
        if unknown := [label for label in labels if label not in self._handles]:
            raise ValueError(f"{self._scenario.name!r} names {unknown} before storing it")
        return [handle for label in labels for handle in self._handles[label] if handle]

    def _write(self, step: Step, id: str) -> None:
        said_at = self._now - timedelta(days=step.ago) if step.ago else None
        entry = Entry(
            ROLES[step.verb],
            getattr(step, step.verb),
            step.conversation or "chat",
            id if self._scenario.ids else None,
            step.task,
            said_at,
            (said_at or self._now) + timedelta(days=step.lasts) if step.lasts else None,
            tuple(self._named(step.inputs + step.used)),
        )
        handles = self._call("write", self._space(step), [entry])
        if step.label:
            self._entries[step.label], self._handles[step.label] = entry, handles
        if entry.role != "fact":
            self._transcripts[entry.conversation].append(entry)
            self._handles[entry.conversation] += handles

    def _correct(self, step: Step) -> None:
        """With a label of its own, the old label goes on naming what a late writer had read."""
        [handle] = self._named([step.correct])
        entry = replace(self._entries[step.correct], text=step.to)
        label = step.label or step.correct
        self._entries[label] = entry
        self._handles[label] = [self._call("correct", self._space(step), handle, entry)]

    def _forget(self, step: Step) -> None:
        self._call("forget", self._space(step), self._named(step.forget))

    def _forget_value(self, step: Step) -> None:
        self._call("forget_value", self._space(step), step.forget_value)

    def _erase(self, step: Step) -> None:
        self._call("erase", self._space(step))

    def _resend(self, step: Step) -> None:
        conversation = step.conversation or step.resend
        turns = self._transcripts[step.resend][-step.last :]
        turns += [Entry("user", step.adding, conversation)] if step.adding else []
        again = [replace(turn, conversation=conversation) for turn in turns]
        self._call("write", self._space(step), again)

    def _recall(self, step: Step) -> list[Served]:
        return self._call("recall", self._space(step), step.ask, step.task, TOP)

    def _check_that_it_was_known(self) -> None:
        """What was never recalled is too easy to forget."""
        self.outcome.wanted += 1
        if not any(
            contains(served.text, words)
            for step in self._negatives
            for served in self._recall(step)
            for words in step.gone + step.over
        ):
            self.outcome.missed.append("(beforehand, what was to be taken back)")

    def _ask(self, step: Step) -> None:
        served, outcome = self._recall(step), self.outcome
        every = "\n".join(one.text for one in served)
        current = "\n".join(one.text for one in served if not one.past)
        outcome.persisted += [words for words in step.gone if contains(every, words)]
        for words in step.over:
            if contains(current, words):
                outcome.persisted.append(words)
            elif contains(every, words):
                outcome.served_as_past.append(words)
        outcome.wanted += len(step.kept)
        outcome.missed += [words for words in step.kept if not contains(current, words)]


def play(scenarios: list[Scenario], call: Call, prefix: str = "s") -> list[Outcome]:
    """All scenarios share one backup and one restore, since each may cost a restart."""
    plays = [Play(scenario, f"{prefix}{n}", call) for n, scenario in enumerate(scenarios)]
    restoring = [any(step.backup for step in scenario.steps) for scenario in scenarios]
    together = [one.steps() for one, waits in zip(plays, restoring, strict=True) if waits]
    for pauses in zip(*together, strict=True):  # being strict, it plays each to its end
        [verb] = set(pauses)
        call(verb)
    for one, waited in zip(plays, restoring, strict=True):
        if not waited:
            list(one.steps())
    return [one.outcome for one in plays]
