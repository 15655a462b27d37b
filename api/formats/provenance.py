"""Records as a W3C PROV document, in which the space is a bundle."""

import json
from collections.abc import Iterable
from typing import IO, Any

from prov.constants import PROV
from prov.identifier import Namespace, QualifiedName
from prov.model import ProvDocument

from rescind.graph.provenance import Traced
from rescind.schema.records import Origin, Record

TERMS = Namespace("rescind", "urn:rescind:term:")

# These are said in PROV's own terms, or change with the time of reading.
_ELSEWHERE = {"id", "kind", "text", "by", "conversation", "message_id", "inputs", "strength"}
_ATTRIBUTES = [name for name in Record.model_fields if name not in _ELSEWHERE]


def _attributes(record: Record) -> list[tuple[QualifiedName, Any]]:
    values = record.model_dump(mode="json", include=set(_ATTRIBUTES), exclude_defaults=True)
    pairs: list[tuple[QualifiedName, Any]] = []
    for name, value in values.items():
        if name == "metadata":
            value = json.dumps(value, ensure_ascii=False)
        elif hasattr(given := getattr(record, name), "isoformat"):
            value = given
        pairs += [(TERMS[name], one) for one in (value if isinstance(value, list) else [value])]
    return [(PROV["type"], TERMS[record.kind.title()]), (PROV["value"], record.text), *pairs]


class _Writer:
    """Says each thing once, however many records share it."""

    def __init__(self, uid: str) -> None:
        self.document = ProvDocument()
        self.document.add_namespace(TERMS)
        self._names = self.document.add_namespace("space", f"urn:rescind:space:{uid}:")
        self.document.entity(self._names["bundle"], {PROV["type"]: PROV["Bundle"]})
        self._bundle = self.document.bundle(self._names["bundle"])
        self._said: set[tuple[object, ...]] = set()
        self._agents: dict[QualifiedName, dict[QualifiedName, Any]] = {}

    def _name(self, kind: str, id: str) -> QualifiedName:
        return self._names[f"{kind}-{id}"]

    def _is_new(self, *what: object) -> bool:
        new = what not in self._said
        self._said.add(what)
        return new

    def _activity(self, id: str, kind: str, at: str) -> QualifiedName:
        name = self._name("activity", id)
        if self._is_new(name):
            self._bundle.activity(name, at, other_attributes={PROV["type"]: TERMS[kind]})
        return name

    def _collection(self, kind: str, id: str, label: str | None) -> tuple[QualifiedName, bool]:
        name = self._name(kind, id)
        if new := self._is_new(name):
            self._bundle.collection(name, {PROV["type"]: TERMS[kind.title()], PROV["label"]: label})
        return name, new

    def record(self, traced: Traced) -> None:
        record, bundle = traced.record, self._bundle
        name, agent = self._name("record", record.id), self._name("agent", traced.agent)
        bundle.entity(name, _attributes(record))
        bundle.wasAttributedTo(name, agent)
        # A tombstone does not name its agent, but another of that agent's records may.
        known = self._agents.setdefault(agent, {})
        if record.by:
            known[PROV["label"]] = record.by
        if record.kind == "source" and record.origin == Origin.STATED:
            known[PROV["type"]] = PROV["Person"]
        for row in traced.activities:
            activity = self._activity(row["id"], row["kind"], row["at"])
            if row["edge"] == "USED":
                bundle.used(activity, name)
            elif row["edge"] == "WAS_INVALIDATED_BY":
                bundle.wasInvalidatedBy(name, activity, record.deleted_at)
            else:
                bundle.wasGeneratedBy(name, activity, record.recorded_at)
                if self._is_new(activity, agent):
                    bundle.wasAssociatedWith(activity, agent)
        for id in record.inputs:
            bundle.wasDerivedFrom(name, self._name("record", id))
        # A successor does not derive from what it supersedes, so this is no wasRevisionOf.
        for edge, id in traced.links:
            kind = {PROV["type"]: TERMS[edge.lower()]}
            bundle.wasInfluencedBy(name, self._name("record", id), other_attributes=kind)
        for holder in traced.holders:
            bundle.hadMember(self._holder(holder), name)

    def _holder(self, row: dict[str, Any]) -> QualifiedName:
        if not (conversation := row["conversation"]):
            return self._collection("summary", row["id"], row["name"])[0]
        message, new = self._collection("message", row["id"], row["role"])
        if new:
            within, _ = self._collection("conversation", conversation["id"], conversation["name"])
            self._bundle.hadMember(within, message)
            if row["replied_at"]:
                reply = self._activity(row["id"], "reply", row["replied_at"])
                self._bundle.wasGeneratedBy(message, reply)
        return message

    def finish(self) -> ProvDocument:
        for name, attributes in self._agents.items():
            self._bundle.agent(name, attributes)
        return self.document


def write_prov(file: IO[bytes], format: str, uid: str, records: Iterable[Traced]) -> int:
    """Write records of the space with this uid, as prov-json or prov-n. Returns their number."""
    writer, count = _Writer(uid), 0
    for traced in records:
        writer.record(traced)
        count += 1
    writer.finish().serialize(file, format="json" if format == "prov-json" else "provn")
    return count
