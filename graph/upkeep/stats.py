"""What spaces hold, how they grow, and what that costs."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from rescind.graph import requests
from rescind.graph.gate import Graph
from rescind.graph.upkeep import quota
from rescind.graph.work import Work
from rescind.schema.moments import stamp
from rescind.schema.upkeep import Prices, Stats, Waiting

MONTH = timedelta(days=30)
NEAR_DAYS = 20
_STATES = ("active", "needs_review", "superseded", "pruned", "archived", "deleted")
_CHARACTERS_A_TOKEN = 4

# Fitted to the files of a scrubbed database, with indexes and with a record's share of its
# message and activity. `python -m benchmarks.upkeep` compares the estimate with the files.
_TOMBSTONE_BYTES, _RECORD_BYTES, _CHARACTER_BYTES, _DIMENSION_BYTES = 1_500, 2_000, 3, 10


def _space(graph: Graph, work: Work) -> tuple[Counter[str], Counter[str], list[tuple[Any, ...]]]:
    """Its counts, what it uses in a month, and its open requests."""
    counts, first = Counter(spaces=1, memories=quota.counted(work)[0]), work.now.timestamp()
    for row in work.run("upkeep/stats", recently=stamp(work.now - MONTH)):
        live = row["state"] in _STATES[:3]
        size = (
            row["records"] * (_RECORD_BYTES if live else _TOMBSTONE_BYTES)
            + row["characters"] * _CHARACTER_BYTES
            + row["vectors"] * graph.identity.dimensions * _DIMENSION_BYTES
        )
        counts.update({row["state"]: row["records"]}, vectors=row["vectors"], bytes=size)
        counts.update(characters=row["characters"])
        if row["recent"]:
            counts.update(records_in_30_days=row["records"], bytes_in_30_days=size)
        first = min(first, row["first"])
    for used in work.run("upkeep/usage"):
        counts.update(
            embedded_texts=used["embedded"],
            embedding_tokens=used["embedded_characters"] // _CHARACTERS_A_TOKEN,
            llm_calls=used["llm_calls"],
            llm_tokens=used["llm_characters"] // _CHARACTERS_A_TOKEN,
        )
    months = max((work.now.timestamp() - first) / MONTH.total_seconds(), 1)
    monthly = Counter({n: round(counts[n] / months) for n in ("embedding_tokens", "llm_tokens")})
    return counts, monthly, [("request", work.space, r.id, r.at) for r in requests.pending(work)]


def stats(graph: Graph, space: str | None, prices: Prices) -> Stats:
    """Of one space, or of all. It reads every record."""
    counts, monthly, waiting = Counter[str](), Counter[str](), []
    uid, limit = graph.read(space or "", lambda work: (work.uid, quota.of(work).memories))
    for id in [space] if space else [row["id"] for row in graph.database.run("store/spaces")]:
        own, used, asked = graph.read(id, lambda work: _space(graph, work))
        counts.update(own)
        monthly.update(used)
        waiting += asked
    counts["requests_open"] = len(waiting)
    for row in graph.database.run("upkeep/unscrubbed", uid=uid if space else None):
        counts["removals_pending"] += 1
        waiting.append(("removal", row["space"], row["id"], datetime.fromisoformat(row["at"])))
    cost = (
        counts["bytes"] / 1e9 * prices.storage_gb_month
        + monthly["embedding_tokens"] / 1e6 * prices.embedding_million_tokens
        + monthly["llm_tokens"] / 1e6 * prices.llm_million_tokens
    )
    now = graph.clock()
    near = [
        Waiting(kind=kind, space=where, id=id, at=at, days=(now - at).days)
        for kind, where, id, at in sorted(waiting, key=lambda one: one[3])
        if (now - at).days >= NEAR_DAYS
    ]
    fields = {n: counts[n] for n, field in Stats.model_fields.items() if field.annotation is int}
    return Stats(
        **fields,
        quota=limit if space else None,
        cost_per_space_per_month=round(cost / max(counts["spaces"], 1), 8),
        prices=prices,
        nearing_30_days=near,
    )
