"""Export and load."""

import pytest
from chat import active, assistant, listed, on, say, user

from rescind import InvalidInput


def everything(space):
    return listed(space) + listed(space, state="deleted")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "export.jsonl"


@pytest.fixture
def source(space):
    """Fills the space with records in every state, and gives the sentence that others rest on."""
    chat = [user("I live in Ghent. I row on Sundays.", name="Ana", id="m1", said_at=on(2))]
    said = space.add_messages([*chat, assistant("You live in Ghent.")], metadata={"app": 1})
    rows = said.messages[0].sources[1]
    plan = space.derive("Keep Sundays free for rowing", inputs=[rows.id], by="planner@1")
    space.set_summary("profile", [("Rows weekly", [plan.id])], by="s@1")
    space.remember("I live in Ghent", key="home", said_at=on(2), subject="Ana")
    space.remember("I live in Porto", key="home", said_at=on(9), subject="Ana", pinned=True)
    space.remember("I live in Lyon", key="home", origin="inferred", subject="Ana")
    space.correct(space.remember("The boat is red").id, "The boat is green")
    space.hold(space.remember("The oars are borrowed", expires_at="2999-01-01T00:00+09:00").id)
    space.forget(space.remember("The club code is 9902").id)
    return rows


def test_loading_twice_gives_the_same_records_and_lineage(space, other, source, file):
    written = space.export(file)
    assert other.load(file).records == written.records == len(everything(space))
    assert other.load(file).records == 0
    assert everything(other) == everything(space)
    assert other.explain(source.id) == space.explain(source.id)
    assert other.summary("profile") == space.summary("profile")
    assert other.recall("Where does Ana live?").text == space.recall("Where does Ana live?").text
    assert other.forget(source.id).deleted == space.forget(source.id, dry_run=True).deleted
    assert other.summary("profile").text == ""


def test_an_old_export_brings_nothing_back(space, source, file, stored):
    space.export(file)
    gone = space.forget(source.id).count
    assert space.load(file).skipped == gone
    assert "sundays" not in stored(space)


def test_the_files_tombstones_take_live_records_and_what_came_of_them(space, other, source, file):
    space.export(file)
    other.load(file)
    later = other.derive("Buy rowing gloves", inputs=[source.id], by="planner@2")
    space.forget(source.id)
    space.export(file)
    assert other.load(file).deleted >= 4
    assert other.get(later.id).state == "deleted"


def test_an_export_from_before_an_erasure_needs_leave(space, source, file):
    space.export(file)
    space.erase()
    assert space.load(file).records == 0 and listed(space) == []
    space.load(file, allow_forgotten=True)
    assert source.text in active(space)


def test_a_conversation_that_both_sides_took_in_is_not_doubled(space, other, file):
    chat = [user("I keep a kiln in the shed."), assistant("Mind the ventilation.")]
    for side in (space, other):
        side.add_messages(chat, conversation="c")
    count = len(listed(other))
    space.export(file)
    other.load(file)
    assert len(listed(other)) == count


def test_line_ends_and_a_byte_order_mark_do_no_harm(space, other, file):
    say(space, "Zoë owns a kayak.")
    space.export(file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    other.load(file)
    assert everything(other) == everything(space)


@pytest.mark.parametrize(
    ("damage", "where"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [*lines[:4], *lines[5:]], "line 5"),
        (lambda lines: [*lines[:6], lines[6][:40], *lines[7:]], "line 7"),
        (lambda lines: [line.replace("green", "black") for line in lines], r"line \d+"),
        (lambda lines: [lines[0].replace('"version":1', '"version":9'), *lines[1:]], "version 9"),
        (lambda lines: [], "empty"),
    ],
)
def test_a_damaged_file_loads_nothing_and_says_where(space, other, source, file, damage, where):
    space.export(file)
    file.write_text("".join(f"{line}\n" for line in damage(file.read_text().splitlines())))
    with pytest.raises(InvalidInput, match=where):
        other.load(file)
    assert everything(other) == []
