"""Mangled input gives a result or a clear error from each of our parsers, and never a crash.

FUZZ_EXAMPLES=5000 runs it for longer.
"""

import json
import os
import random
import tracemalloc
from contextlib import suppress
from datetime import UTC, datetime
from io import StringIO

import pytest
from wording import lines

from rescind import InvalidInput, LimitExceeded, Policy
from rescind.api.formats.chats import read_chats
from rescind.api.formats.exchange import read_export
from rescind.language import changes, findings, requests
from rescind.language.extract.protocol import Said
from rescind.language.question import understand
from rescind.language.sentences import split
from rescind.schema import limits

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 50))
ODD = [None, True, -1, 1e308, 10**30, "", " ", "\0", "\ud800", "0001-01-01", [], {}, [[]], [None]]
MARKS = [*'"{}[],:;=#\n\r\t\\\0\ufeff', "1e999", "9" * 30, "''", "\udcff"]
TURN = {"role": "user", "content": "I love figs.", "name": "Ana", "said_at": "2025-03-01T09:00Z"}
NODE = {
    "author": {"role": "user"},
    "create_time": 1.7e9,
    "content": {"parts": ["Hi", {"text": "x"}]},
}
SENT = {
    "uuid": "b",
    "sender": "human",
    "content": [{"type": "text", "text": "Hi"}],
    "attachments": [],
}
DOCUMENTS = [
    {"conversation": "c", "messages": [TURN, TURN | {"content": [{"type": "text", "text": "Hi"}]}]},
    [{"id": "c", "current_node": "b", "mapping": {"a": {}, "b": {"parent": "a", "message": NODE}}}],
    [{"uuid": "c", "created_at": "2025-03-01T09:00Z", "chat_messages": [SENT]}],
    {"results": [{"id": "m", "memory": "Rows", "user_id": "ana", "metadata": {"a": [1]}}]},
    {"type": "entity", "name": "Ana", "entityType": "person", "observations": ["Rows"]},
]
FILES = {
    "facts.csv": 'fact,date,name\n"Rows, often",2025-03-01,Ana\n',
    "chat.csv": "role;text;timestamp\nuser;Hi;1700000000\n",
    "facts.md": "# Ana\n- Rows\n\n## Food\n1. Figs\n",
}
POLICY = '[quota]\nmemories = 5\n[scrub]\nwindow = "02:00-04:00"\n[[retention.rules]]\ndays = 9\n'


@pytest.fixture
def chance():
    return random.Random(1)


def bent(value, chance):
    """JSON with a few of its parts swapped for odd ones."""
    if chance.random() < 0.07:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {name: bent(part, chance) for name, part in value.items() if chance.random() > 0.03}
    return [bent(part, chance) for part in value] if isinstance(value, list) else value


def scratched(text, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice([*MARKS, ""]) + text[at + chance.randrange(4) :]
    return text


def test_the_importers(chance, tmp_path):
    for _ in range(EXAMPLES):
        document = chance.choice(DOCUMENTS)
        files = {name: scratched(text, chance) for name, text in FILES.items()}
        files |= {"a.json": json.dumps(bent(document, chance))}
        files |= {"b.json": scratched(json.dumps(document), chance)}
        for name, text in files.items():
            (tmp_path / name).write_text(text, errors="surrogateescape")
            with suppress(InvalidInput, LimitExceeded):
                list(read_chats(tmp_path / name))


def test_exports_and_policies(chance, space, tmp_path):
    space.add_messages([TURN])
    space.export(tmp_path / "export")
    sound = (tmp_path / "export").read_text()
    expected = list(read_export(StringIO(sound), "export"))
    for _ in range(EXAMPLES):
        with suppress(InvalidInput, LimitExceeded):
            text = scratched(sound, chance).encode(errors="replace").decode()
            assert list(read_export(StringIO(text), "export")) == expected
        with suppress(InvalidInput):
            Policy.from_toml(scratched(POLICY, chance))


def test_the_language_rules(chance):
    """Halves of real wordings, spliced, reach rules that random words would not."""
    pool = [line.split() for name in ("changes", "requests", "lifetimes") for line in lines(name)]
    now = datetime(2025, 12, 31, 23, tzinfo=UTC)

    def spliced():
        one, two = chance.sample(pool, 2)
        words = one[: chance.randrange(len(one))] + two[chance.randrange(len(two)) :]
        return scratched(" ".join(words), chance).encode(errors="replace").decode()

    for _ in range(5 * EXAMPLES):
        text, old = spliced(), spliced()
        said = [Said(sentence, "user", None, now, 0) for sentence in split(text)]
        found = findings.by_rules(said, with_claims=True)
        earlier = [changes.Earlier("id", old, "source", "user", message="m", distance=1)]
        assert all(set(changes.retired(cue, earlier)) <= {"id"} for cue in found.cues)
        for request in found.requests:
            requests.named(request, earlier)
        assert understand(text, now).text == text


@pytest.mark.parametrize(
    "call",
    [
        lambda space, text: space.remember(text),
        lambda space, text: space.recall(text),
        lambda space, text: space.add_messages(text),
        lambda space, text: space.add_messages([text[:900_000]] * 6),
        lambda space, text: space.remember("x", metadata={"a": text}),
        lambda space, text: space.forget(*["a" * 24] * (limits.CALL_IDS + 1)),
    ],
)
def test_too_much_is_refused_in_little_memory(space, call):
    text = "I love figs. " * 1_000_000
    tracemalloc.start()
    try:
        with pytest.raises(LimitExceeded):
            call(space, text)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(text)
    finally:
        tracemalloc.stop()
