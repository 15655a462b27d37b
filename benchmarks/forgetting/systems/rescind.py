"""rescind, with default settings."""

from dataclasses import dataclass
from typing import get_args

from benchmarks.forgetting.adapter import Entry, Served
from benchmarks.forgetting.scenario import Need
from benchmarks.peers.adapter import Place
from rescind import NotFound, StaleInput, Store


@dataclass(frozen=True)
class Handle:
    """A message or a fact, and the records that a recall of it would name."""

    id: str
    records: tuple[str, ...]


class Rescind:
    def __init__(self, place: Place) -> None:
        self._home, self._backup = place.folder / "neo4j", place.folder / "backup"
        self.store = Store.local(self._home)

    def claims(self) -> set[str]:
        return set(get_args(Need))

    def write(self, space: str, entries: list[Entry]) -> list[Handle | None]:
        first = entries[0]
        if first.role == "fact":
            return [self._fact(space, first)]
        turns = [
            {"role": e.role, "content": e.text, "id": e.id, "said_at": e.said_at}
            | {"recalled": [id for handle in e.inputs for id in handle.records] or None}
            for e in entries
        ]
        added = self.store.space(space).add_messages(
            turns, conversation=first.conversation, scope=first.task
        )
        return [
            Handle(message.id, tuple(source.id for source in message.sources))
            if message.id
            else None
            for message in added.messages
        ]

    def _fact(self, space: str, fact: Entry) -> Handle | None:
        memory = self.store.space(space)
        fields = {"scope": fact.task, "said_at": fact.said_at, "expires_at": fact.expires_at}
        if not fact.inputs:
            id = memory.remember(fact.text, **fields).id
            return Handle(id, (id,))
        try:
            inputs = [handle.id for handle in fact.inputs]
            id = memory.derive(fact.text, inputs=inputs, by="benchmark@1", **fields).id
        except StaleInput, NotFound:
            return None
        return Handle(id, (id,))

    def correct(self, space: str, handle: Handle, entry: Entry) -> Handle | None:
        if entry.role != "fact":  # new text under a message's id is a correction
            return self.write(space, [entry])[0]
        id = self.store.space(space).correct(handle.id, entry.text).id
        return Handle(id, (id,))

    def forget(self, space: str, handles: list[Handle]) -> None:
        self.store.space(space).forget(*(handle.id for handle in handles))

    def forget_value(self, space: str, value: str) -> None:
        self.store.space(space).forget(values=[value])

    def erase(self, space: str) -> None:
        self.store.space(space).erase()

    def recall(self, space: str, query: str, task: str | None, limit: int) -> list[Served]:
        items = self.store.space(space).recall(query, scope=task, limit=limit).items
        return [Served(item.text, item.past) for item in items]

    def backup(self) -> None:
        self.store.backup(self._backup)

    def restore(self) -> None:
        Store.restore(self._backup, home=self._home)

    def close(self) -> None:
        self.store.close()
