"""Mem0 with hybrid search and `infer=False`: on its default local Qdrant, or on pgvector."""

from typing import Any

from fastembed import SparseTextEmbedding
from mem0 import Memory
from mem0.embeddings.base import EmbeddingBase
from mem0.utils.spacy_models import get_nlp_full
from spacy.lang.en.stop_words import STOP_WORDS

from benchmarks.peers.adapter import DIMENSIONS, NO_MODEL_URL, Message, Model, Place


class Embedder(EmbeddingBase):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self._model = Model(place)

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return self._model([text])[0]

    def embed_batch(self, texts: list[str], memory_action: str = "add") -> list[list[float]]:
        return self._model(texts)


def open_memory(place: Place) -> Memory:
    store: dict[str, Any] = (
        {"provider": "pgvector", "config": {"connection_string": place.login.uri}}
        if place.login
        else {"provider": "qdrant", "config": {"path": str(place.folder / "mem0" / "qdrant")}}
    )
    store["config"]["embedding_model_dims"] = DIMENSIONS
    unused = {"provider": "openai", "config": {"api_key": "none", "openai_base_url": NO_MODEL_URL}}
    (place.folder / "mem0").mkdir(exist_ok=True)
    history = str(place.folder / "mem0" / "history.db")
    memory = Memory.from_config(
        {"vector_store": store, "llm": unused, "embedder": unused, "history_db_path": history}
    )
    memory.embedding_model = Embedder(place)
    # Mem0 would download BM25's stop words, and quietly searches by vector alone if that fails.
    memory.vector_store._bm25_encoder = SparseTextEmbedding(
        "Qdrant/bm25", specific_model_path=str(place.folder), stopwords=STOP_WORDS
    )
    if get_nlp_full() is None:
        raise RuntimeError("Mem0 cannot load spaCy's en_core_web_sm, which hybrid search needs.")
    return memory


class Mem0:
    def __init__(self, place: Place) -> None:
        self.memory = open_memory(place)

    def load(self, space: str, messages: list[Message]) -> None:
        # Given a list, Mem0 also embeds and stores one at a time, but with one set of metadata.
        for message in messages:
            self.add(space, message)

    def add(self, space: str, message: Message) -> None:
        turn = {"role": message.role, "name": message.speaker, "content": message.line}
        self.memory.add([turn], user_id=space, metadata={"turn": message.id}, infer=False)

    def search(self, space: str, query: str, limit: int) -> list[str]:
        found = self.memory.search(query, filters={"user_id": space}, top_k=limit)
        return [hit["metadata"]["turn"] for hit in found["results"]]

    def close(self) -> None:
        self.memory.close()
