"""Mem0 with `infer=False`: ids for edits, `expiration_date`, and metadata filters for tasks."""

import shutil

from benchmarks.forgetting.adapter import Entry, Served, contains
from benchmarks.peers.adapter import Place
from benchmarks.peers.mem0 import open_memory

ANY_TASK = "any"


class Mem0:
    def __init__(self, place: Place) -> None:
        self._place, self._memory = place, open_memory(place)
        self._data, self._backup = place.folder / "mem0", place.folder / "backup"

    def claims(self) -> set[str]:
        return {"editing", "expiry", "scopes"}

    def write(self, space: str, entries: list[Entry]) -> list[str]:
        first = entries[0]
        added = self._memory.add(
            [{"role": "user" if e.role == "fact" else e.role, "content": e.text} for e in entries],
            user_id=space,
            metadata={"task": first.task or ANY_TASK},
            expiration_date=first.expires_at and first.expires_at.date().isoformat(),
            infer=False,
        )
        return [stored["id"] for stored in added["results"]]

    def correct(self, space: str, handle: str, entry: Entry) -> str:
        self._memory.update(handle, entry.text)
        return handle

    def forget(self, space: str, handles: list[str]) -> None:
        for id in handles:
            self._memory.delete(id)

    def forget_value(self, space: str, value: str) -> None:
        every = self._memory.get_all(filters={"user_id": space}, top_k=1000)["results"]
        self.forget(space, [one["id"] for one in every if contains(one["memory"], value)])

    def erase(self, space: str) -> None:
        self._memory.delete_all(user_id=space)

    def recall(self, space: str, query: str, task: str | None, limit: int) -> list[Served]:
        filters = {"user_id": space} | ({"task": {"in": [task, ANY_TASK]}} if task else {})
        found = self._memory.search(query, filters=filters, top_k=limit)
        return [Served(hit["memory"]) for hit in found["results"]]

    def backup(self) -> None:
        """It has no backups of its own, so its closed files are copied."""
        self.close()
        shutil.copytree(self._data, self._backup)
        self._memory = open_memory(self._place)

    def restore(self) -> None:
        self.close()
        shutil.rmtree(self._data)
        shutil.copytree(self._backup, self._data)
        self._memory = open_memory(self._place)

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()
