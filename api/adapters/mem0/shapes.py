"""Which notes count as memories, and the dicts that Mem0 gives for them."""

import hashlib
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from rescind.api.adapters.mem0.owners import ids_of, is_ours
from rescind.graph.notes.find import Note
from rescind.graph.notes.versions import Version
from rescind.schema.errors import InvalidInput
from rescind.schema.records import Origin

Json = dict[str, Any]

EXPIRY = "expiration_date"
_PROMOTED = ("user_id", "agent_id", "run_id", "actor_id", "role", "attributed_to", EXPIRY)
_OWN = ("created_at", "updated_at")


def is_memory(note: Note) -> bool:
    """So that what was added can be found, a statement counts even if nothing was extracted."""
    if note.memory:
        return True
    if note.text.endswith(("?", "？", "؟")):
        return False
    if is_ours(note.scope):
        return note.origin == Origin.STATED or "role" in note.metadata
    return note.origin != Origin.ASSISTANT


def last_day(given: object) -> str | None:
    if isinstance(given, date):
        return given.isoformat()[:10]
    try:
        return None if given is None else date.fromisoformat(given).isoformat()  # type: ignore[arg-type]
    except TypeError, ValueError:
        raise InvalidInput(f"{EXPIRY}: must be a date, written as YYYY-MM-DD") from None


def expiry(metadata: Json) -> datetime | None:
    """The end of a memory's last day, in UTC. What is not a date means never."""
    try:
        day = date.fromisoformat(metadata[EXPIRY])
        return datetime.combine(day + timedelta(days=1), time(), UTC)
    except KeyError, TypeError, ValueError, OverflowError:
        return None


def payload(note: Note, versions: list[Version]) -> Json:
    """A memory's fields beside its metadata, as filters see them."""
    first = versions[0] if versions else note
    created = note.metadata.get("created_at") or first.recorded_at.isoformat()
    return {
        **note.metadata,
        **ids_of(note.space, note.scope, note.metadata),
        "created_at": created,
        "updated_at": note.recorded_at.isoformat() if versions[1:] else created,
    }


def memory(note: Note, versions: list[Version]) -> Json:
    fields = payload(note, versions)
    metadata = {name: value for name, value in fields.items() if name not in _PROMOTED + _OWN}
    return {
        "id": versions[0].id,
        "memory": note.text,
        "hash": hashlib.md5(note.text.encode(), usedforsecurity=False).hexdigest(),
        "metadata": metadata or None,
        **{name: fields[name] for name in _OWN + _PROMOTED if name in fields},
    }


def history(versions: list[Version], metadata: Json) -> list[Json]:
    """Once a memory is no longer served, its history has times and no text."""
    first, last = versions[0], versions[-1]
    texts = [None, *(version.text if last.active else None for version in versions), None]
    events = [("UPDATE" if n else "ADD", v.id, v.recorded_at) for n, v in enumerate(versions)]
    if not last.active:
        events.append(("DELETE", f"{last.id}-deleted", last.deleted_at or last.recorded_at))
    return [
        {
            "id": id,
            "memory_id": first.id,
            "old_memory": texts[number],
            "new_memory": texts[number + 1],
            "event": event,
            "created_at": first.recorded_at.isoformat(),
            "updated_at": at.isoformat(),
            "is_deleted": event == "DELETE",
            "actor_id": metadata.get("actor_id"),
            "role": metadata.get("role"),
        }
        for number, (event, id, at) in enumerate(events)
    ]
