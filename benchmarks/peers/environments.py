"""The systems, and a pinned environment for each peer, apart from the project's own."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path

DEFAULT_FOLDER = user_cache_path("rescind-peers")
PINS = Path(__file__).with_name("pins")
_LOADS_EXTENSIONS = "import sqlite3; sqlite3.Connection.enable_load_extension"


@dataclass(frozen=True)
class System:
    """`adapter` is MODULE:CLASS. With no `pins`, it runs in this Python."""

    title: str
    adapter: str
    server: Literal["neo4j", "postgres"] | None = None
    pins: str | None = None
    package: str | None = None

    @property
    def version(self) -> str:
        if not self.pins:
            return version(self.package) if self.package else ""
        pinned = dict(line.split("==") for line in (PINS / f"{self.pins}.txt").read_text().split())
        return pinned[self.package or ""]


def _system(title: str, adapter: str, server: str | None, package: str) -> System:
    module = adapter.partition(":")[0]
    pins = module if (PINS / f"{module}.txt").exists() else None
    return System(title, f"benchmarks.peers.{adapter}", server, pins, package)


SYSTEMS = {
    "rescind": _system("rescind", "rescind:Rescind", "neo4j", "rescind"),
    "mem0": _system("Mem0", "mem0:Mem0", None, "mem0ai"),
    "mem0_pgvector": _system("Mem0 on pgvector", "mem0:Mem0", "postgres", "mem0ai"),
    "hindsight": _system("Hindsight", "hindsight:Hindsight", "postgres", "hindsight-api-slim"),
    "graphiti": _system("Graphiti", "graphiti:Graphiti", "neo4j", "graphiti-core"),
    "agent_memory": _system(
        "Neo4j Agent Memory", "agent_memory:AgentMemory", "neo4j", "neo4j-agent-memory"
    ),
    "langgraph": _system(
        "LangGraph SqliteStore", "langgraph:LangGraph", None, "langgraph-checkpoint-sqlite"
    ),
}


def python(system: System, peers: Path) -> Path:
    """The Python that runs a system, whose environment is first brought into line with its pins."""
    if not system.pins:
        return Path(sys.executable)
    home, pins = peers / system.pins, PINS / f"{system.pins}.txt"
    executable, installed = home / "bin" / "python", home / "pins.txt"
    if installed.exists() and installed.read_text() == pins.read_text():
        return executable
    print(f"Installing {system.title} in {home}", file=sys.stderr)
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--allow-existing", "--python", _base_python(), home], check=True)
    subprocess.run([*uv, "pip", "install", "--python", executable, "-r", pins], check=True)
    if system.pins == "mem0":  # without its language model, Mem0 would download one unpinned
        model = conda(peers / "spacy-model", "--no-deps", "spacy-model-en_core_web_sm=3.8.0")
        [packages] = home.glob("lib/python*/site-packages")
        (packages / "spacy_model.pth").write_text(f"{model}\n")
    shutil.copy(pins, installed)
    return executable


def conda(prefix: Path, *packages: str) -> Path:
    """A folder with these packages of conda-forge."""
    if not any(prefix.glob("conda-meta/*.json")):
        if not shutil.which("micromamba"):
            raise SystemExit(f"Install micromamba: {packages[-1]} comes from conda-forge.")
        create = ["micromamba", "create", "--quiet", "--yes", "--override-channels"]
        subprocess.run([*create, "-c", "conda-forge", "-p", prefix, *packages], check=True)
    return prefix


def _base_python() -> str:
    """LangGraph's store needs an SQLite that loads extensions, which not every build has."""
    for candidate in filter(shutil.which, [sys.executable, "/usr/bin/python3"]):
        tried = subprocess.run([candidate, "-c", _LOADS_EXTENSIONS], capture_output=True)
        if tried.returncode == 0:
            return candidate
    raise SystemExit("The peers need a Python whose sqlite3 module can load extensions.")
