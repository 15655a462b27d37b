"""Withdrawing all that one agent version made in a space, so that what it displaced returns."""

from collections import defaultdict

from rescind.graph import read, remember, settle, supersede, write
from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.schema.exchange import SummaryLine
from rescind.schema.stewardship import Reversal

_BATCH = 1_000


def made(by: str, work: Work) -> list[Row]:
    return work.run("revert/made", agent=work.prints.name(by))


def revert(by: str, work: Work) -> Reversal:
    memories = made(by, work)
    ids = [row["id"] for row in memories]
    withdrawn = [row["id"] for row in memories if not row["deleted"]]
    before = _inactive(work)
    write.activity(work, "revert", ids)
    _return_summaries(work, work.prints.name(by))
    for start in range(0, len(ids), _BATCH):
        supersede.withdraw(work, read.records(work, ids[start : start + _BATCH]))
    after = _inactive(work)
    return Reversal(
        space=work.space,
        withdrawn=withdrawn,
        held=sorted(after.difference(before, withdrawn)),
        returned=sorted(before - after),
    )


def _inactive(work: Work) -> set[str]:
    return {row["id"] for row in work.stream("revert/inactive")}


def _return_summaries(work: Work, agent: str) -> None:
    """Give each summary that the agent wrote last the claims that it had before the agent came."""
    summaries = work.run("revert/summaries", agent=agent)
    lost = defaultdict(list)
    for claim in work.stream("revert/replaced") if summaries else ():
        lost[claim["replaced_in"]].append(claim)
    for summary in summaries:
        earlier, waiting = [], summary.pop("activities")
        while waiting:
            for claim in lost.pop(waiting.pop(), ()):
                if claim["agent"] == agent:
                    waiting.append(claim["made_in"])
                else:
                    earlier.append(claim["id"])
        if earlier:
            write.revise(work, earlier, mark=None)
            line = SummaryLine(**summary, members=[])
            remember.place_claims(work, line, read.records(work, sorted(earlier)))
            settle.settle(work, earlier)
