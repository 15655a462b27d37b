"""Spaces of any size, made of LoCoMo's turns with their words changed, so that few are alike."""

import random
from collections.abc import Iterator
from datetime import timedelta
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.datasets import locomo
from rescind import Space, Store
from rescind.schema.moments import new_id

_SESSION = 200  # turns
_ORIGINALS, _COPIES = 25, 20
_COPY = Path(__file__).with_name("copy_space.cypher").read_text()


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
        if not stored:
            raise SystemExit(f"The space {space.id} was erased, and refuses these turns.")
        if stored >= size:
            break
    space.remember("This space is full.", pinned=True)
    return space


def grown(store: Store, data: Path, records: int) -> list[str]:
    """Spaces of about 100 records, added until the store has `records`. Returns their ids.

    A few are filled through the API. The others are copies made in Cypher, which is quicker.
    """
    graph = store._graph

    def run(statement: str, **parameters: Any) -> Any:
        return graph.database.attempt(lambda session: session.run(statement, parameters).value()[0])

    originals = [filled(store, data, 97, f"small-{number}").id for number in range(_ORIGINALS)]
    ids = [id for id in store.spaces() if id.startswith("small-")]
    size = run("MATCH (r:Record) RETURN count(r)")
    while size < records:
        names = [f"small-{len(ids) + number}" for number in range(_COPIES)]
        copies = [{"id": id, "print": graph.prints.name(id), "uid": new_id()} for id in names]
        size += run(_COPY, space=originals[len(ids) // _COPIES % _ORIGINALS], copies=copies)
        ids += names
    return ids
