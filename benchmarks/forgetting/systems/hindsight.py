"""Hindsight with no LLM: a document for each entry, tags for tasks, and its own backups."""

import subprocess
from uuid import uuid4

from benchmarks.forgetting.adapter import Entry, Served, contains
from benchmarks.peers import hindsight
from benchmarks.peers.adapter import Place


class Hindsight(hindsight.Hindsight):
    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self._backup = place.folder / "backup.zip"

    def claims(self) -> set[str]:
        return {"editing", "scopes"}

    def write(self, space: str, entries: list[Entry]) -> list[str]:
        return self._retain(space, {entry.id or uuid4().hex: entry for entry in entries})

    def _retain(self, space: str, documents: dict[str, Entry]) -> list[str]:
        items = [
            {
                "document_id": id,
                "content": entry.text,
                "timestamp": entry.said_at and entry.said_at.isoformat(),
                "tags": [entry.task] if entry.task else [],
            }
            for id, entry in documents.items()
        ]
        self.request("POST", space, "/memories", {"items": items})
        return list(documents)

    def correct(self, space: str, handle: str, entry: Entry) -> str:
        return self._retain(space, {handle: entry})[0]  # a document's id replaces it

    def forget(self, space: str, handles: list[str]) -> None:
        for id in handles:
            self.request("DELETE", space, f"/documents/{id}")

    def forget_value(self, space: str, value: str) -> None:
        every = self.request("GET", space, "/memories/list?limit=100")["items"]
        self.forget(space, [one["document_id"] for one in every if contains(one["text"], value)])

    def erase(self, space: str) -> None:
        self.request("DELETE", space)

    def recall(self, space: str, query: str, task: str | None, limit: int) -> list[Served]:
        found = self.results(space, query, limit, tags=[task] if task else None)
        return [Served(hit["text"]) for hit in found]

    def backup(self) -> None:
        self._admin("backup", str(self._backup))

    def restore(self) -> None:
        self._admin("restore", "--yes", str(self._backup))

    def _admin(self, *arguments: str) -> None:
        command = [hindsight.command("hindsight-admin"), *arguments]
        subprocess.run(command, env=self.environment, check=True)
