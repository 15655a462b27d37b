"""Looking at the records that are due: the new, the changed, and those whose time has come."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from rescind.graph import read, write
from rescind.graph.connection import Row
from rescind.graph.upkeep import archive, episodes, policies
from rescind.graph.upkeep.profile import PROFILE, rank
from rescind.graph.work import Work
from rescind.schema.moments import BEGINNING, stamp
from rescind.schema.policy import Action, Policy
from rescind.schema.retention import Aging, Verdict, verdict

BATCH = 500
DONE: dict[Action, str] = {"prune": "pruned", "archive": "archived"}


def look(work: Work, ids: Iterable[str]) -> list[Row]:
    given = {"ids": list(ids), "profile": work.prints.name(PROFILE), "never": BEGINNING}
    return [row["record"] for row in work.stream("upkeep/look", **given)]


def judge(work: Work, record: Row, policy: Policy) -> Verdict:
    if not (rules := policy.rules):
        return Verdict()
    if record["spared"]:  # Whatever else ends this also makes the record due.
        return Verdict(again=work.now + timedelta(days=1) if record["unextracted"] else None)
    names = ("kind", "state", "category", "importance", "pinned", "instruction")
    aging = Aging(
        since=datetime.fromisoformat(record["since"]),
        expires_at=record["expires_at"] and datetime.fromisoformat(record["expires_at"]),
        **{name: record[name] for name in names},
    )
    return verdict(aging, rules, work.now)


def replan(work: Work) -> bool:
    """After a change of policy, make the next batch of records due. False once all have been."""
    [row] = work.run("upkeep/policies")
    plan = policies.plan_of(policies.in_force(work))
    after = row["planned_to"] if plan == row["planned"] else ""
    if after is None:
        return False
    ids = [r["id"] for r in work.run("transfer/records", after=after, last="g", limit=4 * BATCH)]
    work.run("upkeep/replan", ids=ids)
    reached = ids[-1] if len(ids) == 4 * BATCH else None
    work.run("upkeep/set_space", properties={"planned": plan, "planned_to": reached})
    return reached is not None


def visit(by: str, work: Work) -> Counter[str]:
    """Deal with one batch of the records that are due `by` then."""
    policy = policies.in_force(work)
    records = look(work, (row["id"] for row in work.run("upkeep/due", by=by, limit=BATCH)))
    if not records:
        return Counter()
    returned = [record["id"] for record in records if record["unembedded"] and record["servable"]]
    write.index(work, read.records(work, returned))
    leaving: dict[Action, list[str]] = {"prune": [], "archive": []}
    rows: list[Row] = []
    for record in records:
        action, again = judge(work, record, policy)
        if action:
            leaving[action].append(record["id"])
        planned = {"due": again and stamp(again), "episode": episodes.print_of(work, record)}
        kept = {name: record[name] for name in ("id", "since", "spare_vector")}
        rows.append(kept | planned | {"rank": rank(record)})
    work.run("upkeep/plan", rows=rows)
    done = Counter(records_checked=len(rows), vectors_dropped=sum(r["spare_vector"] for r in rows))
    if not policy.consolidation or policy.consolidation.enabled:
        stale = [r["id"] for r in records if r["kind"] == "memory" and r["state"] == "needs_review"]
        prints = [*(row["episode"] for row in rows), *work.ids("upkeep/stale_facts", stale)]
        done["facts_inferred"] = episodes.generalise(work, set(filter(None, prints)))
    for action, ids in leaving.items():
        archive.move_out(work, ids, action)
        done[DONE[action]] = len(ids)
    return done
