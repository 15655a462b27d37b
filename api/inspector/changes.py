"""The forms that change something and can be taken back, and the export."""

from typing import Any

from fastapi import Response

from rescind.api.http import bodies
from rescind.api.inspector.record import record
from rescind.api.inspector.visit import Visit
from rescind.api.inspector.words import AUTHOR
from rescind.schema import limits


def _done(visit: Visit, verb: str, id: str) -> Response:
    if visit.field("back") == "review":
        return visit.go("review", done=verb)
    return visit.go("record", id=id, done=verb)


def change(verb: str, visit: Visit) -> Response:
    """For the verbs that take only an id."""
    getattr(visit.space, verb)(visit.field("id"))
    return _done(visit, verb, visit.field("id"))


def confirm(visit: Visit) -> Response:
    return _done(visit, "confirm", visit.space.confirm(visit.field("id"), by=AUTHOR).id)


def reword(verb: str, visit: Visit) -> Response:
    """For `correct` and `update`."""
    id, text = visit.field("id"), visit.field("text").strip()
    if not text:
        return record(visit, "Write what is true instead.")
    if len(text) > limits.MEMORY_CHARS:
        return record(visit, f"That is longer than {limits.MEMORY_CHARS:,} characters.")
    if text == visit.space.get(id).text:
        return record(visit, "That is the same as before. Change the wording first.")
    new = getattr(visit.space, verb)(id, text, by=AUTHOR)
    return _done(visit, verb if new.text else "kept_out", new.id)


def keep_out(verb: str, visit: Visit) -> Response:
    """For `suppress` and `unsuppress`."""
    category, value = visit.field("category"), visit.field("value")
    named: dict[str, Any] = {"category": category} if category else {"values": [value]}
    before = visit.read(lambda work: len(work.suppressed_values))
    after = getattr(visit.space, verb)(**named).values
    # Only fingerprints are kept, so a misspelt word cannot be seen to be missing from a list.
    missed = verb == "unsuppress" and not category and after == before
    return visit.go("data", done="not_kept_out" if missed else verb)


def export(visit: Visit) -> Response:
    response = bodies.download(lambda path: visit.space.export(path).model_dump_json().encode())
    name = f"memory-{visit.now:%Y-%m-%d}.jsonl"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
