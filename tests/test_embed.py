import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest

from rescind.language import endpoint
from rescind.language.embed import make_embedder, vectors
from rescind.language.hub import fetch
from rescind.language.model import DEFAULT
from rescind.language.tokens import token_counter
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.settings import Settings


@pytest.fixture(scope="module")
def local():
    return make_embedder(Settings(embedding_model=None, embedding_url=None))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(fetch(DEFAULT, Settings().cache), tmp_path / "model")


def from_folder(folder):
    return make_embedder(Settings(embedding_model=str(folder), embedding_url=None))


def own(embed):
    return SimpleNamespace(name="mine", embed=embed)


def python(script, **variables):
    return subprocess.run(
        [sys.executable, "-c", script], env=os.environ | variables, capture_output=True, text=True
    )


class Scripted(BaseHTTPRequestHandler):
    """Gives the scripted answers, and after them embeds each text as [its length, 1]."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"], body))
        data = [{"index": i, "embedding": [len(text), 1]} for i, text in enumerate(body["input"])]
        status, headers, answer = next(self.server.script, (200, {}, {"data": data[::-1]}))
        if status:
            self.reply(status, headers, json.dumps(answer).encode())

    def do_GET(self):
        self.server.seen.append((self.path, self.headers["Authorization"], None))
        content = self.server.file
        headers = {"ETag": hashlib.sha1(content).hexdigest(), "X-Repo-Commit": "0" * 40}
        self.reply(200 if content else 404, headers, content)

    do_HEAD = do_GET

    def reply(self, status, headers, content):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.seen, server.script, server.pauses = [], iter(()), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(endpoint, "time", SimpleNamespace(sleep=server.pauses.append))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def remote(server, path="/v1"):
    url = server.url + path
    return make_embedder(Settings(embedding_url=url, embedding_model="m", embedding_key="k"))


def test_equal_texts_are_embedded_once_and_vectors_have_unit_length():
    asked = []
    found = vectors(own(lambda texts: asked.append(texts) or [[3, 4], [0, 2]]), ["a", "b", "a"])
    assert asked == [["a", "b"]]
    assert found.dtype == np.float32
    assert np.allclose(found, [[0.6, 0.8], [0, 1], [0.6, 0.8]])


def test_no_texts_need_no_embedder():
    assert len(vectors(own(None), [])) == 0


@pytest.mark.parametrize(
    "answer",
    [[[1]], [1, 2], [[1], [1, 2]], [[1], [0]], [[1], [np.nan]], [[1], [np.inf]], [[], []], None],
)
def test_a_bad_answer_fails_the_whole_call(answer):
    with pytest.raises(Unavailable, match="mine"):
        vectors(own(lambda _: answer), ["a", "b"])


@pytest.mark.parametrize("error", [KeyError, Unavailable])
def test_a_failure_carries_no_text(error):
    def embed(texts):
        raise error(texts[0])

    with pytest.raises(Unavailable, match=error.__name__) as caught:
        vectors(own(embed), ["migraines"])
    assert "migraines" not in str(caught.value)
    assert caught.value.__cause__ is caught.value.__context__ is None


def test_the_local_model_finds_meaning(local):
    query, near, far = vectors(local, ["What does Ana eat?", "Ana is vegan", "We use Heroku"])
    assert query.shape == (384,)
    assert query @ near > query @ far + 0.3


def test_batching_keeps_the_order_and_nearly_the_vector(local):
    texts = [
        "",
        "😀",
        *(f"{word} " * n for n in (40, 1, 300) for word in ("figs", "rowing", "tax")),
    ]
    alone = np.vstack([vectors(local, [text]) for text in texts])
    assert (vectors(local, texts) * alone).sum(axis=1).min() > 0.9


def test_the_end_of_a_long_text_counts(local):
    start = "The meeting went on and on. " * 80
    query, without, with_end = vectors(
        local, ["coeliac disease", start, start + "I have coeliac disease. " * 20]
    )
    assert query @ with_end > query @ without + 0.1


def test_threads_may_share_the_first_load(folder):
    embedder = from_folder(folder)
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: vectors(embedder, ["figs"]), range(4))
    assert all(np.array_equal(first, other) for other in others)


def test_a_filled_cache_needs_no_client_and_loads_no_model(local):
    token_counter(Settings())
    result = python(
        "import sys\n"
        "from rescind.language import embed, tokens\n"
        "embed.make_embedder(embed.Settings()).name, tokens.token_counter(embed.Settings())\n"
        "assert not {'huggingface_hub', 'onnxruntime'} & set(sys.modules)"
    )
    assert result.returncode == 0, result.stderr


def test_a_download_is_checked_sends_no_token_and_is_finished_next_time(server, tmp_path):
    script = (
        "from pathlib import Path\n"
        "from rescind.language.hub import Pinned, fetch\n"
        f"pinned = Pinned('a/b', '0' * 40, {{'f': '{hashlib.sha256(b'right').hexdigest()}'}})\n"
        f"print((fetch(pinned, Path({str(tmp_path)!r})) / 'f').read_text())"
    )
    for server.file, outcome in [(b"", "Cannot download"), (b"wrong", "SHA-256"), (b"right", "")]:
        result = python(script, HF_ENDPOINT=server.url, HF_TOKEN="mine", HF_HUB_OFFLINE="0")
        assert outcome in result.stderr
    assert result.stdout == "right\n"
    assert {authorization for _, authorization, _ in server.seen} == {None}


def test_a_folder_is_named_by_its_weights(local, folder, tmp_path):
    assert from_folder(folder).name == local.name
    model = (folder / "onnx" / "model_quantized.onnx").rename(folder / "model.onnx")
    model.write_bytes(model.read_bytes()[::-1])
    name = from_folder(folder).name
    assert name != local.name
    moved = from_folder(folder.rename(tmp_path / "moved"))
    assert moved.name == name
    with pytest.raises(Unavailable, match="Cannot load the embedding model"):
        vectors(moved, ["figs"])


def test_a_folder_may_ask_for_cls_pooling(local, folder):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    assert vectors(from_folder(folder), ["figs"])[0] @ vectors(local, ["figs"])[0] < 0.9


@pytest.mark.parametrize(
    "given",
    [
        {"embedding_model": "no-such-folder"},
        {"embedding_url": "http://127.0.0.1/v1"},
        {"embedding_url": "localhost:11434", "embedding_model": "m"},
    ],
)
def test_wrong_settings_are_named(given):
    with pytest.raises(InvalidInput, match="RESCIND_EMBEDDING"):
        make_embedder(Settings(**given))


@pytest.mark.parametrize("path", ["/v1", "/v1/", "/v1/embeddings", "/v1/embeddings/"])
def test_an_endpoint_is_asked_in_batches_and_read_by_index(server, path):
    texts = ["x" * length for length in range(1, 71)]
    found = vectors(remote(server, path), texts)
    assert np.allclose(found[:, 0] / found[:, 1], range(1, 71))
    assert [(path, key, len(body["input"])) for path, key, body in server.seen] == [
        ("/v1/embeddings", "Bearer k", size) for size in (32, 32, 6)
    ]


def test_a_text_too_long_for_an_endpoint_goes_in_pieces(server):
    assert len(vectors(remote(server), ["語" * 10_000])) == 1
    pieces = server.seen[0][2]["input"]
    assert "".join(pieces) == "語" * 10_000
    assert max(len(piece.encode()) for piece in pieces) <= endpoint.PIECE_BYTES


def test_passing_failures_are_retried_when_the_server_says(server):
    past = "Wed, 12 Mar 2025 09:30:00 GMT"
    dropped = (None, {}, {})
    server.script = iter([dropped, (429, {"Retry-After": 7}, {}), (503, {"Retry-After": past}, {})])
    assert len(vectors(remote(server), ["figs"])) == 1
    assert server.pauses == [0.5, 7, 0]


@pytest.mark.parametrize(
    ("status", "headers", "requests", "advice"),
    [
        (401, {}, 1, "RESCIND_EMBEDDING_KEY"),
        (404, {}, 1, "RESCIND_EMBEDDING_URL"),
        (500, {}, 4, "answered 500"),
        (429, {"Retry-After": 3600}, 1, "rate limit"),
        (200, {}, 1, "one embedding for each text"),
    ],
)
def test_lasting_failures_say_what_to_do(server, status, headers, requests, advice):
    server.script = iter([(status, headers, {"error": "migraines", "data": []})] * 9)
    with pytest.raises(Unavailable, match=advice) as caught:
        vectors(remote(server), ["migraines"])
    assert len(server.seen) == requests
    assert "migraines" not in str(caught.value)


def test_tokens_are_counted_in_any_script_and_at_any_length():
    count = token_counter(Settings(tokenizer=None))
    assert [count(text) for text in ("", "Hello world", " word" * 5000)] == [0, 2, 5000]
    assert count("我喜欢无花果") >= 6
    assert count("<|endoftext|>") > 1


def test_another_tokenizer_is_neither_padded_nor_cut(folder):
    count = token_counter(Settings(tokenizer=folder / "tokenizer.json"))
    assert [count("word"), count("word " * 5000)] == [1, 5000]
    with pytest.raises(InvalidInput, match="RESCIND_TOKENIZER"):
        token_counter(Settings(tokenizer=folder / "missing.json"))
