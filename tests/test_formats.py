import json
import tracemalloc
import zipfile
from datetime import UTC, datetime

import pytest

from rescind.api.formats import read_chats
from rescind.schema.errors import InvalidInput

FIGS = {"role": "user", "content": "I love figs"}
NOTED = {"role": "assistant", "content": "Noted é😀"}
BOTH = ["I love figs", "Noted é😀"]
MARCH = datetime(2025, 3, 12, 9, 30, tzinfo=UTC)


def lines(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "chat.txt"
        data = data if isinstance(data, str | bytes) else json.dumps(data, indent=1)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read_chats(path))

    return read


def contents(chats):
    return [(chat.conversation, [message.content for message in chat.messages]) for chat in chats]


def turn(role, *parts, **fields):
    return {"author": {"role": role}, "content": {"parts": list(parts)}, **fields}


def exported(*turns, id="c1"):
    """A ChatGPT conversation with a single branch."""
    mapping = {"n0": {"message": None, "parent": None}}
    for number, message in enumerate(turns, 1):
        mapping[f"n{number}"] = {"message": message, "parent": f"n{number - 1}"}
    return {
        "conversation_id": id,
        "create_time": MARCH.timestamp(),
        "current_node": f"n{len(turns)}",
        "mapping": mapping,
    }


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ([FIGS, NOTED], [("chat", BOTH)]),
        ({"messages": [FIGS, NOTED]}, [("chat", BOTH)]),
        ({"messages": [FIGS, NOTED], "conversation": "a", "id": "b"}, [("a", BOTH)]),
        ([{"id": n, "messages": [FIGS, NOTED]} for n in (7, None)], [("7", BOTH), ("chat", BOTH)]),
        (lines(FIGS, NOTED), [("chat", BOTH)]),
        ("\ufeff\r\n" + lines(FIGS, NOTED).replace("\n", "\r\n\r\n").rstrip(), [("chat", BOTH)]),
        (lines(*[{"messages": [FIGS, NOTED]}] * 2), [("chat", BOTH), ("chat-2", BOTH)]),
        (lines([FIGS, NOTED], [FIGS, NOTED]), [("chat", BOTH), ("chat-2", BOTH)]),
        ([[FIGS, NOTED], [FIGS, NOTED]], [("chat", BOTH), ("chat-2", BOTH)]),
        (
            lines(*({**said, "conversation": name} for said in (FIGS, NOTED) for name in "ab")),
            [("a", BOTH), ("b", BOTH)],
        ),
    ],
    ids=range(10),
)  # fmt: skip
def test_shapes_are_told_apart_by_content(read, data, expected):
    assert contents(read(data)) == expected


@pytest.mark.parametrize(
    ("given", "role", "name"),
    [
        ({"speaker": "Ana", "text": "hi", "timestamp": MARCH.timestamp()}, "user", "Ana"),
        ({"Sender": "Bot", "Message": "hi", "createdAt": "2025-03-12T09:30Z"}, "assistant", None),
        ({"role": "Human", "content": "hi", "created_at": MARCH.timestamp() * 1000}, "user", None),
        ({"role": "tool", "speaker": "web", "content": "hi", "said_at": str(MARCH)}, "tool", "web"),
    ],
)
def test_common_spellings(read, given, role, name):
    (message,) = read([given])[0].messages
    assert (message.role, message.name) == (role, name)
    assert (message.content, message.said_at) == ("hi", MARCH)


def test_parts_calls_and_metadata_are_kept(read):
    metadata = {"score": 0.5, "big": 2**70, "tags": [None, {}]}
    given = {"role": "user", "content": [{"type": "text", "text": "hi"}], "metadata": metadata}
    first, call = read([given, {"role": "assistant", "tool_calls": []}])[0].messages
    assert (first.passages(), first.metadata, call.content) == ([("user", "hi")], metadata, None)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "holds no messages"),
        (" \n", "holds no messages"),
        ([], "holds no messages"),
        (lines(FIGS, NOTED)[:-9], "line 2: .*cut short"),
        (json.dumps([FIGS, NOTED])[:-1], "cut short"),
        (lines(FIGS) + "\n{figs}\n" + lines(FIGS), "line 3: not valid JSON"),
        ("role,content\nuser,figs\n", "line 1: not valid JSON"),
        (lines(FIGS).encode("utf-16"), "UTF-8"),
        (lines(FIGS).encode("utf-16-le"), "UTF-8"),
        ('{"role": "user", "content": "café figs"}'.encode("cp1252"), "not UTF-8"),
        ("[" * 100_000, "nested more than"),
        ('{"id": 1e99999999999999999999}', "number is too large"),
        ('{"id": ' + "9" * 5000 + "}", "number is too large"),
        ({"figs": 1}, "expected a message"),
        ("12", "expected a message"),
        ({"messages": "figs"}, "must be an array"),
        ({"messages": [FIGS, None]}, "message 2: .*must be an object"),
        (lines(FIGS, {"role": "figs", "content": "figs"}), "line 2: role"),
        ([FIGS, {"role": "user", "utterance": "figs"}], "item 2: .*no `content`"),
        ([{**FIGS, "timestamp": "01/02/2024"}], "item 1: said_at"),
        ([{**FIGS, "conversation": ["figs"]}], "item 1: conversation"),
        ([{**FIGS, "content": "figs " * 300_000}], "item 1: .*over the limit"),
        ({"mapping": {"a": {"message": {"content": "figs"}}}}, "mapping.a.message.author"),
        (b"PK\x03\x04figs", "zip file that is damaged"),
    ],
    ids=range(24),
)
def test_errors_name_the_file_the_place_and_the_cause_but_no_text(read, data, cause):
    with pytest.raises(InvalidInput, match=cause) as caught:
        read(data)
    assert "chat.txt" in str(caught.value)
    assert "figs" not in str(caught.value)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "missing.json"):
        with pytest.raises(InvalidInput, match="is not a file"):
            next(read_chats(path))


def test_a_damaged_file_gives_nothing(tmp_path):
    (path := tmp_path / "chats.jsonl").write_text(lines({"messages": [FIGS]}) + "{")
    with pytest.raises(InvalidInput):
        next(read_chats(path))


def test_chatgpt_keeps_what_was_said_and_shown(read):
    cited = (
        'In \ue200entity\ue202["city","Porto",0]\ue201 \ue200cite\ue202turn0search0\ue201.【4†a】'
    )
    conversation = exported(
        turn("system", "Be brief"),
        turn("user", "hidden", metadata={"is_visually_hidden_from_conversation": True}),
        turn("user", content={"content_type": "user_editable_context", "text": "About me"}),
        turn("user", {"asset_pointer": "file"}, "Where?", id="m1"),
        turn("assistant", content={"content_type": "thoughts", "text": "Hmm"}),
        turn("assistant", "search('where')", recipient="web"),
        turn("tool", content={"content_type": "execution_output", "text": "41N 8W"}),
        turn("assistant", ""),
        turn("assistant", cited, create_time=MARCH.timestamp() + 60),
        turn("user", {"content_type": "audio_transcription", "text": "Thanks"}),
    )
    (chat,) = read(conversation)
    assert chat.conversation == "c1"
    assert [(m.id, m.role, m.content, m.said_at.minute) for m in chat.messages] == [
        ("m1", "user", "Where?", 30),
        ("n7", "tool", "41N 8W", 30),
        ("n9", "assistant", "In Porto.", 31),
        ("n10", "user", "Thanks", 31),
    ]


@pytest.mark.parametrize(("current", "answer"), [("n2", "old"), ("again", "new"), (None, "new")])
def test_chatgpt_follows_the_branch_that_the_user_ended_on(read, current, answer):
    conversation = exported(turn("user", "Hi"), turn("assistant", "old", create_time=1e9))
    again = turn("assistant", "new", create_time=2e9)
    conversation["mapping"]["again"] = {"parent": "n1", "message": again}
    assert contents(read([{**conversation, "current_node": current}])) == [("c1", ["Hi", answer])]


def test_chatgpt_trees_may_be_long_or_cyclic(read):
    conversation = exported(*(turn("user", str(number)) for number in range(3000)))
    conversation["mapping"]["n0"]["parent"] = "n3000"
    assert contents(read(conversation)) == [("c1", [str(number) for number in range(3000)])]


def test_a_zip_as_downloaded(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "export", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("user.json", "{}")
    with pytest.raises(InvalidInput, match=r"no conversations\.json"):
        next(read_chats(path))

    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        for part in "01":
            conversations = [exported(turn("user", "Hi"), id=part), exported(id="empty")]
            archive.writestr(f"export/conversations-00{part}.json", json.dumps(conversations))
    progress = []
    assert contents(read_chats(path, progress.append)) == [("0", ["Hi"]), ("1", ["Hi"])]
    assert progress == sorted(progress)
    assert progress[-1] == path.stat().st_size


def test_memory_follows_one_conversation_and_not_the_file(tmp_path):
    conversations = [exported(turn("user", "figs " * 20_000), id=str(n)) for n in range(300)]
    (path := tmp_path / "conversations.json").write_text(json.dumps(conversations))
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_chats(path)) == 300
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 4
    finally:
        tracemalloc.stop()
