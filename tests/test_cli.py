import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from commands import rescind  # noqa: F401

from rescind import Space, Store
from rescind.api.cli import terminal
from rescind.api.cli.commands import COMMANDS
from rescind.api.cli.parameters import parameters

# ruff: noqa: F811

PROGRAM = [sys.executable, "-m", "rescind.api.cli"]
HOSTILE = "Figs [bold red]x[/] [/oops] :smile: \x1b]0;title\x07 \x1b[2J \x9b31m \u202eevil"


def names(sections=COMMANDS, group=""):
    for section in sections.values():
        for name, (place, _) in section.items():
            yield group + name
            if not isinstance(place, str):
                yield from names(place, f"{name} ")


@pytest.fixture
def attended(monkeypatch):
    monkeypatch.setattr(terminal, "is_attended", lambda: True)


@pytest.mark.parametrize("name", list(names()))
def test_every_command_loads_and_is_documented(rescind, name):
    assert f"Usage: rescind {name}" in rescind(*name.split(), "--help").stdout
    assert f"`rescind {name}" in (Path(__file__).parents[1] / "docs/cli.md").read_text()


def test_every_verb_has_a_command_with_all_its_parameters(rescind):
    # `set-policy --dry-run` is the preview of a policy.
    not_verbs = {"local", "connect", "open", "remote", "close", "space", "preview_policy"}
    spelled = {"messages": "text", "claims": "claim", "spaces": "space", "options": ""}
    spelled |= {"prices": "storage-price", "on_progress": ""}
    for owner in (Space, Store):
        for verb in {name for name in dir(owner) if name[0] != "_"} - not_verbs:
            name = verb.removesuffix("_file").replace("_", "-")
            name = f"db {name}" if owner is Store and f"db {name}" in names() else name
            assert name in names(), f"{owner.__name__}.{verb} has no command"
            usage = rescind(*name.split(), "--help").stdout.replace("_", "-")
            for parameter in parameters(getattr(owner, verb)).keys() - {"self"}:
                assert spelled.get(parameter, parameter).replace("_", "-") in usage


def test_help_imports_nothing_heavy():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], "--help"], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "recall" in ran.stdout
    assert "typer" in loaded
    assert not loaded & {"neo4j", "numpy", "pydantic", "rich"}


def test_options_reach_the_library(rescind, space):
    made = rescind.json(
        *("remember", "Ana lives in Ghent", "-s", space.id, "--key", "city", "--pinned"),
        *("--category", "identity", "--importance", "7", "--metadata", '{"app": [1]}'),
        *("--said-at", "2024-03-01T10:00+01:00"),
    )
    record = space.get(made["id"])
    assert made == record.model_dump(mode="json")
    assert (record.key, record.pinned, record.importance) == ("city", True, 7)
    assert (record.metadata, record.said_at.year) == ({"app": [1]}, 2024)

    moved = rescind.json("update", record.id, "Ana lives in Porto", "-s", space.id)
    assert (moved["key"], moved["pinned"]) == ("city", True)
    history = rescind("history", moved["id"], "-s", space.id).stdout
    assert history.index("Ghent") < history.index("Porto")
    assert "superseded (updated)" in history


def test_recall_as_a_table_a_block_or_json(rescind, space, other):
    tea, coffee = space.remember("Ana drinks green tea"), other.remember("Ben drinks coffee")
    query = ("recall", "Who drinks tea or coffee?", "--space", space.id)
    assert tea.id in rescind(*query).stdout
    assert rescind(*query, "--prompt").stdout == space.recall(query[1]).text + "\n"
    assert set(rescind.json(*query, "-s", other.id)["ids"]) == {tea.id, coffee.id}


def test_messages_and_summaries(rescind, space):
    here = ("-s", space.id)
    turns = [{"role": "system", "content": "Be brief"}, {"role": "tool", "content": "It rains."}]
    said = rescind("add-messages", "-", *here, input=json.dumps(turns)).stdout
    assert "It rains." in said
    assert "Message 1: System prompts are not stored" in said
    [turn] = rescind.json("add-messages", "I row.", "--name", "Ana", *here)["messages"]
    assert turn["sources"][0]["by"] == "Ana"
    rescind("set-summary", "p", "--claim", f"{turn['id']}=sport = rowing", "--by", "me", *here)
    assert space.summary("p").text == "sport = rowing"


def test_stored_text_stays_text(rescind, store, space):
    here = ("-s", space.id)
    record = space.remember(HOSTILE, by=HOSTILE, key=HOSTILE, metadata={HOSTILE: HOSTILE})
    space.set_summary(HOSTILE, [(HOSTILE, [record.id])], by="me")
    odd = store.space(HOSTILE + space.id)
    odd.remember("Figs")
    for command in (
        ("get", record.id, *here),
        ("records", *here),
        ("explain", record.id, *here),
        ("recall", "figs", *here),
        ("recall", "figs", "--prompt", *here),
        ("summary", HOSTILE, *here),
        ("add-messages", HOSTILE, *here),
        ("forget", record.id, "--dry-run", *here),
        ("get", record.id, "--json", *here),
        ("spaces",),
    ):
        shown = rescind(*command).stdout
        assert "[bold red]x[/] [/oops] :smile:" in shown
        assert not set(shown) & set("\x1b\x07\x9b\u202e")
    assert json.loads(rescind("get", record.id, "--json", *here).stdout)["text"] == record.text
    odd.erase()


def test_stacked_diamonds_draw_each_record_once(rescind, space):
    level = [space.remember("The root").id]
    for depth in range(14):
        level = [space.derive(f"Claim {depth}{s}.", inputs=level, by="me").id for s in "ab"]
    drawn = rescind("explain", level[0], "-s", space.id).stdout
    assert all(drawn.count(f"Claim {depth}{s}.") == 1 for depth in range(13) for s in "ab")
    assert drawn.count("The root") == 1
    assert len(drawn.splitlines()) < 120


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["recal"], 2, "Did you mean 'recall'"),
        (["recall", "figs"], 2, "Missing option '--space'"),
        (["keys", "nonsense"], 2, "No such command"),
        (["get", "0" * 24, "-s", "nobody"], 1, "holds nothing"),
        (["remember", " ", "-s", "nobody"], 1, "blank"),
        (["remember", "figs", "--metadata", "{figs", "-s", "nobody"], 1, "metadata: not valid"),
        (["remember", "figs", "--said-at", "1/2/24", "-s", "nobody"], 1, "said_at"),
        (["load", "/no/such/file", "-s", "nobody"], 1, "Cannot read"),
        (["db", "stop"], 1, "RESCIND_URI"),
        (["serve", "--workers", "0"], 1, "workers"),
    ],
)
def test_an_error_is_one_line(rescind, arguments, status, cause):
    assert cause in rescind.error(*arguments, status=status)


def test_an_unexpected_error_does_not_quote_text(rescind, monkeypatch):
    monkeypatch.setattr(Store, "open", lambda: {}["figs"])
    line = rescind.error("spaces")
    assert "KeyError" in line
    assert "figs" not in line


def test_without_a_terminal_nothing_goes_unasked(rescind, space, tmp_path):
    record = space.remember("Ana sees Dr Ferreira")
    for command in (("forget", record.id), ("erase",)):
        assert "--yes" in rescind.error(*command, "-s", space.id, input="y\n")
    for command in (("rekey",), ("db", "restore", "backup")):
        assert "--yes" in rescind.error(*command, RESCIND_URI=None, RESCIND_HOME=str(tmp_path))
    preview = rescind.json("forget", "--value", "ferreira", "--dry-run", "-s", space.id)
    assert preview.keys() == space.forget(record.id, dry_run=True).model_dump().keys()
    assert (preview["deleted"], space.get(record.id).state) == ([record.id], "active")

    receipt = rescind.json("forget", record.id, "--yes", "-s", space.id)
    assert space.get(record.id).state == "deleted"
    assert "database files" in rescind("receipt", receipt["id"], "-s", space.id).stdout


@pytest.mark.parametrize("verb", ["forget", "erase"])
def test_it_shows_what_will_go_and_asks(rescind, attended, space, verb):
    record = space.remember("Ana sees Dr Ferreira")
    space.derive("Book the clinic", inputs=[record.id], by="me")
    command = (verb, *[record.id] * (verb == "forget"), "-s", space.id, "--json")
    for answer in ("\n", "no\n", ""):
        assert "Book the clinic" in rescind(*command, input=answer, status=1).stderr
    assert len(space.records().items) == 2
    assert json.loads(rescind(*command, input="y\n").stdout)["count"] == 2
    assert not space.records().items


def test_a_real_terminal_is_asked(environment, space):
    record = space.remember("Ana sees Dr Ferreira")
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    ran = subprocess.run(
        [*PROGRAM, "forget", record.id, "-s", space.id, "--json"],
        env=environment, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, timeout=120,
    )  # fmt: skip
    assert b"Ferreira" in os.read(ours, 4096)
    assert json.loads(ran.stdout)["deleted"] == [record.id]
    os.close(ours), os.close(theirs)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(tmp_path, form):
    reading, writing = os.pipe()
    os.close(reading)
    env = os.environ | {"RESCIND_HOME": str(tmp_path)}
    ran = subprocess.run(
        [*PROGRAM, "db", "status", *form], env=env, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert ran.stderr == b""


def test_the_demo_tells_its_story_and_leaves_nothing(rescind, store):
    told = rescind("demo").stdout
    before, after = told.split("6. She agrees")
    assert "Ferreira" in before
    assert "Ferreira" not in after
    assert not [id for id in store.spaces() if id.startswith("rescind-demo")]


def test_the_demo_fails_if_its_story_is_untrue(rescind, store, monkeypatch):
    monkeypatch.setattr(Space, "correct", lambda self, id, text: self.remember(text))
    assert "went wrong" in rescind("demo", status=1).stderr
    assert not [id for id in store.spaces() if id.startswith("rescind-demo")]
