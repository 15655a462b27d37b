"""The records that recall's second statement fetches, and the items made of them."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from rescind.schema.records import is_named
from rescind.schema.results import Item


class Stated(NamedTuple):
    """What only a memory has. `wording`, `attribute` and `value` are fingerprints."""

    subject: str | None
    category: str
    key: str | None
    is_instruction: bool
    verify_first: bool
    wording: str
    attribute: str | None
    value: str | None
    start: int
    end: int


class Winner(NamedTuple):
    """A record that may be served. An extracted memory has its sentence's speaker and place."""

    id: str
    text: str
    origin: str
    by: str | None
    said_at: str
    valid_to: str | None
    scope: str
    pinned: bool
    metadata: str | None
    claim: Stated | None
    message_id: str | None
    conversation: str | None
    turn: int
    position: int
    lapsed: bool

    @classmethod
    def of(cls, values: list[Any]) -> Winner:
        values[9] = values[9] and Stated(*values[9])
        return cls(*values)


def _item(space: str, record: Winner, score: float, fields: dict[str, Any]) -> Item:
    common = {
        "id": record.id,
        "space": space,
        "text": record.text,
        "score": round(score, 4),
        "origin": record.origin,
        "speaker": record.by if is_named(record.by) else None,
        "said_at": datetime.fromisoformat(record.said_at),
        "valid_to": record.valid_to and datetime.fromisoformat(record.valid_to),
        "scope": record.scope or None,
        "pinned": record.pinned,
        "past": record.lapsed or bool(record.valid_to),
        "message_ids": [record.message_id] if record.message_id else [],
    }
    return Item.model_validate(common | fields)


def fact(space: str, memory: Winner, claim: Stated, score: float, **flags: bool) -> Item:
    fields = {
        "kind": "memory",
        "subject": claim.subject,
        "category": claim.category,
        "is_instruction": claim.is_instruction,
        "verify_first": claim.verify_first,
        "record_ids": [memory.id],
    }
    return _item(space, memory, score, fields | flags)


def excerpt(space: str, best: Winner, sentences: Sequence[Winner], score: float) -> Item:
    text = sentences[0].text + "".join(
        (" " if after.position == before.position + 1 else " … ") + after.text
        for before, after in pairwise(sentences)
    )
    ids = [sentence.id for sentence in sentences]
    return _item(space, best, score, {"kind": "source", "text": text, "record_ids": ids})
