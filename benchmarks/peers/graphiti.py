"""Graphiti with no LLM: a message is an episode and one fact, found by its hybrid search."""

import asyncio

from graphiti_core import Graphiti as Client
from graphiti_core.cross_encoder import OpenAIRerankerClient
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder import EmbedderClient
from graphiti_core.llm_client import LLMConfig, OpenAIClient
from graphiti_core.nodes import EntityNode, EpisodeType, EpisodicNode
from graphiti_core.utils.bulk_utils import add_nodes_and_edges_bulk

from benchmarks.peers.adapter import NO_MODEL_URL, Message, Model, Place


class Embedder(EmbedderClient):
    def __init__(self, model: Model) -> None:
        self._model = model

    async def create(self, input_data: str | list[str]) -> list[float]:
        return self._model([input_data] if isinstance(input_data, str) else input_data)[0]


class Graphiti:
    def __init__(self, place: Place) -> None:
        assert place.login
        self._run, self._model = asyncio.Runner().run, Model(place)
        unused = LLMConfig(api_key="none", base_url=NO_MODEL_URL)
        self._client = Client(
            place.login.uri,
            place.login.user,
            place.login.password,
            llm_client=OpenAIClient(unused),
            embedder=Embedder(self._model),
            cross_encoder=OpenAIRerankerClient(unused),
        )
        self._run(self._client.build_indices_and_constraints())
        self._run(self._client.driver.execute_query("CALL db.awaitIndexes()"))
        self._entities: set[str] = set()

    def load(self, space: str, messages: list[Message]) -> None:
        names = {name for m in messages for name in (m.speaker, m.conversation)}
        entities = [
            EntityNode(uuid=f"{space}/{name}", name=name, group_id=space)
            for name in sorted(names)
            if f"{space}/{name}" not in self._entities
        ]
        self._entities.update(entity.uuid for entity in entities)
        episodes = [
            EpisodicNode(
                name=m.id,
                group_id=space,
                source=EpisodeType.message,
                source_description="chat",
                content=m.line,
                valid_at=m.said_at,
            )
            for m in messages
        ]
        vectors = self._model([m.line for m in messages])
        facts = [
            EntityEdge(
                uuid=f"{space}/{m.id}",
                group_id=space,
                source_node_uuid=f"{space}/{m.speaker}",
                target_node_uuid=f"{space}/{m.conversation}",
                name="SAID_IN",
                fact=m.line,
                fact_embedding=vector,
                episodes=[episode.uuid],
                created_at=episode.created_at,
                valid_at=m.said_at,
            )
            for m, episode, vector in zip(messages, episodes, vectors, strict=True)
        ]
        driver, embedder = self._client.driver, self._client.embedder
        self._run(add_nodes_and_edges_bulk(driver, episodes, [], entities, facts, embedder))

    def add(self, space: str, message: Message) -> None:
        self.load(space, [message])  # as `add_episode` saves, once its LLM calls are done

    def search(self, space: str, query: str, limit: int) -> list[str]:
        facts = self._run(self._client.search(query, group_ids=[space], num_results=limit))
        return [fact.uuid.removeprefix(f"{space}/") for fact in facts]

    def close(self) -> None:
        self._run(self._client.close())
