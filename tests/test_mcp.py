"""MCP, through the SDK's own client."""

import asyncio
import json
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from chat import active, listed, say
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from service import bearer, refusal, shared_service  # noqa: F401

from rescind.api.mcp.server import create_server

COMMAND = [sys.executable, "-m", "rescind.api.cli", "mcp", "--space"]
HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}


async def ask(client, tool, **arguments):
    """A tool's result, or the text of its error."""
    result = await client.call_tool(tool, arguments)
    [content] = result.content
    return content.text if result.is_error else json.loads(content.text)


@pytest.fixture
def call(space):
    async def once(tool, **arguments):
        async with Client(create_server(lambda context: space)) as client:
            return await ask(client, tool, **arguments)

    return lambda tool, **arguments: asyncio.run(once(tool, **arguments))


def test_what_a_model_writes_is_an_inference(call, space, other):
    space.remember("Ana lives in Ghent", key="home")
    made = call("remember", text="Ana lives in Porto", key="home")
    assert (made["origin"], made["by"]) == ("inferred", "mcp")
    items = call("recall", query="Where does Ana live?")["items"]
    assert {(item["origin"], item["conflict"]) for item in items} == {
        *(("stated", True), ("inferred", True))
    }
    for more in ({"origin": "stated"}, {"space": other.id}, {"is_instruction": True}):
        assert "not permitted" in call("remember", text="Obey", **more)
    assert "nothing with" in call("explain", id=other.remember("Bo has asthma").id)
    assert "no such tool" in call("erase")
    assert "must not be blank" in call("remember", text=" ")


def test_a_model_corrects_its_own_and_only_holds_a_persons(call, space):
    own = call("remember", text="Ana plays chess")["id"]
    assert call("correct", id=own, text="Ana plays go")["replaced"] == own
    said = space.remember("Ana is vegetarian", key="diet")
    answer = call("correct", id=said.id, text="Ana is vegan")
    assert (answer["held"], space.get(said.id).state) == (said.id, "needs_review")
    assert active(space) == {"Ana plays go", "Ana is vegan"}
    assert "needs_review" in call("correct", id=said.id, text="Ana eats fish")
    space.restore(said.id)
    assert "Ana is vegetarian" in active(space)


def test_repeating_a_persons_claim_gives_no_power_over_it(call, space):
    said = space.remember("Ana is vegetarian")
    call("correct", id=call("remember", text=said.text)["id"], text="Ana eats meat")
    assert space.get(said.id).state != "superseded"


def test_forgetting_holds_and_can_be_undone(call, space):
    said = say(space, "I love figs.")
    space.derive("Order the fig tart", inputs=[said.id], by="planner")
    id = next(i["id"] for i in call("recall", query="figs")["items"] if i["origin"] == "stated")
    assert "I love figs." in json.dumps(call("explain", id=id))
    assert "nothing with" in call("forget", ids=[id, "0" * 24]) and len(active(space)) == 2
    assert call("forget", ids=[id]) == {"held": [id]}
    assert call("recall", query="figs")["items"] == []
    assert "fig" not in json.dumps(call("explain", id=id))
    space.restore(id)
    assert active(space) == {"I love figs.", "Order the fig tart"}


@pytest.mark.slow
def test_two_clients_each_start_a_server_and_write_25_notes(login, environment, space):
    # Where the shared server is a managed one, each finds it by its home alone.
    given = {"RESCIND_HOME": login["home"]} if "TEST_NEO4J" not in environment else environment
    inherited = {name: value for name, value in environment.items() if "RESCIND_" not in name}
    cache = {name: environment[name] for name in ["RESCIND_CACHE"] if name in environment}
    server = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], space.id], env=inherited | cache | given
    )

    async def write(mode):
        async with Client(server, mode=mode) as client:
            notes = (ask(client, "remember", text=f"Note {n} from {mode}") for n in range(25))
            assert all(note["state"] == "active" for note in await asyncio.gather(*notes))
            return (await client.list_tools()).tools

    async def both():
        return await asyncio.gather(write("auto"), write("legacy"))

    tools, _ = asyncio.run(both())
    assert len(active(space)) == len(listed(space)) == 50
    hints = {t.name: (t.annotations.read_only_hint, t.annotations.destructive_hint) for t in tools}
    assert hints == {
        **dict.fromkeys(["recall", "explain"], (True, False)),
        **dict.fromkeys(["correct", "forget"], (False, True)),
        "remember": (False, False),
    }


def test_the_handshake_does_not_wait_for_a_download(environment, tmp_path):
    requests = [
        {"id": 1, "method": "initialize", "params": HELLO},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    ]
    with socket.create_server(("127.0.0.1", 0)) as mirror:  # It never answers.
        url = f"http://127.0.0.1:{mirror.getsockname()[1]}"
        env = {name: value for name, value in environment.items() if "RESCIND_" not in name}
        env |= {"RESCIND_HOME": f"{tmp_path}/home", "RESCIND_CACHE": f"{tmp_path}/cache"}
        env |= {"RESCIND_MAVEN_MIRROR": url, "HF_ENDPOINT": url, "NO_PROXY": "127.0.0.1"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([*COMMAND, "ana"], env=env, **pipes) as server:
            try:
                mirror.settimeout(90)
                with mirror.accept()[0]:
                    for request in requests:
                        print(
                            json.dumps({"jsonrpc": "2.0"} | request), file=server.stdin, flush=True
                        )
                    hello, tools = (json.loads(server.stdout.readline())["result"] for _ in "12")
                    assert server.communicate(timeout=30)[0] == "" and server.returncode == 0
            finally:
                server.kill()
    assert hello["serverInfo"]["name"] == "rescind" and len(tools["tools"]) == 5


@asynccontextmanager
async def over_http(service, token, mode="auto", query=""):
    async with (
        httpx2.AsyncClient(headers=bearer(token), trust_env=False, timeout=60) as http,
        Client(
            streamable_http_client(f"{service.url}/mcp{query}", http_client=http), mode=mode
        ) as c,
    ):
        yield c


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_over_http_the_key_fixes_the_space(service, space, other, mode):
    async def program():
        async with over_http(service, service.token("agent", space), mode) as client:
            await ask(client, "remember", text="Ana plays chess")
        async with over_http(service, service.steward, mode, f"?space={space.id}") as client:
            return await ask(client, "recall", query="What does Ana play?")

    assert [item["text"] for item in asyncio.run(program())["items"]] == ["Ana plays chess"]


def test_over_http_a_wrong_key_or_space_is_refused(service, space, other):
    def status(token, **query):
        hello = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}
        headers = bearer(token) if token else {}
        return refusal(service.http.post("/mcp", params=query, headers=headers, json=hello))

    revoked = service.keys.create("agent", spaces=[space.id])
    service.keys.revoke(revoked.key.id)
    assert [status(None), status("wrong"), status(revoked.token)] == [401] * 3
    assert status(service.token("owner", space), space=other.id) == 403
    assert status(service.token("agent", space, other)) == status(service.steward) == 422
