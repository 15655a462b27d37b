"""Inferring one fact from an event that keeps being reported."""

from rescind.graph import read, remember, write
from rescind.graph.connection import Row
from rescind.graph.upkeep import claims
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.language.summarise import BUILTIN, episode
from rescind.schema.records import Category, Origin, Reason
from rescind.schema.stored import Stored

DAYS = 3
_IMPORTANCE = 6


def print_of(work: Work, record: Row) -> str | None:
    """Equal for the reports of one kind of event, in one subject's life and in one scope."""
    if not record["event"] or record["kind"] != "memory" or record["expires_at"]:
        return None
    first_hand = Origin(record["origin"]).authority > Origin.INFERRED.authority
    what = episode(record["event"]) if first_hand else ""
    return (
        work.prints.text(f"{record['subject_print']} {record['scope']}: {what}") if what else None
    )


def _fact(work: Work, reports: list[Stored]) -> Stored:
    first, last = reports[0], reports[-1]
    text = (
        f"Seems to happen regularly (reported on {len(reports)} days from "
        f"{first.said_at:%Y-%m-%d} to {last.said_at:%Y-%m-%d}): {last.text}"
    )
    fields = claims.shared(reports) | {"category": Category.FACT, "importance": _IMPORTANCE}
    draft = Draft(text, Origin.INFERRED, fields | {"confidence": 0.5}, [])
    return remember.derived(work, draft, reports, BUILTIN, "generalise")


def generalise(work: Work, prints: set[str]) -> int:
    """Make the fact of each of these episodes that has enough reports. Returns how many it made."""
    new, stale = [], []
    for row in work.run("upkeep/episodes", episodes=sorted(prints)) if prints else ():
        earlier = read.records(work, row["facts"])
        outdated = [fact for fact in earlier if fact.reason == Reason.INPUT_CHANGED]
        # One that a person corrected, held or had forgotten is not made again.
        if len(row["ids"]) < DAYS or any(
            f.reason != Reason.PRUNED for f in earlier if f not in outdated
        ):
            continue
        days = {r.said_at.date(): r for r in read.records(work, row["ids"])}
        if len(days) >= DAYS:
            new.append(_fact(work, [days[day] for day in sorted(days)[-DAYS:]]))
            stale += [fact.id for fact in outdated]
    write.records(work, made := [fact for fact in new if not fact.deleted])
    remember.retire_claims(work, stale)
    claims.discard(work, stale)
    return len(made)
