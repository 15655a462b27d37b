"""What the planner makes of the queries: cost must follow the answer, not the store."""

import re
from importlib.resources import files

import pytest

from rescind.cypher import query

HOT = [
    f"{folder}/{file.name.removesuffix('.cypher')}"
    for folder in ("read", "write", "lifecycle", "transfer")
    for file in files("rescind.cypher").joinpath(folder).iterdir()
] + ["audit/tombstones"]
SCANS = re.compile(r"AllNodesScan|ByLabelsScan|ByLabelScan|NodeIndexScan|Relationships?(Type)?Scan")


@pytest.fixture
def plan(cypher):
    def operators(name):
        text = query(name).replace("CYPHER 25", "CYPHER 25 EXPLAIN", 1)
        with cypher.driver.session() as session:
            waiting = [session.run(text).consume().plan]
        while waiting:
            step = waiting.pop()
            waiting += step.get("children", [])
            yield step["operatorType"].partition("@")[0]

    return operators


@pytest.mark.parametrize("name", sorted(HOT))
def test_no_query_scans_a_label_or_an_index(plan, name):
    assert [operator for operator in plan(name) if SCANS.search(operator)] == []


@pytest.mark.parametrize(
    "name",
    [
        "lifecycle/delete",
        "lifecycle/hold_dependants",
        "lifecycle/release_dependants",
        "lifecycle/earlier_versions",
        "lifecycle/successors",
        "read/lineage",
        "read/versions",
    ],
)
def test_reachability_walks_nodes_and_not_paths(plan, name):
    walks = [operator for operator in plan(name) if re.search("VarLength|Repeat", operator)]
    assert walks and all("Pruning" in operator for operator in walks)
