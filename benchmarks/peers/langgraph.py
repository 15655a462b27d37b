"""LangGraph's SqliteStore: dense search only, in process."""

import sqlite3

from langgraph.store.base import PutOp
from langgraph.store.sqlite import SqliteStore

from benchmarks.peers.adapter import DIMENSIONS, Message, Model, Place


class LangGraph:
    def __init__(self, place: Place) -> None:
        connection = sqlite3.connect(
            place.folder / "store.db", check_same_thread=False, isolation_level=None
        )
        # The docs say `fields`, but this store reads `text_fields` and else embeds the whole JSON.
        index = {"dims": DIMENSIONS, "embed": Model(place), "text_fields": ["text"]}
        self.store = SqliteStore(connection, index=index)
        self.store.setup()

    def load(self, space: str, messages: list[Message]) -> None:
        self.store.batch([PutOp((space,), m.id, {"text": m.line}) for m in messages])

    def add(self, space: str, message: Message) -> None:
        self.store.put((space,), message.id, {"text": message.line})

    def search(self, space: str, query: str, limit: int) -> list[str]:
        return [hit.key for hit in self.store.search((space,), query=query, limit=limit)]

    def close(self) -> None:
        self.store.conn.close()
