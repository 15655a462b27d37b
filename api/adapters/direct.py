"""The adapters look records up in ways that the verbs do not offer, so they need the database."""

from collections.abc import Callable

from rescind.api.store import Store
from rescind.graph.gate import Graph
from rescind.graph.work import Work
from rescind.schema.errors import InvalidInput


def graph_of(store: object) -> Graph:
    if not isinstance(store, Store):
        raise InvalidInput(
            "store: must come from Store.local, Store.connect or Store.open. "
            "A remote or async store, or a space, will not do."
        )
    return store._graph


def read_steadily[T](graph: Graph, space: str, job: Callable[[Work], T]) -> T:
    """Read under the space's lock. Without it, a note that is being replaced can be missed."""
    return graph.write(graph.begin(space), job, keep=False)
