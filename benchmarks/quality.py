"""Recall's quality and latency on the public sets, with default settings.

python -m benchmarks.quality [--data FOLDER] [--home FOLDER] [SET ...]
"""

import argparse
import time
from collections import defaultdict
from statistics import mean, quantiles

from benchmarks import probes
from benchmarks.home import add_options, opened


def main() -> None:
    parser = add_options(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("sets", nargs="*", default=[*probes.SETS], help=", ".join(probes.SETS))
    given = parser.parse_args()
    scores, times = defaultdict(list), defaultdict(list)
    with opened(given.home) as store:
        for probe in [p for name in given.sets for p in probes.SETS[name](store, given.data)]:
            start = time.perf_counter()
            recall = store.space(probe.space).recall(probe.query)
            times[probe.set].append((time.perf_counter() - start) * 1000)
            scores[probe.set].append(probes.score(probe, recall))
    print("| Set | Questions | Score | p50, ms | p95, ms |\n|---|---|---|---|---|")
    for name, found in scores.items():
        cuts = quantiles(times[name], n=20)
        print(f"| {name} | {len(found)} | {mean(found):.3f} | {cuts[9]:.1f} | {cuts[18]:.1f} |")


if __name__ == "__main__":
    main()
