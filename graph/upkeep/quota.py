"""Holding a space to its quota. Its memories are counted only when they may be too many."""

from functools import partial
from typing import TYPE_CHECKING

from rescind.graph.upkeep import archive
from rescind.graph.work import Work
from rescind.schema.errors import LimitExceeded
from rescind.schema.policy import Action, Quota
from rescind.schema.retention import LASTING

if TYPE_CHECKING:
    from rescind.graph.gate import Graph

_ANY = "g"  # sorts after every id


def of(work: Work) -> Quota:
    return Quota.model_validate_json(work.quota or "{}")


def counted(work: Work, limit: int = 0, before: str = _ANY) -> tuple[int, list[str]]:
    """How many memories count, and the least valuable of those that are older than `before`."""
    [row] = work.run("upkeep/counted", limit=limit, before=before, lasting=LASTING)
    return row["count"], row["least"]


def excess(count: int, limit: int) -> int:
    """A hundredth more than must go, so that the next writes need not count again."""
    return count - limit + limit // 100 if count > limit else 0


def _may_be_over(work: Work, limit: int) -> bool:
    at_most = work.run("upkeep/at_most")[0]["memories"]
    return at_most is None or at_most > limit


def check(work: Work) -> bool:
    """Refuse a write that the quota has no room for. True if room must be made after it."""
    quota = of(work)
    if not (quota.memories and _may_be_over(work, quota.memories)):
        return False
    refuses = quota.when_full == "refuse"
    count, movable = counted(work, 0 if refuses else work.new_memories, work.id)
    if min(count - quota.memories, work.new_memories) > len(movable):
        why = "" if refuses else " None of the others may be moved out."
        raise LimitExceeded(
            f"This would make {count:,} memories, and the space's quota is {quota.memories:,}.{why}"
            " Forget some, or raise the quota. Nothing was stored."
        )
    work.run("upkeep/set_space", properties={"memories": count})
    return count > quota.memories


def _move_out(before: str, work: Work) -> tuple[Action, int]:
    quota = of(work)
    if quota.when_full == "refuse" or not quota.memories or not _may_be_over(work, quota.memories):
        return "prune", 0
    count, least = counted(work, archive.BATCH, before)
    leaving = least[: excess(count, quota.memories)]
    archive.move_out(work, leaving, quota.when_full)
    work.run("upkeep/set_space", properties={"memories": count - len(leaving)})
    return quota.when_full, len(leaving)


def make_room(graph: Graph, space: str, before: str = _ANY) -> dict[Action, int]:
    """Move the least valuable memories out until the rest fit. Returns how many went, and how."""
    quota, moved = graph.read(space, of), dict[Action, int]()
    if quota.when_full == "archive":
        archive.prepare(graph, space, needed=True)
    while quota.when_full != "refuse":
        action, count = graph.write(graph.begin(space), partial(_move_out, before))
        if not count:
            break
        moved[action] = moved.get(action, 0) + count
    return moved
