"""Work on a whole file or space, whose time should grow no faster than that does."""

import csv
import io
import json
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from benchmarks import synthetic
from benchmarks.features.bench import Bench
from benchmarks.home import opened
from rescind import Space
from rescind.language.secrets import mask
from rescind.language.sentences import split


def _chatgpt(texts: list[str]) -> str:
    def node(n: int, text: str) -> dict[str, Any]:
        author = {"role": "assistant" if n % 2 else "user"}
        message = {"author": author, "create_time": 1.7e9 + n, "content": {"parts": [text]}}
        return {"parent": str(n - 1) if n else None, "message": message}

    mapping = {str(n): node(n, text) for n, text in enumerate(texts)}
    return json.dumps([{"id": "chat", "mapping": mapping}])


def _claude(texts: list[str]) -> str:
    turns = [{"sender": "assistant" if n % 2 else "human", "text": t} for n, t in enumerate(texts)]
    return json.dumps([{"uuid": "chat", "chat_messages": turns}])


def _csv(texts: list[str]) -> str:
    csv.writer(file := io.StringIO()).writerows([text] for text in ["fact", *texts])
    return file.getvalue()


_FILES: dict[str, Callable[[list[str]], str]] = {
    "messages.json": lambda texts: json.dumps([{"role": "user", "content": t} for t in texts]),
    "chatgpt.json": _chatgpt,
    "claude.json": _claude,
    "mem0.json": lambda texts: json.dumps([{"id": uuid4().hex, "memory": t} for t in texts]),
    "memory.jsonl": lambda texts: json.dumps(
        {"type": "entity", "name": "Ana", "entityType": "person", "observations": texts}
    ),
    "facts.csv": _csv,
    "facts.txt": "\n".join,
}


def imports(bench: Bench) -> None:
    texts = (" ".join(turn["content"].split()) for turn in synthetic.turns(bench.data, uuid4()))

    def written(name: str, size: int) -> Path:
        (bench.folder / name).write_text(_FILES[name]([*islice(texts, size // 10)]), "utf-8")
        return bench.folder / name

    for name in _FILES:
        bench.row(
            f"import {name}, a tenth as many turns",
            lambda path: bench.store.space(uuid4().hex).import_file(path),
            partial(written, name),
            times=1,
        )


def repetition(bench: Bench) -> None:
    """Texts that repeat one piece, on which a careless pattern takes quadratic time."""
    near_secrets = ["a", "4", "4242 ", "-", "sk-", "eyJ", "://a:", "aws secret ", "Bearer ", "\\"]
    near_sentences = [*"a.'` >-😀", "a. ", "a\n", '"A. ', "1.", ". 😀"]
    for job, pieces in ((mask, near_secrets), (split, near_sentences)):
        bench.row(
            f"{job.__name__} {len(pieces)} texts of ten times as many characters",
            lambda texts, job=job: [*map(job, texts)],
            lambda size, pieces=pieces: [piece * (10 * size // len(piece)) for piece in pieces],
            times=1,
        )


def transfer(bench: Bench) -> None:
    for format in ("prov-json", "prov-n", "jsonl"):
        bench.row(
            f"export as {format}",
            lambda space, format=format: space.export(bench.folder / space.id, format=format),
            times=1,
        )
    copies: list[Space] = []

    def load(space: Space) -> None:
        copies.append(bench.store.space(uuid4().hex))
        copies[-1].load(bench.folder / space.id)

    bench.row("load", load, times=1)
    for name, job in (("maintain, the first time", Space.maintain), ("erase", Space.erase)):
        bench.row(name, job, lambda _, left=iter(copies): next(left), times=1)  # noqa: B008


def stewards(bench: Bench) -> None:
    store = bench.store
    given = {"about": "Caroline", "other": "Melanie", "by": "builtin@1", "at": datetime.now(UTC)}
    first = {space.id: space.records(limit=1).items[0].id for space in bench.spaces.values()}
    for query in store.queries():

        def ask(space: Space, query: Any = query) -> None:
            known, taken = given | {"id": first[space.id]}, {p.name for p in query.parameters}
            store.query(query.name, spaces=[space.id], **{n: known[n] for n in taken & {*known}})

        bench.row(f"query {query.name}", ask, times=3)
    bench.row("check", lambda space: store.check(spaces=[space.id]), times=1)
    bench.row("stats", Space.stats, times=3)


def upkeep(bench: Bench) -> None:
    """In stores of their own, since a scrub and a backup take the whole store."""
    bench.row("maintain, with nothing due", Space.maintain, times=6)
    stores = {size: bench.stack.enter_context(opened(None)) for size in bench.spaces}
    for size, store in stores.items():
        synthetic.filled(store, bench.data, size)
    backup = bench.folder / "backup"
    bench.row("backup", lambda store: store.backup(backup), stores.__getitem__, times=1)
    bench.row("scrub", lambda store: store.scrub(), stores.__getitem__, times=1)
