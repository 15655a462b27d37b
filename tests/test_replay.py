"""Resending adds only what is new, and brings nothing back."""

from chat import active, assistant, listed, on, say, user

TRANSCRIPT = [
    user("The cellar floods every spring."),
    assistant("A sump pump would help."),
    user("The spare key is with Mrs Okafor."),
    assistant("Noted."),
    user("The attic needs insulation."),
    assistant("Mineral wool is a good choice."),
]


def outcomes(added):
    return [message.outcome for message in added.messages]


def test_a_transcript_sent_again_adds_only_the_new_turns(space):
    first = space.add_messages(TRANSCRIPT[:4])
    again = space.add_messages(TRANSCRIPT)
    assert outcomes(again) == ["duplicate"] * 4 + ["stored"] * 2
    assert [m.id for m in again.messages[:4]] == [m.id for m in first.messages]
    assert len(listed(space, kind="source")) == 6


def test_a_sliding_window_adds_each_turn_once(space):
    for end in range(1, 7):
        space.add_messages(TRANSCRIPT[max(0, end - 3) : end])
    assert [r.text for r in listed(space, kind="source")] == [m["content"] for m in TRANSCRIPT]


def test_a_second_yes_is_stored(space):
    for _ in range(2):
        assert outcomes(space.add_messages("yes")) == ["stored"]


def test_a_forgotten_turn_stays_out_and_the_result_says_why(space, stored):
    space.forget(space.add_messages(TRANSCRIPT).messages[2].id)
    again = space.add_messages(TRANSCRIPT)
    [skip] = again.skipped
    assert (skip.index, skip.reason) == (2, "forgotten") and "allow_forgotten" in skip.detail
    assert "okafor" not in stored(space) and len(listed(space, kind="source")) == 5
    space.add_messages(TRANSCRIPT, allow_forgotten=True)
    assert "Okafor" in space.recall("Who has the spare key?").text


def test_a_whole_forgotten_conversation_stays_out(space):
    space.add_messages(TRANSCRIPT, conversation="house")
    space.forget(conversation="house")
    assert outcomes(space.add_messages(TRANSCRIPT, conversation="house")) == ["skipped"] * 6
    assert listed(space) == []


def test_a_dated_sentence_is_recognised_in_another_conversation(space):
    space.forget(say(space, "The loan was refused.", said_at=on(3), conversation="a").id)
    backfill = [user("The loan was refused.", said_at=on(3))]
    assert outcomes(space.add_messages(backfill, conversation="b")) == ["skipped"]


def test_saying_it_again_is_new_evidence(space):
    space.forget(say(space, "The loan was refused.").id)
    assert say(space, "The loan was refused.").state == "active"


def test_new_text_under_an_old_id_is_a_correction(space):
    first = space.add_messages([user("The flat is number 14. It faces south.", id="m1")])
    edit = space.add_messages([user("The flat is number 15. It faces south.", id="m1")])
    assert edit.messages[0].id == first.messages[0].id
    assert active(space, kind="source") == {"The flat is number 15.", "It faces south."}
    late = space.add_messages([user("The flat is number 14. It faces south.", id="m1")])
    assert outcomes(late) == ["duplicate"]
    assert "14" not in space.recall("Which number is the flat?").text


def test_a_late_reply_that_used_a_forgotten_record_is_not_stored(space, stored):
    fact = space.remember("The lawyer is called Quennell")
    used = space.recall("Who is the lawyer?").ids
    space.forget(fact.id)
    replies = [assistant("You could ring Mr Q.", recalled=used), assistant(fact.text + ".")]
    added = space.add_messages(replies)
    assert [skip.reason for skip in added.skipped] == ["used_forgotten", "forgotten"]
    assert "quennell" not in stored(space) and listed(space) == []


def test_erasure_refuses_what_is_dated_before_it(timed, clock):
    old = [user("The old bank is Nordhaven.", said_at=on(3))]
    timed.add_messages(old)
    timed.erase()
    clock.move(seconds=1)
    assert [skip.reason for skip in timed.add_messages(old).skipped] == ["erased"]
    assert say(timed, "The new bank is Sudhaven.").state == "active"


def test_every_message_gets_an_outcome(space):
    picture = {"type": "image_url", "image_url": {"url": "data:,"}}
    system = {"role": "system", "content": "Be terse."}
    added = space.add_messages([system, assistant(None), user([picture, "My shed."]), user(" ")])
    assert outcomes(added) == ["skipped", "skipped", "stored", "skipped"]
    assert [skip.reason for skip in added.skipped] == ["system", "empty", "not_text", "empty"]
