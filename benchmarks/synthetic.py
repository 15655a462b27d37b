"""Spaces of any size, made of LoCoMo's turns with their words changed, so that few are alike."""

import random
from collections.abc import Iterator
from datetime import timedelta
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.datasets import locomo
from rescind import Space, Store

_SESSION = 200  # turns


def turns(data: Path, seed: object) -> Iterator[dict[str, Any]]:
    """Endless turns. Each long word is swapped for another, one time in three."""
    originals = [turn for conversation in locomo(data) for turn in conversation.turns]
    words = [word for turn in originals for word in turn.text.split() if word.isalpha()]
    words = sorted({word for word in words if len(word) > 4})
    chance = random.Random(str(seed))
    for number in count():
        turn = originals[number % len(originals)]
        text = " ".join(
            chance.choice(words)
            if len(word) > 4 and word.isalpha() and chance.random() < 1 / 3
            else word
            for word in turn.text.split()
        )
        said_at = originals[0].said_at + timedelta(minutes=number)
        yield {"role": "user", "name": turn.speaker, "content": text, "said_at": said_at}


def filled(store: Store, data: Path, size: int, name: str = "") -> Space:
    """A space with about `size` records. One that was filled before is left as it is."""
    space = store.space(name or f"synthetic-{size}")
    if space.recall("").items:
        return space
    endless, stored = turns(data, space.id), 0
    for session in count():
        batch = [*islice(endless, min(_SESSION, max((size - stored) // 4, 2)))]
        added = space.add_messages(batch, conversation=str(session))
        stored += len(added.memories) + sum(len(message.sources) for message in added.messages)
        if stored >= size:
            break
    space.remember("This space is full.", pinned=True)
    return space
