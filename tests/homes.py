"""A managed server that one test module has to itself, and the ways in which tests look at it."""

import subprocess
import sys
import time
from contextlib import contextmanager

from rescind.graph.local import processes
from rescind.graph.local.folder import Folder
from rescind.graph.local.server import ManagedServer
from rescind.schema.settings import Settings


class Home:
    def __init__(self, path):
        self.path = path
        self.folder = Folder(path / "server")
        self.servers = []

    def server(self, **settings):
        self.servers.append(ManagedServer(Settings(home=self.path, **settings)))
        return self.servers[-1]

    def cypher(self, statement, **parameters):
        """Run a statement as a steward would, starting the server if need be."""
        server = self.server()
        try:
            return ask(server.attach(), statement, **parameters)
        finally:
            server.detach()

    def run(self, script, *arguments, env=None):
        """Start a script whose first argument is this home."""
        command = [sys.executable, "-c", script, self.path, *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(command, **pipes, env=env, text=True, start_new_session=True)

    def processes(self, role):
        return processes.find(role, self.folder.mark())

    def kill(self, role):
        (process,) = self.processes(role)
        processes.end([process], grace=0)

    def detach(self):
        for server in self.servers:
            server.detach()

    def ledger(self):
        (path,) = (self.path / "ledgers").glob("*.jsonl")
        return path

    def files_with(self, word):
        files = (path for path in self.path.rglob("*") if path.is_file())
        return [path for path in files if word.encode() in path.read_bytes().lower()]


@contextmanager
def home_in(path):
    home = Home(path)
    try:
        yield home
    finally:
        home.detach()
        home.server().stop()


def ask(endpoint, statement, **parameters):
    with endpoint.driver() as driver, driver.session() as session:
        return session.run(statement, parameters).values()


def eventually(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def mode(path):
    return path.stat().st_mode & 0o777


def removals(receipt):
    return {store.name: store.removal for store in receipt.stores}
