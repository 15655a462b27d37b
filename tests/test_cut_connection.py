"""A connection that breaks at the commit."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from chat import listed

from rescind import Store

COMMIT = b"\x00\x02\xb0\x12\x00\x00"  # Bolt's message, in its chunk


@contextmanager
def relay(uri, cuts):
    """A way to the server that breaks at a commit, "before" or "after" it, for each of `cuts`."""
    target = urlsplit(uri)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((target.hostname, target.port)) as server:
                other = {server: self.request, self.request: server}
                for end in other:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                while data := (end := select.select([*other], [], [])[0][0]).recv(1 << 16):
                    if data == COMMIT and cuts:
                        if cuts.pop() == "after":
                            server.sendall(data)
                            server.recv(1 << 16)
                        return
                    other[end].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.01,)).start()
        try:
            yield f"bolt://127.0.0.1:{listener.server_address[1]}"
        finally:
            listener.shutdown()


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_connection_cut_at_the_commit_loses_and_doubles_nothing(login, space, when):
    cuts = []
    with relay(login["uri"], cuts) as uri, Store.open(**login | {"uri": uri}) as store:
        ana = store.space(space.id)

        def cut(verb, *given):
            cuts.append(when)
            result = verb(*given)
            assert not cuts
            return result

        added = cut(ana.add_messages, "Is the ferry running today?")
        kept, wrong = cut(ana.remember, "Ana rows"), cut(ana.remember, "Ana owns a boat")
        right = cut(ana.correct, wrong.id, "Ana rents a boat")
        receipt = cut(ana.forget, kept.id)
    assert receipt.deleted == [kept.id]
    assert [r.id for r in listed(space)] == [added.messages[0].sources[0].id, wrong.id, right.id]
