"""Rebuild language/data/claims.npz, the built-in extractor's weights.

    python scripts/train_extractor.py [DATA]     (default: ../shared/data)

It learns from the model-labelled sentences in scripts/sentences, from Memora (Uddin et al. 2026,
Apache-2.0) and from LongMemEval (Wu et al. 2025, MIT). Those two label turns and not clauses, so
the model picks the clause that earned a turn its label, and is then fitted again.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.utils.class_weight import compute_sample_weight

from rescind.language.extract.builtin import readable_clauses
from rescind.language.extract.classifier import (
    BUCKETS,
    LABELS,
    SCALE,
    WEIGHTS,
    Classifier,
    features,
)
from rescind.language.extract.clauses import statements
from rescind.language.extract.forms import form
from rescind.language.sentences import split

DEFAULT_DATA = "../shared/data"
OWN_WEIGHT, KEPT_WEIGHT, CHAT_WEIGHT = 3.0, 2.0, 0.5
ROUNDS = 2


@dataclass(frozen=True)
class Turn:
    text: str
    is_memory: bool
    group: str  # a persona or a question, which cross-validation keeps together


def _lines(path: Path) -> Iterator[dict]:
    return map(json.loads, path.read_text("utf-8").splitlines())


def memora(data: Path) -> list[Turn]:
    """User turns, without the sessions that dictate a document."""
    return [
        Turn(turn["message"], turn["share_memory"], session["persona"])
        for path in sorted(data.glob("memora/*.sessions.jsonl"))
        for session in _lines(path)
        if session["session_type"] != "activity" or session["operation_details"].get("category")
        for turn in session["conversation"]
        if turn["speaker"] == "user_agent"
    ]


def longmemeval(data: Path) -> list[Turn]:
    """The user turns that are evidence for a question."""
    return [
        Turn(turn["content"], True, question["question_id"].removesuffix("_abs"))
        for question in _lines(data / "longmemeval/evidence_turns.jsonl")
        for session in question["evidence_sessions"]
        for turn in session["turns"]
        if turn["role"] == "user"
    ]


@cache
def _clauses(text: str) -> list[str]:
    return [
        part.body for sentence in split(text) for part in statements(readable_clauses(sentence))
    ]


def _own() -> list[tuple[str, str]]:
    return [
        (clause, path.name.partition(".")[0])
        for path in sorted(Path(__file__).with_name("sentences").glob("*.txt"))
        for line in path.read_text("utf-8").splitlines()[1:]
        for clause in _clauses(line)
    ]


def _matrix(clauses: list[str]) -> csr_matrix:
    rows = [features(clause) for clause in clauses]
    values = np.concatenate([np.full(len(row), len(row) ** -0.25) for row in rows])
    starts = np.cumsum([0, *map(len, rows)])
    return csr_matrix((values, np.concatenate(rows), starts), shape=(len(rows), BUCKETS))


def _fit(rows: csr_matrix, labels: list, weights: list[float] | None = None) -> LogisticRegression:
    # No intercept: every clause has the feature that marks its start.
    model = LogisticRegression(alpha=1 / 3, fit_intercept=False, solver="newton-cg", tol=1e-5)
    return model.fit(rows, labels, sample_weight=weights)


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
    rows = _matrix([clause for clause, _, _ in known] + unsure)
    chosen: list[int] = []
    for _ in range(ROUNDS + 1):
        keeping = _fit(
            rows[[*range(len(known)), *chosen]],
            [keep for _, keep, _ in known] + [True] * len(chosen),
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
    naming = _fit(rows[kept], labels, compute_sample_weight("balanced", labels))
    weights = np.vstack([keeping.coef_, naming.coef_]).T * SCALE
    return Classifier(np.ascontiguousarray(weights.round().clip(-127, 127), dtype=np.int8))


def main(data: Path) -> None:
    turns = memora(data) + longmemeval(data)
    np.savez_compressed(str(WEIGHTS), weights=train(turns).weights)
    print(f"Trained on {len(turns)} turns and {len(_own())} clauses of our own.")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else DEFAULT_DATA))
