"""Starting: the import, the command line and the managed server."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from statistics import median
from unittest.mock import patch

from benchmarks.features.bench import Bench
from benchmarks.home import COMMAND, opened
from rescind.graph.local import server, warmup
from rescind.graph.local.server import ManagedServer


def _row(name: str, job: Callable[[], object], after: Callable[[], object] = list) -> None:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        job()
        times.append((time.perf_counter() - start) * 1000)
        after()
    print(f"| {name} | {median(times):,.0f} | | | |", flush=True)


def starts(bench: Bench) -> None:
    run = partial(subprocess.run, capture_output=True, check=True)
    _row("`import rescind`", partial(run, [sys.executable, "-c", "import rescind"]))
    _row("`rescind --help`", partial(run, [*COMMAND, "--help"]))
    with opened(None) as store:
        managed = ManagedServer(store.settings)
        plain = patch.object(server, warmup.warmed.__name__, lambda java: java)
        for name, way in (("the managed server", nullcontext()), ("a plain Neo4j", plain)):
            managed.stop()
            with way:
                _row(f"starting {name}", managed.attach, managed.stop)
        managed.detach()
