"""Health, metrics, logs, several workers and shutting down."""

import json
import logging
import re
import signal
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import psutil
import pytest
from homes import eventually
from service import bearer, begin, refusal, serving, shared_service, status  # noqa: F401

from rescind import InvalidInput, Space, Store, Unavailable
from rescind.api.http import serve
from rescind.api.http.watch import JsonLines
from rescind.api.keys import Keys

WORD = "quetzalcoatl"


def logged(caplog):
    ours = (record for record in caplog.records if record.name.startswith(("rescind", "uvicorn")))
    return "\n".join(map(JsonLines().format, ours))


def test_metrics_and_logs_hold_no_text_query_space_or_token(store, space, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    with serving(store, tmp_path) as service:
        service.post("remember", space, json={"text": WORD})
        service.post("recall", space, json={"query": WORD})
        service.post("get", space, json={"id": WORD})
        service.post(WORD, space)
        service.http.get(f"/static-offline-docs/{WORD}", headers={"Host": WORD})
        metrics = service.http.get("/metrics", headers=bearer(service.steward)).text
    assert 'rescind_requests_total{route="/v1/get",status="404"} 1.0' in metrics
    assert 'rescind_request_seconds_count{route="/v1/recall"} 1.0' in metrics
    assert '"route": "/v1/remember", "status": 200' in logged(caplog)
    for private in (WORD, space.id, service.steward):
        assert private not in metrics + logged(caplog)


def test_a_bug_is_a_500_whose_message_goes_nowhere(service, space, caplog, monkeypatch):
    monkeypatch.setattr(Space, "get", lambda self, id: {}[id])
    answer = service.post("get", space, json={"id": WORD})
    assert refusal(answer) == 500
    assert "KeyError" in logged(caplog)
    assert WORD not in answer.text + logged(caplog)


def test_without_its_database_the_service_is_alive_but_not_ready(service, login, space, tmp_path):
    assert service.http.get("/ready").is_success
    closed = Store.open(**login)
    closed.close()
    with serving(closed, tmp_path) as cut_off:
        assert cut_off.http.get("/health").is_success
        assert refusal(cut_off.http.get("/ready")) == 503
        for role, told_why in (("steward", True), ("owner", False)):
            answer = cut_off.post("records", space, cut_off.token(role))
            assert (refusal(answer), "closed" in answer.text) == (503, told_why)


def test_a_space_whose_lock_is_taken_does_not_stall_the_others(
    store, space, other, cypher, tmp_path
):
    space.remember("Holds the lock")
    with (
        serving(store, tmp_path, requests_at_once=64) as service,
        ThreadPoolExecutor(50) as pool,
        cypher.driver.session() as session,
    ):
        with session.begin_transaction() as holding:
            holding.run("MATCH (s:Space {id: $id}) SET s.due = ''", id=space.id).consume()
            calls = [
                pool.submit(service.post, "unsuppress", space, json={"values": ["x"]})
                for _ in range(50)
            ]
            eventually(lambda: sum(call.done() for call in calls) == 9)
            assert service.post("remember", other, json={"text": "Not held up"}).is_success
        assert Counter(call.result().status_code for call in calls) == {200: 41, 503: 9}


def test_a_start_that_cannot_work_says_why(login):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Unavailable, match="use"):
        serve(login, "127.0.0.1", taken.getsockname()[1])
    for port, workers in ((70_000, 1), (0, 0)):
        with pytest.raises(InvalidInput):
            serve(login, "127.0.0.1", port, workers)


@pytest.fixture
def started(environment, tmp_path):
    """Starts `serve` in a process of its own. Gives the process, its port and its first key."""
    processes = []

    def start(workers):
        program = f"from rescind.api.http import serve; serve({{}}, port=0, workers={workers})"
        with (tmp_path / "log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-c", program],
                env=environment | {"RESCIND_KEYS": str(tmp_path / "keys.json")},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        processes.append(process)
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        file = Path(process.stdout.readline().partition(" is in ")[2].strip())
        return process, port, file.read_text().strip()

    yield start
    for process in processes:
        with process:
            process.terminate()


def test_a_request_under_way_is_finished_before_the_service_stops(started, space, tmp_path):
    process, port, token = started(1)
    body = json.dumps({"text": WORD}).encode()
    connection, _ = begin(port, f"/v1/remember?space={space.id}", token, len(body))
    with connection, socket.create_connection(("127.0.0.1", port), timeout=60) as idle:
        idle.sendall(b"HEAD /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert status(idle) == 200
        process.send_signal(signal.SIGTERM)
        assert idle.recv(1) == b""  # the shutdown has begun
        connection.sendall(body)
        assert status(connection) == 200
    assert process.wait(60) == 0
    assert [record.text for record in space.records().items] == [WORD]
    lines = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert "/v1/remember" in [line.get("route") for line in lines]


@pytest.mark.slow
def test_workers_share_keys_and_metrics_and_one_that_is_killed_is_replaced(
    started, space, tmp_path
):
    process, port, token = started(2)
    options = {"base_url": f"http://127.0.0.1:{port}", "timeout": 120, "trust_env": False}
    keys = Keys.open(keys=tmp_path / "keys.json")
    children = psutil.Process(process.pid).children

    def ask(client):
        return client.post("/v1/records", params={"space": space.id}).status_code

    with (
        closing(httpx.Client(headers=bearer(token), **options)) as first,
        closing(httpx.Client(headers=bearer(token), **options)) as second,
    ):
        assert ask(first) == 200
        [worker] = [
            child
            for child in children()
            if any(c.status == psutil.CONN_ESTABLISHED and c.laddr.port == port
                   for c in child.net_connections())
        ]  # fmt: skip
        worker.suspend()  # so that the other one takes the second connection
        try:
            assert ask(second) == 200
        finally:
            worker.resume()
        assert 'route="/v1/records",status="200"} 2.0' in second.get("/metrics").text
        keys.revoke(keys.identify(token).id)
        assert (ask(first), ask(second)) == (401, 401)
        count = len(children())
        worker.kill()
        eventually(lambda: not worker.is_running() and len(children()) == count)
        assert ask(second) == 401
    workers = children()
    process.terminate()
    assert process.wait(60) == 0
    assert not psutil.wait_procs(workers, 60)[1]
