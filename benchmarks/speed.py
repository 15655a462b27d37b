"""rescind and its peers side by side: the same texts, embedding model, machine and run.

    python -m benchmarks.speed [DATA] [--systems NAME ...] [--shapes NAME ...]

A shape that is measured replaces its figures in the results file, so that each ratio is of one
run. The other shapes' figures stay. benchmarks/peers/README.md has the method.
"""

import argparse
import json
import platform
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import psutil

from benchmarks.datasets import DEFAULT_DATA
from benchmarks.peers import rounds, shapes, stores
from benchmarks.peers.environments import DEFAULT_FOLDER, SYSTEMS
from benchmarks.peers.running import running
from benchmarks.peers.table import markdown

RESULTS = Path(__file__).with_name("results") / "speed.json"
ALL_SHAPES = [*shapes.SHAPES, "writes"]


def measure(shape: str, options: argparse.Namespace) -> rounds.Figures:
    names, peers = options.systems, options.peers
    if shape == "writes":
        turns = shapes.turns(options.data, rounds.WARM_UP_TURNS + rounds.BULK_TURNS + options.calls)
        folders = {name: stores.empty(name, shape, peers) for name in names}
    else:
        plan = shapes.SHAPES[shape](options.data, options.calls)
        folders = {name: stores.loaded(name, shape, plan.spaces, peers) for name in names}
    if options.load_only:
        return {}
    with ExitStack() as stack:
        workers = {
            name: stack.enter_context(running(SYSTEMS[name], folder, peers))
            for name, folder in folders.items()
        }
        if shape == "writes":
            return rounds.writing(workers, turns)
        return rounds.recalling(workers, plan)


def record(path: Path, shape: str, figures: rounds.Figures) -> dict[str, Any]:
    """Put one shape's figures into the results file, and the table beside it."""
    found = json.loads(path.read_bytes())["shapes"] if path.exists() else {}
    # Scores do not drift as times do, so those of systems that were not run again can stay.
    found[shape] = (found.get(shape, {}) if shape == "locomo" else {}) | figures
    memory = psutil.virtual_memory().total / 2**30
    results = {
        "machine": f"{platform.system()} {platform.machine()}, "
        f"{psutil.cpu_count()} cores, {memory:.0f} GiB",
        "systems": {
            name: {"title": system.title, "version": system.version}
            for name, system in SYSTEMS.items()
            if any(name in measured for measured in found.values())
        },
        "shapes": found,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(results, indent=1) + "\n")
    path.with_suffix(".md").write_text(markdown(results))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--shapes", nargs="+", choices=ALL_SHAPES, default=ALL_SHAPES)
    parser.add_argument("--calls", type=int, default=200, help="timed calls a system and shape")
    parser.add_argument("--load-only", action="store_true", help="install and load; time nothing")
    parser.add_argument("--peers", type=Path, default=DEFAULT_FOLDER, help="peers and their stores")
    parser.add_argument("--out", type=Path, default=RESULTS, help="the results file")
    options = parser.parse_args()
    if options.calls < 2:
        parser.error("--calls must be 2 or more")
    options.peers = options.peers.resolve()
    results = None
    for shape in options.shapes:
        if figures := measure(shape, options):
            results = record(options.out, shape, figures)
    if results:
        print(markdown(results))


if __name__ == "__main__":
    main()
