"""A database server for one system, on loopback, with its data in the system's folder."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.peers.adapter import Login, free_port
from benchmarks.peers.environments import conda
from rescind.graph.local.private import private_token
from rescind.graph.local.server import ManagedServer
from rescind.schema.settings import Settings


@contextmanager
def neo4j(folder: Path) -> Iterator[Login]:
    """rescind's managed server: every system on Neo4j has the same version, heap and settings."""
    server = ManagedServer(Settings.load(home=folder / "neo4j"))
    try:
        endpoint = server.attach()
        yield Login(endpoint.uri, endpoint.user, endpoint.password)
    finally:
        server.detach()
        server.stop()


@contextmanager
def postgres(folder: Path, peers: Path) -> Iterator[Login]:
    """PostgreSQL with pgvector, fresh statistics, and as much cache as Neo4j has."""
    programs = conda(peers / "postgres", "postgresql=18.6", "pgvector=0.8.1") / "bin"
    home, port = folder / "postgres", free_port()
    password_file, data = home / "password", home / "data"
    password = private_token(password_file)
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    if user:
        if any(not parent.stat().st_mode & 1 for parent in home.parents):
            raise SystemExit(
                f"PostgreSQL cannot run as root, and no other user can enter {folder}. "
                "Run this as an ordinary user, or name another folder with --peers."
            )
        shutil.chown(home, user)
        shutil.chown(password_file, user)

    def run(program: str, *arguments: object) -> None:
        command = [programs / program, *map(str, arguments)]
        subprocess.run(command, user=user, cwd=home, env={}, stdout=subprocess.DEVNULL, check=True)

    if not data.exists():
        access = ["--username=bench", "--auth=scram-sha-256", f"--pwfile={password_file}"]
        run("initdb", *access, "--encoding=UTF8", "--no-locale", data)
    settings = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -c shared_buffers=512MB"
    run("pg_ctl", "start", "-D", data, "-l", home / "log", "-t", 300, "-o", settings)
    try:
        uri = f"postgresql://bench:{password}@127.0.0.1:{port}/postgres"
        run("psql", "-c", "VACUUM ANALYZE", uri)
        yield Login(uri, "bench", password)
    finally:
        run("pg_ctl", "stop", "-D", data, "-m", "fast", "-t", 300)
