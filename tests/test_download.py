"""Fetching jars, from a small mirror on loopback."""

import hashlib
import random
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rescind.graph.local.config import NEO4J_VERSION
from rescind.graph.local.download import Jar, download, pinned
from rescind.schema.errors import Unavailable

PATHS = {
    "org.example:one:1.0": "/org/example/one/1.0/one-1.0.jar",
    "org.example:two:2.0": "/org/example/two/2.0/two-2.0.jar",
    "org.example:two:2.0:linux": "/org/example/two/2.0/two-2.0-linux.jar",
}
CONTENT = {path: random.Random(path).randbytes(50_000) for path in PATHS.values()}
JARS = [Jar(name, 50_000, hashlib.sha256(CONTENT[p]).hexdigest()) for name, p in PATHS.items()]
ONE = PATHS["org.example:one:1.0"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        mirror.asked.append(self.path)
        if self.path not in mirror.files:
            return self.send_error(404)
        body = mirror.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20_000] if self.path in mirror.cut else body)

    def log_message(self, *_):
        pass


class Mirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.files, self.cut, self.asked = dict(CONTENT), set(), []

    def fetched(self):
        return sorted(path for path in self.asked if path.endswith(".jar"))


@pytest.fixture
def mirror():
    with Mirror() as mirror:
        threading.Thread(target=mirror.serve_forever, args=[0.01]).start()
        yield mirror
        mirror.shutdown()


def complete(paths):
    return [path.read_bytes() for path in paths] == list(CONTENT.values())


def test_the_pins_are_of_the_stated_version():
    jars = pinned()
    assert f"org.neo4j:neo4j:{NEO4J_VERSION}" in {jar.coordinates for jar in jars}
    assert len({jar.name for jar in jars}) == len(jars)


def test_progress_goes_to_standard_error(mirror, tmp_path, capfd):
    assert complete(download(JARS, tmp_path / "new", mirror.url))
    out, err = capfd.readouterr()
    assert out == ""
    assert "Downloading Neo4j" in err


def test_a_filled_cache_is_quiet_and_asks_for_nothing(mirror, tmp_path, capfd):
    download(JARS, tmp_path, mirror.url)
    mirror.asked.clear()
    capfd.readouterr()
    assert complete(download(JARS, tmp_path, mirror.url))
    assert mirror.asked == []
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("damage", [b"", CONTENT[ONE][:100], bytes(50_000)], ids=len)
def test_only_a_damaged_jar_is_fetched_again(mirror, tmp_path, damage):
    download(JARS, tmp_path, mirror.url)[0].write_bytes(damage)
    mirror.asked.clear()
    assert complete(download(JARS, tmp_path, mirror.url))
    assert mirror.fetched() == [ONE]


def test_a_cut_connection_is_made_good_next_time(mirror, tmp_path):
    mirror.cut.add(ONE)
    with pytest.raises(Unavailable, match=r"one-1\.0\.jar.*try again"):
        download(JARS, tmp_path, mirror.url)
    mirror.cut.clear()
    assert complete(download(JARS, tmp_path, mirror.url))


def test_what_a_killed_download_left_is_not_trusted(mirror, tmp_path):
    left = tmp_path / f"partial{ONE}"
    left.parent.mkdir(parents=True)
    left.write_bytes(CONTENT[ONE][:100])
    assert complete(download(JARS, tmp_path, mirror.url))


def test_other_content_is_refused_and_not_kept(mirror, tmp_path):
    mirror.files[ONE] = bytes(50_000)
    with pytest.raises(Unavailable, match="SHA-256"):
        download(JARS, tmp_path, mirror.url)
    assert list(tmp_path.rglob("one-*")) == []


def test_a_missing_jar_is_named_and_the_mirrors_password_is_not(mirror, tmp_path):
    del mirror.files[ONE]
    with pytest.raises(Unavailable, match=r"one-1\.0\.jar from RESCIND_MAVEN_MIRROR") as caught:
        download(JARS, tmp_path, mirror.url.replace("//", "//me:hunter2@"))
    assert "hunter2" not in str(caught.value)


def test_a_mirror_that_is_down_is_explained(tmp_path):
    with Mirror() as closed:
        pass
    with pytest.raises(Unavailable, match="Check the network"):
        download(JARS, tmp_path, closed.url)


def test_an_unusable_cache_is_explained(mirror, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unavailable, match="RESCIND_CACHE"):
        download(JARS, tmp_path / "file" / "cache", mirror.url)


def test_processes_that_download_at_once_fetch_each_jar_once(mirror, tmp_path):
    script = (
        "from pathlib import Path; from rescind.graph.local.download import Jar, download; "
        f"download({JARS!r}, Path({str(tmp_path)!r}), {mirror.url!r})"
    )
    processes = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert mirror.fetched() == sorted(CONTENT)
    assert complete(tmp_path / jar.name for jar in JARS)
