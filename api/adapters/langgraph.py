"""A LangGraph store. Each namespace is a space, and each item a note in it."""

import json
import time
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Annotated, Any

from anyio.to_thread import run_sync
from langgraph.store.base import (
    BaseStore,
    GetOp,
    IndexConfig,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    TTLConfig,
    get_text_at_path,
    validate_op_namespace,
)
from pydantic import Field

from rescind.api.adapters.direct import graph_of, read_steadily
from rescind.api.adapters.langgraph_filters import fits, passes
from rescind.api.store import Store
from rescind.graph.notes import change, find
from rescind.graph.notes.find import Note
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.language.secrets import mask
from rescind.schema import limits
from rescind.schema.errors import InvalidInput
from rescind.schema.inputs import Budget, Metadata, Name, Query, checked
from rescind.schema.records import Origin

Namespace = tuple[str, ...]
Minutes = Annotated[float, Field(ge=0, le=1e9)]

# No label holds a full stop, and no Mem0 user id a blank, so no two of them share a space.
_SPACE = "langgraph "
_KEY = "langgraph:"


@checked
def _check(
    *, namespace: Name, key: Name, value: Metadata = None, ttl: Minutes | None = None
) -> None:
    """The value must come back as it went in, so nothing that JSON would change is taken."""
    if json.loads(json.dumps(value)) != value:
        raise InvalidInput("value: must be JSON, with lists in place of tuples and text as keys")


@checked
def _check_page(*, limit: Budget, offset: Budget, query: Query | None = None) -> None:
    pass


def _fields(note: Note) -> dict[str, Any]:
    return {
        "namespace": _namespace(note.space),
        "key": note.scope.removeprefix(_KEY),
        "value": note.metadata["value"],
        "created_at": datetime.fromisoformat(note.metadata["created_at"]),
        "updated_at": note.recorded_at,
    }


def _namespace(space: str) -> Namespace:
    return tuple(space.removeprefix(_SPACE).split("."))


def _live(note: Note) -> bool:
    is_item = note.scope.startswith(_KEY) and "value" in note.metadata
    return is_item and note.active and not note.expired


class RescindStore(BaseStore):
    """LangGraph's long-term store on an open `store`, which stays the caller's to close.

    Of `index`, only `fields` is read: the store's own embedder is used.
    """

    supports_ttl = True

    def __init__(
        self, store: Store, *, index: IndexConfig | None = None, ttl: TTLConfig | None = None
    ) -> None:
        self._graph, self.ttl_config = graph_of(store), ttl
        self._paths = (index or {}).get("fields") or ["$"]
        self._swept = time.monotonic()

    @staticmethod
    def space_id(namespace: Namespace) -> str:
        """The id of the space that holds a namespace, for `erase`, `export` and the other verbs."""
        return _SPACE + ".".join(namespace)

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """Read, then write: the last put of each key, in one transaction for each namespace."""
        given = list(ops)
        puts: dict[str, dict[str, Draft | None]] = defaultdict(dict)
        for op in given:
            validate_op_namespace(op)
            if isinstance(op, PutOp):
                puts[self.space_id(op.namespace)][_KEY + op.key] = self._draft(op)
        results = [self._read(op) for op in given]
        for space, drafts in puts.items():
            operation = self._graph.begin(space, [draft.text for draft in drafts.values() if draft])
            self._graph.write(operation, partial(_put, drafts=drafts))
        minutes = (self.ttl_config or {}).get("sweep_interval_minutes")
        if minutes and time.monotonic() > self._swept + 60 * minutes:
            self.sweep_ttl()
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        """As `batch`, in a thread."""
        return await run_sync(self.batch, list(ops))

    def sweep_ttl(self) -> int:
        """Forget the items that have expired. Returns their number."""
        self._swept = time.monotonic()
        sweep = partial(
            change.delete_where, doomed=lambda r: r.expired and r.scope.startswith(_KEY)
        )
        return sum(self._graph.write(self._graph.begin(s), sweep) for s in self._spaces(()))

    def _draft(self, op: PutOp) -> Draft | None:
        value = None if op.value is None else dict(op.value)
        _check(namespace=self.space_id(op.namespace), key=_KEY + op.key, value=value, ttl=op.ttl)
        if value is None:
            return None
        paths = [] if op.index is False else self._paths if op.index is None else op.index
        texts = "\n".join(text for path in paths for text in get_text_at_path(value, path)).strip()
        # Only what is searched is masked. The value itself is never embedded or indexed.
        text, masked = mask(texts or "(not indexed)")
        held = {"value": value, "ttl": op.ttl, "indexed": bool(texts)}
        fields = {"scope": _KEY + op.key, "metadata": held}
        return Draft(text[: limits.MEMORY_CHARS], Origin.OBSERVED, fields, list(masked))

    def _read(self, op: Op) -> Result:
        match op:
            case GetOp():
                space = self.space_id(op.namespace)
                _check(namespace=space, key=_KEY + op.key)
                look = partial(_items, scope=_KEY + op.key)
                notes = self._graph.read(space, look) or read_steadily(self._graph, space, look)
                found = self._refreshed(notes[-1:], op.refresh_ttl)
                return Item(**_fields(found[0])) if found else None
            case SearchOp():
                _check_page(limit=op.limit, offset=op.offset, query=op.query)
                found = self._refreshed(self._search(op)[op.offset :][: op.limit], op.refresh_ttl)
                return [SearchItem(**_fields(note), score=note.score) for note in found]
            case ListNamespacesOp():
                _check_page(limit=op.limit, offset=op.offset)
                return self._namespaces(op)[op.offset :][: op.limit]
            case PutOp():
                return None
        raise InvalidInput(f"{type(op).__name__} is not an operation of a LangGraph store.")

    def _spaces(self, prefix: Namespace) -> dict[str, bool]:
        """The spaces of the namespaces under `prefix`, in order, and whether each has an item."""
        own = self.space_id(prefix)
        _check(namespace=own, key=_KEY)
        named = self._graph.read("", partial(find.spaces_named, prefix=own))
        under = [space for space in named if _namespace(space)[: len(prefix)] == tuple(prefix)]
        return {space: named[space] for space in sorted(under, key=_namespace)}

    def _namespaces(self, op: ListNamespacesOp) -> list[Namespace]:
        conditions = op.match_conditions or ()
        path = next((tuple(c.path) for c in conditions if c.match_type == "prefix"), ())
        spaces = self._spaces(path[: path.index("*")] if "*" in path else path)
        found = [_namespace(space) for space, serving in spaces.items() if serving]
        return sorted({n[: op.max_depth] for n in found if all(fits(c, n) for c in conditions)})

    def _search(self, op: SearchOp) -> list[Note]:
        """The best by the query, if there is one, and then those that have no score."""
        spaces, read = self._spaces(op.namespace_prefix), partial(read_steadily, self._graph)
        wanted, found = op.offset + op.limit, list[Note]()

        def keep(note: Note, indexed: bool | None) -> bool:
            return (
                _live(note)
                and indexed in (None, note.metadata["indexed"])
                and passes(note.metadata["value"], op.filter or {})
            )

        if op.query and spaces:
            [vector] = self._graph.embed([mask(op.query)[0]])
            near = partial(find.nearest, vector=vector, keep=lambda n: keep(n, True), wanted=wanted)
            found = [note for space in spaces for note in read(space, near)]
            found.sort(key=lambda note: -(note.score or 0))
        rest = partial(keep, indexed=False if op.query else None)
        for space in spaces:
            if len(found) < wanted:
                more = partial(find.oldest, keep=rest, wanted=wanted - len(found))
                found += read(space, more)
        return found

    def _refreshed(self, notes: list[Note], refresh: bool) -> list[Note]:
        now = self._graph.clock()
        times: dict[str, dict[str, datetime]] = defaultdict(dict)
        for note in notes:
            if refresh and (ttl := note.metadata["ttl"]):
                times[note.space][note.id] = now + timedelta(minutes=ttl)
        for space, some in times.items():
            self._graph.write(self._graph.begin(space), partial(change.expire, times=some))
        return notes


def _items(work: Work, scope: str) -> list[Note]:
    return [note for note in find.in_scope(work, scope) if _live(note)]


def _put(work: Work, drafts: dict[str, Draft | None]) -> None:
    """Store the new values and forget the old ones."""
    old, new = [], []
    for scope, draft in drafts.items():
        old += (had := find.in_scope(work, scope))
        if draft:
            first = next((n.metadata["created_at"] for n in had if _live(n)), work.now.isoformat())
            held = draft.fields["metadata"] | {"created_at": first}
            until = None if held["ttl"] is None else work.now + timedelta(minutes=held["ttl"])
            fields = draft.fields | {"metadata": held, "expires_at": until}
            new.append(Draft(draft.text, draft.origin, fields, draft.masked))
    if new:
        change.put(work, new)
    change.delete(work, [note.id for note in old])
