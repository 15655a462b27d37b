"""Keeping policies in the graph, and finding the one that holds for a space."""

import hashlib

from rescind.graph.connection import Database, Row
from rescind.graph.work import Work
from rescind.schema.errors import InvalidInput
from rescind.schema.moments import new_id
from rescind.schema.policy import Policy


def parse(stored: str | None) -> Policy:
    return Policy.model_validate_json(stored or "{}")


def _properties(policy: Policy) -> Row:
    """Recall and every write read their part straight from the node."""
    return {
        "policy": policy.model_dump_json(exclude_none=True),
        "half_life_days": policy.decay and policy.decay.half_life_days,
        "decay_weight": policy.decay and policy.decay.weight,
        "quota": policy.quota and policy.quota.model_dump_json(),
    }


def of_store(database: Database) -> Policy:
    return parse(database.run("upkeep/store")[0]["policy"])


def set_for_store(database: Database, policy: Policy) -> None:
    database.run("store/set", properties=_properties(policy) | {"unannounced": new_id()})


def announce(database: Database) -> None:
    """Make every space due, if the store's policy has changed since that was last done."""
    if change := database.run("upkeep/store")[0]["unannounced"]:
        database.run("upkeep/announce", change=change)


def check_for_space(policy: Policy) -> None:
    if policy.scrub:
        raise InvalidInput("policy.scrub: only the store's policy can have a scrub window")


def set_for_space(work: Work, policy: Policy) -> None:
    work.run("upkeep/set_space", properties=_properties(policy))


def both(work: Work) -> tuple[Policy, Policy]:
    """The store's policy, and the space's own."""
    [row] = work.run("upkeep/policies")
    return parse(row["store"]), parse(row["space"])


def in_force(work: Work) -> Policy:
    store, own = both(work)
    return own.over(store)


def plan_of(policy: Policy) -> str | None:
    """Stands for the sections that decide when a record is due. None for the defaults."""
    deciding = policy.model_dump_json(include={"consolidation", "retention"}, exclude_none=True)
    return None if deciding == "{}" else hashlib.sha256(deciding.encode()).hexdigest()[:16]
