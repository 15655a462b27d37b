"""Creating records, messages and edges."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic import JsonValue

from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.language.filler import is_filler
from rescind.language.terms import relations, terms
from rescind.language.topics import topics
from rescind.schema import limits
from rescind.schema.fate import Change
from rescind.schema.fingerprints import normalise
from rescind.schema.moments import BEGINNING, END, new_id, place, stamp
from rescind.schema.records import Origin, Reason, State, is_named
from rescind.schema.stored import Edge, Stored, StoredMessage

# Found by following edges, or counted when read.
_ELSEWHERE = {"kind", "by", "agent_print", "activity", "activity_kind", "conversation", "inputs"}
_PROPERTIES = Stored.model_fields.keys() - _ELSEWHERE - {"strength", "metadata", "unextracted"}
_TITLES = {"dr", "mr", "mrs", "ms", "mx", "prof", "the"}
_CONTENT = ("text", "category", "scope", "subject", "key", "value", "confidence", "importance")
_STATE_LABELS = {
    State.ACTIVE: (),
    State.NEEDS_REVIEW: ("NeedsReview",),
    State.SUPERSEDED: ("Superseded",),
    State.DELETED: ("Tombstone",),
}
_NEVER_REFUSED = ("update", "correct", "confirm", "summarise", "generalise")  # by a quota


def new_record(
    work: Work, text: str, by: str, said_at: datetime | None, after: str = "0", **fields: Any
) -> Stored:
    """An active record of this operation. It counts from when it was said, at the latest now."""
    id = new_id(after)
    valid_from = min(said_at or work.now, work.now).astimezone(UTC)
    return Stored(
        id=id,
        text=text,
        text_print=work.prints.text(text),
        state=State.ACTIVE,
        by=by,
        agent_print=work.prints.name(by),
        activity=work.id,
        said_at=said_at or work.now,
        dated=said_at is not None,
        recorded_at=work.now,
        valid_from=valid_from,
        place=place(valid_from, id),
        **fields,
    )


def tombstone(record: Stored, reason: Reason, at: datetime) -> Stored:
    """What stands in for a record that is kept out: its place and fingerprints, no content."""
    cleared = dict.fromkeys(
        (*_CONTENT, "metadata", "by", "conversation", "verify_after", "strength")
    )
    return record.model_copy(
        update={
            **cleared,
            "state": State.DELETED,
            "reason": reason,
            "deleted_at": at,
            "until": datetime.fromisoformat(BEGINNING),
            "pinned": False,
            "twin": False,
            "was": None,
            "unextracted": None,
            "is_instruction": False,
            "masked": [],
        }
    )


def as_json(metadata: JsonValue) -> str | None:
    return None if metadata is None else json.dumps(metadata, ensure_ascii=False)


def _searchable(record: Stored) -> str | None:
    """The text to index. Filler is never searched for, and a twin is found by its sentence."""
    filler = record.kind == "source" and is_filler(record.text or "")
    return None if filler or record.twin else record.text


def _topics(record: Stored) -> list[list[str]]:
    names = [*topics(record.text or ""), *([] if record.extracted else [record.subject or ""])]
    folded = {normalise(name): name for name in names if 0 < len(name) <= limits.NAME_CHARS}
    return [list(pair) for pair in folded.items()]


def _words(work: Work, record: Stored, text: str | None, key: str | None = None) -> Row:
    """What the text index holds of a record whose searchable text is `text`.

    A `key` adds the word by which it is asked for: "I moved to Porto" is where I live.
    """
    tokens = [work.uid] if text else []
    if text and record.origin == Origin.ASSISTANT:
        tokens.append(work.assistant_token)
    # While an extracted memory or a twin stands, its input speaks for it.
    claims = record.kind == "memory" and (record.expires_at if record.extracted else text)
    if record.text and (claims or record.change):
        tokens.append(work.claim_token)
    if not tokens:
        return {}
    key = key or record.key or ""
    named = (key, *relations(key), None if record.extracted else record.subject)
    words = " ".join(filter(None, (record.text, *named)))
    asks = ["?"] if (record.text or "").endswith(("?", "？")) else []  # for the ranking
    return {"terms": " ".join(terms(words) + asks), "token": " ".join(tokens)}


def _row(
    work: Work, record: Stored, text: str | None, vector: list[float] | None, key: str | None
) -> Row:
    properties = record.model_dump(mode="json", include=_PROPERTIES, exclude_defaults=True)
    properties |= {"authority": record.origin.authority, "until": record.until.isoformat()}
    if not record.gone:
        expiry = record.expires_at
        properties["fresh_until"] = expiry.astimezone(UTC).isoformat() if expiry else END
    if not record.deleted:
        properties |= {"scope": record.scope or "", "due": stamp(work.now)}
    if record.kind == "memory":
        properties["metadata"] = as_json(record.metadata)
    return {
        "topics": _topics(record),
        "labels": [record.kind.title(), *_STATE_LABELS[record.state]],
        "properties": properties | _words(work, record, text, key),
        "vector": vector,
        "agent": record.agent_print,
        "activity": record.activity,
    }


def need_vectors(work: Work, new: Sequence[Stored]) -> None:
    """Ask for these records' vectors now, before work that would have to be done again."""
    work.vectors(filter(None, map(_searchable, new)))


def records(work: Work, new: Sequence[Stored]) -> None:
    """Create records, each with its agent, its activity, its message and its inputs."""
    if not new:
        return
    texts = [_searchable(record) for record in new]
    vectors = work.vectors(filter(None, texts))
    names: dict[str, str | None] = {}
    people = {r.agent_print for r in new if r.kind == "source" and r.origin == Origin.STATED}
    activities: dict[str, Row] = {}
    for record in new:
        names[record.agent_print] = record.by or names.get(record.agent_print)
        at = record.recorded_at.isoformat()
        blank = {"id": record.activity, "kind": record.activity_kind, "at": at, "agents": []}
        agents = activities.setdefault(record.activity, blank)["agents"]
        if record.agent_print not in agents:
            agents.append(record.agent_print)
    memories = [record for record in new if record.kind == "memory" and record.text]
    keys = {memory.inputs[0]: memory.key for memory in memories if memory.twin and memory.key}
    work.new_memories += sum(record.activity_kind not in _NEVER_REFUSED for record in memories)
    rows = [
        _row(work, record, text, vectors[text] if text else None, keys.get(record.id))
        for record, text in zip(new, texts, strict=True)
    ]
    for record, row in zip(new, rows, strict=True):
        if work.claim_token in row["properties"].get("token", ""):
            work.claimed = max(
                work.claimed, record.place, record.change.place if record.change else ""
            )
    work.run(
        "write/records",
        claimed=work.claimed,
        memories=len(memories),
        embedded=sum(map(bool, texts)),
        embedded_characters=sum(len(text or "") for text in texts),
        agents=[
            {"print": print_, "name": name, "handle": _handle(name) if print_ in people else None}
            for print_, name in names.items()
        ],
        activities=list(activities.values()),
        rows=rows,
        derivations=[{"id": r.id, "inputs": r.inputs} for r in new if r.inputs],
    )


def index(work: Work, stored: Sequence[Stored], like: Mapping[str, str] | None = None) -> None:
    """Let recall find these records. One whose id is in `like` takes that record's vector."""
    like, texts = like or {}, {record.id: _searchable(record) for record in stored}
    own = {id: text for id, text in texts.items() if text and id not in like}
    vectors = work.vectors(own.values())
    rows = [
        {
            "id": record.id,
            "words": _words(work, record, texts[record.id]),
            "vector": vectors[own[record.id]] if record.id in own else None,
            "like": like.get(record.id),
        }
        for record in stored
    ]
    if rows:
        work.run("write/index", rows=rows)


def _handle(name: str | None) -> str | None:
    """The term by which a query names a speaker: the first of their name, after any title."""
    found = terms(name) if name and is_named(name) else []
    return next((term for term in found if term not in _TITLES), None)


def messages(work: Work, given: Sequence[StoredMessage]) -> None:
    """Create or revise messages, and their conversations."""
    conversations: dict[str, Row] = {}
    for message in given:
        blank = {"print": message.conversation_print, "id": message.conversation_id, "length": 0}
        row = conversations.setdefault(message.conversation_print, blank)
        row["length"] = max(row["length"], message.position + 1)
        row["name"] = row.get("name") or message.conversation
    if given:
        rows = [m.model_dump(mode="json") | {"metadata": as_json(m.metadata)} for m in given]
        work.run("write/messages", conversations=list(conversations.values()), messages=rows)


def edges(work: Work, given: Iterable[Edge]) -> None:
    rows = []
    for edge in given:
        properties = edge.model_dump(mode="json", exclude_none=True)
        ends = {name: properties.pop(name) for name in ("start", "type", "end")}
        rows.append(ends | {"properties": properties})
    if rows:
        work.run("write/edges", edges=rows)


def revise(work: Work, ids: list[str], **properties: Change | str | bool | None) -> None:
    """Set or clear a mark, a hold or a pin. The caller then settles the records."""
    stored = {n: v.stored() if isinstance(v, Change) else v for n, v in properties.items()}
    if ids:
        work.run("write/revise", ids=ids, properties={"revised": work.place} | stored)


def changes(work: Work, given: Mapping[str, Change | None]) -> list[str]:
    """Set the change that counts for each of these records. Returns those that restate any."""
    work.claimed = max([work.claimed, *(change.place for change in given.values() if change)])
    rows = [{"id": id, "change": change and change.stored()} for id, change in given.items()]
    found = work.run(
        "lifecycle/set_changes", rows=rows, claims=work.claim_token, claimed=work.claimed
    )
    return [row["id"] for row in found]


def activity(work: Work, kind: str, used: Iterable[str] = ()) -> None:
    """Record what this operation was, and which records it acted on."""
    work.run("write/activity", id=work.id, kind=kind, used=list(used))
