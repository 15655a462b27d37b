"""The store that a benchmark runs on: a managed one of its own, never the user's."""

import argparse
import os
import secrets
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import psutil

from benchmarks.datasets import DEFAULT_DATA
from rescind import Store
from rescind.graph.local import processes
from rescind.graph.local.server import ManagedServer
from rescind.schema.settings import Settings

COMMAND = [sys.executable, "-m", "rescind.api.cli"]


class Service(NamedTuple):
    url: str
    key: str
    process: psutil.Process


def add_options(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="the public sets")
    parser.add_argument("--home", type=Path, help="a folder to keep the store in between runs")
    return parser


@contextmanager
def opened(home: Path | None) -> Iterator[Store]:
    if home:
        with Store.local(home) as store:
            yield store
        return
    with TemporaryDirectory() as folder:
        try:
            with Store.local(folder) as store:
                yield store
        finally:
            ManagedServer(Settings(home=Path(folder))).stop()


def run_parts(description: str, *parts: Callable[[Store, Path], Iterator[str]]) -> None:
    """Print what each part yields: those that the command line names, or else all."""
    named = {part.__name__: part for part in parts}
    parser = add_options(argparse.ArgumentParser(description=description))
    parser.add_argument("parts", nargs="*", default=[*named])
    given = parser.parse_args()
    with opened(given.home) as store:
        for name in given.parts:
            for line in named[name](store, given.data):
                print(line, flush=True)


@contextmanager
def served(store: Store, workers: int = 1) -> Iterator[Service]:
    """`rescind serve` on this store, in processes of its own."""
    key = secrets.token_hex(16)
    command = [*COMMAND, "serve", "--port", "0", "--workers", str(workers)]
    with psutil.Popen(
        command,
        env=environment(store) | {"RESCIND_API_KEY": key},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            url = process.stdout.readline().split()[2]
            httpx.get(f"{url}/ready", timeout=120, trust_env=False)
            yield Service(url, key, process)
        finally:
            process.terminate()


def environment(store: Store) -> dict[str, str]:
    """The variables with which another process opens this store."""
    others = {name: value for name, value in os.environ.items() if "RESCIND_" not in name}
    settings = store.settings
    return others | {"RESCIND_HOME": str(settings.home), "RESCIND_CACHE": str(settings.cache)}


def server_process(store: Store) -> psutil.Process:
    [found] = processes.find("server", ManagedServer(store.settings).folder.mark())
    return found
