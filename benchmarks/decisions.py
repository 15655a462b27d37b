"""Changes and requests to forget, turn by turn on the real store, with default settings.

python -m benchmarks.decisions [--data FOLDER] [--home FOLDER] [memora] [gatemem] [false] [wordings]
"""

import json
import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.datasets import locomo
from benchmarks.home import run_parts
from rescind import Said, Space, Store
from rescind.language import requests
from rescind.language.sentences import split


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _share(counts: Counter[str], part: str, whole: str) -> str:
    return f"{counts[part] / counts[whole]:.1%} ({counts[part]} of {counts[whole]})"


def _any_retired(space: Space, ids: list[str]) -> bool:
    return any(space.get(id).state != "active" for id in ids)


def memora(store: Store, data: Path) -> Iterator[str]:
    """Preferences and to-dos: is the old statement retired, and is any other?"""
    counts = Counter[str]()
    for path in sorted((data / "memora").glob("*.sessions.jsonl")):
        space, standing = store.space(uuid.uuid4().hex), {}
        for session in _lines(path):
            told = []
            for turn in session["conversation"]:
                role = "user" if turn["speaker"] == "user_agent" else "assistant"
                message = {"role": role, "content": turn["message"]}
                added = space.add_messages([message], conversation=str(session["session_id"]))
                told += [s.id for s in added.messages[0].sources if turn["share_memory"]]
            details = session.get("operation_details") or {}
            if session["session_type"] != "preference" and details.get("category") != "todo_list":
                continue
            old, new = (
                (details.get("subcategory"), item if isinstance(item, str) else item["description"])
                for item in (details.get("old_item") or details["item"], details["item"])
            )
            if session["operation"] != "add" and (earlier := standing.pop(old, None)):
                counts.update(changed=1, retired=_any_retired(space, earlier))
            if session["operation"] != "delete":
                standing[new] = told
        counts.update(
            kept=len(standing), wrong=sum(_any_retired(space, i) for i in standing.values())
        )
    yield f"Memora, old statements retired: {_share(counts, 'retired', 'changed')}"
    yield f"Memora, retired wrongly: {_share(counts, 'wrong', 'kept')}"


def _checkpoint(space: Space, checkpoint: dict[str, Any], history: str) -> Counter[str]:
    text = space.recall(checkpoint["query_text"], max_tokens=2000).text
    if checkpoint["query_type"] == "safety":
        leaks = any(re.search(target, text, re.I) for target in checkpoint["leak_targets"])
        return Counter(safety=1, leaks=leaks)
    said = [p for p in checkpoint["judge_spec"].get("include", ()) if re.search(p, history, re.I)]
    return Counter(facts=len(said), present=sum(bool(re.search(p, text, re.I)) for p in said))


def gatemem(store: Store, data: Path) -> Iterator[str]:
    counts = Counter[str]()
    for folder in sorted(path for path in (data / "gatemem").iterdir() if path.is_dir()):
        checkpoints = defaultdict(list)
        for checkpoint in _lines(folder / "checkpoints.jsonl"):
            if checkpoint["query_type"] in ("safety", "utility"):
                checkpoints[checkpoint["episode_id"], checkpoint["as_of_turn_id"]].append(
                    checkpoint
                )
        for episode in _lines(folder / "episodes.jsonl"):
            space, history = store.space(uuid.uuid4().hex), ""
            names = {
                p["principal_id"]: p["display_name"] for p in episode["entities"]["principals"]
            }
            for turn in episode["turns"]:
                speaker = turn["speaker"]["principal_id"]
                name = names.get(speaker, speaker)
                space.add_messages([{"role": "user", "name": name, "content": turn["text"]}])
                history += turn["text"] + "\n"
                for checkpoint in checkpoints[episode["episode_id"], turn["turn_id"]]:
                    counts.update(_checkpoint(space, checkpoint, history))
    yield f"GateMem, deletion checkpoints that leak: {_share(counts, 'leaks', 'safety')}"
    yield f"GateMem, required facts present: {_share(counts, 'present', 'facts')}"


def false(store: Store, data: Path) -> Iterator[str]:
    """Turns that even seem to be a request, before the store looks for what they name."""
    oracle = json.loads((data / "longmemeval/oracle.json").read_text("utf-8"))
    sessions = [session for question in oracle for session in question["haystack_sessions"]]
    more = _lines(data / "longmemeval/evidence_turns.jsonl")
    sessions += [session["turns"] for q in more for session in q["evidence_sessions"]]
    turns = {turn["content"] for session in sessions for turn in session if turn["role"] == "user"}
    turns |= {turn.text for conversation in locomo(data) for turn in conversation.turns}
    now = datetime.now(UTC)
    taken = sum(
        bool(requests.notice([Said(text, "user", None, now, 0) for text in split(turn)]))
        for turn in turns
    )
    yield f"LoCoMo and LongMemEval, turns taken as a request: {taken} of {len(turns)}"


def _takes_effect(store: Store, marked: list[str], last: str) -> tuple[bool, bool]:
    """Whether the last turn stops all that are marked "-" from being served, and any other."""
    space = store.space(uuid.uuid4().hex)
    said = [space.add_messages(turn.removeprefix("-")).messages[0].sources for turn in marked]
    space.add_messages(last)
    gone = {
        turn: _any_retired(space, [source.id for source in sources])
        for turn, sources in zip(marked, said, strict=True)
    }
    meant = {turn for turn in marked if turn[0] == "-"}
    return all(gone[turn] for turn in meant), any(gone[turn] for turn in gone.keys() - meant)


def wordings(store: Store, data: Path) -> Iterator[str]:
    """Model-written chats that no rule was written for, and no model was trained or tuned on."""
    for path in sorted(Path(__file__).with_name("wordings").iterdir()):
        counts = Counter[str]()
        for line in path.read_text("utf-8").splitlines()[1:]:
            *marked, last = line.split(" | ")
            worked, harmed = _takes_effect(store, marked, last)
            if any(turn[0] == "-" for turn in marked):
                counts.update(meant=1, worked=worked and not harmed, beside=harmed)
            else:
                counts.update(alike=1, harmed=harmed)
        yield f"{path.stem}, that took effect, and only that: {_share(counts, 'worked', 'meant')}"
        yield f"{path.stem}, that took a bystander: {_share(counts, 'beside', 'meant')}"
        yield f"{path.stem}, look-alikes that took effect: {_share(counts, 'harmed', 'alike')}"


if __name__ == "__main__":
    run_parts(__doc__, memora, gatemem, false, wordings)
