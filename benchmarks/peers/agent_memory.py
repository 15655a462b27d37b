"""Neo4j Agent Memory's short-term memory over Bolt, with no extractor."""

import asyncio
import logging

from neo4j_agent_memory import MemoryClient, MemorySettings

from benchmarks.peers.adapter import DIMENSIONS, Message, Model, Place


class Embedder:
    dimensions = DIMENSIONS

    def __init__(self, place: Place) -> None:
        self._model = Model(place)

    async def embed(self, text: str) -> list[float]:
        return self._model([text])[0]

    async def embed_batch(self, texts: list[str]) -> list[list[float]]:
        return self._model(texts)


class AgentMemory:
    def __init__(self, place: Place) -> None:
        login = place.login
        assert login
        settings = MemorySettings(
            backend="bolt",
            neo4j={"uri": login.uri, "username": login.user, "password": login.password},
            extraction={"extractor_type": "none", "enable_llm_fallback": False},
        )
        logging.getLogger("neo4j.notifications").disabled = True  # one for every search
        self._run = asyncio.Runner().run
        self._client = MemoryClient(settings, embedder=Embedder(place))
        self._run(self._client.connect())

    def load(self, space: str, messages: list[Message]) -> None:
        turns = [_turn(space, message) for message in messages]
        self._run(self._client.short_term.add_messages_batch(space, turns))

    def add(self, space: str, message: Message) -> None:
        turn = _turn(space, message)
        self._run(self._client.short_term.add_message(space, **turn, extraction_mode="skip"))

    def search(self, space: str, query: str, limit: int) -> list[str]:
        # Its search ignores `session_id`, and applies this filter after the index has answered.
        found = self._client.short_term.search_messages(
            query, limit=limit, threshold=0, metadata_filters={"space": space}
        )
        return [message.metadata["turn"] for message in self._run(found)]

    def close(self) -> None:
        self._run(self._client.close())


def _turn(space: str, message: Message) -> dict[str, object]:
    metadata = {"space": space, "turn": message.id}
    return {"role": message.role, "content": message.line, "metadata": metadata}
