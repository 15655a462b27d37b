"""The store that a benchmark runs on: a managed one of its own, never the user's."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.datasets import DEFAULT_DATA
from rescind import Store
from rescind.graph.local.server import ManagedServer
from rescind.schema.settings import Settings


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
