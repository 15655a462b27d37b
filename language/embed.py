"""Turning texts into vectors, with the model that the settings name or the caller's own."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rescind.language.hub import fetch
from rescind.language.model import DEFAULT, DEFAULT_NAME, LocalModel
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.settings import Settings


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Identifies the model. A store that was filled under another name refuses it."""

    def embed(self, texts: Sequence[str]) -> ArrayLike:
        """One vector for each text, in order, of any length but zero."""


def make_embedder(settings: Settings) -> Embedder:
    """The embedder that the settings name. Its files are fetched now and loaded at first use."""
    model, key = settings.embedding_model, settings.embedding_key
    if settings.embedding_url:
        if not model:
            raise InvalidInput(
                "Set RESCIND_EMBEDDING_MODEL to the name of a model at RESCIND_EMBEDDING_URL."
            )
        from rescind.language.endpoint import Endpoint  # its HTTP client takes long to load

        return Endpoint(settings.embedding_url, model, key.get_secret_value() if key else None)
    if model:
        return LocalModel(Path(model).expanduser().resolve())
    return _default(fetch(DEFAULT, settings.cache), os.getpid())


@cache
def _default(folder: Path, process: int) -> LocalModel:
    """One for all the stores of a process. A forked one lacks the model's threads."""
    return LocalModel(folder, DEFAULT_NAME)


def vectors(embedder: Embedder, texts: Sequence[str]) -> NDArray[np.float32]:
    """A unit vector for each text, or Unavailable and none. Equal texts are embedded once."""
    if not texts:
        return np.empty((0, 0), dtype=np.float32)
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    found = _ask(embedder, list(rows))
    if found.ndim != 2 or len(found) != len(rows):
        raise Unavailable(
            f"The embedder {embedder.name!r} must give one vector for each text, "
            f"but gave the shape {found.shape} for {len(rows)} texts."
        )
    lengths = np.linalg.norm(found, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise Unavailable(
            f"The embedder {embedder.name!r} gave a vector that is all zeros or not finite, "
            "which cannot be searched for. Check the model."
        )
    unit: NDArray[np.float32] = (found / lengths).astype(np.float32)
    return unit[[rows[text] for text in texts]]


def _ask(embedder: Embedder, texts: list[str]) -> NDArray[np.float64]:
    try:
        return np.asarray(embedder.embed(texts), dtype=np.float64)
    except Exception as error:  # noqa: BLE001 - a caller's embedder may raise anything
        if isinstance(error, Unavailable) and type(embedder).__module__.startswith("rescind."):
            problem = str(error)
        else:
            problem = (
                f"The embedder {embedder.name!r} failed with {type(error).__name__}. "
                "Call its embed() yourself to see why: the message may quote the texts."
            )
    # Raised out here, so that the error does not travel along even as __context__.
    raise Unavailable(problem)
