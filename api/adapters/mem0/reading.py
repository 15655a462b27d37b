"""Mem0's `get_all` and `search`, over the spaces of one owner."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from rescind.api.adapters.direct import graph_of, read_steadily
from rescind.api.adapters.mem0 import shapes
from rescind.api.adapters.mem0.filters import Test
from rescind.api.adapters.mem0.owners import Owner
from rescind.api.adapters.mem0.shapes import Json
from rescind.api.store import Store
from rescind.graph.notes import find, versions
from rescind.graph.notes.find import Note
from rescind.graph.work import Work
from rescind.language.secrets import mask
from rescind.schema import limits

_ANY_LENGTH = 10**9


@dataclass(frozen=True)
class Reading:
    store: Store
    owner: Owner
    test: Test
    wanted: int
    show_expired: bool
    by_creation: bool  # The test reads a time that only a memory's versions give.

    def _keep(self, work: Work, note: Note) -> bool:
        end = shapes.expiry(note.metadata)
        if not self.show_expired and (note.expired or (end and end <= work.now)):
            return False
        if not (shapes.is_memory(note) and self.owner.owns(note.space, note)):
            return False
        line = versions.of(work, [note.id]).get(note.id) if self.by_creation else None
        return self.test(shapes.payload(note, line or []))

    def _spaces(self) -> list[str]:
        if self.owner.user_id or not self.wanted:
            return [self.owner.space] if self.wanted else []
        return graph_of(self.store).read("", self.owner.spaces)

    def _shown(self, notes: list[Note]) -> list[tuple[Note, Json]]:
        lines = {}
        for space, some in groupby(sorted(notes, key=lambda n: n.space), key=lambda n: n.space):
            ask = partial(versions.of, ids=[note.id for note in some])
            lines[space] = graph_of(self.store).read(space, ask)
        return [
            (note, shapes.memory(note, line))
            for note in notes
            if (line := lines[note.space].get(note.id))
        ]

    def listed(self) -> list[Json]:
        found: list[Note] = []

        def more(work: Work) -> list[Note]:
            return find.oldest(work, partial(self._keep, work), self.wanted - len(found))

        for space in self._spaces():
            if len(found) < self.wanted:
                found += read_steadily(graph_of(self.store), space, more)
        return [memory for _, memory in self._shown(found)]

    def searched(self, query: str, threshold: float) -> list[Json]:
        """What recall finds, in its order, and then whatever else is near enough in meaning.

        The best result scores the highest cosine, and the others that recall found in proportion.
        """
        graph, spaces = graph_of(self.store), self._spaces()
        if not spaces:
            return []
        items = self.store.recall(
            query,
            spaces=spaces[: limits.CALL_IDS],
            max_tokens=_ANY_LENGTH,
            limit=min(2 * self.wanted, limits.RECALL_ITEMS),
            where={name: id for name, id in self.owner.ids.items() if name != "user_id"} or None,
        ).items
        [vector] = graph.embed([mask(query)[0]])
        scores: dict[str, list[tuple[str, float]]] = {space: [] for space in spaces}
        for item in sorted(items, key=lambda item: -item.score):
            if item.score > 0:
                scores[item.space].append((item.id, item.score))

        def both(work: Work) -> tuple[list[Note], list[Note]]:
            keep = partial(self._keep, work)
            return (
                find.scored(work, scores.get(work.space, ()), keep, self.wanted),
                find.nearest(work, vector, keep, self.wanted, floor=threshold),
            )

        parts = [graph.read(space, both) for space in spaces]
        recalled, near = (
            sorted((note for part in parts for note in part[side]), key=lambda n: -_score(n))
            for side in (0, 1)
        )
        best = _merged(recalled, near, threshold)[: self.wanted]
        return [shown | {"score": note.score} for note, shown in self._shown(best)]


def _score(note: Note) -> float:
    return note.score or 0.0


def _merged(recalled: list[Note], near: list[Note], threshold: float) -> list[Note]:
    if not (recalled and near):
        return near
    scale = min(_score(near[0]), 1) / _score(recalled[0])
    recalled = recalled[:1] + [note for note in recalled[1:] if _score(note) * scale >= threshold]
    merged = {(n.space, n.id): replace(n, score=_score(n) * scale) for n in recalled}
    least = min(map(_score, merged.values()))
    for note in near:
        merged.setdefault((note.space, note.id), replace(note, score=min(_score(note), least)))
    return list(merged.values())
