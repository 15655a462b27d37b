"""Killing the server or a client in the middle of writes."""

import random
import signal
import time
from collections import Counter
from pathlib import Path

import pytest
from chat import active, listed, user
from homes import Home, home_in, removals

from rescind import Store
from rescind.graph.local import java

BRIEF = f"from rescind.graph.local import server, java; java.OPTIONS = {java.OPTIONS}"
# Prints each number once its conversation is stored. It may talk to nothing but this machine.
WRITER = """
import itertools, sys
def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if host != "127.0.0.1":
            print("tried to connect out", file=sys.stderr, flush=True)
            raise SystemExit(1)
sys.addaudithook(guard)
from rescind import Store
home, name, first = sys.argv[1:]
space = Store.open(home=home).space(name)
space.recall("What is in the box?")
for n in itertools.count(int(first)):
    chat = [{"role": "user", "content": f"Box {n} has part {i}. Lid {n} fits."} for i in range(5)]
    space.add_messages(chat, conversation=str(n), extract=False)
    print(n, flush=True)
"""
ERASER = """
import os, signal, sys
from rescind import Store
from rescind.graph import erase
erase.BATCH, batch = 10, erase._batch
def dying(*arguments):
    batch(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)
space = Store.open().space(sys.argv[2])
erase._batch = dying
space.erase()
"""


def acknowledged(writer, count):
    lines = [writer.stdout.readline().strip() for _ in range(count)]
    assert all(lines), writer.stderr.read()
    return lines


def assert_whole(space, numbers):
    sentences = Counter(record.conversation for record in listed(space))
    assert set(sentences.values()) == {10}
    assert set(numbers) <= set(sentences)


@pytest.mark.slow
def test_a_killed_server_loses_no_acknowledged_write_and_nothing_connects_out(store, tmp_path):
    with home_in(tmp_path / "home") as home, home.run(BRIEF + WRITER, "ana", "0") as writer:
        try:
            numbers = acknowledged(writer, 5)
            running = home.processes("server") + home.processes("supervisor")
            sockets = [s for process in running for s in process.net_connections("inet")]
            ends = {end.ip for s in sockets for end in (s.laddr, s.raddr) if end}
            assert {ip.removeprefix("::ffff:") for ip in ends} == {"127.0.0.1"}
            home.kill("server")
            numbers += acknowledged(writer, 10)  # It starts the server again by itself.
        finally:
            writer.kill()
        assert writer.stderr.read() == ""
        with Store.local(home.path) as reopened:
            ana = reopened.space("ana")
            assert_whole(ana, numbers + writer.stdout.read().split())
            assert "Box 4 has part 3" in ana.recall("Box 4 has part 3").text


@pytest.mark.parametrize("seed", range(2))
def test_a_killed_client_leaves_no_half_of_a_write(space, login, environment, seed):
    home = Home(Path(login["home"]))
    with home.run(WRITER, space.id, "0", env=environment) as writer:
        try:
            numbers = acknowledged(writer, 3)
            time.sleep(random.Random(seed).uniform(0, 0.1))
        finally:
            writer.kill()
        numbers += writer.stdout.read().split()
    space.remember("The lock is free")
    space.forget(values=["lock"])
    assert_whole(space, numbers)


def test_an_interrupted_erasure_serves_nothing_and_is_finished_by_the_next_start(
    space, store, login, environment, stored, tmp_path
):
    earlier = space.forget(space.remember("Owes money").id)
    space.add_messages([user(f"Shelf {n} holds jam.") for n in range(30)], extract=False)
    with Home(tmp_path).run(ERASER, space.id, env=environment) as eraser:
        assert eraser.wait() == -signal.SIGKILL, eraser.stderr.read()
    assert "jam" in stored(space)
    assert active(space) == set() and space.recall("Which shelf holds jam?").items == []
    assert space.id not in store.spaces()
    assert removals(space.receipt(earlier.id))["graph"] == "done"
    Store.open(**login).close()
    assert "jam" not in stored(space)
