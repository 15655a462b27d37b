"""What the trained models share: features that are hashed, and weights that are small integers."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

BUCKETS = 2**16
SCALE = 32  # weights are stored as whole numbers of 1/32

Weights = NDArray[np.int8]  # a row for each bucket, and a column for each question


def buckets(found: set[str]) -> list[int]:
    return sorted({hashed % BUCKETS for hashed in map(crc32, map(str.encode, found))})


def runs(name: str, row: Sequence[str], *sizes: int) -> set[str]:
    """A feature for each run of so many neighbours, with marks for the row's two ends."""
    row = ["^", *row, "$"]
    return {
        f"{name} {' '.join(row[at : at + size])}"
        for size in sizes
        for at in range(len(row) - size + 1)
    }


def path_of(model: str) -> Traversable:
    return files("rescind.language").joinpath(f"data/{model}.npz")


@cache
def trained(model: str) -> Weights:
    with path_of(model).open("rb") as file:
        weights: Weights = np.load(file)["weights"]
    return weights
