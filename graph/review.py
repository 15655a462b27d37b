"""What waits for a person's decision: requests to forget, conflicts and held records."""

from rescind.graph import listing
from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.schema.inspector import Asked, Choice, Queue
from rescind.schema.records import Reason

# What a request holds is listed with it, and a carrier follows the claim that it repeats.
_REASONS = [
    Reason.HELD,
    Reason.RESEMBLES_FORGOTTEN,
    Reason.SUCCESSOR_FORGOTTEN,
    Reason.INPUT_CHANGED,
]
_SHOWN = 6


def _requests(work: Work, limit: int, shown: int) -> list[Row]:
    return work.run("inspect/requests", limit=limit, shown=shown) if work.has_requests else []


def _conflicts(work: Work, limit: int) -> list[list[str]]:
    rivals: dict[str, set[str]] = {}
    for row in work.run("inspect/conflicts", uid=work.uid, limit=limit):
        rivals.setdefault(row["key"], set()).update(row["ids"])
    return sorted(sorted(ids) for ids in rivals.values())


def _held(work: Work, before: str | None, limit: int) -> list[str]:
    rows = work.run("inspect/held", reasons=_REASONS, before=before or listing.NEWEST, limit=limit)
    return [row["id"] for row in rows]


def waiting(work: Work, most: int) -> int:
    """How many decisions wait, counted up to `most`."""
    found = [*_requests(work, most, 0), *_conflicts(work, most), *_held(work, None, most)]
    return min(most, len(found))


def queue(work: Work, choice: Choice, limit: int) -> Queue:
    """Up to `limit` of each kind. Further requests and conflicts move up as these are decided."""
    requests = [
        Asked(
            id=row["id"],
            at=row["at"],
            held=listing.kept(work, sorted(row["held"])[:_SHOWN]),
            more=len(row["held"]) > _SHOWN,
        )
        for row in _requests(work, limit, _SHOWN + 1)
    ]
    return Queue(
        requests=requests,
        conflicts=[listing.kept(work, ids) for ids in _conflicts(work, limit)],
        held=listing.page(work, _held(work, choice.before, limit + 1), limit),
    )
