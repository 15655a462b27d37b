"""No restore undoes a forgetting. The tests share one store, and one backup of it."""

import json
import shutil
import zipfile
from types import SimpleNamespace

import pytest
from chat import active, on, user
from homes import home_in, mode, removals

from rescind import InvalidInput, Store

pytestmark = pytest.mark.slow

CHAT = [user("My locker code is 7731.", said_at=on(1)), user("I keep bees.", said_at=on(2))]
LATE = [user("I was in rehab last spring.", said_at=on(3)), user("I row.", said_at=on(4))]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with home_in(tmp_path_factory.mktemp("restore") / "home") as home:
        yield home


@pytest.fixture(scope="module")
def world(home):
    """An open store, and what was done to it after its backup."""
    with Store.local(home.path) as store:
        ana, erased, late = map(store.space, ["ana", "erased", "late"])
        code = ana.add_messages(CHAT, conversation="c", extract=False).messages[0]
        ana.derive("Open the locker with 7731", inputs=[code.id], by="planner@1")
        erased.remember("Lives in Ghent")
        backup = store.backup(home.path.with_name("old backup.zip"))
        forgotten = ana.forget(code.id)
        ana.suppress(values=["ibuprofen"])
        erasure = erased.erase()
        late.forget(late.add_messages(LATE, conversation="c", extract=False).messages[0].id)
        # What a scrub leaves, and what the docs have an operator set.
        home.cypher("MATCH (store:Rescind) SET store.scrubbed = store.sequence")
        assert removals(ana.receipt(forgotten.id))["database files"] == "done"
        yield SimpleNamespace(**locals())


def assert_still_forgotten(world, store):
    ana, erased, late = map(store.space, ["ana", "erased", "late"])
    assert active(ana) == {"I keep bees."}
    assert active(erased) == set() and "erased" not in store.spaces()
    for space, chat in ((ana, CHAT), (late, LATE)):
        space.add_messages(chat, conversation="c", extract=False)
        assert active(space) == {chat[1]["content"]}
    receipt = ana.receipt(world.forgotten.id)
    assert receipt.deleted == world.forgotten.deleted
    assert (removals(receipt)["graph"], removals(receipt)["database files"]) == ("done", "pending")
    receipt = erased.receipt(world.erasure.id)
    assert (receipt.count, removals(receipt)["database files"]) == (1, "pending")


def suppresses(space, value):
    return bool(space.add_messages([user(f"I take {value}.")], extract=False).skipped)


def test_a_backup_is_private_and_receipts_own_up_to_it(world):
    path, ana = world.backup.path, world.ana
    assert (mode(path), path.stat().st_size) == (0o600, world.backup.size)
    assert removals(world.forgotten)["backups"] == removals(world.erasure)["backups"] == "pending"
    assert removals(ana.forget(ana.remember("Came after it").id))["backups"] == "done"
    moved = path.rename(path.with_name("moved"))
    assert removals(ana.receipt(world.forgotten.id))["backups"] == "outside_reach"
    moved.rename(path)


def test_a_backup_is_not_written_where_it_would_do_harm(world, home):
    for path in (
        home.path / "secret",
        home.ledger(),
        home.folder.data / "b",
        home.path / "no" / "b",
    ):
        with pytest.raises(InvalidInput, match="Cannot write"):
            world.store.backup(path)


def repacked(leave_out="", **changes):
    def damage(source, target):
        with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
            for name in set(old.namelist()) - {leave_out}:
                data = old.read(name)
                edited = name == "rescind.json"
                new.writestr(name, json.dumps(json.loads(data) | changes) if edited else data)

    return damage


def edited(change):
    return lambda source, target: target.write_bytes(change(source.read_bytes()))


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda source, target: None, "No such file"),
        (lambda source, target: target.mkdir(), "Is a directory"),
        (edited(lambda data: b""), "not a backup"),
        (edited(lambda data: data[:-30]), "cut short"),
        (edited(lambda data: data[:5000] + bytes(2000) + data[7000:]), "damaged"),
        (repacked("rescind.json"), "not a backup"),
        (repacked("data/databases/neo4j/neostore"), "files are missing"),
        (repacked(at="never"), "manifest is wrong"),
        (repacked(version=2), "newer release"),
        (repacked(migrations=99), "newer release"),
        (repacked(neo4j="2099.01.0"), "newer release"),
        (repacked(embedder="another"), "embedding model 'another'"),
        (repacked(store="0" * 24), "another store"),
    ],
)
def test_a_bad_backup_changes_nothing_and_says_why(world, home, tmp_path, damage, why):
    damage(world.backup.path, tmp_path / "bad")
    before = home.server().status().pid, home.ledger().read_bytes()
    with pytest.raises(InvalidInput, match=why) as refusal:
        Store.restore(tmp_path / "bad", home=home.path)
    assert (home.server().status().pid, home.ledger().read_bytes()) == before
    assert home.server().secret() not in str(refusal.value)


def test_a_damaged_ledger_stops_a_restore_while_it_can_be_written_again(world, home):
    sound, pid = home.ledger().read_bytes(), home.server().status().pid
    home.ledger().write_bytes(sound.replace(b'"forget"', b'"f\xffrget"', 1))
    with pytest.raises(InvalidInput, match="damaged at line 3"):
        Store.restore(world.backup.path, home=home.path)
    assert home.server().status().pid == pid
    home.ledger().write_bytes(sound)


def test_an_open_store_carries_on_after_a_restore_even_if_the_ledger_was_lost(world, home):
    world.ana.remember("Said after the backup")
    home.ledger().unlink()
    restored = Store.restore(world.backup.path, home=home.path)
    assert (restored.backed_up_at, restored.spaces) == (world.backup.at, 1)
    assert restored.reapplied >= 4 and not restored.rekeyed
    assert_still_forgotten(world, world.store)
    assert suppresses(world.ana, "ibuprofen")


def test_an_operators_own_restore_is_noticed_before_anything_is_served(world, home):
    home.server().stop()
    for part in ("databases", "transactions"):
        shutil.rmtree(home.folder.data / part / "neo4j")
    with zipfile.ZipFile(world.backup.path) as archive:
        archive.extractall(home.folder.path, [n for n in archive.namelist() if "data/" in n])
    assert home.cypher("MATCH (r:Record WHERE r.text CONTAINS '7731') RETURN count(r)") == [[2]]
    assert "7731" not in world.ana.recall("What is my locker code?").text
    assert_still_forgotten(world, world.store)
    assert suppresses(world.ana, "ibuprofen")


def test_a_backup_restores_on_a_new_machine(world, home, tmp_path):
    with home_in(tmp_path / "new") as new:
        with pytest.raises(InvalidInput, match="without RESCIND_SECRET"):
            Store.restore(world.backup.path, home=new.path, secret="another")
        assert Store.restore(world.backup.path, home=new.path).reapplied == 0
        assert new.server().secret() == home.server().secret()
        assert mode(new.path / "secret") == mode(new.ledger()) == 0o600
        with Store.local(new.path) as store:
            assert store.spaces() == ["ana", "erased"]  # Only the newer ledger knows better.
            shutil.copy(home.ledger(), new.ledger())
            assert store.spaces() == ["ana"]


def test_a_store_that_was_rekeyed_and_no_longer_opens_is_restored(world, home):
    (home.path / "secret").unlink()
    with pytest.raises(InvalidInput, match="rescind rekey"):
        Store.local(home.path)
    assert Store.rekey(home=home.path).suppressed_values_lost == 1
    secret, ana, late = home.server().secret(), world.ana, world.late
    assert ana.add_messages(CHAT[1:], conversation="c").messages[0].outcome == "duplicate"
    ana.suppress(values=["codeine"])
    again = [user("I failed the exam.", said_at=on(5))]
    late.forget(late.add_messages(again, conversation="d", extract=False).messages[0].id)
    home.server().stop()
    (home.folder.data / "databases" / "neo4j" / "neostore").write_bytes(b"damaged" * 2000)
    assert Store.restore(world.backup.path, home=home.path).rekeyed
    assert home.server().secret() == secret
    assert active(ana) == {"I keep bees."} and suppresses(ana, "codeine")
    late.add_messages(again, conversation="d", extract=False)
    assert active(late) == set() and "erased" not in world.store.spaces()
