import json
import tracemalloc
import zipfile
from collections import Counter
from datetime import UTC, datetime

import pytest

from rescind.api.formats import chats as batching
from rescind.api.formats.chats import read_chats
from rescind.schema.errors import InvalidInput

FIGS = {"role": "user", "content": "I love figs"}
NOTED = {"role": "assistant", "content": "Noted é😀"}
BOTH = ["I love figs", "Noted é😀"]
MARCH = datetime(2025, 3, 12, 9, 30, tzinfo=UTC)


def lines(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


@pytest.fixture
def skips():
    return Counter()


@pytest.fixture
def read(tmp_path, skips):
    def read(data, name="chat.log", **options):
        path = tmp_path / name
        data = data if isinstance(data, str | bytes) else json.dumps(data, indent=1)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read_chats(path, on_skip=lambda skip: skips.update([skip.reason]), **options))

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


def test_parts_and_metadata_are_kept_and_the_rest_is_counted(read, skips):
    metadata = {"score": 0.5, "big": 2**70, "tags": [None, {}]}
    given = {"role": "user", "content": [{"type": "text", "text": "hi"}], "metadata": metadata}
    huge, call = {**FIGS, "content": "figs " * 300_000}, {"role": "assistant", "tool_calls": []}
    (first,) = read([given, call, huge])[0].messages
    assert (first.passages(), first.metadata) == ([("user", "hi")], metadata)
    assert skips == {"no_text": 1, "too_large": 1}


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
        ({"results": [{"memory": "figs"}], "user_id": "ana"}, "`user_id` follows"),
        ({"mapping": {"a": {"message": {"content": "figs"}}}}, "mapping.a.message.author"),
        (b"PK\x03\x04figs", "zip file that is damaged"),
    ],
    ids=range(24),
)
def test_errors_name_the_file_the_place_and_the_cause_but_no_text(read, data, cause):
    with pytest.raises(InvalidInput, match=cause) as caught:
        read(data)
    assert "chat.log" in str(caught.value)
    assert "figs" not in str(caught.value)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "missing.json"):
        with pytest.raises(InvalidInput, match="is not a file"):
            next(read_chats(path))


def test_a_damaged_file_gives_nothing(tmp_path):
    (path := tmp_path / "chats.jsonl").write_text(lines({"messages": [FIGS]}) + "{")
    with pytest.raises(InvalidInput):
        next(read_chats(path))


def test_chatgpt_keeps_what_was_said_and_shown(read, skips):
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
    assert skips == {"system": 1, "hidden": 4, "no_text": 1, "not_text": 1}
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
    texts = [text for _, piece in contents(read(conversation)) for text in piece]
    assert texts == [str(number) for number in range(3000)]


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
    found = list(read_chats(path, lambda *step: progress.append(step)))
    assert contents(found) == [("0", ["Hi"]), ("1", ["Hi"])]
    assert progress == sorted(progress)
    assert progress[-1] == ("storing", 0, 2)
    assert [chat.done for chat in found] == [(1, 2), (2, 2)]


@pytest.mark.parametrize("shape", ["export", "listing", "one chat", "interleaved"])
def test_memory_does_not_follow_the_file(tmp_path, monkeypatch, shape):
    monkeypatch.setattr(batching, "_HELD_SIZE", 1_000_000)
    text, each = "figs " * 8_000, range(400)
    data = {
        "export": [exported(turn("user", text), id=str(n)) for n in each],
        "listing": {"results": [{"id": f"{n:036}", "memory": text} for n in each]},
        "one chat": [{**FIGS, "content": text} for _ in each],
        "interleaved": [{**FIGS, "content": text, "conversation": n % 20} for n in each],
    }
    (path := tmp_path / "conversations.json").write_text(json.dumps(data[shape]))
    tracemalloc.start()
    try:
        assert sum(len(chat.messages) for chat in read_chats(path)) == 400
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 4
    finally:
        tracemalloc.stop()


def test_no_batch_of_a_long_chat_is_left_with_one_message(read, monkeypatch):
    monkeypatch.setattr(batching, "_BATCH_SIZE", 1)
    call = {"role": "assistant", "tool_calls": []}
    assert [len(chat.messages) for chat in read([FIGS, call] * 5)] == [2, 3]


@pytest.mark.parametrize(("leaf", "answer"), [("b", "old"), (None, "new")])
def test_claude_follows_the_branch_that_the_user_ended_on(read, skips, leaf, answer):
    def said(id, parent, sender, minute, **fields):
        at = f"2025-03-12T09:{minute}Z"
        return {
            "uuid": id,
            "parent_message_uuid": parent,
            "sender": sender,
            "created_at": at,
        } | fields

    thought = [{"type": "thinking", "thinking": "Hmm"}, {"type": "text", "text": "new"}]
    turns = [
        said("a", "00000000-0000-4000-8000-000000000000", "human", 30, text="Hi", content=[]),
        said("c", "a", "assistant", 32, text="Hmm new", content=thought),
        said("b", "a", "assistant", 31, text="old"),
    ]
    (chat,) = read([{"uuid": "c1", "current_leaf_message_uuid": leaf, "chat_messages": turns}])
    assert [m.passages() for m in chat.messages] == [[("user", "Hi")], [("assistant", answer)]]
    assert (chat.conversation, chat.messages[0].said_at) == ("c1", MARCH)
    assert skips == {"other_branch": 1}


@pytest.mark.parametrize("wrap", [list, lambda m: {"results": m}, lambda m: [{"memories": m}]])
def test_mem0_listings(read, skips, wrap):
    fields = {"user_id": "ana", "hash": "h", "metadata": {"app": 1}, "created_at": str(MARCH)}
    listed = [
        {"memory": "Likes figs", "role": "user", "agent_id": "chef", **fields},
        {"memory": "Is away", "expiration_date": "2020-01-01", **fields},
    ]
    (chat,) = read(wrap(listed))
    (fact,) = chat.messages
    assert (chat.conversation, fact.role, fact.content) == ("mem0", "document", "Likes figs")
    assert fact.metadata == {"role": "user", "agent_id": "chef", "user_id": "ana", "app": 1}
    assert (fact.said_at, skips) == (MARCH, {"expired": 1})


def test_a_listing_may_name_the_user_of_its_memories(read):
    listings = lines(*({"user_id": user, "results": [{"memory": user}]} for user in "ab"))
    with pytest.raises(InvalidInput, match="several users"):
        read(listings)
    assert contents(read(listings, user="b")) == [("mem0", ["b"])]


def test_the_mcp_servers_entities_and_relations(read):
    ana = {"type": "entity", "name": "Ana", "entityType": "person", "observations": ["Rows"]}
    works = {"type": "relation", "from": "Ana", "to": "Acme", "relationType": "works_at"}
    facts = ["Ana: person", "Ana: Rows", "Ana works at Acme"]
    assert contents(read(lines(ana, works))) == [("mcp-memory", facts)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\ufeffAna: figs, é\r\n\r\n  Ben: 1,000 nuts"),
        ("a.md", "# Ana\n- figs, é\n---\n# Ben\n1. 1,000 nuts\n"),
        ("a.csv", "```csv\nFact\nAna: figs, é\nBen: 1,000 nuts\n```"),
        ("a.csv", 'My list\n\nsubject, text\nAna, "figs, é"\n,\nBen,"1,000 nuts",\n'),
        ("a.CSV", "Fact;Person\r\nfigs, é;Ana\r\nFact;Person\r\n1,000 nuts;Ben"),
        ("a.tsv", "name\tfact\nAna\tfigs, é\nBen\t1,000 nuts\n"),
        ("a.json", ["Ana: figs, é", {"subject": "Ben", "fact": "1,000 nuts"}]),
    ],
    ids=range(7),
)
def test_facts_as_people_save_them(read, name, data):
    assert contents(read(data, name)) == [("facts", ["Ana: figs, é", "Ben: 1,000 nuts"])]


def test_a_csv_that_says_who_spoke_is_a_chat(read):
    (chat,) = read("speaker,text,date\nAna,Hi,2025-03-12 09:30\nbot,Hello,\n", "chat.csv")
    assert [(m.role, m.name, m.said_at) for m in chat.messages] == [
        ("user", "Ana", MARCH),
        ("assistant", None, None),
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "I love figs\n", "needs a header"),
        ("a.csv", "fact,date\nfigs,2025-03-12\nfigs,01/02/2024", "line 3: said_at"),
        ("a.csv", "fact,date\nfigs,45728.4", "line 2: the date is a spreadsheet's"),
        ("a.csv", "who,fact\nAna,figs, nuts", "line 2: more cells"),
        ("a.csv", 'who,fact\nAna,"figs\nBen,nuts', "line 2: not valid CSV"),
        ("a.csv", "fact,Fact\nfigs,nuts", "same name"),
        ("a.csv", "user_id,fact\na,figs\nb,figs", "several users"),
        ("a.txt", "café figs".encode("cp1252"), "not UTF-8"),
        ("a.txt", "figs".encode("utf-16-le"), "not UTF-8"),
        ("a.txt", '[{"role": "user", "content": "figs"', "cut short"),
    ],
    ids=range(10),
)
def test_errors_in_files_of_facts(read, name, data, cause):
    with pytest.raises(InvalidInput, match=cause) as caught:
        read(data, name)
    assert "figs" not in str(caught.value)
