"""docker-compose.yml keeps the promises of the managed server."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from rescind.api.http.server import SHUTDOWN_SECONDS
from rescind.graph.local.config import (
    MANAGED_SETTINGS,
    NEO4J_VERSION,
    PRIVACY_SETTINGS,
    SPEED_SETTINGS,
)

ROOT = Path(__file__).parent.parent
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
SECRETS = ("RESCIND_PASSWORD", "RESCIND_SECRET", "RESCIND_API_KEY")


def test_neo4j_is_the_managed_version():
    assert SERVICES["neo4j"]["image"] == f"neo4j:{NEO4J_VERSION}-community"


def test_neo4j_has_the_managed_settings():
    settings = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for name, value in SERVICES["neo4j"]["environment"].items()
    }
    del settings["AUTH"], settings["server.memory.heap.max_size"]
    needed = PRIVACY_SETTINGS | SPEED_SETTINGS
    assert needed.items() <= settings.items() <= (needed | MANAGED_SETTINGS).items()


def test_ports_are_published_on_loopback_only():
    ports = [port for service in SERVICES.values() for port in service["ports"]]
    assert {port.split(":")[0] for port in ports} == {"127.0.0.1"}


def test_the_service_has_time_to_finish_its_requests():
    assert int(SERVICES["api"]["stop_grace_period"].removesuffix("s")) > SHUTDOWN_SECONDS


def test_other_containers_may_call_the_service_by_its_name():
    assert "api" in SERVICES["api"]["environment"]["RESCIND_ALLOWED_HOSTS"].split(",")


def test_no_secret_has_a_default():
    for name in SECRETS:
        assert SERVICES["api"]["environment"][name].startswith(f"${{{name}:?")
    assert SERVICES["neo4j"]["environment"]["NEO4J_AUTH"].startswith("neo4j/${RESCIND_PASSWORD:?")


@pytest.mark.parametrize("missing", [None, *SECRETS])
def test_compose_accepts_the_file_only_with_every_secret(missing):
    client = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(client[0]) or subprocess.call([*client, "version"]):
        pytest.skip("needs the Docker Compose client")
    secrets = {name: "" if name == missing else "long-enough" for name in SECRETS}
    done = subprocess.run(
        [*client, "config", "--quiet"],
        cwd=ROOT,
        env={**os.environ, **secrets},
        capture_output=True,
        text=True,
    )
    if missing:
        assert done.returncode
        assert missing in done.stderr
    else:
        assert (done.returncode, done.stderr) == (0, "")
