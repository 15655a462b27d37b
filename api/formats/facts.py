"""Facts as messages: a person's own, Mem0's, and the reference MCP memory server's.

What a model wrote comes in as a document, so that it cannot outrank a person or instruct.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field

from rescind.api.formats.fields import SPELLINGS, Entry, Skip, known_fields, spelling
from rescind.schema.inputs import Message, Name, Time

# A shorter id may be a row number, which the next file gives to another fact.
_UNIQUE_ID_CHARS = 32
# Mem0's `hash` is an unkeyed digest of the text.
_NOT_METADATA = {"hash", "score", "metadata", *SPELLINGS["said_at"], *SPELLINGS["updated_at"]}


class _Fact(BaseModel):
    text: str | None
    id: Name | None = None
    subject: Name | None = None
    user: Name | None = None
    said_at: Time | None = None
    updated_at: Time | None = None
    expires: Time | None = None


class _Entity(BaseModel):
    name: Name
    kind: str | None = Field(None, alias="entityType")
    observations: list[str] = []


class _Relation(BaseModel):
    start: Name = Field(alias="from")
    end: Name = Field(alias="to")
    kind: str = Field(alias="relationType")


def is_fact(fields: dict[str, Any]) -> bool:
    """Mem0 may give a memory the `role` of the turn that it came from."""
    return bool(fields.keys() & {"memory", "fact"}) and "content" not in fields


def fact(given: dict[str, Any], listing: dict[str, Any] | None) -> Iterator[Entry | Skip]:
    fields = known_fields(given)
    from_mem0 = "memory" in fields
    text = fields["memory" if from_mem0 else "fact"]
    user = fields.get("user") or known_fields(listing or {}).get("user")
    found = _Fact.model_validate(fields | {"text": text, "user": user})
    if not (found.text and found.text.strip()):
        yield Skip("no_text")
        return
    if found.expires:
        has_expired = found.expires.date() < datetime.now(UTC).date()
        yield Skip("expired") if has_expired else Skip("expiry", partly=True)
        if has_expired:
            return
    metadata = {
        key: value
        for key, value in given.items()
        if value not in (None, "", [], text, found.subject) and spelling(key) not in _NOT_METADATA
    }
    if own := fields.get("metadata"):
        metadata |= own if isinstance(own, dict) else {"metadata": own}
    message = Message(
        role="document" if from_mem0 else "user",
        content=f"{found.subject}: {found.text}" if found.subject else found.text,
        id=found.id if len(found.id or "") >= _UNIQUE_ID_CHARS else None,
        said_at=found.updated_at or found.said_at,
        metadata=metadata or None,
    )
    yield Entry("mem0" if from_mem0 else "facts", message, is_fact=True, user=found.user)


def is_mcp(given: dict[str, Any]) -> bool:
    return given.get("type") in ("entity", "relation")


def mcp(given: dict[str, Any]) -> Iterator[Entry]:
    """A fact for a relation, and for an entity's type and each of its observations."""
    if given["type"] == "relation":
        relation = _Relation.model_validate(given)
        texts = [f"{relation.start} {relation.kind.replace('_', ' ')} {relation.end}"]
    else:
        entity = _Entity.model_validate(given)
        said = (entity.kind or "", *entity.observations)
        texts = [f"{entity.name}: {text}" for text in said if text.strip()]
    for text in texts:
        yield Entry("mcp-memory", Message(role="document", content=text), is_fact=True)
