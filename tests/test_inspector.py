"""The inspector's pages, used as a person uses them."""

import re

import pytest
from chat import active, assistant, on, say, user
from service import shared_service  # noqa: F401
from visitor import new_visitor  # noqa: F401

from rescind.api.inspector import words
from rescind.schema.records import Category, Origin, Reason


@pytest.fixture
def ana(visitor, space):
    return visitor.enter(space)


def test_every_term_has_plain_words():
    assert (set(words.CATEGORIES), set(words.ORIGINS)) == (set(Category), set(Origin))
    assert set(words.REASONS) == set(Reason)


def test_an_empty_space_explains_each_page(ana):
    for page in ("", "conversations", "review"):
        assert ana.go(page).texts(".empty p")
    assert "Nothing has those words" in ana.go("search", words='"*:(').text
    assert "told nothing" in ana.go("ask").press("Ask", question="Who am I?").text


def test_memories_are_grouped_filtered_and_paged(ana, space):
    goals = [space.remember(f"Run {number} km", category="goal").text for number in range(27)]
    space.hold(space.remember("Likes figs", category="preference").id)
    space.remember("Has a cat", origin="observed")
    assert ana.go().texts("h2") == ["Goals", "Other facts"]
    assert ana.rows == [*goals[:-6:-1], "Has a cat"]
    assert ana.follow("See all 27").rows + ana.follow("Older").rows == goals[::-1]
    assert ana.go().press("Apply", origin="observed").rows == ["Has a cat"]
    assert ana.go().press("Apply", state="needs_review").rows == ["Likes figs"]
    first = ana.go().press("Search", words="run").rows
    assert sorted(first + ana.follow("More").rows) == sorted(goals)


def test_a_memory_shows_its_sentence_in_context_its_history_and_its_picture(ana, space):
    say(space, "I live in Ghent.", said_at=on(1))
    turns = [assistant("Any news?"), user("Guess what. I moved to Porto."), assistant("Lovely!")]
    space.add_messages(turns, conversation="news")
    ana.go().follow("I moved to Porto.")
    assert ana.texts(".message a") == ["Any news?", "Guess what.", "I moved to Porto.", "Lovely!"]
    assert ana.texts("mark") == ["I moved to Porto."]
    assert ana.rows == ["I moved to Porto.", "I live in Ghent."]
    assert "Told directly" in ana.text and ana.page.select("meter")
    assert "I live in Ghent." in ana.texts(".picture text")
    assert "Something newer took its place" in ana.follow("I live in Ghent.").text


def test_what_yielded_no_memory_can_be_found_and_forgotten(ana, space, stored):
    space.add_messages("Is the Zanzibar ferry running? What time is it?", conversation="trip")
    space.add_messages("Who won the match?")
    assert ana.go().rows == [] and "Zanzibar" in ana.go("conversations").text
    ana.press("Search", words="ZANZI").follow("Is the Zanzibar").press("Forget…")
    assert ana.press("Forget for good").texts("h1") == ["1 item forgotten"]
    assert "zanzibar" not in stored(space)
    ana.go("conversations").follow("What time").press("Forget the whole chat")
    ana.press("Forget for good")
    assert active(space) == {"Who won the match?"}


def test_chats_are_paged_without_loss(ana, space):
    said = [f"Line {number}?" for number in range(65)]
    space.add_messages([assistant(text) for text in said], extract=False)
    newer = ana.go("conversations").texts(".message a")
    assert ana.follow("Older").texts(".message a") + newer == said


@pytest.mark.parametrize(("how", "reason"), [("was wrong", "corrected"), ("has", "updated")])
def test_a_correction_or_a_change(ana, space, how, reason):
    old = space.remember("Ana is vegetarian", key="diet")
    for refused in (" ", old.text, "x" * 20_001):
        assert ana.go("record", id=old.id).press(f"Save: it {how}", text=refused).status == 422
        assert ana.page.select_one("textarea").get_text() == refused
    ana.press(f"Save: it {how}", text="Ana is vegan\r\nand eats no honey")
    assert active(space) == {"Ana is vegan\nand eats no honey"}
    assert space.get(old.id).reason == reason
    ana.go("record", id=old.id).press("Bring back")
    assert active(space) == {old.text}


def test_confirm_pin_hold_end_and_undo(ana, space):
    [figs] = space.add_messages("I love figs.").memories
    assert ana.go("record", id=figs.id).press("Pin").go().texts("h2")[0].startswith("Pinned")
    ana.go("record", id=figs.id).press("Unpin").press("Put on hold")
    assert (space.get(figs.id).pinned, active(space)) == (False, set())
    ana.press("Bring back").press("It should not have become a memory")
    assert (active(space, kind="memory"), active(space)) == (set(), {"I love figs."})
    assert ana.go("search", words="figs", state="active").rows == ["I love figs."]
    rows = space.remember("Rows on Sundays")
    assert "Very sure" in ana.go("record", id=rows.id).press("Confirm").text
    assert ana.go().rows == ["Rows on Sundays"]
    ana.follow("Rows").press("It is simply no longer true")
    assert active(space, kind="memory") == set()


def test_forgetting_shows_what_goes_and_asks_again_if_that_changes(ana, space):
    diet = space.remember("Ana is vegetarian")
    space.derive("Book the green menu", inputs=[diet.id], by="planner")
    assert ana.go("record", id=diet.id).press("Forget…").rows == [diet.text, "Book the green menu"]
    space.derive("Buy lentils", inputs=[diet.id], by="planner")
    assert "Buy lentils" in ana.press("Forget for good").rows and len(active(space)) == 3
    assert ana.press("Forget for good").texts("h1") == ["3 items forgotten"] and not active(space)
    assert "Files on the server" in ana.go("data").follow("3 items forgotten").text
    assert ana.go("record", id=diet.id).texts("h1") == ["This is not remembered"]


def test_a_word_is_forgotten_kept_out_and_let_in_again(ana, space):
    space.remember("Sees a doctor at Linden")
    ana.go("data").press("Forget…", value="linden").press("Forget for good", keep_out="on")
    space.remember("Linden called")
    assert not active(space)
    assert "Nothing changed" in ana.go("data").press("Allow again", value="lindn").text
    ana.press("Allow again", value="Linden").press("Keep out: Goals")
    space.remember("Linden called")
    space.remember("Run a marathon", category="goal")
    ana.press("Allow again: Goals")
    space.remember("Learn Czech", category="goal")
    assert active(space) == {"Linden called", "Learn Czech"}


def test_the_queue_is_worked_down_to_nothing(ana, space, other, stored):
    for text in ("My old PIN is 483920.", "Please forget my old PIN."):
        space.add_messages(text)
    for each in (space, other):
        each.remember("Ana is vegetarian", key="diet")
        each.remember("Ana orders fish", key="diet", origin="observed")
    space.hold(space.remember("Ana rows").id)
    assert ana.go("review").texts(".badge") == ["3 waiting"]
    ana.press("This is right: Ana orders fish").press("Bring back: Ana rows")
    ana.press("Forget these").press("Forget for good")
    assert active(space) == {"Ana orders fish", "Ana rows"} and "483920" not in stored(space)
    space.add_messages([user("The safe is behind the clock."), user("Please forget that.")])
    assert "Nothing is waiting" in ana.go("review").press("Keep them").text
    assert "The safe is behind the clock." in active(space)


def test_a_question_shows_exactly_what_an_agent_gets(ana, space):
    space.remember("Ana likes figs & <plums>")
    space.remember("Ana likes tabs", scope="code")
    for scope in ("", "cooking"):
        ana.go("ask").press("Ask", question="What does Ana like?", scope=scope)
        given = space.recall("What does Ana like?", scope=scope or None).text
        assert ana.page.select_one("#context").get_text() == given and "figs" in given


def test_export_and_erase(ana, space, other, stored, tmp_path):
    space.remember("Ana likes figs")
    copy = ana.go("data").press("Download").answer
    assert copy.headers["content-disposition"].startswith("attachment")
    (tmp_path / "copy").write_bytes(copy.content)
    other.load(tmp_path / "copy")
    assert ana.go("data").press("Erase…").press("Erase everything", sure="no").status == 422
    assert active(space) == active(other) == {"Ana likes figs"}
    assert ana.press("Erase everything", sure="Erase ").texts("h1") == ["Everything is erased"]
    assert "figs" not in stored(space)


def test_stored_text_stays_text_and_our_terms_stay_ours(visitor, service, store, space):
    odd = '"></textarea></svg><i id=x>{{7*7}}&amp; fig'
    space = store.space(space.id + odd)
    said = say(space, odd, name=odd, conversation=odd)
    fields = {"key": odd, "subject": odd, "scope": odd, "by": odd, "metadata": {odd: odd}}
    made = space.derive(odd + "s", inputs=[said.id], **fields)
    space.hold(space.remember(odd + "gy").id)
    visitor.sign_in(service.token("owner", space))
    for step in (
        lambda: visitor.go(),
        lambda: visitor.go("conversations"),
        lambda: visitor.go("review"),
        lambda: visitor.go("record", id=made.id),
        lambda: visitor.go("search", words=odd),
        lambda: visitor.press("Forget every mention"),
        lambda: visitor.go("ask").press("Ask", question=odd, scope=odd),
    ):
        assert odd in step().text and not visitor.page.select("i, script, style, [style]")
        assert not re.search("(?i)tombstone|carrier|needs_review|supersede", visitor.text)
        assert visitor.answer.headers["content-security-policy"].startswith("default-src 'none'")
        for tag in visitor.page.select("[href], [src], [action]"):
            assert (tag.get("href") or tag.get("src") or tag["action"]).startswith(("/insp", "#"))


def test_a_bad_address_gets_a_page_that_says_so(ana, other):
    for status, page, query in [
        (404, "nowhere", {}),
        (404, "record", {"id": other.remember("Likes figs").id}),
        (404, "record", {}),
        (404, "receipt", {"id": "x"}),
        (422, "", {"category": "x"}),
        (422, "", {"state": "deleted"}),
        (422, "conversations", {"before": "x"}),
        (422, "search", {"words": "a", "skip": -1}),
        (413, "search", {"words": "a" * 1001}),
    ]:
        assert ana.go(page, **query).status == status
        assert ana.texts(".lead") and "figs" not in ana.text
