"""What upkeep would do now, under the policies in force or under another. It only reads."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from rescind.graph.gate import Graph
from rescind.graph.upkeep import consolidate, policies, quota, visit
from rescind.graph.upkeep.run import request_times
from rescind.graph.work import Work
from rescind.schema.moments import END, stamp
from rescind.schema.policy import Action, Consolidation, Policy
from rescind.schema.upkeep import Leaving, Maintained

LISTED = 1_000

Choose = Callable[[Policy, Policy], Policy]  # from the store's policy and a space's own


def as_set(store: Policy, own: Policy) -> Policy:
    return own.over(store)


def _records(work: Work, everything: bool) -> Iterator[list[str]]:
    if everything:
        after = ""
        while rows := work.run("transfer/records", after=after, last="g", limit=visit.BATCH):
            yield [row["id"] for row in rows]
            after = rows[-1]["id"]
    else:
        ids = [row["id"] for row in work.run("upkeep/due", by=stamp(work.now), limit=None)]
        yield from (ids[start : start + visit.BATCH] for start in range(0, len(ids), visit.BATCH))


def _space(choose: Choose, work: Work) -> tuple[Counter[str], dict[str, Action]]:
    policy, [row] = choose(*policies.both(work)), work.run("upkeep/policies")
    changed = bool(row["planned_to"]) or row["planned"] != policies.plan_of(policy)
    done, leaving = Counter(spaces=1), dict[str, Action]()
    for ids in _records(work, changed):
        for record in visit.look(work, ids):
            done.update(records_checked=1, vectors_dropped=record["spare_vector"])
            if action := visit.judge(work, record, policy).action:
                leaving[record["id"]] = action
    for found in work.run("upkeep/conversation", by=END, conversations=None):
        ripe = consolidate.ripe_at(found, policy.consolidation or Consolidation())
        done["conversations"] += bool(ripe and ripe <= work.now)
    done["requests_carried_out"] = sum(t <= work.now for t in request_times(work, policy).values())
    if policy.quota and policy.quota.memories and policy.quota.when_full != "refuse":
        count, movable = quota.counted(work, quota.counted(work)[0])
        staying = [id for id in movable if id not in leaving]
        count -= len(movable) - len(staying)
        least = staying[: quota.excess(count, policy.quota.memories)]
        leaving |= dict.fromkeys(least, policy.quota.when_full)
    done.update(visit.DONE[action] for action in leaving.values())
    return done, leaving


def preview(graph: Graph, spaces: list[str], choose: Choose = as_set) -> Maintained:
    done, listed = Counter[str](), list[Leaving]()
    for space in spaces:
        counts, leaving = graph.read(space, partial(_space, choose))
        done.update(counts)
        first = list(leaving.items())[: LISTED - len(listed)]
        listed += [Leaving(space=space, id=id, action=action) for id, action in first]
    return Maintained.model_validate({**done, "dry_run": True, "leaving": listed})
