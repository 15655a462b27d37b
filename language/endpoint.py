"""Calling an OpenAI-compatible server, and an embedding model behind one."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
import numpy as np
from numpy.typing import NDArray

from rescind.schema.errors import InvalidInput, Unavailable

# OpenAI takes 8,192 tokens a text and 300,000 a request, and a token is at least one byte. Servers
# that people run themselves often take no more than 32 texts.
PIECE_BYTES = 8000
BATCH = 32

TIMEOUT = 60  # seconds
PAUSES = (0.5, 1, 2)  # seconds before each retry, where the server names none
LONGEST_PAUSE = 30

ADVICE = {
    401: "Check {0}_KEY.",
    403: "Check that {0}_KEY may use this model.",
    429: "Its rate limit or quota is used up. Try again later.",
}
CHECK_SETTINGS = "Check {0}_URL (it often ends in /v1) and {0}_MODEL."


class Server:
    """Errors never quote the server's answer, which may repeat the texts or the key.

    They name the settings RESCIND_{PURPOSE}_URL, _MODEL and _KEY.
    """

    def __init__(
        self, purpose: str, url: str, path: str, model: str, key: str | None, seconds: float
    ) -> None:
        self._settings = f"RESCIND_{purpose.upper()}"
        self._model = model
        self._url = _full_url(url, path, self._settings)
        self._where = f"The {purpose} endpoint {self._url.copy_with(userinfo=b'', query=None)}"
        headers = {b"Authorization": f"Bearer {key.strip()}".encode()} if key else {}
        self._client = httpx.Client(headers=headers, timeout=httpx.Timeout(seconds, connect=5))

    def failure(self, problem: str, advice: str = CHECK_SETTINGS) -> Unavailable:
        return Unavailable(f"{self._where} {problem}. {advice.format(self._settings)}")

    def post(self, body: dict[str, Any]) -> httpx.Response:
        for pause in (*PAUSES, None):
            asked = None
            try:
                response = self._client.post(self._url, json={"model": self._model, **body})
            except httpx.RequestError as error:
                problem = f"gave no answer ({type(error).__name__})"
                advice = "Check that it is running."
                # A dropped connection is worth another try. A timeout has cost enough already.
                passing = isinstance(error, httpx.ReadError | httpx.RemoteProtocolError)
            else:
                if response.is_success:
                    return response
                status = response.status_code
                passing = status == 429 or response.is_server_error
                advice = ADVICE.get(status, "Try again later." if passing else CHECK_SETTINGS)
                problem = f"answered {status} for the model {self._model!r}"
                asked = _seconds(response.headers.get("Retry-After", ""))
            if not passing or pause is None or (asked or 0) > LONGEST_PAUSE:
                break
            time.sleep(pause if asked is None else asked)
        raise self.failure(problem, advice)


class Endpoint:
    def __init__(self, url: str, model: str, key: str | None = None) -> None:
        self.name = model
        self._server = Server("embedding", url, "/embeddings", model, key, TIMEOUT)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row a text. A text too long for one input gets the mean of its pieces."""
        pieces = [(row, piece) for row, text in enumerate(texts) for piece in _pieces(text)]
        sums: list[Any] = [0] * len(texts)
        for start in range(0, len(pieces), BATCH):
            batch = pieces[start : start + BATCH]
            answer = self._embed([piece for _, piece in batch])
            for (row, piece), vector in zip(batch, answer, strict=True):
                sums[row] += vector * len(piece)
        return np.array(sums, dtype=np.float32)

    def _embed(self, texts: list[str]) -> NDArray[np.float32]:
        response = self._server.post({"input": texts, "encoding_format": "float"})
        try:
            # Some servers leave out an index of zero, as protocol buffers do.
            by_index = {item.get("index", 0): item["embedding"] for item in response.json()["data"]}
            return np.array([by_index[index] for index in range(len(texts))], dtype=np.float32)
        except ValueError, KeyError, TypeError, AttributeError:
            raise self._server.failure("did not answer with one embedding for each text") from None


def _full_url(given: str, path: str, settings: str) -> httpx.URL:
    wrong = InvalidInput(f"{settings}_URL must be a URL like http://localhost:11434/v1.")
    try:
        url = httpx.URL(given.strip())
    except httpx.InvalidURL:
        raise wrong from None
    if url.scheme not in ("http", "https") or not url.host:
        raise wrong
    return url.copy_with(path=url.path.rstrip("/").removesuffix(path) + path)


def _pieces(text: str) -> list[str]:
    if len(text.encode()) <= PIECE_BYTES:
        return [text or " "]  # an empty input is refused
    return _pieces(text[: len(text) // 2]) + _pieces(text[len(text) // 2 :])


def _seconds(retry_after: str) -> float | None:
    """The wait that a Retry-After header asks for, as a number or as a date."""
    try:
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except ValueError, TypeError:
        return None
