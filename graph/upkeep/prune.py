"""Taking the content from records, while what derives from them stands."""

from collections.abc import Sequence

from rescind.graph import read, settle, write
from rescind.graph.work import Work
from rescind.schema.moments import BEGINNING
from rescind.schema.records import Reason, State
from rescind.schema.stored import Stored


def prune(work: Work, records: Sequence[Stored], reason: Reason = Reason.PRUNED) -> None:
    """Leave tombstones that still supersede, match resends and can be forgotten."""
    if not (ids := [record.id for record in records if not record.deleted]):
        return
    # A later value will retire these, and by then there is no text to find their carriers by.
    keyed = [r for r in records if r.key_print and not r.extracted and r.state == State.ACTIVE]
    settle.link_carriers(work, keyed)
    heirs = {row["id"]: row["holder"] for row in work.run("upkeep/heirs", ids=ids)}
    write.index(work, read.records(work, heirs), like=heirs)
    rows = work.run("upkeep/prune", ids=ids, reason=reason, never=BEGINNING)
    if reason == Reason.PRUNED:
        work.run("lifecycle/clear_names", ids=ids)
    settle.settle(work, keys=rows[0]["keys"])
