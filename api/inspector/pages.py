"""The pages that only read."""

from itertools import groupby
from typing import Any

from fastapi import Response

from rescind.api.inspector.visit import Visit
from rescind.api.inspector.words import CATEGORIES
from rescind.graph import listing, review
from rescind.graph.work import Work
from rescind.schema.inspector import Choice
from rescind.schema.records import State
from rescind.schema.stored import Stored

PAGE = 25
_GLIMPSE = 5  # of each category
_SENTENCES = 60


def _distinct(records: list[Stored]) -> list[tuple[Stored, int]]:
    """Each claim once, with how many of these records make it."""
    same: dict[object, list[Stored]] = {}
    for r in records:
        same.setdefault((r.text_print, r.subject_print, r.scope, r.state), []).append(r)
    return [(group[0], len(group)) for group in same.values()]


def messages(sentences: list[Stored]) -> list[list[Stored]]:
    return [list(group) for _, group in groupby(sentences, lambda said: said.message_id)]


def spaces(visit: Visit) -> Response:
    named = visit.key.spaces
    if visit.key.all_spaces and visit.may("store.spaces"):
        named = visit.read(lambda work: listing.spaces(work, PAGE))
    return visit.show("spaces", spaces=named)


def memories(visit: Visit) -> Response:
    choice = visit.choice(state=State.ACTIVE)
    plain, limit = choice == Choice(state=State.ACTIVE), PAGE if choice.category else _GLIMPSE

    def look(work: Work) -> dict[str, Any]:
        return {
            "groups": listing.memories(work, list(CATEGORIES), choice, limit),
            "pinned": listing.pinned(work, PAGE) if plain else [],
        }

    return visit.show(
        "memories", choice=choice, plain=plain, distinct=_distinct, **visit.read(look)
    )


def conversations(visit: Visit) -> Response:
    choice = visit.choice()
    found = visit.read(lambda work: listing.sentences(work, choice, _SENTENCES))
    # The newest stretch of a conversation comes first, and each reads from top to bottom.
    stretches = groupby(found.items, lambda said: (said.conversation_id, said.said_at.date()))
    runs = [messages(list(stretch)[::-1]) for _, stretch in stretches]
    return visit.show("conversations", choice=choice, found=found, runs=runs)


def search(visit: Visit) -> Response:
    choice = visit.choice()
    found = visit.read(lambda work: listing.search(work, choice, PAGE))
    return visit.show("search", choice=choice, found=found)


def queue(visit: Visit) -> Response:
    choice = visit.choice()
    return visit.show("review", queue=visit.read(lambda work: review.queue(work, choice, PAGE)))


def ask(visit: Visit) -> Response:
    """A question comes in a form's body, so that it stays out of addresses and their logs."""
    question, scope = visit.field("question"), visit.field("scope").strip() or None
    found = visit.space.recall(question, scope=scope) if question.strip() else None
    return visit.show("ask", found=found)


def data(visit: Visit) -> Response:
    choice = visit.choice()

    def look(work: Work) -> dict[str, Any]:
        return {
            "kept_out": work.suppressed_categories,
            "words_kept_out": len(work.suppressed_values),
            # The API lists forgettings only in an export.
            "receipts": listing.forgettings(work, choice, 10) if visit.may("export") else None,
        }

    return visit.show("data", **visit.read(look))
