"""Two years of daily use on an injected clock, and what default upkeep does to recall.

python -m benchmarks.upkeep [--days N] [--no-preset] [--home FOLDER]
python -m benchmarks.upkeep --locomo [--data FOLDER] [--home FOLDER]

The user is made up, and the chats are put together from the words below with a fixed seed.
"""

import argparse
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from statistics import mean
from uuid import uuid4

from benchmarks import probes
from benchmarks.home import add_options, opened
from benchmarks.scale import by_turns
from rescind import Policy, Space, Store
from rescind.schema.upkeep import Stats

MONTH = 30
PRESET = Policy.from_toml("retention.preset = true")

# Said once, in the first days: what is said, a question about it, and a word of the answer.
LASTING = [
    ("I'm allergic to penicillin.", "Which medicine must I avoid?", "penicillin"),
    ("I can't eat gluten.", "Is there any food that I can't eat?", "gluten"),
    ("I use a wheelchair.", "Do I need step-free access for my wheelchair?", "wheelchair"),
    ("My name is Marit.", "What is my name?", "Marit"),
    ("I was born in Tromsø.", "Where was I born?", "Tromsø"),
    ("I work as a cartographer.", "What is my job?", "cartographer"),
    ("I have type 1 diabetes.", "Do I have diabetes or another condition?", "diabetes"),
    ("I never drink alcohol.", "Do I drink alcohol?", "alcohol"),
]
CITIES = "Ghent Porto Lyon Graz Turin Leeds Malmö Krakow Bilbao".split()  # noqa: SIM905
_WORDS = {
    "sort": "old,modern,tiny,Japanese,Baltic,handmade,local,quiet,noisy,cheap,Persian,coastal",
    "thing": "pottery,jazz,maps,gardens,bicycles,novels,markets,museums,clocks,teas,films,quilts,"
    "bridges,puzzles,lamps,cheeses,trains,radios,posters,orchids",
    "who": "Ingrid,Tomas,Priya,Wen,Olga,Samir,Lucia,Kofi,Hana,Pieter",
    "place": "library,harbour,old town,botanical garden,town hall,university,station,riverside",
}
_ASKED = [
    "I really like {sort} {thing}. Where could I find more near the {place}?",
    "I went to the {place} with {who} today. We talked about {sort} {thing} for hours.",
    "I want to learn more about {sort} {thing}. Can you suggest where to begin?",
    "We decided to write about {sort} {thing} for {who}. How long should the piece be?",
    "What is the difference between {sort} {thing} and the usual kind? {who} asked me.",
    "{who} collects {sort} {thing}. What would make a good present?",
]
_ANSWERED = [
    "People value {sort} {thing} mostly for how they were made. The {place} often has a few on "
    "show. It is worth asking there before you spend anything.",
    "A short guide to {sort} {thing} is a good start. Many clubs meet at the {place} once a month. "
    "Beginners are usually welcome.",
]


@dataclass
class Clock:
    now: datetime = datetime(2025, 1, 6, 9, tzinfo=UTC)

    def __call__(self) -> datetime:
        return self.now


@dataclass(frozen=True)
class Month:
    """`lost` names lasting facts that were not recalled, and `returned` retired ones that were.

    `twin_ms` is of a space that stopped after the first month, timed by turns with this one.
    """

    day: int
    stats: Stats
    recall_ms: float
    twin_ms: float
    lost: list[str]
    returned: list[str]


@dataclass
class Life:
    space: Space
    clock: Clock
    chance: random.Random = field(default_factory=lambda: random.Random(7))
    retired: list[tuple[str, str]] = field(default_factory=list)  # a question, and a word
    transcripts: list[tuple[str, list[dict[str, str]]]] = field(default_factory=list)
    moves: int = 0

    def _filled(self, forms: list[str]) -> str:
        words = {name: self.chance.choice(listed.split(",")) for name, listed in _WORDS.items()}
        return self.chance.choice(forms).format(**words)

    def say(self, conversation: str, texts: list[str]) -> None:
        turns = [
            {"role": role, "content": content, "said_at": self.clock.now.isoformat()}
            for text in texts
            for role, content in (("user", text), ("assistant", self._filled(_ANSWERED)))
        ]
        self.space.add_messages(turns, conversation=conversation)
        self.transcripts.append((conversation, turns))

    def chat(self, day: int, turns: int) -> None:
        self.say(f"week {day // 7}", [self._filled(_ASKED) for _ in range(turns // 2)])

    def change(self, day: int) -> None:
        """Move house, correct a memory, and have a secret forgotten, which is then sent again."""
        self.say(f"news {day}", [f"I live in {CITIES[self.moves % len(CITIES)]}."])
        if self.moves:
            self.retired = [pair for pair in self.retired if pair[0] != "Where do I live?"]
            earlier = {*CITIES[: self.moves]} - {CITIES[self.moves % len(CITIES)]}
            self.retired += [("Where do I live?", city) for city in earlier]
        self.moves += 1
        wrong = self.space.remember(f"Marit's locker is number {day}731", importance=7)
        self.space.derive(f"Label the key {day}731", inputs=[wrong.id], by="planner", importance=7)
        self.space.maintain()
        self.space.correct(wrong.id, f"Marit's locker is number {day}245")
        self.say(f"secret {day}", [f"I keep my savings with a bank called Vexor{day}x."])
        self.space.maintain()
        self.space.forget(conversation=f"secret {day}")
        self.retired += [("Which is my locker?", f"{day}731"), ("Which bank?", f"Vexor{day}x")]

    def measure(self, day: int, samples: int, twin: Space) -> Month:
        for conversation, turns in [t for t in self.transcripts if "week" not in t[0]][-6:]:
            self.space.add_messages(turns, conversation=conversation)
        things = random.Random(1).choices(_WORDS["thing"].split(","), k=samples)
        queries = [f"What do I think of {thing}?" for thing in things for _ in range(2)]
        recall_ms, twin_ms = by_turns([self.space.recall, twin.recall], queries)
        shown = self.space.summary("profile").text
        answers = {q: self.space.recall(q).text + shown for q in {q for q, _ in self.retired}}
        return Month(
            day,
            self.space.stats(),
            recall_ms,
            twin_ms,
            lost=[word for _, q, word in LASTING if word not in self.space.recall(q).text],
            returned=[word for question, word in self.retired if word in answers[question]],
        )


def simulate(
    space: Space,
    twin: Space,
    clock: Clock,
    *,
    days: int = 720,
    every: int = 1,
    turns: int = 10,
    month: int = MONTH,
    samples: int = 100,
) -> list[Month]:
    """A chat of `turns` and then upkeep `every` few days, measured after each `month` of days.

    The `twin` lives the first month too and then stands still, to show the machine's drift.
    """
    lives, months = [Life(space, clock), Life(twin, clock)], []
    for life in lives:
        life.say("about me", [said for said, _, _ in LASTING])
    for day in range(every, days + 1, every):
        clock.now += timedelta(days=every)
        for life in lives if day <= month else lives[:1]:
            life.chat(day, turns)
            if day % (3 * MONTH) == every:
                life.change(day)
            if problems := life.space.maintain().problems:
                raise SystemExit(problems[0])
        if day % month == 0:
            months.append(lives[0].measure(day, samples, twin))
    return months


def _two_years(store: Store, clock: Clock, days: int, preset: bool) -> None:
    space, twin = (store.space(f"marit-{uuid4().hex}") for _ in range(2))
    for one in (space, twin):
        one.set_policy(PRESET if preset else Policy())
    months = simulate(space, twin, clock, days=days)
    print("| Day | Records | Tombstones | Characters | MB | $ a month | Recall | Twin | Faults |")
    print("|---" * 9 + "|")
    for month in months:
        s = month.stats
        print(
            f"| {month.day} | {s.active + s.needs_review + s.superseded} | {s.pruned + s.deleted} "
            f"| {s.characters} | {s.bytes / 1e6:.1f} | {s.cost_per_space_per_month:.4f} "
            f"| {month.recall_ms:.1f} | {month.twin_ms:.1f} "
            f"| {' '.join(month.lost + month.returned) or 'none'} |"
        )
    slowest = max(month.recall_ms for month in months) / months[0].recall_ms
    beside = max(month.recall_ms / month.twin_ms for month in months)
    print(f"\nRecall at its slowest: {slowest:.2f}x the first month's, {beside:.2f}x the twin's")


def _locomo(store: Store, given: argparse.Namespace) -> None:
    asked = list(probes.SETS["locomo"](store, given.data))

    def score() -> float:
        return mean(probes.score(one, store.space(one.space).recall(one.query)) for one in asked)

    before = score()
    claims = sum(store.space(id).maintain().claims_written for id in {p.space for p in asked})
    print(f"{len(asked)} questions: {before:.4f} before, {score():.4f} after {claims} claims")


def main() -> None:
    parser = add_options(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--days", type=int, default=720)
    parser.add_argument("--no-preset", action="store_true", help="keep everything, the default")
    parser.add_argument("--locomo", action="store_true", help="recall@10 before and after upkeep")
    given, clock = parser.parse_args(), Clock()
    with opened(given.home) as store:
        if given.locomo:
            return _locomo(store, given)
        with Store.local(store.settings.home, clock=clock) as timed:
            _two_years(timed, clock, given.days, not given.no_preset)
        if not given.home:
            on_disk = store.scrub().bytes_after
            print(f"Estimated: {store.stats().bytes} bytes. Scrubbed, on disk: {on_disk} bytes")


if __name__ == "__main__":
    main()
