"""A receipt is checked against the database each time that it is fetched."""

import pytest
from chat import user
from homes import removals


@pytest.mark.parametrize(
    ("change", "where"),
    [
        ("r.text = 'back'", "graph"),
        ("r.state = 'active'", "graph"),
        ("message.external_id = 'back'", "graph"),
        ("r.terms = 'back'", "text index"),
        ("r.embedding = [n IN range(1, 384) | 1.0]", "vector index"),
    ],
)
def test_what_comes_back_by_a_stewards_hand_is_reported(space, cypher, change, where):
    message = space.add_messages([user("I keep bees.", id="m1")], extract=False).messages[0]
    receipt = space.forget(message.id)
    assert all(store.stopped_serving_at == receipt.at for store in receipt.stores)
    match = "MATCH (message:Message {space: $space, id: $id})-[:HAD_MEMBER]->(r) SET "
    cypher(match + change, space=space.id, id=message.id)
    [store] = [store for store in space.receipt(receipt.id).stores if store.name == where]
    assert (store.removal, store.stopped_serving_at) == ("pending", None)
    assert "holds 1 " in store.detail


def test_an_erasures_receipt_stays_right(space, tmp_path):
    space.remember("Keeps bees")
    earlier = space.forget(space.remember("Owes money").id)
    space.export(tmp_path / "export")
    receipt = space.erase()
    space.remember("A new start")
    assert space.receipt(receipt.id) == receipt.model_copy(update={"deleted": []})
    assert (receipt.count, removals(receipt)["graph"]) == (1, "done")
    assert removals(receipt)["earlier exports"] == "outside_reach"
    assert space.receipt(earlier.id).count == 1
    space.load(tmp_path / "export", allow_forgotten=True)
    assert removals(space.receipt(receipt.id))["graph"] == "pending"
