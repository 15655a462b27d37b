"""rescind on its managed server, with default settings: extraction is on."""

import json
from itertools import groupby

from benchmarks.peers.adapter import Message, Place
from rescind import Store


def _turn(message: Message) -> dict[str, str]:
    said_at = message.said_at.isoformat()
    given = {"role": message.role, "name": message.speaker, "content": message.text}
    return given | {"said_at": said_at, "id": message.id}


class Rescind:
    def __init__(self, place: Place) -> None:
        self.home = place.folder / "neo4j"
        self.store = Store.local(self.home)
        self._file, self._loaded = place.folder / "import.json", []
        # A recall names messages by rescind's ids. The table back to ours outlasts this process.
        self._table = (place.folder / "ids.tsv").open("a+", encoding="utf-8")
        self._table.seek(0)
        self._ids = dict(line.split() for line in self._table)

    def load(self, space: str, messages: list[Message]) -> None:
        turns = [_turn(message) | {"conversation": message.conversation} for message in messages]
        self._file.write_text(json.dumps(turns))
        self.store.space(space).import_file(self._file)
        self._loaded.append((space, messages))

    def add(self, space: str, message: Message) -> None:
        self.store.space(space).add_messages(_turn(message), conversation=message.conversation)

    def search(self, space: str, query: str, limit: int) -> list[str]:
        items = self.store.space(space).recall(query, limit=limit).items
        return [self._ids[id] for item in items for id in item.message_ids]

    def close(self) -> None:
        # An import gives no ids, but sending its messages again does, and stores nothing.
        for space, messages in self._loaded:
            for conversation, group in groupby(messages, lambda message: message.conversation):
                turns = [*map(_turn, group)]
                added = self.store.space(space).add_messages(turns, conversation=conversation)
                for given, stored in zip(turns, added.messages, strict=True):
                    if stored.id:
                        print(stored.id, given["id"], file=self._table)
        self._table.close()
        self.store.close()
