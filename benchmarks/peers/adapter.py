"""What the speed benchmark asks of a system, and what the adapters share."""

import socket
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol

DIMENSIONS = 384
NO_MODEL_URL = "http://127.0.0.1:9/v1"  # for clients that must be built and are never called


@dataclass(frozen=True)
class Login:
    uri: str
    user: str
    password: str


@dataclass(frozen=True)
class Place:
    """A system's own folder, the server that was started for it, and rescind's model files."""

    folder: Path
    login: Login | None
    model: Path
    threads: int


@dataclass(frozen=True)
class Message:
    id: str
    conversation: str
    role: str
    speaker: str
    text: str
    said_at: datetime

    @property
    def line(self) -> str:
        """For a system that searches nothing but the text, which should then name the speaker."""
        return f"{self.speaker}: {self.text}"


class Adapter(Protocol):
    """Built with a `Place`, in a process of its own. What a call stores is searchable on return."""

    def load(self, space: str, messages: list[Message]) -> None:
        """Store many messages, by the system's fastest way."""

    def add(self, space: str, message: Message) -> None:
        """Store one message."""

    def search(self, space: str, query: str, limit: int) -> list[str]:
        """The ids of the best messages, best first."""

    def close(self) -> None: ...


class Model:
    """rescind's own embedding code and file, so that no peer pays more for a vector."""

    def __init__(self, place: Place) -> None:
        from rescind.language.model import LocalModel  # Hindsight's environment cannot import it

        self._model = LocalModel(place.model)

    def __call__(self, texts: list[str]) -> list[list[float]]:
        found = self._model.embed(texts)
        unit: list[list[float]] = (found / (found**2).sum(axis=1, keepdims=True) ** 0.5).tolist()
        return unit


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
        return port
