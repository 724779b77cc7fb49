import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agentgate.cli import app
from agentgate.errors import ConfigError, InputError, UpstreamError
from agentgate.testing import ScriptedModel

READINGS = {"Tell me about Mercury.": {"the planet": 0.5, "the element": 0.5}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(json.dumps({"data": [{"id": name} for name in self.server.names]}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.key = self.headers["authorization"]
        message = {"role": "assistant", "content": self.server.model(**body)}
        part = "delta" if body.get("stream") else "message"
        reply = json.dumps({"id": "c", "choices": [{"index": 0, part: message, "finish_reason": "stop"}]})
        if body.get("stream"):
            self.send(f"data: {reply}\n\ndata: [DONE]\n\n", "text/event-stream")
        else:
            self.send(reply)

    def send(self, text, kind="application/json"):
        self.send_response(200)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def upstream(monkeypatch):
    monkeypatch.setattr("agentgate.cli.logs.configure_logs", lambda: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.names, server.model = ["only"], ScriptedModel("Small.\x1b[2J", readings=READINGS)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def chat(text, *options):
    return CliRunner().invoke(app, ["chat", "--db", ":memory:", *options], input=text, catch_exceptions=False)


def test_a_question_is_shown_with_its_figures_and_then_answered(upstream):
    output = chat("Tell me about Mercury.\nthe planet\n").stdout
    assert output.index("[ask]") < output.index("against price 0.18") < output.index("[act]")
    assert "model> Small.\\x1b[2J" in output


def test_an_example_workflow_triages(upstream):
    workflow = Path(__file__).parents[2] / "examples" / "workflows" / "returns.yaml"
    output = chat("I want to return my order\nthe marketplace\n", "--workflow", str(workflow)).stdout
    assert output.index("model> Did you buy it") < output.index("[act]") < output.index("route: marketplace")


def test_a_file_with_a_bom_crlf_and_blank_lines_keeps_its_history(upstream):
    result = chat(b"\xef\xbb\xbfHello\r\n\r\nThanks\r\n", "--json", "--system", "Be brief.")
    assert [json.loads(line)["reply"] for line in result.stdout.splitlines()] == ["Small.\x1b[2J"] * 2
    sent = upstream.model.requests[-1]
    assert [message["content"] for message in sent["messages"]] == [
        "Be brief.",
        "Hello",
        "Small.\x1b[2J",
        "Thanks",
    ]
    assert sent["model"] == "only"


def test_the_variables_give_the_key_and_the_model(upstream, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "k")
    monkeypatch.setenv("OPENAI_MODEL", "named")
    chat("Hello\n")
    assert (upstream.key, upstream.model.requests[0]["model"]) == ("Bearer k", "named")


def test_several_models_need_a_choice(upstream):
    upstream.names = ["a", "b"]
    with pytest.raises(ConfigError, match=r"\(a, b\); pass --model"):
        chat("Hello\n")


@pytest.mark.parametrize("text", ["Hello".encode("utf-16"), b"x" * 1_000_001], ids=["utf-16", "long"])
def test_unreadable_input_is_refused(upstream, text):
    with pytest.raises(InputError):
        chat(text)


@pytest.mark.parametrize("options", [[], ["--model", "m"]])
def test_an_unreachable_upstream_is_named(upstream, options):
    with socket.socket() as deaf, pytest.raises(UpstreamError, match="no answer from the upstream"):
        deaf.bind(("127.0.0.1", 0))
        chat("Hello\n", "--upstream", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", *options)


def test_a_wrong_setting_is_reported_before_the_model_is_sought(upstream):
    with pytest.raises(ConfigError, match="setting mode"):
        chat("Hello\n", "--local", "--model", "gone.gguf", "--mode", "loud")
