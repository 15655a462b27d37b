"""Starting a system with its server, and calling its adapter from here."""

import os
import pickle
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.peers import servers
from benchmarks.peers.adapter import NO_MODEL_URL, Place
from benchmarks.peers.environments import System, python
from rescind.language.hub import fetch
from rescind.language.model import DEFAULT
from rescind.language.tokens import GPT2
from rescind.schema.settings import Settings

ROOT = Path(__file__).resolve().parents[2]
THREADS = psutil.cpu_count(logical=False) or 1  # what ONNX Runtime takes by default

# Several peers report usage or call outside hosts by default.
PRIVATE = {
    "MEM0_TELEMETRY": "False",
    "GRAPHITI_TELEMETRY_ENABLED": "false",
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "DO_NOT_TRACK": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
    "AWS_EC2_METADATA_DISABLED": "true",
    "LANGSMITH_TRACING": "false",
    "OPENAI_BASE_URL": NO_MODEL_URL,
}


def environment(folder: Path) -> dict[str, str]:
    """Next to nothing of the caller's, so that no key, proxy or setting reaches a system."""
    kept = {name: os.environ[name] for name in ("PATH", "LANG", "TMPDIR") if name in os.environ}
    paths = [str(ROOT), str(ROOT / "src"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {
        **kept,
        **PRIVATE,
        "HOME": str(folder),
        "PYTHONPATH": os.pathsep.join(paths),
        "RESCIND_CACHE": str(Settings.load().cache),
    }


class Worker:
    """Calls an adapter in its process."""

    def __init__(self, process: subprocess.Popen[bytes], title: str, log: Path) -> None:
        self._process, self._title, self._log = process, title, log

    def timed(self, verb: str, *arguments: object) -> tuple[Any, float]:
        """The result, and the seconds that the call took inside the worker."""
        return self.exchange((verb, arguments))

    def call(self, verb: str, *arguments: object) -> Any:
        return self.timed(verb, *arguments)[0]

    def exchange(self, message: object) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except EOFError, BrokenPipeError:
            self._process.wait()
            end = self._log.read_text(errors="replace")[-2000:]
            raise SystemExit(f"{self._title} failed. The end of {self._log}:\n{end}") from None


@contextmanager
def running(system: System, folder: Path, peers: Path) -> Iterator[Worker]:
    """The system, with its data in `folder`. All that is started here is stopped again."""
    command = [python(system, peers), "-m", "benchmarks.peers.worker", system.adapter]
    cache = Settings.load().cache
    fetch(GPT2, cache)  # workers may not download
    model = fetch(DEFAULT, cache)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        login = None
        if system.server == "neo4j":
            login = stack.enter_context(servers.neo4j(folder))
        elif system.server == "postgres":
            login = stack.enter_context(servers.postgres(folder, peers))
        log = folder / "worker.log"
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stack.enter_context(log.open("wb")),
            cwd=folder,
            env=environment(folder),
        )
        stack.enter_context(process)  # leaving closes its stdin, which ends it
        worker = Worker(process, system.title, log)
        worker.exchange(Place(folder, login, model, THREADS))
        yield worker
