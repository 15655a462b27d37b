"""Forgetting and erasing: first what would go, then the deed, then its receipt."""

import hashlib
from typing import Any

from fastapi import Response

from rescind.api.inspector.visit import Visit
from rescind.api.inspector.words import CATEGORIES
from rescind.graph import listing
from rescind.graph.work import Work
from rescind.schema.errors import NotFound
from rescind.schema.inspector import Choice
from rescind.schema.results import Receipt

_SHOWN = 50


def _target(visit: Visit) -> tuple[list[str], dict[str, Any]]:
    """A word or phrase, a record or a request, or the message or conversation of a sentence."""
    if "value" in visit.fields:
        return [], {"values": [visit.field("value")]}
    if not (whole := visit.field("whole")):
        return [visit.field("id")], {}
    said = visit.space.get(visit.field("id"))
    if not (said.conversation and said.message_id):
        raise NotFound("That is not, or no longer, part of a conversation.")
    if whole == "conversation":
        return [], {"conversation": said.conversation}
    return [said.message_id], {}


def _lists(visit: Visit, receipt: Receipt) -> dict[str, Any]:
    def look(work: Work) -> dict[str, Any]:
        names = ("deleted", "held", "still_stated")
        return {name: listing.kept(work, getattr(receipt, name)[:_SHOWN]) for name in names}

    return visit.read(look)


def forget(visit: Visit) -> Response:
    """Deletes only if the form proves that it showed what would be deleted now."""
    ids, selectors = _target(visit)
    preview = visit.space.forget(*ids, **selectors, dry_run=True)
    seen = hashlib.sha256(" ".join(preview.deleted).encode()).hexdigest()
    if visit.field("seen") != seen:
        return visit.show("forget", receipt=preview, seen=seen, **_lists(visit, preview))
    if visit.field("keep_out") and "values" in selectors:
        visit.space.suppress(**selectors)
    return visit.go("receipt", id=visit.space.forget(*ids, **selectors).id)


def receipt(visit: Visit) -> Response:
    found = visit.space.receipt(visit.field("id"))
    return visit.show("receipt", receipt=found, **_lists(visit, found))


def erase(visit: Visit) -> Response:
    if visit.field("sure").strip().casefold() == "erase":
        return visit.go("receipt", id=visit.space.erase().id)
    groups = visit.read(lambda work: listing.memories(work, list(CATEGORIES), Choice(), 1))
    return visit.show("erase", 422 if "sure" in visit.fields else 200, groups=groups)
