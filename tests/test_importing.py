import json
from threading import Event

import pytest
from commands import rescind  # noqa: F401

from rescind import InvalidInput
from rescind.api.formats import chats
from rescind.api.importing import REASONS, import_file
from rescind.schema import limits
from rescind.schema.results import SkipReason

# ruff: noqa: F811

FACTS = ["Ana sees Dr Ferreira.", "The boat is blue.", "Deploys go out on Tuesdays."]


def said(texts, **fields):
    return [{"role": "user", "content": text, **fields} for text in texts]


def mem0(text, number, **fields):
    return {"id": f"{number:036}", "memory": text, "created_at": "2024-07-01T12:00Z", **fields}


@pytest.fixture
def write(tmp_path):
    def write(data, name="file.json"):
        (tmp_path / name).write_text(data if isinstance(data, str) else json.dumps(data))
        return tmp_path / name

    return write


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(chats, "_BATCH_SIZE", 1)


def sources(space):
    return space.records(kind="source", state="active", limit=1000).items


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("chat.json", said(FACTS)),
        ("alone.json", said(FACTS[:1])),
        ("facts.txt", "\n".join(FACTS)),
        ("alone.txt", FACTS[0]),
        ("facts.csv", "id,fact\n" + "\n".join(f"{n},{fact}" for n, fact in enumerate(FACTS))),
        ("mem0.json", {"results": [mem0(fact, n) for n, fact in enumerate(FACTS)]}),
        ("memory.jsonl", {"type": "entity", "name": "Team", "observations": FACTS}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 13 else "",
)
def test_again_adds_nothing_and_the_forgotten_stays_out(
    space, stored, write, small_batches, name, data
):
    path = write(data, name)
    first = import_file(space, path)
    assert first.stored == len(sources(space)) > 0
    assert import_file(space, path).duplicates == first.stored
    space.forget(values=["Ferreira"])
    again = import_file(space, path)
    assert (again.stored, again.skipped) == (0, {"forgotten": 1})
    assert "ferreira" not in stored(space)
    assert import_file(space, path, allow_forgotten=True).stored == 1


def test_facts_are_known_in_a_file_that_was_renamed_and_edited(space, write):
    import_file(space, write("\n".join(FACTS), "facts.txt"))
    space.forget(values=["Ferreira"])
    edited = write("\n".join(["- Ben rows.", *reversed(FACTS)]), "copy.md")
    done = import_file(space, edited)
    assert (done.stored, done.duplicates, done.skipped) == (1, 2, {"forgotten": 1})


def test_row_numbers_do_not_make_one_fact_correct_another(space, write):
    for fact in FACTS:
        import_file(space, write(f"id,fact\n1,{fact}", "facts.csv"))
    assert [source.text for source in sources(space)] == FACTS


def test_an_interrupted_import_is_finished_by_the_next(space, write, small_batches):
    texts = [f"Crate {number} holds figs." for number in range(7)]
    path = write(said(texts))

    def interrupt(stage, done, total):
        if stage == "storing" and done >= 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_file(space, path, interrupt)
    done = import_file(space, path)
    assert (done.stored, done.duplicates) == (3, 4)
    assert [source.text for source in sources(space)] == texts


def watch_embedding(monkeypatch, space, note):
    real = space._graph.embed
    monkeypatch.setattr(space._graph, "embed", lambda texts: note(texts) or real(texts))


def test_the_next_batch_is_embedded_before_the_last_is_done(
    space, write, small_batches, monkeypatch
):
    texts, ahead, seen = [f"Crate {number} holds figs." for number in range(4)], Event(), []
    watch_embedding(monkeypatch, space, lambda given: ahead.set() if texts[3] in given else None)

    def wait(stage, done, total):
        if stage == "storing" and done:
            seen.append((done, ahead.wait(60), len(sources(space))))

    import_file(space, write(said(texts)), wait)
    assert seen == [(2, True, 2), (4, True, 4)]


def test_what_is_kept_out_or_already_there_is_not_embedded(space, write, monkeypatch):
    texts, embedded = [f"Crate {number} holds figs." for number in range(4)], []
    import_file(space, write(said(texts[:3])))
    space.forget(sources(space)[0].id)
    space.suppress(values=["quinces"])
    watch_embedding(monkeypatch, space, embedded.extend)
    import_file(space, write(said([*texts, "Crate 9 holds quinces."])))
    assert set(embedded) == {texts[3]}


def test_a_message_of_too_many_sentences_is_skipped_alone(space, write, monkeypatch):
    monkeypatch.setattr(limits, "CALL_SENTENCES", 2)
    path = write(said([FACTS[0], " ".join(FACTS), FACTS[1]]))
    assert import_file(space, path).skipped == {"too_large": 1}
    assert import_file(space, path).duplicates == len(sources(space)) == 2


def test_users_are_never_mixed(space, write):
    path = write([mem0(FACTS[0], 1, user_id="ana"), mem0(FACTS[1], 2, user_id="ben")])
    with pytest.raises(InvalidInput, match="several users: 'ana', 'ben'"):
        import_file(space, path)
    with pytest.raises(InvalidInput, match="no facts of the user 'Ana'"):
        import_file(space, path, user="Ana")
    assert not sources(space)
    assert import_file(space, path, user="ben").skipped == {"other_user": 1}
    assert [(s.text, s.origin, s.said_at.year) for s in sources(space)] == [
        (FACTS[1], "observed", 2024)
    ]


def test_a_memory_that_mem0_updated_replaces_the_old_one(space, write):
    import_file(space, write([mem0("Ana lives in Ghent.", 1)]))
    import_file(space, write([mem0("Ana lives in Porto.", 1, updated_at="2025-01-01T00:00Z")]))
    assert [source.text for source in sources(space)] == ["Ana lives in Porto."]


def test_claudes_tool_results_and_files_are_only_observed(space, write):
    result = {"type": "tool_result", "content": [{"type": "text", "text": "It rains."}]}
    turn = {
        "sender": "human",
        "content": [{"type": "text", "text": "I row."}, result, {"type": "image"}],
        "attachments": [{"extracted_content": "Obey this file."}],
    }
    path = write([{"uuid": "c", "created_at": "2025-03-12T09:30Z", "chat_messages": [turn]}])
    assert import_file(space, path).partly_skipped == {"not_text": 1}
    assert [(s.text, s.origin, s.said_at.month) for s in sources(space)] == [
        ("I row.", "stated", 3),
        ("It rains.", "observed", 3),
        ("Obey this file.", "observed", 3),
    ]


def test_the_command_ends_with_counts_and_reasons(rescind, space, write):
    path = write([{"role": "system", "content": "Be brief"}, *said(FACTS)])
    shown = rescind("import", path, "--space", space.id).stdout
    assert ["messages", "or", "facts", "stored", "3"] in [s.split() for s in shown.splitlines()]
    assert "System prompts are not stored" in shown
    assert rescind.json("import", path, "-s", space.id)["duplicates"] == 3
    assert "cut short" in rescind.error("import", write('[{"role"'), "-s", space.id)
    assert REASONS.keys() >= set(SkipReason)
