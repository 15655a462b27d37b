"""Hindsight's server on PostgreSQL, over HTTP, with no LLM."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import urllib3

from benchmarks.peers.adapter import NO_MODEL_URL, Message, Place, free_port

START_SECONDS = 600
TOKENS_A_RESULT = 80  # it takes a budget, not a count; a turn has about 35


class Hindsight:
    def __init__(self, place: Place) -> None:
        assert place.login
        port = free_port()
        settings = {
            "HOST": "127.0.0.1",
            "PORT": port,
            "DATABASE_URL": place.login.uri,
            "LLM_PROVIDER": "none",
            "LLM_BASE_URL": NO_MODEL_URL,
            "LLM_TRACE_ENABLED": "false",
            "LOG_LEVEL": "warning",
            "WORKER_ID": "benchmark",
            "MCP_ENABLED": "false",
            "RERANKER_PROVIDER": "rrf",
            "ENABLE_GRAPH_RETRIEVAL": "false",  # with no LLM it is better and faster without
            "EMBEDDINGS_PROVIDER": "onnx",
            "EMBEDDINGS_ONNX_MODEL_PATH": place.model / "onnx" / "model_quantized.onnx",
            "EMBEDDINGS_ONNX_TOKENIZER_NAME_OR_PATH": _tokenizer(place),
            "EMBEDDINGS_ONNX_MAX_TOKENS": 256,
            "EMBEDDINGS_ONNX_QUERY_PREFIX": "",
            "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
            "EMBEDDINGS_ONNX_CPU_MEM_ARENA": "true",
        }
        self.environment = {
            **os.environ,
            **{f"HINDSIGHT_API_{name}": str(value) for name, value in settings.items()},
            "OMP_NUM_THREADS": str(place.threads),
        }
        self._http = urllib3.HTTPConnectionPool("127.0.0.1", port, retries=False)
        self._server = subprocess.Popen([command("hindsight-api")], env=self.environment)
        deadline = time.monotonic() + START_SECONDS
        while not self._answers():
            if self._server.poll() is not None or time.monotonic() > deadline:
                self.close()
                raise RuntimeError("Hindsight's server did not start.")
            time.sleep(0.5)

    def _answers(self) -> bool:
        try:
            return self._http.request("GET", "/health").status == 200
        except urllib3.exceptions.HTTPError:
            return False

    def request(self, method: str, space: str, path: str = "", body: Any = None) -> Any:
        """The answer's JSON, or None for what is not there."""
        response = self._http.request(method, f"/v1/default/banks/{space}{path}", json=body)
        if response.status == 404:
            return None
        if response.status >= 400:
            raise RuntimeError(f"Hindsight answered {response.status}: {response.data!r}")
        return response.json()

    def results(self, space: str, query: str, limit: int, **options: Any) -> list[dict[str, Any]]:
        body = {"query": query, "budget": "low", "max_tokens": TOKENS_A_RESULT * limit}
        body |= {"include": {"entities": None}, **options}
        found = self.request("POST", space, "/memories/recall", body)
        return found["results"][:limit] if found else []

    def load(self, space: str, messages: list[Message]) -> None:
        items = [
            {"content": m.line, "timestamp": m.said_at.isoformat(), "metadata": {"turn": m.id}}
            for m in messages
        ]
        self.request("POST", space, "/memories", {"items": items})

    def add(self, space: str, message: Message) -> None:
        self.load(space, [message])

    def search(self, space: str, query: str, limit: int) -> list[str]:
        return [hit["metadata"]["turn"] for hit in self.results(space, query, limit)]

    def close(self) -> None:
        self._server.terminate()
        self._server.wait()


def command(name: str) -> Path:
    return Path(sys.executable).with_name(name)


def _tokenizer(place: Place) -> Path:
    """rescind's tokenizer file, in a folder as the transformers library wants it."""
    folder = place.folder / "tokenizer"
    folder.mkdir(exist_ok=True)
    shutil.copy(place.model / "tokenizer.json", folder)
    config = {"tokenizer_class": "BertTokenizer", "do_lower_case": True}
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    return folder
