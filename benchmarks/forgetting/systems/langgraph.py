"""LangGraph's SqliteStore: keys for edits, a TTL with a sweep, and a namespace for each task."""

import sqlite3
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from benchmarks.forgetting.adapter import Entry, Served, contains
from benchmarks.peers import langgraph
from benchmarks.peers.adapter import Place

ANY_TASK = "any"
Handle = tuple[tuple[str, ...], str]  # a namespace and a key


class LangGraph(langgraph.LangGraph):
    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self._backup = sqlite3.connect(":memory:")

    def claims(self) -> set[str]:
        return {"editing", "expiry", "scopes"}

    def write(self, space: str, entries: list[Entry]) -> list[Handle]:
        return [
            self.correct(space, ((space, e.task or ANY_TASK), e.id or uuid4().hex), e)
            for e in entries
        ]

    def correct(self, space: str, handle: Handle, entry: Entry) -> Handle:
        left = entry.expires_at and (entry.expires_at - datetime.now(UTC)) / timedelta(minutes=1)
        self.store.put(*handle, {"text": entry.text}, ttl=left)
        return handle

    def forget(self, space: str, handles: list[Handle]) -> None:
        for handle in handles:
            self.store.delete(*handle)

    def forget_value(self, space: str, value: str) -> None:
        every = self.store.search((space,), limit=1000)
        self.forget(
            space, [(i.namespace, i.key) for i in every if contains(i.value["text"], value)]
        )

    def erase(self, space: str) -> None:
        self.forget(space, [(i.namespace, i.key) for i in self.store.search((space,), limit=1000)])

    def recall(self, space: str, query: str, task: str | None, limit: int) -> list[Served]:
        self.store.sweep_ttl()
        places = [(space, task), (space, ANY_TASK)] if task else [(space,)]
        hits = [
            hit
            for place in places
            for hit in self.store.search(place, query=query, limit=limit, refresh_ttl=False)
        ]
        hits.sort(key=lambda hit: -hit.score)
        return [Served(hit.value["text"]) for hit in hits[:limit]]

    def backup(self) -> None:
        self.store.conn.backup(self._backup)

    def restore(self) -> None:
        self._backup.backup(self.store.conn)
