"""The page of one memory or sentence: where it came from, its versions, and its picture."""

from typing import Any

from fastapi import Response
from markupsafe import Markup

from rescind.api.formats import diagram
from rescind.api.formats.layout import DERIVED
from rescind.api.inspector.pages import PAGE, messages
from rescind.api.inspector.visit import Visit
from rescind.graph import lineage, listing, read
from rescind.graph.work import Work
from rescind.schema.records import Record, State
from rescind.schema.results import Explanation
from rescind.schema.stored import Stored

_REACH = 3  # sentences on either side
_PASSAGES = 3


def _passages(work: Work, said: list[Record]) -> list[list[list[Stored]]]:
    found: list[list[Stored]] = []
    for sentence in said[:_PASSAGES]:
        if not any(sentence.id == other.id for passage in found for other in passage):
            found.append(listing.context(work, sentence.id, _REACH))
    return [messages(passage) for passage in found]


def _with_related(work: Work, explained: Explanation) -> Explanation:
    """With the versions and rivals, which its links name only by id, among its echoes."""
    ids = {id for link in explained.links if link.type != DERIVED for id in (link.start, link.end)}
    more = read.records(work, ids - {r.id for r in (explained.record, *explained.echoes)})
    return explained.model_copy(update={"echoes": [*explained.echoes, *more]})


def record(visit: Visit, problem: str = "") -> Response:
    """With a `problem`, the correction that was typed is shown again."""

    def look(work: Work) -> dict[str, Any]:
        shown = read.one(work, visit.field("id"))
        explained = _with_related(work, lineage.explain(work, shown.id))
        said = [r for r in (shown, *explained.inputs) if r.kind == "source" and r.text]
        conflicts = [link for link in explained.links if link.type == "CONTRADICTS"]
        rivals = {id for link in conflicts for id in (link.start, link.end)}
        picture = diagram.svg(explained, lambda id: visit.url("record", id=id))
        return {
            "record": shown,
            "passages": _passages(work, said),
            "marked": {sentence.id for sentence in said},
            "inputs": [r for r in explained.inputs if r.id in shown.inputs and r.kind == "memory"],
            "dependants": [r for r in explained.dependants if r.text],
            "rivals": [r for r in explained.echoes if r.id in rivals and r.state == State.ACTIVE],
            "history": lineage.history(work, shown.id)[::-1],
            "picture": Markup(picture) if explained.links else None,  # it escapes its own text
        }

    status = 422 if problem else 200
    return visit.show("record", status, problem=problem, most=PAGE, **visit.read(look))
