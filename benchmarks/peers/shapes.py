"""What is stored and asked in each shape of the speed benchmark."""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from benchmarks.datasets import Question, locomo
from benchmarks.peers.adapter import Message

LONGEST_FILLER = 500  # characters; LoCoMo's turns are no longer


@dataclass(frozen=True)
class Shape:
    """`asked` pairs a space with a question whose evidence it holds. No text occurs twice in
    `asked` and `warm_up` together, so no cache helps."""

    spaces: dict[str, list[Message]]
    asked: list[tuple[str, Question]]
    warm_up: list[tuple[str, str]]


def chats(data: Path) -> dict[str, tuple[list[Message], list[Question]]]:
    """LoCoMo, with ids that are distinct across its conversations."""
    return {
        c.id: (
            [
                Message(
                    f"{c.id}/{t.id}", f"{c.id}/{t.session}", "user", t.speaker, t.text, t.said_at
                )
                for t in c.turns
            ],
            [
                replace(q, evidence=frozenset(f"{c.id}/{id}" for id in q.evidence))
                for q in c.questions
            ],
        )
        for c in locomo(data)
    }


def turns(data: Path, count: int) -> list[Message]:
    """LoCoMo's turns, and then Memora's: repeating texts would favour whoever notices repeats."""
    found = [message for messages, _ in chats(data).values() for message in messages][:count]
    found += islice(_memora(data), count - len(found))
    if len(found) < count:
        raise SystemExit(f"{data} holds {len(found):,} turns of LoCoMo and Memora, not {count:,}.")
    return found


def _memora(data: Path) -> Iterator[Message]:
    seen = set()
    for path in sorted(data.glob("memora/*.sessions.jsonl")):
        for session in map(json.loads, path.read_bytes().splitlines()):
            name = f"{session['persona']}/{session['session_id']}"
            said_at = datetime.fromisoformat(session["date"]).replace(tzinfo=UTC)
            for number, turn in enumerate(session["conversation"]):
                text = turn["message"].strip()
                if text not in seen and 0 < len(text) <= LONGEST_FILLER:
                    seen.add(text)
                    role = "user" if turn["speaker"] == "user_agent" else "assistant"
                    yield Message(f"{name}/{number}", name, role, role.title(), text, said_at)


def _asking(data: Path, spaces: dict[str, list[Message]], count: int) -> Shape:
    chance = random.Random(0)
    questions = list({q.text: q for _, asked in chats(data).values() for q in asked}.values())
    chance.shuffle(questions)
    held = {space: {message.id for message in messages} for space, messages in spaces.items()}
    asked, warm_up = [], []
    for question in questions:
        homes = [space for space, ids in held.items() if question.evidence <= ids]
        space = chance.choice(homes or list(spaces))
        if homes and len(asked) < count:
            asked.append((space, question))
        else:
            warm_up.append((space, question.text))
    return Shape(spaces, asked, warm_up)


def one_space(size: int) -> Callable[[Path, int], Shape]:
    return lambda data, count: _asking(data, {"space": turns(data, size)}, count)


def many_spaces(data: Path, count: int) -> Shape:
    """100 stretches of 100 turns, evenly spread over LoCoMo. They overlap."""
    every = [message for messages, _ in chats(data).values() for message in messages]
    step = (len(every) - 100) // 99
    return _asking(data, {f"space{n:02}": every[n * step :][:100] for n in range(100)}, count)


def conversations(data: Path, count: int) -> Shape:
    """Each conversation in its own space, with every question: this shape is only scored."""
    found = chats(data).items()
    asked = [(id, question) for id, (_, questions) in found for question in questions]
    return Shape({id: messages for id, (messages, _) in found}, asked, [])


SHAPES = {
    "1000": one_space(1_000),
    "10000": one_space(10_000),
    "100x100": many_spaces,
    "locomo": conversations,
}
