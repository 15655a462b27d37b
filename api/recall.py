"""Recall over one space or several: embed once, search each, pack together."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from cachetools import LRUCache, cached
from pydantic import JsonValue

from rescind.graph import search
from rescind.graph.gate import Graph
from rescind.language.pack import pack
from rescind.language.question import understand
from rescind.language.secrets import mask
from rescind.schema import limits
from rescind.schema.errors import Unavailable
from rescind.schema.records import Origin
from rescind.schema.results import Item, Recall

MAX_TOKENS = 1_500
_TOKENS_AN_ITEM = 50
_FEWEST_ITEMS = 20
_CACHED_VECTORS = 256

Reranker = Callable[[str, list[str]], Sequence[float]]


class Recaller:
    """It keeps the vectors of the last queries, by their hash. It never keeps a result."""

    def __init__(
        self, graph: Graph, count: Callable[[str], int], floor: float, reranker: Reranker | None
    ) -> None:
        self._graph, self._count, self._floor, self._reranker = graph, count, floor, reranker

        def key(text: str) -> tuple[str, bytes]:
            return graph.embedder.name, hashlib.blake2b(text.encode()).digest()

        @cached(LRUCache(_CACHED_VECTORS), key, threading.Lock())
        def embed(text: str) -> list[float]:
            return graph.embed([text or "?"])[0]

        self._embed = embed

    def __call__(
        self,
        spaces: list[str],
        query: str,
        max_tokens: int,
        limit: int | None,
        scope: str | None,
        min_authority: Origin | None,
        as_of: datetime | None,
        where: dict[str, JsonValue] | None,
        profile: bool,
        explain: bool,
    ) -> Recall:
        fitting = min(max(max_tokens // _TOKENS_AN_ITEM, _FEWEST_ITEMS), limits.RECALL_ITEMS)
        query = mask(query)[0].strip()
        ask = search.Ask(
            understand(query, as_of or self._graph.clock()),
            embed=self._embed,
            # With no query, nothing is near enough, and only what is pinned is served.
            floor=self._floor if query else 9,
            wanted=limit or fitting,
            scope=scope,
            min_authority=min_authority or Origin.ASSISTANT,
            as_of=as_of,
            where=where,
            profile=profile,
            explain=explain,
        )
        job = partial(search.search, ask=ask)
        found = [self._graph.read(space, job, ask.question.names) for space in spaces]
        choices = [forms for one in found for forms in one.choices]
        if self._reranker and choices:
            choices = _reranked(self._reranker, query, choices)
        choices.sort(key=lambda forms: (not forms[0].pinned, not forms[0].profile, -forms[0].score))
        return pack(
            choices,
            [conflict for one in found for conflict in one.conflicts],
            max_tokens=max_tokens,
            limit=limit or len(choices),
            more=any(one.more for one in found),
            count=self._count,
        )


def _reranked(reranker: Reranker, query: str, choices: list[list[Item]]) -> list[list[Item]]:
    scores = reranker(query, [forms[0].text for forms in choices])
    if len(scores) != len(choices):
        raise Unavailable(f"The reranker gave {len(scores)} scores for {len(choices)} texts.")
    return [
        [item.model_copy(update={"score": float(score)}) for item in forms]
        for forms, score in zip(choices, scores, strict=True)
    ]
