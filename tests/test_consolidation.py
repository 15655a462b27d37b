"""What upkeep does by default: it adds summaries, and takes nothing away."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from aging import FACTS, chat, fate, later, memory
from chat import listed, say
from test_llm import completion, model  # noqa: F401
from test_plans import SCANS, plan  # noqa: F401

from rescind import NotFound, Store

NAME = "conversation/c1"


def texts(space, name):
    return [claim.text for claim in space.summary(name).claims]


@pytest.fixture
def summarised(timed, clock):
    chat(timed)
    later(timed, clock, 7)
    return timed


def test_a_conversation_is_summarised_a_week_after_it_ends(timed, clock):
    chat(timed)
    chat(timed, ["I play the oboe."], "short")
    before = listed(timed)
    later(timed, clock, 6)
    with pytest.raises(NotFound):
        timed.summary(NAME)
    clock.move(days=1)
    assert timed.maintain(dry_run=True).conversations == timed.maintain().conversations == 2
    claims = timed.summary(NAME).claims
    assert len(claims) >= 10
    for claim in claims:
        assert [timed.get(id).text for id in claim.inputs] == [claim.text]
        assert claim.origin == "inferred"
    assert [timed.get(record.id) for record in before] == before
    with pytest.raises(NotFound):
        timed.summary("conversation/short")


def test_recall_is_as_it_was(timed, clock):
    chat(timed)
    clock.move(days=7)
    questions = ["What am I allergic to?", "Where do I live?", "What food do I like?"]
    before = [timed.recall(question) for question in questions]
    assert timed.maintain().claims_written
    assert [timed.recall(question) for question in questions] == before


def test_a_second_run_has_nothing_to_look_at(summarised, clock):
    assert later(summarised, clock, 30).model_dump(exclude_defaults=True) == {"spaces": 1}
    say(summarised, "I play the oboe.", conversation="c2")
    assert summarised.maintain().records_checked <= 3


def test_forgetting_an_input_takes_just_its_claims_at_once(summarised, clock, stored):
    before = texts(summarised, NAME)
    summarised.forget(memory(summarised, "figs").id)
    assert texts(summarised, NAME) == [text for text in before if "figs" not in text]
    later(summarised, clock, 1)
    assert "figs" not in stored(summarised) and "peanuts" in summarised.summary("profile").text


def test_a_forgotten_summary_is_not_made_again(summarised, clock):
    summarised.forget(summarised.summary("profile").id)
    later(summarised, clock, 1)
    assert texts(summarised, "profile") == []
    assert "peanuts" in summarised.recall("What am I allergic to?").text


def test_claims_are_derived_again_after_a_change(summarised, clock):
    summarised.correct(memory(summarised, "figs").id, "I love dates.")
    say(summarised, "I live in Porto.", conversation="c2")
    later(summarised, clock, 1)
    for name in (NAME, "profile"):
        text = summarised.summary(name).text
        assert "dates" in text and "figs" not in text and "Ghent" not in text
    assert "Porto" in summarised.summary("profile").text
    assert [r for r in listed(summarised, state="needs_review") if r.kind == "memory"] == []


def test_a_held_memory_returns_to_its_summaries(summarised, clock):
    figs = summarised.hold(memory(summarised, "figs").id)
    later(summarised, clock, 1)
    assert "figs" not in summarised.summary(NAME).text + summarised.summary("profile").text
    summarised.restore(figs.id)
    later(summarised, clock, 1)
    assert "figs" in summarised.summary(NAME).text and "figs" in summarised.summary("profile").text


def test_the_profile_puts_what_lasts_first_and_says_whom_it_is_about(timed):
    timed.remember("Likes opera", category="preference", importance=10)
    for _ in range(2):
        timed.remember("Cannot eat gluten", category="constraint", subject="Tom")
    timed.remember("Probably likes jazz", origin="inferred")
    timed.maintain()
    assert timed.summary("profile").text == "Tom: Cannot eat gluten\nLikes opera"


def test_an_applications_own_profile_is_left_alone(timed):
    fact = timed.remember("Ana is vegan", category="constraint")
    own = timed.set_summary("profile", [("Eats plants", [fact.id])], by="app")
    timed.maintain()
    assert timed.summary("profile") == own


def test_a_conversation_that_never_ends_is_consolidated_too(timed, clock):
    for fact in FACTS:
        chat(timed, [fact])
        clock.move(days=2)
    timed.maintain()
    assert "peanuts" in timed.summary(NAME).text


def test_repeated_episodes_become_one_inference(timed, clock):
    reports = []
    for when in ("today", "this morning", "on Monday", "yesterday"):
        reports.append(timed.remember(f"Went bouldering {when}", category="event"))
        made = later(timed, clock, 1).facts_inferred
        assert made == (len(reports) == 3)
    [fact] = [record for record in listed(timed) if record.origin == "inferred"]
    assert fact.inputs == [record.id for record in reports[:3]] and "bouldering" in fact.text
    timed.forget(fact.id)
    timed.remember("Went bouldering", category="event")
    assert later(timed, clock, 1).facts_inferred == 0


def test_what_can_never_be_served_has_no_vector_until_it_is_restored(timed):
    wrong = timed.remember("Ana keeps bees")
    timed.correct(wrong.id, "Ana keeps goats")
    former = timed.remember("Ana drives a Skoda")
    timed.update(former.id, "Ana rides a bicycle")
    assert timed.maintain().vectors_dropped == 1
    vectors = timed.stats().vectors
    timed.restore(wrong.id)
    assert timed.stats().vectors == vectors + 1
    assert "bees" in timed.recall("Who has a hive for honey?").text


def test_two_copies_beside_a_writer_make_each_claim_once(timed, clock):
    chat(timed)
    clock.move(days=7)
    figs = memory(timed, "figs")
    with ThreadPoolExecutor() as pool:
        jobs = [timed.maintain, timed.maintain, lambda: timed.forget(figs.id)]
        for job in [pool.submit(job) for job in jobs]:
            job.result()
    timed.maintain()
    claims = texts(timed, NAME)
    assert len(claims) == len(set(claims)) >= 9 and fate(timed, figs) == "forgotten"
    assert listed(timed, contains="figs") == []


def test_a_model_must_cite_and_its_failure_is_tried_again(login, timed, clock, model):  # noqa: F811
    url = f"http://127.0.0.1:{model.server_port}/v1"
    chat(timed)
    clock.move(days=7)
    with Store.open(**login, clock=clock, llm_url=url, llm_model="small") as store:
        space = store.space(timed.id)
        space.set_policy({"consolidation": {"summariser": "llm"}})
        model.status = 401
        [problem] = space.maintain().problems
        assert "RESCIND_LLM_KEY" in problem and "peanuts" in space.summary("profile").text
        rows = json.loads(model.calls[0][2]["messages"][1]["content"])
        figs, kayak = (next(r["index"] for r in rows if w in r["text"]) for w in ("figs", "kayak"))
        claims = [
            {"memories": [figs, kayak], "text": "I love figs and own a red kayak."},
            {"memories": [figs], "text": "I love figs and live in Ghent."},
            {"memories": [], "text": "I drive a Skoda."},
            {"memories": [99], "text": "I drive a Skoda."},
        ]
        model.status, model.answer = 200, completion(json.dumps({"claims": claims}))
        assert space.maintain().problems == []
        [claim] = space.summary(NAME).claims
        assert (claim.text, len(claim.inputs)) == (claims[0]["text"], 2)
        assert space.stats().llm_calls == 1


@pytest.mark.parametrize(
    "name", ["due_spaces", "due", "conversation", "rest", "ranked", "episodes", "look", "heirs"]
)
def test_what_is_due_is_found_through_an_index(plan, name):  # noqa: F811
    assert [operator for operator in plan(f"upkeep/{name}") if SCANS.search(operator)] == []
