"""Finding notes, and the spaces that hold them."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice, takewhile
from typing import Any

from rescind.graph.connection import Row
from rescind.graph.work import Work

_FIRST_PAGE, _LARGEST_PAGE = 32, 2_048
_NEAREST = 100
_LAST_ASCII = "\x7f"


@dataclass(frozen=True)
class Note:
    """A memory, or a sentence that no memory was extracted from."""

    space: str
    id: str
    text: str
    origin: str
    scope: str
    memory: bool
    active: bool
    expired: bool
    recorded_at: datetime
    metadata: dict[str, Any]
    score: float | None = None


Keep = Callable[[Note], bool]


def as_object(metadata: str | None) -> dict[str, Any]:
    held = json.loads(metadata or "null")
    return held if isinstance(held, dict) else {}


def _note(work: Work, row: Row) -> Note:
    at = datetime.fromisoformat(row["recorded_at"])
    parsed: Row = {"recorded_at": at, "metadata": as_object(row["metadata"])}
    return Note(work.space, **row | parsed)


def _read(work: Work, **selected: Any) -> dict[str, list[Note]]:
    nothing: Row = {"ids": [], "scope": None, "after": None, "limit": 0}
    rows = work.stream("notes/read", **nothing | selected)
    return {
        # A note may be forgotten while it is being read.
        row["id"]: [_note(work, n) for n in row["notes"] if None not in (n["text"], n["scope"])]
        for row in rows
    }


def _first(notes: Iterable[Note], keep: Keep, wanted: int) -> list[Note]:
    """The first that are active and to be kept, each once."""
    found: dict[str, Note] = {}
    for note in notes:
        if note.active and note.id not in found and keep(note):
            found[note.id] = note
            if len(found) >= wanted:
                break
    return list(found.values())


def named(work: Work, ids: list[str]) -> list[Note]:
    """The notes of these records, in any state but deleted."""
    found = _read(work, ids=ids) if ids else {}
    return list({note.id: note for id in ids for note in found.get(id, ())}.values())


def in_scope(work: Work, scope: str) -> list[Note]:
    """The notes of exactly this scope, in any state but deleted."""
    return [note for notes in _read(work, scope=scope).values() for note in notes]


def oldest(work: Work, keep: Keep, wanted: int) -> list[Note]:
    def pages() -> Iterator[Note]:
        after, limit = "", min(max(wanted, _FIRST_PAGE), _LARGEST_PAGE)
        while True:
            page = _read(work, after=after, limit=limit)
            yield from (note for notes in page.values() for note in notes)
            if len(page) < limit:
                return
            after, limit = max(page), min(4 * limit, _LARGEST_PAGE)

    return _first(pages(), keep, wanted)


def scored(work: Work, scores: Iterable[tuple[str, float]], keep: Keep, wanted: int) -> list[Note]:
    """The notes of the first of these records, each with its record's score."""

    def notes() -> Iterator[Note]:
        waiting, limit = iter(scores), min(max(wanted, _FIRST_PAGE), _LARGEST_PAGE)
        while some := dict(islice(waiting, limit)):
            found = _read(work, ids=list(some))
            for id, score in some.items():
                yield from (replace(note, score=score) for note in found.get(id, ()))
            limit = min(4 * limit, _LARGEST_PAGE)

    return _first(notes(), keep, wanted)


def nearest(
    work: Work, vector: list[float], keep: Keep, wanted: int, floor: float = -2
) -> list[Note]:
    """By cosine, down to the `floor`. Where the index leaves too few, every vector is compared."""

    def best(rows: list[Row]) -> list[Note]:
        near = takewhile(lambda row: row["cosine"] >= floor, rows)
        return scored(work, ((row["id"], row["cosine"]) for row in near), keep, wanted)

    rows = work.run("notes/nearest", vector=vector, limit=min(_NEAREST + wanted, _LARGEST_PAGE))
    found = best(rows)
    if len(found) >= wanted or (rows and rows[-1]["cosine"] < floor):
        return found
    every = work.run("notes/by_nearness", vector=vector)
    return found if len(every) == len(rows) else best(every)


def repeats(work: Work, sentences: list[str]) -> list[str]:
    """Those of these sentences that say again, word for word, what an older one says."""
    return work.ids("notes/repeats", sentences, token=work.uid)


def space_of(work: Work, id: str) -> list[str]:
    return [row["id"] for row in work.stream("notes/space_of", id=id)]


def spaces_with_scope(work: Work, prefix: str) -> list[str]:
    return [row["id"] for row in work.stream("notes/spaces_with_scope", prefix=prefix)]


def spaces_named(work: Work, prefix: str) -> dict[str, bool]:
    """The spaces whose id begins so, and whether each has anything to serve."""
    return {row["id"]: row["serving"] for row in work.stream("notes/spaces_named", prefix=prefix)}


def folders(work: Work, parent: str) -> list[str]:
    """Of scopes that are ASCII paths, the distinct beginnings one level below `parent`."""
    found, after = [], parent
    while rows := work.run("notes/next_scope", after=after, before=parent + _LAST_ASCII):
        found.append(parent + rows[0]["scope"].removeprefix(parent).partition("/")[0] + "/")
        after = found[-1] + _LAST_ASCII
    return found
