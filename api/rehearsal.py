"""The work that a server is given while Java records its archive. It runs in a detached process.

Java notes which code is hot and how it branches, and so compiles it sooner after every later start.
"""

import os
import sys
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from rescind.api.space import Space
from rescind.api.store import Store
from rescind.graph.local import warmup
from rescind.graph.local.download import download, pinned
from rescind.graph.local.instance import Endpoint
from rescind.graph.local.java import Java
from rescind.schema.inputs import Message, Role

ROUNDS = 12

_ROLES: tuple[Role, ...] = ("user", "assistant")
_THINGS = ("bike", "garden", "report", "piano", "budget", "kitchen", "novel", "camera", "boat")
_PLACES = ("Porto", "Ghent", "Osaka", "Quito", "Perth", "Tromsø", "Accra")
_SAID = (
    "I spent {n} days on my {thing}. It is nearly done.",
    "We saw a {thing} in {place} for {n} euros. What do you think?",
    "I moved to {place}.",
    "I really like the {thing} from {place}, and my sister does too.",
)
_ASKED = ("What about the {thing}?", "Where do I live?", "Who saw the {thing} in {place} for {n}?")


@cache
def _direction(word: str) -> NDArray[np.float64]:
    return np.random.default_rng(zlib.crc32(word.encode())).normal(size=384)


class _Words:
    """Vectors that are near where texts share words. The user may have no local model."""

    name = "rehearsal"

    def embed(self, texts: Sequence[str]) -> NDArray[np.float64]:
        return np.array([np.sum([*map(_direction, text.split())], axis=0) for text in texts])


def _round(space: Space, random: Random) -> None:
    def text(forms: Sequence[str]) -> str:
        thing, place = random.choice(_THINGS), random.choice(_PLACES)
        return random.choice(forms).format(thing=thing, place=place, n=random.randrange(999))

    conversation = str(random.random())
    for size in (20, *[1] * 10):
        turns = [Message(role=random.choice(_ROLES), content=text(_SAID)) for _ in range(size)]
        space.add_messages(turns, conversation=conversation)
        for _ in range(3):
            space.recall(text(_ASKED))
    fact = space.remember(text(_SAID))
    space.derive(text(_SAID), inputs=[fact.id], by="rehearsal")
    space.forget(space.correct(fact.id, text(_SAID)).id)


def rehearse(endpoint: Endpoint, home: Path) -> None:
    """Add, recall, correct and forget made-up text."""
    login, random = (endpoint.user, endpoint.password), Random(0)
    own = {"embedder": _Words(), "count_tokens": lambda text: len(text.split())}
    with Store.connect(endpoint.uri, auth=login, secret="rehearsal", home=home, **own) as store:
        for number in range(ROUNDS):
            _round(store.space(str(number % 3)), random)


if __name__ == "__main__":
    os.nice(10)
    jars = Path(sys.argv[1])
    with FileLock(jars / "warmup.lock", timeout=0):
        warmup.record(Java(download(pinned(), jars), heap="1g"), rehearse)
