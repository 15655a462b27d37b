"""Public data sets, read from a folder of the caller's. Their licences keep them out of here."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

DEFAULT_DATA = Path("../shared/data")


@dataclass(frozen=True)
class Turn:
    id: str
    session: int
    speaker: str
    text: str
    said_at: datetime


@dataclass(frozen=True)
class Question:
    text: str
    category: int
    evidence: frozenset[str]

    def recall_at(self, k: int, found: Iterable[str]) -> float:
        """The share of the evidence among the first `k` distinct turn ids found."""
        return len(self.evidence.intersection(list(dict.fromkeys(found))[:k])) / len(self.evidence)


@dataclass(frozen=True)
class Conversation:
    id: str
    turns: list[Turn]
    questions: list[Question]


def locomo(data: Path) -> list[Conversation]:
    """LoCoMo (Maharana et al. 2024), with its questions of categories 1 to 4.

    Evidence that names no turn is dropped, and so is a question that is left with none.
    """
    file = data / "locomo" / "conversations.json"
    if not file.is_file():
        raise SystemExit(f"{file} is missing. Save LoCoMo's locomo10.json under that name.")
    conversations = []
    for sample in json.loads(file.read_bytes()):
        turns = _turns(sample["conversation"])
        ids = {turn.id for turn in turns}
        asked = [
            Question(entry["question"], entry["category"], _evidence(entry["evidence"]) & ids)
            for entry in sample["qa"]
            if entry["category"] <= 4
        ]
        scored = [question for question in asked if question.evidence]
        conversations.append(Conversation(sample["sample_id"], turns, scored))
    return conversations


def _turns(conversation: dict[str, Any]) -> list[Turn]:
    sessions = (re.fullmatch(r"session_(\d+)", key) for key in conversation)
    turns = []
    for session in sorted(int(match[1]) for match in sessions if match):
        written = conversation[f"session_{session}_date_time"]
        said_at = datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for turn in conversation[f"session_{session}"]:
            caption = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            text = turn["text"] + caption
            turns.append(Turn(turn["dia_id"], session, turn["speaker"], text, said_at))
    return turns


def _evidence(written: list[str]) -> frozenset[str]:
    """Ids as the turns have them, from forms such as 'D8:6; D9:17', 'D:11:26' and 'D30:05'."""
    pairs = re.findall(r"D:?(\d+):(\d+)", " ".join(written))
    return frozenset(f"D{int(session)}:{int(turn)}" for session, turn in pairs)
