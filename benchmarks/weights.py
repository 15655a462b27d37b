"""Fit the ranking's weights, and score each group with weights that it did not help to fit.

    python -m benchmarks.weights [--data FOLDER] [--home FOLDER]

It needs the `train` extra. A group is a LoCoMo conversation, or a fifth of another set.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from statistics import mean

import numpy as np
from scipy.optimize import minimize

from benchmarks import probes
from benchmarks.home import add_options, opened
from rescind import Store
from rescind.graph import search
from rescind.language import rank
from rescind.language.question import understand
from rescind.language.signals import table

# So that a small set is not drowned, and the two made-up spaces count for less.
SAY = {"locomo": 1, "longmemeval": 3, "evidence": 0.4, "prefeval": 0.4}
_PLACES = (
    "MATCH (m:Message {space: $space}) WHERE m.id IN $ids RETURN m.conversation_id, m.position"
)


@dataclass
class Example:
    probe: probes.Probe
    signals: np.ndarray
    share: np.ndarray


def example(store: Store, probe: probes.Probe) -> Example:
    graph = store._graph
    question = understand(probe.query, graph.clock())
    ask = search.Ask(question, lambda text: graph.embed([text])[0], wanted=30, floor=0)
    found, speakers = graph.read(
        probe.space, lambda work: (search.candidates(work, ask), work.speakers), question.names
    )
    wanted = graph.database.attempt(
        lambda session: session.run(_PLACES, space=probe.space, ids=[*probe.wanted]).values()
    )
    rows = table(question, found, speakers)
    best = [found[rows.order[start]] for start in rows.starts[:-1]]
    places = [[c.conversation, c.turn] for c in best]
    places += [[best[row].conversation, (best[row].turn or 0) + 1] for row in rows.after]
    share = np.array([place in wanted for place in places]) / len(wanted) * SAY[probe.set]
    return Example(probe, np.array([rows.columns[name] for name in rank.WEIGHTS]).T, share)


def fit(examples: list[Example]) -> dict[str, float]:
    """The weights under which a softmax over each question's rows best finds its evidence."""
    signals = np.vstack([one.signals for one in examples])
    share = np.concatenate([one.share for one in examples])
    sizes = [len(one.share) for one in examples]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    total = np.add.reduceat(share, starts)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = signals @ weights
        scores -= np.maximum.reduceat(scores, starts)[owner]
        sums = np.add.reduceat(np.exp(scores), starts)
        slope = (np.exp(scores) * (total / sums)[owner] - share) @ signals + 0.6 * weights
        return total @ np.log(sums) - share @ scores + 0.3 * weights @ weights, slope

    best = minimize(loss, np.zeros(signals.shape[1]), jac=True, method="L-BFGS-B").x
    return {name: round(w / best[0] * 20) / 20 for name, w in zip(rank.WEIGHTS, best, strict=True)}


def main() -> None:
    given = add_options(argparse.ArgumentParser(description=__doc__)).parse_args()
    with opened(given.home) as store:
        asked = [probe for make in probes.SETS.values() for probe in make(store, given.data)]
        examples = [example(store, probe) for probe in asked if probe.set in SAY]
        print("Fitted on all:", fit(examples))
        scores = defaultdict(list)
        for fold in "01234":
            rank.WEIGHTS.update(fit([one for one in examples if one.probe.group[-1] != fold]))
            for probe in (probe for probe in asked if probe.group[-1] == fold):
                score = probes.score(probe, store.space(probe.space).recall(probe.query))
                for name in {probe.set, probe.group if probe.set == "locomo" else probe.set}:
                    scores[name].append(score)
    for name, found in sorted(scores.items()):
        print(f"{name}: {mean(found):.3f} on {len(found)} held-out questions")


if __name__ == "__main__":
    main()
