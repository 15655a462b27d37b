"""An embedding model in a folder, run in this process by ONNX Runtime."""

import json
import os
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rescind.language.hub import Pinned, sha256
from rescind.language.tokens import load_tokenizer
from rescind.schema.errors import InvalidInput, Unavailable

DEFAULT_NAME = "all-MiniLM-L6-v2-int8"
DEFAULT_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
DEFAULT = Pinned(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "onnx/model_quantized.onnx": DEFAULT_SHA256,
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
)

# In order of preference. The patterns take the many names of quantised files.
MODEL_FILES = ("model.onnx", "onnx/model.onnx", "*.onnx", "onnx/*.onnx")
WINDOW = 256  # tokens, where the folder does not say
# Larger batches are slower on a CPU. A quantised model scales a batch as a whole, so a text's
# vector varies a little with its neighbours: never compare vectors for equality.
BATCH_TOKENS = 512
BATCH_PADDING = 16  # tokens that take about as long as starting another batch


class LocalModel:
    """Embeds with the tokenizer.json and the ONNX file in a folder, loaded at first use."""

    def __init__(self, folder: Path, name: str | None = None) -> None:
        found = [path for pattern in MODEL_FILES for path in sorted(folder.glob(pattern))]
        if not found or not (folder / "tokenizer.json").is_file():
            raise InvalidInput(
                f"{folder} is not a folder with tokenizer.json and model.onnx (or onnx/model.onnx)."
                " Set RESCIND_EMBEDDING_MODEL to one, or, if it is the name of a model at an"
                " endpoint, set RESCIND_EMBEDDING_URL too."
            )
        self._folder = folder
        self._file = found[0]
        self._name = name
        self._loading = threading.Lock()
        self._network: _Network | None = None

    @cached_property
    def name(self) -> str:
        """Follows the weights, wherever they are kept."""
        if self._name:
            return self._name
        # Large models keep their weights beside the graph, in model.onnx_data or the like.
        digests = [sha256(path) for path in sorted(self._file.parent.glob(f"{self._file.name}*"))]
        if digests == [DEFAULT_SHA256]:
            return DEFAULT_NAME
        return "-".join(["onnx", *(digest[:16] for digest in digests)])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row a text. A text longer than the window gets the mean of its windows."""
        with self._loading:
            network = self._network = self._network or _Network(self._folder, self._file)
        windows = [(row, ids) for row, text in enumerate(texts) for ids in network.windows(text)]
        sums: list[Any] = [0] * len(texts)
        for batch in _batches(windows):
            pooled = network.run([ids for _, ids in batch])
            for (row, ids), vector in zip(batch, pooled, strict=True):
                sums[row] += vector * len(ids)
        return np.array(sums, dtype=np.float32)


def _batches(windows: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    """Longest first, so that neighbours need little padding and the first sets the width."""
    batch: list[tuple[int, list[int]]] = []
    tokens = 0
    for window in sorted(windows, key=lambda window: -len(window[1])):
        padded = len((batch or [window])[0][1]) * (len(batch) + 1)
        if batch and padded > min(BATCH_TOKENS, tokens + len(window[1]) + BATCH_PADDING):
            yield batch
            batch, tokens = [], 0
        batch.append(window)
        tokens += len(window[1])
    if batch:
        yield batch


class _Network:
    def __init__(self, folder: Path, file: Path) -> None:
        self._tokenizer = load_tokenizer(folder / "tokenizer.json")
        try:
            self._session = _session(file)
            pooling = _config(folder / "1_Pooling" / "config.json")
            window = _config(folder / "sentence_bert_config.json").get("max_seq_length") or WINDOW
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            raise Unavailable(
                f"Cannot load the embedding model in {folder}: {error}. Replace its files; "
                "those in the cache folder are downloaded again once deleted."
            ) from error
        self._first_token_only = bool(pooling.get("pooling_mode_cls_token"))
        self._inputs = [given.name for given in self._session.get_inputs()]

        # Every window needs the special tokens that the tokenizer puts around a text.
        bare = self._tokenizer.encode("a", add_special_tokens=False).ids
        wrapped = self._tokenizer.encode("a").ids
        start = wrapped.index(bare[0])
        self._before, self._after = wrapped[:start], wrapped[start + len(bare) :]
        self._room: int = window - len(self._before) - len(self._after)

    def windows(self, text: str) -> Iterator[list[int]]:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        for start in range(0, max(len(ids), 1), self._room):
            yield self._before + ids[start : start + self._room] + self._after

    def run(self, batch: list[list[int]]) -> NDArray[np.float32]:
        ids = np.zeros((len(batch), max(map(len, batch))), dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, window in enumerate(batch):
            ids[row, : len(window)] = window
            mask[row, : len(window)] = 1
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        feed = {name: value for name, value in offered.items() if name in self._inputs}
        states: NDArray[np.float32] = self._session.run(None, feed)[0]
        if states.ndim == 2:  # the export pools by itself
            return states
        if self._first_token_only:
            return states[:, 0]
        weights = (mask / mask.sum(axis=1, keepdims=True)).astype(np.float32)
        means: NDArray[np.float32] = np.einsum("bt,btd->bd", weights, states)
        return means


def _session(file: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Idle threads would spin on the cores that Neo4j needs for the query that comes next.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.inter_op.allow_spinning", "0")
    options.log_severity_level = 4  # failures are raised, and need not be printed too
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


def _config(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
