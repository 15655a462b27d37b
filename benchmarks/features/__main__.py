"""Every feature through each way in, on a space and on one ten times its size.

python -m benchmarks.features [--data FOLDER] [--home FOLDER] [--size RECORDS] [PART ...]
"""

import argparse
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import synthetic
from benchmarks.datasets import locomo
from benchmarks.features import calls, jobs, starting
from benchmarks.features.bench import Bench
from benchmarks.home import add_options, opened

PARTS = {
    part.__name__: part
    for part in (
        *(calls.ways_in, calls.verbs, calls.adapters, calls.inspector),
        *(jobs.imports, jobs.repetition, jobs.transfer, jobs.stewards, jobs.upkeep),
        starting.starts,
    )
}


def main() -> None:
    parser = add_options(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--size", type=int, default=1_000, help="records in the smaller space")
    parser.add_argument("parts", nargs="*", default=[*PARTS], help=", ".join(PARTS))
    given = parser.parse_args()
    queries = [question.text for one in locomo(given.data) for question in one.questions]
    sizes = (given.size, 10 * given.size)
    print(f"| Milliseconds | {sizes[0]:,} | {sizes[1]:,} | Ratio | Client's growth, MB |")
    print("|---|---:|---:|---:|---:|")
    with opened(given.home) as store, TemporaryDirectory() as folder:
        spaces = {size: synthetic.filled(store, given.data, size) for size in sizes}
        for name in given.parts:
            with ExitStack() as stack:
                PARTS[name](Bench(store, spaces, given.data, queries, Path(folder), stack))


if __name__ == "__main__":
    main()
