"""The examples, the SDKs' message objects, and what the adapters share."""

import io
import json
import runpy
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.resources import files
from pathlib import Path

import pytest
from chat import active, listed, user
from test_plans import SCANS, plan  # noqa: F401

from rescind import InvalidInput

EXAMPLES = Path(__file__).parent.parent / "examples"
REPLY = "A tart would suit you."
CALL = {"id": "c1", "type": "function", "function": {"name": "weather", "arguments": "{}"}}


def claude(number, *content):
    usage = {"input_tokens": 1, "output_tokens": 1}
    fields = {"type": "message", "role": "assistant", "model": "m", "usage": usage}
    return fields | {"id": f"msg_{number}", "content": list(content)}


@pytest.fixture
def run(environment, monkeypatch, capsys):
    """Runs an example on these lines. Returns its output, and what it sent to the model."""
    sent = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            sent.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            answer = {"choices": [{"message": {"role": "assistant", "content": REPLY}}]}
            if self.path.endswith("/messages"):
                answer = claude(len(sent), {"type": "text", "text": REPLY})
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def example(name, arguments, *lines):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        runpy.run_path(str(EXAMPLES / name))
        return capsys.readouterr().out.splitlines(), sent

    with HTTPServer(("127.0.0.1", 0), Model) as server:
        variables = environment | {"NO_PROXY": "127.0.0.1", "LANGSMITH_TRACING": "false"}
        for vendor in ("OPENAI", "ANTHROPIC"):
            variables[f"{vendor}_BASE_URL"] = f"http://127.0.0.1:{server.server_port}"
            variables[f"{vendor}_API_KEY"] = "unused"
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield example
        server.shutdown()


@pytest.mark.parametrize("name", ["openai_loop.py", "anthropic_loop.py"])
def test_an_agent_loop_recalls_what_an_earlier_turn_said(run, space, name):
    printed, sent = run(name, ["m", space.id], "I love figs.", "Which fruit do I love?")
    assert printed == [REPLY, REPLY]
    assert "I love figs." in json.dumps(sent[1])
    assert active(space) == {"I love figs.", "Which fruit do I love?", REPLY}
    loop = (EXAMPLES / name).read_text().partition("with Store")[2]
    assert loop.count("\n") <= 10


def test_a_graph_keeps_notes(run, space):
    printed, _ = run("langgraph_notes.py", [space.id], "I have a dog", "I eat figs", "Any pets?")
    assert printed == ["Noted.", "Noted.", "I have a dog"]


def test_the_sdks_message_objects_are_taken_as_they_are(space):
    from anthropic.types import Message
    from openai.types.chat import ChatCompletionMessage
    from openai.types.responses import ResponseOutputMessage, ResponseOutputText

    thinking = {"type": "thinking", "thinking": "Private musing.", "signature": "s"}
    use = {"type": "tool_use", "id": "t1", "name": "weather", "input": {}}
    part = ResponseOutputText(type="output_text", text="Wear a coat.", annotations=[])
    added = space.add_messages(
        [
            user([{"type": "text", "text": "Is it wet?"}, {"type": "image_url", "image_url": {}}]),
            ChatCompletionMessage(role="assistant", content=None, tool_calls=[CALL]),
            {"role": "tool", "tool_call_id": "c1", "content": "Rain until noon."},
            ChatCompletionMessage(role="assistant", content="It rains."),
            Message(**claude(1, thinking, {"type": "text", "text": "Let me look."}, use)),
            user([{"type": "tool_result", "tool_use_id": "t1", "content": "Dry tomorrow."}]),
            Message(**claude(2)),
            ResponseOutputMessage(
                id="m", type="message", role="assistant", status="completed", content=[part]
            ),
        ]
    )
    assert [n for n, message in enumerate(added.messages) if not message.id] == [1, 6]
    assert [(record.origin, record.text) for record in listed(space, kind="source")] == [
        ("stated", "Is it wet?"),
        ("observed", "Rain until noon."),
        ("assistant", "It rains."),
        ("assistant", "Let me look."),
        ("observed", "Dry tomorrow."),
        ("assistant", "Wear a coat."),
    ]


@pytest.mark.parametrize(
    "name", sorted(file.name for file in files("rescind.cypher").joinpath("notes").iterdir())
)
def test_no_lookup_of_an_adapter_scans_the_store(plan, name):  # noqa: F811
    operators = plan(f"notes/{name.removesuffix('.cypher')}")
    assert [operator for operator in operators if SCANS.search(operator)] == []


def test_the_items_of_a_response_need_no_role(space):
    from openai.types.responses import ResponseFunctionToolCall, ResponseReasoningItem

    added = space.add_messages(
        [
            ResponseReasoningItem(id="r", type="reasoning", summary=[]),
            ResponseFunctionToolCall(type="function_call", call_id="c", name="f", arguments="{}"),
            {"type": "function_call_output", "call_id": "c", "output": "Rain until noon."},
        ]
    )
    assert [skipped.reason for skipped in added.skipped] == ["not_text", "not_text"]
    assert [source.origin for source in added.messages[2].sources] == ["observed"]


def test_an_adapter_says_what_it_needs(space):
    from rescind.langgraph import RescindStore

    with pytest.raises(InvalidInput, match=r"Store\.local"):
        RescindStore(space)
    without = "import sys; sys.modules.update(mcp=None, langgraph=None); "
    for extra, program in [
        ("langgraph", "import rescind.langgraph"),
        ("mcp", "from rescind.api.cli import app; app(['mcp', '--space', 'ana'])"),
    ]:
        ran = subprocess.run([sys.executable, "-c", without + program], capture_output=True)
        assert ran.returncode == 1 and f"its extra `{extra}`" in ran.stderr.decode()
