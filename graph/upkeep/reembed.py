"""Moving to another embedding model: new vectors are kept beside the old until all are made."""

import json
from functools import partial

from rescind.graph import read, write
from rescind.graph.connection import Row
from rescind.graph.gate import Graph
from rescind.graph.upkeep.run import Progress
from rescind.graph.work import Work
from rescind.language.embed import Embedder, vectors
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.moments import BEGINNING, new_id
from rescind.schema.upkeep import Reembedded

BATCH = 250
_MOST_DIMENSIONS = 4096


def _lacking(run: str, after: str, work: Work) -> tuple[str | None, list[Row]]:
    page = work.run("transfer/records", after=after, last="g", limit=BATCH)
    ids = [row["id"] for row in page]
    return (ids[-1] if ids else None), work.run("reembed/lacking", ids=ids, run=run)


def _store(run: str, rows: list[Row], work: Work) -> None:
    work.run("reembed/store", run=run, rows=rows)


def _late(work: Work) -> int:
    ids = [row["id"] for row in work.run("reembed/late", never=BEGINNING, limit=BATCH)]
    write.index(work, read.records(work, ids))
    return len(ids)


def _spaces(graph: Graph) -> list[str]:
    return [row["id"] for row in graph.database.run("store/spaces")]


def _fill(graph: Graph, embedder: Embedder, dimensions: int, run: str, progress: Progress) -> int:
    count, spaces = 0, _spaces(graph)
    for number, space in enumerate(spaces):
        after: str | None = ""
        while after is not None:
            after, lacking = graph.read(space, partial(_lacking, run, after))
            if lacking:
                made = vectors(embedder, [row["text"] for row in lacking])
                if made.shape[1] != dimensions:
                    raise Unavailable(f"The embedder {embedder.name!r} changed its dimensions.")
                pairs = zip(lacking, made.tolist(), strict=True)
                rows = [{"id": row["id"], "vector": vector} for row, vector in pairs]
                graph.write(graph.begin(space), partial(_store, run, rows))
                count += len(rows)
            progress(number, len(spaces))
    return count


def reembed(graph: Graph, embedder: Embedder, source: Row | None, progress: Progress) -> Reembedded:
    """`source` holds the settings by which other processes can load the model, if there are any."""
    graph.open()
    count = 0
    if embedder.name != graph.embedder.name:
        dimensions = vectors(embedder, ["dimensions"]).shape[1]
        if dimensions > _MOST_DIMENSIONS:
            raise InvalidInput(
                f"Neo4j indexes up to 4096 dimensions; the model gives {dimensions}."
            )
        aim = {"embedder": embedder.name, "dimensions": dimensions}
        begun = graph.database.run(
            "reembed/begin", run=new_id(), source=source and json.dumps(source), **aim
        )
        run = begun[0]["run"] if begun else ""
        # The second pass takes in what was written during the first.
        count = sum(_fill(graph, embedder, dimensions, run, progress) for _ in range(2 * bool(run)))
        graph.next_embedder = embedder
        graph.database.run("reembed/decide", run=run)
        graph.open()
        if graph.embedder.name != embedder.name:
            raise Unavailable("Another run has aimed the store at another model meanwhile.")
    for space in _spaces(graph):
        while late := graph.write(graph.begin(space), _late):
            count += late
    return Reembedded(embedder=embedder.name, dimensions=graph.identity.dimensions, embedded=count)
