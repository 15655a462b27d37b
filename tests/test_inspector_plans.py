"""The inspector's lists read about as much as they show, however much the space holds."""

import pytest

from rescind.cypher import query

# Bare nodes are enough for these statements. They are never committed.
FILL = """
UNWIND range($first, $last) AS number
LET id = toString(10000 + number)
CREATE (:Record:Memory {space: $space, id: 'a' + id,
  state: 'active', origin: 'stated', category: 'fact'})
CREATE (:Record:Source {space: $space, id: 'b' + id, state: 'active', origin: 'stated'})
CREATE (:Record:Source {space: $space, id: 'c' + id, state: 'needs_review', reason: 'held'})
CREATE (:Audit {space_uid: $space, kind: 'forget', sequence: -number})
CREATE ()-[:CONTRADICTS {space_uid: 'of another space'}]->()
"""
GIVEN = {"states": ["active", "superseded"], "origins": ["stated", "observed"], "before": "g"}
GIVEN |= {"categories": ["fact", "goal"], "reasons": ["held"], "limit": 10, "most": 20}


def hits(step):
    return step["dbHits"] + sum(map(hits, step.get("children", [])))


@pytest.mark.parametrize(
    "name", ["memories", "sentences", "pinned", "held", "conflicts", "receipts"]
)
def test_a_list_costs_the_same_in_a_space_ten_times_the_size(cypher, space, name):
    profiled = query(f"inspect/{name}").replace("CYPHER 25", "CYPHER 25 PROFILE", 1)
    given = GIVEN | {"space": space.id, "uid": space.id, "now": "2025-01-01T00:00:00Z"}
    given |= {"before": 0} if name == "receipts" else {}
    with cypher.driver.session() as session, session.begin_transaction() as transaction:
        costs = []
        for first, last in ((1, 50), (51, 500)):
            transaction.run("CYPHER 25 " + FILL, space=space.id, first=first, last=last).consume()
            costs.append(hits(transaction.run(profiled, given).consume().profile))
        transaction.rollback()
    assert costs[1] <= costs[0] + 10
