"""rescind on its managed server, with default settings: extraction is on."""

from itertools import groupby

from benchmarks.peers.adapter import Message, Place
from rescind import Store


class Rescind:
    def __init__(self, place: Place) -> None:
        self.home = place.folder / "neo4j"
        self.store = Store.local(self.home)
        # A recall names messages by rescind's ids. The table back to ours outlasts this process.
        self._table = (place.folder / "ids.tsv").open("a+", encoding="utf-8")
        self._table.seek(0)
        self._ids = dict(line.split() for line in self._table)

    def load(self, space: str, messages: list[Message]) -> None:
        for conversation, group in groupby(messages, lambda message: message.conversation):
            batch = list(group)
            turns = [
                {"role": m.role, "name": m.speaker, "content": m.text, "said_at": m.said_at}
                | {"id": m.id}
                for m in batch
            ]
            added = self.store.space(space).add_messages(turns, conversation=conversation)
            for given, stored in zip(batch, added.messages, strict=True):
                if stored.id:
                    self._ids[stored.id] = given.id
                    print(stored.id, given.id, file=self._table)

    def add(self, space: str, message: Message) -> None:
        self.load(space, [message])

    def search(self, space: str, query: str, limit: int) -> list[str]:
        items = self.store.space(space).recall(query, limit=limit).items
        return [self._ids[id] for item in items for id in item.message_ids]

    def close(self) -> None:
        self._table.close()
        self.store.close()
