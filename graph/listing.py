"""Pages of a space for a person to read, newest first. Each reads about as much as it shows."""

from collections.abc import Iterable

from rescind.graph import read
from rescind.graph.work import Work
from rescind.language.terms import keywords
from rescind.schema.inspector import Choice, Forgetting, Group, Listing
from rescind.schema.records import Category, Origin, State
from rescind.schema.stored import Stored

COUNTED = 1_000  # a count stops here
NEWEST = "g"  # ids are hexadecimal
_TERMS = 16
_SHORTEST_PREFIX = 3


def kept(work: Work, ids: Iterable[str]) -> list[Stored]:
    """These records, but for any that has lost its text since its id was read."""
    return [record for record in read.records(work, ids) if record.text]


def page(work: Work, ids: list[str], limit: int) -> Listing[Stored]:
    """Of ids that run backwards, with one more than `limit` if there is another page."""
    more = len(ids) > limit
    return Listing(items=kept(work, ids[:limit]), next={"before": ids[limit - 1]} if more else None)


def _filters(choice: Choice) -> dict[str, list[str]]:
    return {
        "states": [choice.state] if choice.state else [s for s in State if s != State.DELETED],
        "origins": [choice.origin] if choice.origin else list(Origin),
    }


def memories(work: Work, categories: list[Category], choice: Choice, limit: int) -> list[Group]:
    """Each category with its count. Only the chosen one, or else each, has its records."""
    rows = work.run(
        "inspect/memories",
        categories=categories,
        before=choice.before or NEWEST,
        limit=limit + 1,
        most=COUNTED,
        **_filters(choice),
    )
    groups = []
    for row in rows:
        shown = page(work, row["ids"] if choice.category in (None, row["category"]) else [], limit)
        groups.append(Group(category=row["category"], count=row["count"], **dict(shown)))
    return groups


def sentences(work: Work, choice: Choice, limit: int) -> Listing[Stored]:
    before = choice.before or NEWEST
    rows = work.run("inspect/sentences", before=before, limit=limit + 1, **_filters(choice))
    return page(work, [row["id"] for row in rows], limit)


def pinned(work: Work, limit: int) -> list[Stored]:
    return kept(work, [row["id"] for row in work.run("inspect/pinned", limit=limit)])


def search(work: Work, choice: Choice, limit: int) -> Listing[Stored]:
    """The memories and sentences that have every one of the words, or a word that begins so."""
    required = [
        f"+({term} {term}*)" if len(term) >= _SHORTEST_PREFIX else f"+{term}"
        for term in keywords(choice.words)[:_TERMS]
    ]
    if not required:
        return Listing(items=[])
    rows = work.run(
        "inspect/search",
        words=f"+token:{work.uid} +terms:({' '.join(required)})",
        category=choice.category,
        skip=choice.skip,
        limit=limit + 1,
        **_filters(choice),
    )
    found = kept(work, [row["id"] for row in rows[:limit]])
    return Listing(items=found, next={"skip": choice.skip + limit} if rows[limit:] else None)


def context(work: Work, id: str, reach: int) -> list[Stored]:
    """A sentence among those said just before and after it, tombstones included."""
    return read.records(
        work, [row["id"] for row in work.run("inspect/context", id=id, reach=reach)]
    )


def forgettings(work: Work, choice: Choice, limit: int) -> Listing[Forgetting]:
    rows = work.run("inspect/receipts", uid=work.uid, before=choice.older, limit=limit + 1)
    found = [Forgetting.model_validate(row) for row in rows[:limit]]
    return Listing(items=found, next={"older": found[-1].sequence} if rows[limit:] else None)


def spaces(work: Work, limit: int) -> list[str]:
    return [row["id"] for row in work.run("inspect/spaces", limit=limit)]
