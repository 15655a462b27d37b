"""The file of API keys, from Python and from the command line."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from rescind import InvalidInput, NotFound, Unavailable
from rescind.api.cli.keys import app
from rescind.api.keys import Keys
from rescind.schema.access import Unauthorized


@pytest.fixture
def keys(tmp_path):
    return Keys.open(home=tmp_path)


def test_only_a_hash_is_stored_and_only_for_the_user(keys):
    made = keys.create("agent", spaces=["ana"], name="support bot")
    assert made.token[-20:] not in keys.path.read_text()
    assert keys.path.stat().st_mode & 0o077 == 0
    assert keys.list() == [made.key] == [keys.identify(made.token)]
    [digest] = json.loads(keys.path.read_text())
    with pytest.raises(Unauthorized):
        keys.identify(digest)


def test_another_reader_sees_each_change_at_once(keys, tmp_path):
    reader = Keys.open(home=tmp_path)
    for _ in range(10):
        made = keys.create("steward")
        assert reader.identify(made.token).id == made.key.id
        assert keys.revoke(made.key.id) == keys.revoke(made.key.id)
        with pytest.raises(Unauthorized):
            reader.identify(made.token)


def test_racing_writers_lose_no_key(keys, tmp_path):
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda _: Keys.open(home=tmp_path).create("steward"), range(16)))
    assert {key.id for key in keys.list()} == {each.key.id for each in made}


def test_the_first_key_is_made_once_and_stays_revoked(keys):
    file = keys.first()
    token = file.read_text()
    assert file.stat().st_mode & 0o077 == 0
    assert (keys.first(), file.read_text(), keys.identify(token).role) == (file, token, "steward")
    keys.revoke(keys.identify(token).id)
    assert keys.first() is None
    keys.path.unlink()
    assert keys.first().read_text() != token


def test_a_key_from_the_settings_replaces_the_first(tmp_path):
    keys = Keys.open(home=tmp_path, api_key="from-the-operator\n")
    assert keys.first() is None
    assert keys.identify("from-the-operator").role == "steward"
    assert not list(tmp_path.iterdir())
    with pytest.raises(InvalidInput, match="unset RESCIND_API_KEY"):
        keys.revoke(keys.list()[0].id)
    with pytest.raises(Unauthorized):
        Keys.open(home=tmp_path, api_key=" ").identify("")


def test_a_damaged_file_lets_nobody_in_and_is_not_overwritten(keys):
    token = keys.create("steward").token
    keys.path.write_text(cut := keys.path.read_text()[:-9])
    for use in (lambda: keys.identify(token), lambda: keys.create("steward"), keys.first):
        with pytest.raises(Unavailable, match="damaged"):
            use()
    assert keys.path.read_text() == cut


@pytest.mark.parametrize(
    ("role", "reach"),
    [
        ("agent", {}),
        ("agent", {"spaces": "ana"}),
        ("owner", {"spaces": ["ana"], "all_spaces": True}),
        ("steward", {"spaces": ["ana"]}),
        ("admin", {"all_spaces": True}),
    ],
)
def test_an_unclear_reach_makes_no_key(keys, role, reach):
    with pytest.raises(InvalidInput):
        keys.create(role, **reach)
    assert keys.list() == []


def test_the_commands(keys, tmp_path):
    def run(*words):
        done = CliRunner().invoke(
            app, words, env={"RESCIND_HOME": str(tmp_path)}, catch_exceptions=False
        )
        return done.stdout

    token = run("create", "--role", "owner", "--space", "a/b", "--space", "c", "--name", "app")
    key = keys.identify(token)
    assert (key.role, key.spaces, key.name) == ("owner", ["a/b", "c"], "app")
    assert key.id in run("list")
    run("revoke", key.id)
    assert json.loads(run("list", "--json"))[0]["revoked_at"]
    with pytest.raises(NotFound):
        run("revoke", "unknown")
