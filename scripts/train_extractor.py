"""Rebuild language/data/claims.npz, the built-in extractor's weights.

    python -m scripts.train_extractor [DATA]     (default: ../shared/data)

It learns from the model-labelled sentences in scripts/sentences, from Memora (Uddin et al. 2026,
Apache-2.0) and from LongMemEval (Wu et al. 2025, MIT). Those two label turns and not clauses, so
the model picks the clause that earned a turn its label, and is then fitted again.
"""

from functools import cache

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from rescind.language.extract.builtin import readable_clauses
from rescind.language.extract.classifier import LABELS, Classifier, features
from rescind.language.extract.clauses import statements
from rescind.language.extract.forms import form
from rescind.language.sentences import split
from scripts.training import (
    HERE,
    Turn,
    data_folder,
    fit,
    lines,
    longmemeval,
    matrix,
    memora,
    rounded,
    save,
)

OWN_WEIGHT, KEPT_WEIGHT, CHAT_WEIGHT = 3.0, 2.0, 0.5
ROUNDS, ALPHA = 2, 1 / 3


@cache
def _clauses(text: str) -> list[str]:
    return [
        part.body for sentence in split(text) for part in statements(readable_clauses(sentence))
    ]


def _own() -> list[tuple[str, str]]:
    return [
        (clause, path.name.partition(".")[0])
        for path in sorted(HERE.glob("sentences/*.txt"))
        for line in lines(f"sentences/{path.name}")
        for clause in _clauses(line)
    ]


def train(turns: list[Turn]) -> Classifier:
    own = _own()
    chat = sorted(
        {clause for turn in turns if not turn.is_memory for clause in _clauses(turn.text)}
    )
    # A turn is kept for what the speaker says of themselves, not for a remark beside it.
    bags = [
        bag
        for turn in turns
        if turn.is_memory and (bag := list(filter(form("personal").search, _clauses(turn.text))))
    ]
    known = [(clause, label != "none", OWN_WEIGHT) for clause, label in own]
    known += [(clause, False, CHAT_WEIGHT) for clause in chat]
    unsure = [clause for bag in bags for clause in bag]
    rows = matrix([*map(features, [clause for clause, _, _ in known] + unsure)], power=-0.25)
    chosen: list[int] = []
    for _ in range(ROUNDS + 1):
        keeping = fit(
            rows[[*range(len(known)), *chosen]],
            [keep for _, keep, _ in known] + [True] * len(chosen),
            ALPHA,
            [weight for _, _, weight in known] + [KEPT_WEIGHT] * len(chosen),
        )
        scores = keeping.decision_function(rows)
        starts = len(known) + np.cumsum([0, *map(len, bags)])
        chosen = [
            at + int(scores[at : at + len(bag)].argmax())
            for at, bag in zip(starts, bags, strict=False)
        ]
    kept = [at for at, (_, label) in enumerate(own) if label != "none"]
    labels = [LABELS.index(own[at][1]) for at in kept]
    naming = fit(rows[kept], labels, ALPHA, compute_sample_weight("balanced", labels))
    return Classifier(rounded([keeping.coef_, naming.coef_]))


if __name__ == "__main__":
    turns = memora(data_folder()) + longmemeval(data_folder())
    save("claims", train(turns).weights)
    print(f"Trained on {len(turns)} turns and {len(_own())} clauses of our own.")
