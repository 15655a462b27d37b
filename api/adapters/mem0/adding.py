"""Mem0's `add`: messages kept as they are, or read by the extractor."""

import logging
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from rescind.api.adapters.direct import graph_of
from rescind.api.adapters.mem0 import shapes
from rescind.api.adapters.mem0.owners import Owner
from rescind.api.adapters.mem0.shapes import Json
from rescind.api.store import Store
from rescind.graph.notes import change, find, versions
from rescind.graph.work import Work
from rescind.language import drafts
from rescind.schema import limits
from rescind.schema.inputs import Message, Metadata, Text, checked
from rescind.schema.records import ORIGIN_OF_ROLE, Category, Origin
from rescind.schema.results import Added, SkipReason

log = logging.getLogger("rescind.mem0")

_EXPECTED = (SkipReason.SYSTEM, SkipReason.EMPTY, SkipReason.NOT_TEXT)
_ANY: TypeAdapter[Any] = TypeAdapter(Any)


def as_json(given: Json | None) -> Json:
    """With dates, UUIDs and the like as text. Anything else is left for the checks to refuse."""
    try:
        plain: Json = _ANY.dump_python(given or {}, mode="json")
    except ValueError:
        return given or {}
    return plain


@checked
def draft(*, text: Text, origin: Origin, scope: str, metadata: Metadata) -> drafts.Draft:
    assert isinstance(metadata, dict)
    made = drafts.draft(text, origin, {"metadata": metadata, "expires_at": shapes.expiry(metadata)})
    made.fields.update({"scope": scope} if scope else {})  # An id must not be taken for a secret.
    return made


def _spoken(messages: list[Message]) -> list[tuple[Message, str]]:
    texts = ["\n".join(text for _, text in m.passages() if text) for m in messages]
    limits.within(sum(map(len, texts)), limits.CALL_CHARS, "Characters in one call")
    pairs = zip(messages, texts, strict=True)
    return [(message, text) for message, text in pairs if message.role != "system" and text.strip()]


def _put(store: Store, owner: Owner, new: list[drafts.Draft]) -> list[Json]:
    graph = graph_of(store)
    operation = graph.begin(owner.space, [one.text for one in new])
    stored = graph.write(operation, partial(change.put, drafts=new)) if new else []
    return [{"id": record.id, "memory": record.text, "event": "ADD"} for record in stored]


def verbatim(store: Store, owner: Owner, messages: list[Message], metadata: Json) -> list[Json]:
    """One memory for each message."""
    spoken, new = _spoken(messages), []
    for message, text in spoken:
        who = {"role": message.role} | ({"actor_id": message.name} if message.name else {})
        # A tool's result inside a user's message does not become the user's word.
        origins = (ORIGIN_OF_ROLE[role] for role, part in message.passages() if part)
        origin = min(origins, key=lambda origin: origin.authority)
        new.append(draft(text=text, origin=origin, scope=owner.scope, metadata=metadata | who))
    return [
        event | {"actor_id": message.name, "role": message.role}
        for event, (message, _) in zip(_put(store, owner, new), spoken, strict=True)
    ]


def procedure(store: Store, owner: Owner, messages: list[Message], metadata: Json) -> list[Json]:
    """One memory of all the messages. No model is asked to summarise them."""
    text = "\n".join(f"{message.role}: {text}" for message, text in _spoken(messages))
    made = draft(text=text, origin=Origin.INFERRED, scope=owner.scope, metadata=metadata)
    made.fields["category"] = Category.PROCEDURE
    return _put(store, owner, [made])


def inferred(
    store: Store, owner: Owner, messages: list[Message], metadata: Json, allow_forgotten: bool
) -> list[Json]:
    """Store the messages as chat, and report what became a memory or retired one."""
    # With no user, or with no word from one, it is the assistant's words that are to be kept.
    if not (owner.user_id and any(message.role == "user" for message in messages)):
        own = {"metadata": metadata | {"role": "assistant"}}
        messages = [m.model_copy(update=own) if m.role == "assistant" else m for m in messages]
    added = store.space(owner.space).add_messages(
        messages,
        conversation=owner.scope,
        scope=owner.scope,
        metadata=metadata or None,
        allow_forgotten=allow_forgotten,
    )
    for detail in {skip.detail for skip in added.skipped if skip.reason not in _EXPECTED}:
        log.warning("Part of a message was not stored. %s", detail)
    if added.error:
        log.warning("The sentences are stored, but nothing was extracted. %s", added.error)

    graph = graph_of(store)
    new = [s.id for m in added.messages if m.outcome == "stored" for s in m.sources]
    changing = {id for decision in added.decisions if decision.affected for id in decision.sources}
    plain = [
        source.id
        for message in added.messages
        if message.outcome == "stored"
        for source in message.sources
        if source.id not in changing and (source.origin == Origin.STATED or not owner.user_id)
    ]
    if graph.read(owner.space, partial(find.repeats, sentences=plain)):
        graph.write(graph.begin(owner.space), lambda w: change.delete(w, find.repeats(w, plain)))
    if at := shapes.expiry(metadata):
        lasting = [m.id for m in added.memories if not (m.expires_at and m.expires_at < at)]
        times = dict.fromkeys([*new, *lasting], at)
        graph.write(graph.begin(owner.space), partial(change.expire, times=times))
    return graph.read(owner.space, partial(_events, scope=owner.scope, added=added, new=new))


def _events(work: Work, scope: str, added: Added, new: list[str]) -> list[Json]:
    arrived = find.named(work, new)
    made = [note for note in arrived if note.active and shapes.is_memory(note)]
    affected = find.named(work, [id for decision in added.decisions for id in decision.affected])
    retired = [
        note
        for note in affected
        if not note.active and note.scope == scope and shapes.is_memory(note)
    ]
    lines = versions.of(work, (note.id for note in (*made, *retired)))
    passing = {note.id for note in arrived}  # Made and retired by one call, these were never seen.
    events: dict[str, Json] = {}
    for note in made:
        earlier = [version for version in lines.get(note.id, ()) if version.id not in passing]
        update = {"event": "UPDATE", "previous_memory": earlier[-1].text} if earlier else {}
        id = lines[note.id][0].id if note.id in lines else note.id
        events[id] = {"id": id, "memory": note.text, "event": "ADD"} | update
    for note in retired:
        if note.id in lines and note.id not in passing:
            id = lines[note.id][0].id
            events.setdefault(id, {"id": id, "memory": note.text, "event": "DELETE"})
    return list(events.values())
