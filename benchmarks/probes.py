"""The public sets as spaces, and the questions to ask of them. Filling twice adds nothing."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.datasets import Turn, locomo
from rescind import Recall, Space, Store

_ASKS_FOR_EARLIER = re.compile(r"\b(previous(ly)?|initially|before|first|just started)\b")


@dataclass(frozen=True)
class Probe:
    """`wanted` and `older` are ids of messages. Probes of one `group` are held out together."""

    set: str
    group: str
    space: str
    query: str
    wanted: frozenset[str] = frozenset()
    older: frozenset[str] = frozenset()


def _add(space: Space, conversation: str, turns: list[dict[str, Any]]) -> list[str]:
    numbered = [turn | {"id": str(number)} for number, turn in enumerate(turns)]
    added = space.add_messages(numbered, conversation=conversation)
    return [message.id or "" for message in added.messages]


def chat(space: Space, turns: list[Turn]) -> dict[str, str]:
    """Store LoCoMo turns, a session to a conversation. Returns our ids by theirs."""
    ids = {}
    for session in dict.fromkeys(turn.session for turn in turns):
        own = [turn for turn in turns if turn.session == session]
        given = [
            {"role": "user", "name": t.speaker, "content": t.text, "said_at": t.said_at}
            for t in own
        ]
        ids |= dict(zip((t.id for t in own), _add(space, str(session), given), strict=True))
    return ids


def of_locomo(store: Store, data: Path) -> Iterator[Probe]:
    for number, conversation in enumerate(locomo(data)):
        space = store.space(f"locomo-{number}")
        ids = chat(space, conversation.turns)
        for question in conversation.questions:
            wanted = frozenset(ids[id] for id in question.evidence)
            yield Probe("locomo", space.id, space.id, question.text, wanted)


def _date(text: str) -> datetime:
    return datetime.strptime(text, "%Y/%m/%d (%a) %H:%M").replace(tzinfo=UTC)


def _questions(
    name: str, space: Space, questions: list[dict[str, Any]], sessions: list[list[Any]]
) -> Iterator[Probe]:
    """`sessions` holds, for each question, pairs of a date and turns."""
    every = [(date, n, k, ts) for n, own in enumerate(sessions) for k, (date, ts) in enumerate(own)]
    evidence: dict[int, list[set[str]]] = {}
    for date, n, k, turns in sorted(every, key=lambda session: session[:3]):
        given = [
            {"role": t["role"], "content": t["content"], "said_at": _date(date)} for t in turns
        ]
        ids = _add(space, f"{n}-{k}", given)
        if found := {id for id, t in zip(ids, turns, strict=True) if t.get("has_answer", True)}:
            evidence.setdefault(n, []).append(found)
    for n, question in enumerate(questions):
        if question["question_id"].endswith("_abs") or n not in evidence:
            continue
        text, group, by_date = question["question"], f"{name}-{n % 5}", evidence[n]
        wanted = frozenset[str]().union(*by_date)
        update = question["question_type"] == "knowledge-update"
        if update and not _ASKS_FOR_EARLIER.search(text):
            newest = frozenset(by_date[-1])
            yield Probe("updates", group, space.id, text, newest, wanted - newest)
            wanted = newest
        yield Probe(name, group, space.id, text, wanted)


def of_longmemeval(store: Store, data: Path) -> Iterator[Probe]:
    """Whole sessions in one space; and in another, the evidence turns alone of more questions."""
    whole = json.loads((data / "longmemeval/oracle.json").read_text("utf-8"))
    sessions = [[*zip(q["haystack_dates"], q["haystack_sessions"], strict=True)] for q in whole]
    yield from _questions("longmemeval", store.space("longmemeval"), whole, sessions)
    with (data / "longmemeval/evidence_turns.jsonl").open(encoding="utf-8") as file:
        more = [json.loads(line) for line in file]
    sessions = [[(s["date"], s["turns"]) for s in q["evidence_sessions"]] for q in more]
    yield from _questions("evidence", store.space("evidence"), more, sessions)


def of_prefeval(store: Store, data: Path, spaces: int = 30) -> Iterator[Probe]:
    """Each space holds 100 turns of chat and one preference of each topic."""
    files = sorted((data / "prefeval").glob("*.json"))
    topics = [json.loads(path.read_text("utf-8")) for path in files]
    chats = locomo(data)
    lines = Path(__file__).with_name("unrelated.txt").read_text("utf-8").splitlines()[1:]
    for n in range(spaces):
        space, start = store.space(f"prefeval-{n}"), n // len(chats) * 50
        turns = chats[n % len(chats)].turns[start : start + 100]
        chat(space, turns)
        for number, (path, topic) in enumerate(zip(files, topics, strict=True)):
            said_at = turns[number * 10].said_at + timedelta(hours=1)
            turn = {"role": "user", "content": topic[n]["preference"], "said_at": said_at}
            wanted = frozenset(_add(space, path.stem, [turn]))
            yield Probe("prefeval", f"prefeval-{n % 5}", space.id, topic[n]["question"], wanted)
        for line in lines[n % 10 :: 10]:
            yield Probe("unrelated", f"prefeval-{n % 5}", space.id, line)


SETS = {"locomo": of_locomo, "longmemeval": of_longmemeval, "prefeval": of_prefeval}


def score(probe: Probe, recall: Recall) -> float:
    return score_ids(
        probe, [*dict.fromkeys(id for item in recall.items for id in item.message_ids)]
    )


def score_ids(probe: Probe, served: list[str]) -> float:
    """How well a recall did, given the distinct ids of its messages in order."""
    if probe.set == "unrelated":
        return float(not served)
    if probe.set == "updates":
        first = next((id for id in served if id in probe.wanted | probe.older), None)
        return float(first in probe.wanted and not probe.wanted.isdisjoint(served[:10]))
    top = served[: 5 if probe.set == "prefeval" else 10]
    return len(probe.wanted.intersection(top)) / len(probe.wanted)
