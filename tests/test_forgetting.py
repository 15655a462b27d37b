"""What a forgetting takes, and what it must spare."""

import pytest
from chat import active, assistant, listed, say, user

from rescind import InvalidInput, NotFound, StaleInput


def test_a_sentence_goes_everywhere_and_its_neighbour_stays(space, stored, tmp_path):
    added = space.add_messages("I see Dr Ferreira for migraines. I also row on Sundays.")
    first = added.messages[0].sources[0]
    receipt = space.forget(first.id)
    space.export(tmp_path / "export.jsonl")
    everywhere = [
        space.recall("Which doctor do I see for migraines?").text,
        space.recall("What do I do on Sundays?").text,
        repr([listed(space), listed(space, state="deleted"), space.history(first.id), receipt]),
        (tmp_path / "export.jsonl").read_text(),
        stored(space),
    ]
    for text in everywhere:
        assert "ferreira" not in text.casefold() and "migrain" not in text
    assert "row on Sundays" in everywhere[1]
    assert space.get(first.id).state == "deleted"


def test_a_profile_loses_just_the_claim_that_rested_on_the_note(space):
    note, city = say(space, "My locker code is 4471."), say(space, "Our office is in Ghent.")
    week = space.set_summary("week", [("The locker code is 4471", [note.id])], by="s@1")
    claims = [("Has a locker, code 4471", [week.claims[0].id]), ("Works in Ghent", [city.id])]
    space.set_summary("profile", claims, by="s@1")
    space.forget(note.id)
    assert space.summary("profile").text == "Works in Ghent"
    assert space.summary("week").claims == []
    assert "4471" not in space.recall("What is my locker code?").text


def test_no_cache_serves_a_forgotten_answer(space):
    answer = space.remember("The spare key is under the blue pot")
    assert "blue pot" in space.recall("Where is the spare key?").text
    space.forget(answer.id)
    assert space.recall("Where is the spare key?").text == ""


@pytest.mark.parametrize("erase", [False, True])
def test_a_late_worker_is_refused_each_time(space, erase):
    read = say(space, "I am interviewing at another firm.")
    space.erase() if erase else space.forget(read.id)
    for _ in range(2):
        with pytest.raises(NotFound if erase else StaleInput):
            space.derive("Is looking for a job", inputs=[read.id], by="worker@1")
    assert say(space, "The boiler was serviced.").state == "active"


def test_fifty_repetitions_add_no_strength_and_give_nothing_away(space, stored):
    fact = space.remember("Ana is allergic to shellfish")
    wordings = [
        "Since you are allergic to shellfish, try dish {n}.",
        "Remember that you're allergic to shellfish, so skip starter {n}.",
        "Given your shellfish allergy, option {n} is safest.",
    ]
    for n in range(50):
        reply = assistant(wordings[n % 3].format(n=n), recalled=[fact.id] if n % 2 else None)
        space.add_messages([reply], conversation=f"c{n % 5}")
    assert space.get(fact.id).strength == fact.strength
    assert len(listed(space, kind="memory")) == 1
    space.forget(fact.id)
    assert "shellfish" not in space.recall("Am I allergic to shellfish?").text
    assert "shellfish" not in stored(space)


def test_a_memory_takes_its_carriers_and_earlier_versions(space, stored):
    space.add_messages([user("I live in Ghent. My bike is green."), assistant("Ghent is lovely!")])
    old = space.remember("I live in Ghent", key="home", value="Ghent")
    new = space.update(old.id, "I live in Porto", value="Porto")
    twin = space.remember("i live in porto.")
    receipt = space.forget(new.id)
    assert {old.id, new.id, twin.id} <= set(receipt.deleted)
    assert "porto" not in stored(space) and "live in ghent" not in stored(space)
    assert "My bike is green." in active(space)


def test_a_sentence_that_only_resembles_a_memory_is_held_and_listed(space):
    resembles = say(space, "Could the safe still open with 773311 after the repair?")
    memory = space.remember("The safe code is 773311")
    receipt = space.forget(memory.id)
    assert receipt.held == [resembles.id]
    assert "773311" not in space.recall("safe code").text
    assert space.restore(resembles.id).state == "active"


def test_the_same_claim_said_elsewhere_stays_and_is_listed(space):
    here = say(space, "The roof was replaced in 2019.", conversation="a")
    there = say(space, "The roof was replaced in 2019.", conversation="b")
    receipt = space.forget(conversation="a")
    assert here.id in receipt.deleted and there.id in receipt.still_stated
    assert "2019" in space.recall("When was the roof replaced?").text


def test_a_speaker_goes_with_their_name_and_the_echoes(space, stored):
    space.add_messages(
        [
            user("I keep bees in Uppsala.", name="Wilhelmina"),
            assistant("Keeping bees in Uppsala sounds rewarding."),
            user("I restore old radios.", name="Osk"),
        ]
    )
    space.forget(speaker="Wilhelmina")
    assert active(space, kind="source") == {"I restore old radios."}
    assert "wilhelmina" not in stored(space) and "uppsala" not in stored(space)


def test_a_speaker_in_a_conversation_means_their_turns_there(space):
    say(space, "The kiln is electric.", name="Mo", conversation="a")
    say(space, "The glaze is celadon.", name="Jo", conversation="a")
    say(space, "The wheel is broken.", name="Mo", conversation="b")
    space.forget(speaker="Mo", conversation="a")
    assert active(space, kind="source") == {"The glaze is celadon.", "The wheel is broken."}


def test_values_match_whole_words_in_any_case_and_any_field(space, stored):
    space.add_messages([user("Call ANN at noon."), assistant("Anna and the annex are ready.")])
    space.remember("The dentist is booked", metadata={"for": ["Ann"]})
    space.remember("Has a new colleague", key="colleague", value="Ann Lee")
    space.forget(values="ann")
    assert active(space) == {"Anna and the annex are ready."}
    assert "dentist" not in stored(space)


def test_a_preview_names_the_same_records_and_changes_nothing(space, stored):
    source = say(space, "The allotment is plot 12.")
    space.derive("Water plot 12 on Friday", inputs=[source.id], by="planner@1")
    before = stored(space)
    preview = space.forget(source.id, dry_run=True)
    assert preview.id is None and stored(space) == before
    assert space.forget(source.id).deleted == preview.deleted


def test_lineage_is_followed_through_stacked_diamonds(space):
    root, bystander = space.remember("root"), space.remember("bystander")
    layer = [root.id]
    for depth in range(24):  # 2 ** 24 paths
        layer = [space.derive(f"{side} {depth}", inputs=layer, by="d").id for side in ("l", "r")]
    space.hold(root.id)
    assert active(space) == {"bystander"}
    space.restore(root.id)
    assert len(space.explain(root.id).dependants) == len(active(space)) - 2 == 48
    assert space.forget(root.id).count == 49
    assert [record.id for record in listed(space)] == [bystander.id]


@pytest.mark.parametrize(
    "selector", [{}, {"conversation": ""}, {"values": []}, {"values": [" "]}, {"convo": "c"}]
)
def test_a_missing_empty_or_misspelt_selector_deletes_nothing(space, selector):
    kept = say(space, "The piano is tuned in May.", conversation="c")
    with pytest.raises(InvalidInput):
        space.forget(**selector)
    with pytest.raises(NotFound):
        space.forget(kept.id, conversation="C")
    assert space.get(kept.id).state == "active"


def test_a_receipt_lists_each_store_and_can_be_fetched_again(space, other, tmp_path):
    memory = space.remember("The alarm code is 5150")
    space.export(tmp_path / "before.jsonl")
    receipt = space.forget(memory.id)
    removal = {store.name: store.removal for store in receipt.stores}
    assert removal["graph"] == "done" and removal["database files"] == "pending"
    assert removal["earlier exports"] == "outside_reach"
    assert space.receipt(receipt.id) == receipt
    with pytest.raises(NotFound):
        other.receipt(receipt.id)


def test_erasure_takes_every_state_in_more_than_one_batch(space, other, cypher, monkeypatch):
    monkeypatch.setattr("rescind.graph.erase.BATCH", 25)
    space.add_messages([user(f"Shelf {n} holds box {n}.") for n in range(60)], extract=False)
    space.correct(space.remember("Shelf 1 is oak").id, "Shelf 1 is pine")
    space.hold(space.remember("Shelf 2 is loose").id)
    space.forget(space.remember("Shelf 3 is secret").id)
    other.remember("Shelf 1 is oak")
    receipt = space.erase()
    assert receipt.count == len(receipt.deleted) == 63
    left = "MATCH (n) WHERE n.space = $id OR n.id = $id RETURN count(n) AS n"
    assert cypher(left, id=space.id) == [{"n": 0}]
    assert space.recall("shelf").text == "" and active(other) == {"Shelf 1 is oak"}


def test_a_late_reply_is_skipped_while_an_erasure_is_unfinished(space, monkeypatch):
    used = space.remember("Owes money")
    with monkeypatch.context() as patch:
        patch.setattr(space._graph, "finish_erasure", lambda print_: [])
        space.erase()
    reply = {"role": "assistant", "content": "Pay it back soon.", "recalled": [used.id]}
    added = space.add_messages([user("I row."), reply, user("I also sail.")])
    assert [(one.index, one.reason) for one in added.skipped] == [(1, "used_forgotten")]


def test_erasure_takes_a_message_of_which_nothing_was_stored(space, stored):
    space.suppress(values=["asthma"])
    space.add_messages("I have asthma.")
    space.erase()
    assert space.id not in stored(space)


def test_suppression_keeps_a_value_out_by_every_route(space, other, stored, tmp_path):
    other.remember("Takes Sertraline daily")
    other.export(tmp_path / "other.jsonl")
    source = say(space, "The pharmacy closes at six.")
    space.suppress(values=["sertraline"])
    added = space.add_messages("I take sertraline. The bus is late.")
    assert [skip.reason for skip in added.skipped] == ["suppressed"]
    assert space.remember("Uses SERTRALINE").reason == "suppressed"
    space.derive("Buy sertraline", inputs=[source.id], by="planner@1")
    space.set_summary("profile", [("On sertraline", [source.id])], by="s@1")
    space.correct(space.remember("Takes a pill").id, "Takes sertraline")
    assert space.load(tmp_path / "other.jsonl").skipped == 1
    assert "sertralin" not in stored(space) and "The bus is late." in active(space)
    space.unsuppress(values=["Sertraline"])
    assert space.remember("Takes sertraline").state == "active"


def test_a_suppressed_statement_still_holds_back_the_value_it_replaces(space):
    old = space.remember("Lives in Ghent", key="home", category="identity")
    space.suppress(category="identity")
    assert space.remember("Lives in Porto", key="home", category="identity").text is None
    assert space.get(old.id).state == "needs_review"


def test_pasted_secrets_are_masked_and_an_order_number_is_kept(space, stored):
    added = space.add_messages("My card is 4111 1111 1111 1111. The order is 1234567890123456.")
    assert added.messages[0].masked
    assert "4111 1111" not in stored(space) and "1234567890123456" in stored(space)
