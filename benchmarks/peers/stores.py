"""Loaded stores, kept between runs for as long as their texts and their system are the same."""

import hashlib
import shutil
import sys
from pathlib import Path

from benchmarks.peers.adapter import Message
from benchmarks.peers.environments import SYSTEMS
from benchmarks.peers.running import ROOT, running

BATCH = 250  # turns in one call of a bulk import
_PRODUCT = ("api", "graph", "language", "cypher", "schema")


def empty(name: str, shape: str, peers: Path) -> Path:
    """The folder of this system's store for a shape, with nothing left in it."""
    folder = peers / "stores" / shape / name
    if folder.exists():
        shutil.rmtree(folder)
    return folder


def loaded(name: str, shape: str, spaces: dict[str, list[Message]], peers: Path) -> Path:
    """The folder of a store that holds exactly these spaces. Nothing runs on it."""
    folder, digest = peers / "stores" / shape / name, _digest(name, spaces)
    mark = folder / "loaded"
    if not (mark.exists() and mark.read_text() == digest):
        print(f"Loading {shape} into {SYSTEMS[name].title}", file=sys.stderr)
        with running(SYSTEMS[name], empty(name, shape, peers), peers) as worker:
            for space, messages in spaces.items():
                for batch in batches(messages, BATCH):
                    worker.call("load", space, batch)
        mark.write_text(digest)
    return folder


def batches(items: list, size: int) -> list[list]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _digest(name: str, spaces: dict[str, list[Message]]) -> str:
    digest = hashlib.sha256(repr((SYSTEMS[name].version, spaces)).encode())
    if name == "rescind":  # its version does not change with its code
        for path in sorted(path for part in _PRODUCT for path in (ROOT / part).rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()
