"""What the training scripts share: the public sets, our own lines, fitting and saving."""

import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from rescind.language.linear import BUCKETS, SCALE, Weights, path_of

HERE = Path(__file__).parent


def data_folder() -> Path:
    return Path(sys.argv[1] if sys.argv[1:] else "../shared/data")


@dataclass(frozen=True)
class Turn:
    text: str
    is_memory: bool
    group: str  # a persona or a question, which cross-validation keeps together


def _rows(path: Path) -> Iterator[dict]:
    return map(json.loads, path.read_text("utf-8").splitlines())


def memora(data: Path) -> list[Turn]:
    """User turns, without the sessions that dictate a document."""
    return [
        Turn(turn["message"], turn["share_memory"], session["persona"])
        for path in sorted(data.glob("memora/*.sessions.jsonl"))
        for session in _rows(path)
        if session["session_type"] != "activity" or session["operation_details"].get("category")
        for turn in session["conversation"]
        if turn["speaker"] == "user_agent"
    ]


def longmemeval(data: Path) -> list[Turn]:
    """The user turns that are evidence for a question."""
    return [
        Turn(turn["content"], True, question["question_id"].removesuffix("_abs"))
        for question in _rows(data / "longmemeval/evidence_turns.jsonl")
        for session in question["evidence_sessions"]
        for turn in session["turns"]
        if turn["role"] == "user"
    ]


def lines(pattern: str) -> list[str]:
    """Those of our own files, each without its first, which says what it holds."""
    paths = sorted(HERE.glob(pattern))
    return [line for path in paths for line in path.read_text("utf-8").splitlines()[1:]]


def drawn(line: str, chance: random.Random) -> str:
    """The line with a choice made for each `{a|b}`, which is the same wherever that recurs."""
    choose = cache(lambda choices: chance.choice(choices.split("|")))
    return re.sub(r"\{(.*?)\}", lambda found: choose(found[1]), line)


def matrix(rows: Sequence[list[int]], power: float = 0) -> csr_matrix:
    """Each feature counts as the number of its row's features, to this power."""
    values = np.concatenate([np.full(len(row), len(row) ** float(power)) for row in rows])
    starts = np.cumsum([0, *map(len, rows)])
    return csr_matrix((values, np.concatenate(rows), starts), shape=(len(rows), BUCKETS))


def fit(rows: csr_matrix, labels: Sequence, alpha: float, weights: Sequence | None = None):
    # No intercept: every row has a feature that all share.
    model = LogisticRegression(alpha=alpha, fit_intercept=False, solver="newton-cg", tol=1e-5)
    return model.fit(rows, labels, sample_weight=weights)


def rounded(columns: Sequence[np.ndarray]) -> Weights:
    weights = np.vstack(columns).T * SCALE
    return np.ascontiguousarray(weights.round().clip(-127, 127), dtype=np.int8)


def save(model: str, weights: Weights) -> None:
    np.savez_compressed(str(path_of(model)), weights=weights)
