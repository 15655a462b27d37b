"""Mem0's `Memory`, with the arguments of its old releases and of its new ones."""

import re
import threading
from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from rescind.api.adapters.direct import graph_of, read_steadily
from rescind.api.adapters.mem0 import adding, owners, shapes
from rescind.api.adapters.mem0.filters import select
from rescind.api.adapters.mem0.owners import IDS, Owner
from rescind.api.adapters.mem0.reading import Reading
from rescind.api.adapters.mem0.shapes import EXPIRY, Json
from rescind.api.store import Store
from rescind.graph.notes import change, find, versions
from rescind.graph.notes.find import Note
from rescind.graph.notes.versions import Version
from rescind.graph.work import Work
from rescind.schema.errors import InvalidInput, NotFound
from rescind.schema.inputs import Messages, Query, Where, checked
from rescind.schema.records import Origin
from rescind.schema.stored import ID

Count = Annotated[int, Field(ge=0, strict=True)]
Object = Annotated[Where, BeforeValidator(adding.as_json)]
_TOP_K, _OLD_LIMIT = 20, 100
_UNCHANGED: Any = object()


class BadCall(InvalidInput, ValueError):
    """Programs written for Mem0 catch ValueError."""


class NoSuchMemory(NotFound, ValueError):
    """There is no memory with that id, or it has been deleted."""


def _verb[**P, R](method: Callable[P, R]) -> Callable[P, R]:
    validated = checked(method)

    @wraps(method)
    def call(*given: P.args, **named: P.kwargs) -> R:
        try:
            return validated(*given, **named)
        except InvalidInput as error:
            raise BadCall(str(error)) from None

    return call


def _without_ids(metadata: Json | None) -> Json:
    """Metadata cannot give a memory to someone else."""
    return {
        name: value for name, value in (metadata or {}).items() if name not in (*IDS, "actor_id")
    }


class Memory:
    """Mem0's client on `store`, or else on the store that `Store.open()` opens at the first call.

    Of a Mem0 `config`, only the collection's name is used. Its key `rescind` may hold settings.
    """

    def __init__(self, config: Any = None, *, store: Store | None = None) -> None:
        config = config.model_dump() if isinstance(config, BaseModel) else config or {}
        if not isinstance(config, Mapping):
            raise BadCall("config: must be a dict. A store is given as Memory(store=...)")
        if ignored := sorted(map(str, config.keys() - {"rescind", "version"})):
            adding.log.warning("Of %s, only a collection_name is used.", ", ".join(ignored))
        vectors = (config.get("vector_store") or {}).get("config") or {}
        self.collection_name = vectors.get("collection_name") or owners.DEFAULT_COLLECTION
        self._root, self._settings = owners.root(self.collection_name), config.get("rescind") or {}
        self._lock, self._store, self._lent = threading.Lock(), store, store is not None
        if store is not None:
            graph_of(store)

    @classmethod
    def from_config(cls, config_dict: Any, *, store: Store | None = None) -> Self:
        return cls(config_dict, store=store)

    @property
    def store(self) -> Store:
        """The store underneath. A user's memories are in `store.space(user_id)`."""
        with self._lock:
            self._store = self._store or Store.open(**self._settings)
            return self._store

    @_verb
    def add(
        self,
        messages: Messages,
        user_id: Any = None,
        agent_id: Any = None,
        run_id: Any = None,
        metadata: Object | None = None,
        *,
        expiration_date: Any = None,
        infer: bool = True,
        memory_type: Literal["procedural_memory"] | None = None,
        prompt: str | None = None,
        timestamp: None = None,
        allow_forgotten: bool = False,
    ) -> Json:
        """Store messages. With `infer`, the store's extractor reads them; `prompt` is not used."""
        owner = Owner.named(self._root, user_id, agent_id, run_id)
        held = _without_ids(metadata) | {n: id for n, id in owner.ids.items() if n != "user_id"}
        held |= {EXPIRY: shapes.last_day(expiration_date)} if expiration_date is not None else {}
        if memory_type and owner.agent_id:
            held["memory_type"] = memory_type
            return {"results": adding.procedure(self.store, owner, messages, held)}
        if infer:
            return {"results": adding.inferred(self.store, owner, messages, held, allow_forgotten)}
        return {"results": adding.verbatim(self.store, owner, messages, held)}

    def _reading(
        self, ids: tuple[Any, ...], filters: Json | None, wanted: int | None, show_expired: bool
    ) -> Reading:
        owner, test = select(self._root, filters or {}, *ids)
        if wanted is None:
            wanted = _OLD_LIMIT if any(id is not None for id in ids) else _TOP_K
        return Reading(
            self.store, owner, test, wanted, show_expired, "'created_at'" in str(filters)
        )

    @_verb
    def search(
        self,
        /,
        query: Annotated[Query, AfterValidator(str.strip)],
        user_id: Any = None,
        agent_id: Any = None,
        run_id: Any = None,
        limit: Count | None = None,
        filters: Object | None = None,
        *,
        top_k: Count | None = None,
        threshold: Annotated[float, Field(ge=0, le=1)] | None = 0.1,
        show_expired: bool = False,
        **unused: Any,
    ) -> Json:
        """The memories that are most relevant to a query, each with a `score` from 0 to 1."""
        if not query:
            raise InvalidInput("query: must not be blank")
        wanted = limit if top_k is None else top_k
        reading = self._reading((user_id, agent_id, run_id), filters, wanted, show_expired)
        return {"results": reading.searched(query, 0.1 if threshold is None else threshold)}

    @_verb
    def get_all(
        self,
        /,
        user_id: Any = None,
        agent_id: Any = None,
        run_id: Any = None,
        limit: Count | None = None,
        *,
        filters: Object | None = None,
        top_k: Count | None = None,
        show_expired: bool = False,
        **unused: Any,
    ) -> Json:
        """The memories that pass the filters, least recently written first."""
        wanted = limit if top_k is None else top_k
        reading = self._reading((user_id, agent_id, run_id), filters, wanted, show_expired)
        return {"results": reading.listed()}

    def _space_of(self, id: str) -> str | None:
        if not re.fullmatch(ID, id):
            return None
        spaces = graph_of(self.store).read("", partial(find.space_of, id=id))
        if len(spaces) > 1:
            raise InvalidInput(f"{len(spaces)} spaces hold a copy of {id}. Use store.space(...).")
        return spaces[0] if spaces else None

    def _look_up(self, work: Work, id: str) -> tuple[list[Version], Note | None]:
        """A memory's versions, and the last of them unless it is deleted."""
        line = versions.of(work, [id]).get(id, [])
        if not line or not owners.in_collection(self._root, line[-1].scope or ""):
            return [], None
        return line, next((n for n in find.named(work, [line[-1].id]) if n.id == line[-1].id), None)

    def _read(self, id: str) -> tuple[list[Version], Note | None]:
        if not (space := self._space_of(id)):
            return [], None
        return read_steadily(graph_of(self.store), space, partial(self._look_up, id=id))

    def _change(self, id: str, job: Callable[[Work, list[Version], Note], None]) -> None:
        missing = NoSuchMemory("Memory with that id not found.")
        if not (space := self._space_of(id)):
            raise missing

        def change_it(work: Work) -> None:
            line, note = self._look_up(work, id)
            if not note:
                raise missing
            job(work, line, note)

        graph = graph_of(self.store)
        graph.write(graph.begin(space), change_it)

    @_verb
    def get(self, memory_id: Any) -> Json | None:
        """The memory as it is now, or None."""
        line, note = self._read(str(memory_id))
        return shapes.memory(note, line) | {"score": None} if note and note.active else None

    @_verb
    def history(self, memory_id: Any) -> list[Json]:
        """What happened to a memory, oldest first. Deleted text is not in it."""
        line, note = self._read(str(memory_id))
        return shapes.history(line, note.metadata if note else {}) if line else []

    @_verb
    def update(
        self,
        memory_id: Any,
        text: str | None = None,
        metadata: Object | None = None,
        expiration_date: Any = _UNCHANGED,
        data: str | None = None,
    ) -> Json:
        """Give a memory a new text, more metadata or another last day. Its id stays."""
        text, more = data if text is None else text, _without_ids(metadata)
        if expiration_date is not _UNCHANGED:
            more[EXPIRY] = shapes.last_day(expiration_date)
        elif text is None and metadata is None:
            raise InvalidInput("Give at least one of text, metadata and expiration_date.")

        def succeed(work: Work, line: list[Version], note: Note) -> None:
            if not note.active:
                raise NoSuchMemory("Memory with that id not found: it is retired or held.")
            new = adding.draft(
                text=note.text if text is None else text,
                origin=Origin(note.origin),
                scope=note.scope,
                metadata=note.metadata | more,
            )
            change.succeed(work, note.id, new)

        self._change(str(memory_id), succeed)
        return {"message": "Memory updated successfully!"}

    @_verb
    def delete(self, memory_id: Any) -> Json:
        """Forget a memory, its earlier versions, its sentence and the assistant's echoes of it."""

        def forget(work: Work, line: list[Version], note: Note) -> None:
            ids = [version.id for version in line]
            change.delete(work, [*ids, *change.echoes(work, ids)])

        self._change(str(memory_id), forget)
        return {"message": "Memory deleted successfully!"}

    def _clear(self, space: str, doomed: Callable[[change.Label], bool], any_maker: bool) -> None:
        graph = graph_of(self.store)
        clear = partial(change.clear, doomed=doomed, whoever_made_it=any_maker)
        if graph.write(graph.begin(space), clear):
            graph.finish_erasure(graph.prints.name(space))

    @_verb
    def delete_all(self, user_id: Any = None, agent_id: Any = None, run_id: Any = None) -> Json:
        """Forget all that has these ids. A star is an id like any other."""
        owner = Owner.named(self._root, user_id, agent_id, run_id)
        for space in graph_of(self.store).read("", owner.spaces):
            self._clear(space, partial(owner.owns, space), owner.ids.keys() == {"user_id"})
        return {"message": "Memories deleted successfully!"}

    def reset(self) -> None:
        """Forget all that was added to this collection through this interface, and nothing else."""
        spaces = graph_of(self.store).read("", partial(find.spaces_with_scope, prefix=self._root))
        for space in spaces:
            self._clear(space, lambda label: label.scope.startswith(self._root), False)

    def close(self) -> None:
        """Close the store, unless it is the caller's."""
        with self._lock:
            if self._store and not self._lent:
                self._store.close()
                self._store = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
