"""Does what was taken back stay away, while the rest is still recalled?

    python -m benchmarks.forgetting [--systems NAME ...] [--kinds KIND ...]

A system that is run replaces its outcomes in the results file. The others' stay.
"""

import argparse
import json
from dataclasses import asdict, replace
from pathlib import Path

from benchmarks.forgetting.play import play
from benchmarks.forgetting.scenario import KINDS, scenarios
from benchmarks.forgetting.score import markdown
from benchmarks.peers import environments, stores
from benchmarks.peers.environments import System
from benchmarks.peers.running import running

RESULTS = Path(__file__).parents[1] / "results" / "forgetting.json"
SYSTEMS = {
    name: replace(environments.SYSTEMS[name], adapter=f"benchmarks.forgetting.systems.{name}:{cls}")
    for name, cls in {
        "rescind": "Rescind",
        "mem0": "Mem0",
        "hindsight": "Hindsight",
        "langgraph": "LangGraph",
    }.items()
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--systems",
        nargs="+",
        default=list(SYSTEMS),
        metavar="NAME",
        help=f"{', '.join(SYSTEMS)}, or MODULE:CLASS for an adapter of your own",
    )
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--peers", type=Path, default=environments.DEFAULT_FOLDER)
    parser.add_argument("--out", type=Path, default=RESULTS, help="the results file")
    options = parser.parse_args()
    if unknown := [name for name in options.systems if name not in SYSTEMS and ":" not in name]:
        parser.error(f"{unknown[0]} is not one of {', '.join(SYSTEMS)}, nor MODULE:CLASS")
    peers, chosen = options.peers.resolve(), scenarios(options.kinds)
    results = json.loads(options.out.read_bytes()) if options.out.exists() else {}
    options.out.parent.mkdir(parents=True, exist_ok=True)
    for name in options.systems:
        system = SYSTEMS.get(name) or System(name.partition(":")[2], name)
        folder = stores.empty(name if name in SYSTEMS else "own", "forgetting", peers)
        with running(system, folder, peers) as worker:
            outcomes = [asdict(outcome) for outcome in play(chosen, worker.call)]
        results[name] = {"title": system.title, "version": system.version, "outcomes": outcomes}
        results = {known: results[known] for known in SYSTEMS if known in results} | results
        options.out.write_text(json.dumps(results, ensure_ascii=False) + "\n", encoding="utf-8")
        options.out.with_suffix(".md").write_text(markdown(results), encoding="utf-8")
        for one in outcomes:
            if one["claimed"] and (one["persisted"] or one["missed"]):
                print(
                    f"{system.title}, {one['kind']}, {one['name']}: "
                    f"served {one['persisted']}, missed {one['missed']}"
                )
    print(f"\n{markdown(results)}")


if __name__ == "__main__":
    main()
