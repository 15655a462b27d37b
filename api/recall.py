"""Recall over one space or several: embed once, search each, pack together."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from pydantic import JsonValue

from rescind.graph import search
from rescind.graph.gate import Graph
from rescind.language.pack import pack
from rescind.language.question import understand
from rescind.language.secrets import mask
from rescind.schema import limits
from rescind.schema.records import Origin
from rescind.schema.results import Recall

MAX_TOKENS = 1_500
_TOKENS_AN_ITEM = 50
_FEWEST_ITEMS = 20


@dataclass(frozen=True)
class Recaller:
    graph: Graph
    count: Callable[[str], int]
    floor: float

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
    ) -> Recall:
        fitting = min(max(max_tokens // _TOKENS_AN_ITEM, _FEWEST_ITEMS), limits.RECALL_ITEMS)
        query = mask(query)[0].strip()
        ask = search.Ask(
            understand(query),
            # With no query, nothing is near enough, and only what is pinned is served.
            vector=self.graph.embed([query or "?"])[0],
            floor=self.floor if query else 2,
            wanted=limit or fitting,
            scope=scope,
            min_authority=min_authority or Origin.ASSISTANT,
            as_of=as_of,
            where=where,
        )
        found = [self.graph.read(space, partial(search.search, ask=ask)) for space in spaces]
        choices = [forms for one in found for forms in one.choices]
        choices.sort(key=lambda forms: (not forms[0].pinned, -forms[0].score))
        return pack(
            choices,
            [conflict for one in found for conflict in one.conflicts],
            max_tokens=max_tokens,
            limit=limit or len(choices),
            more=any(one.more for one in found),
            count=self.count,
        )
