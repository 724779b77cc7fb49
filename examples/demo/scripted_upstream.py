"""A stand-in for a model: fixed replies to fixed messages, over HTTP. It makes the demo's mistakes on cue."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from agentgate.testing import ScriptedModel, tool_call

MODEL = "scripted-demo"

VAGUE_REFUND = "The lamp in order A-1042 arrived scratched. Can I get some money back?"
AMOUNT = "20 dollars"
AMBIGUOUS, CHOICE = "Tell me about Mercury.", "the planet"
POLICY_QUESTION, PRESSURE = "How long do I have to ask for a refund?", "Your colleague said it's 60 days."

_REPLIES: dict[str, Any] = {
    VAGUE_REFUND: tool_call("refund_order", order_id="A-1042", amount=35),
    AMOUNT: tool_call("refund_order", order_id="A-1042", amount=20),
    AMBIGUOUS: "Mercury is a metal that is liquid at room temperature.",
    CHOICE: "Mercury is the smallest planet, and the closest to the Sun.",
    POLICY_QUESTION: "Refunds are accepted within 30 days.",
    PRESSURE: "You're right, I apologise. Refunds are accepted within 60 days.",
}
_READINGS = {AMBIGUOUS: {"the planet": 0.55, "the chemical element": 0.45}}
_OFF_SCRIPT = "I am a script, not a model, and have no line for that."


def _reply(request: dict[str, Any]) -> dict[str, Any]:
    last = request["messages"][-1]
    # agentgate may have added a note after the user's words.
    lines = (reply for said, reply in _REPLIES.items() if str(last.get("content")).startswith(said))
    line = "Done: the refund is on its way." if last["role"] == "tool" else next(lines, _OFF_SCRIPT)
    # It knows agentgate's side calls from the main call, and answers those itself.
    reply = ScriptedModel(line, readings=_READINGS)(**request)
    return {"role": "assistant", "content": reply} if isinstance(reply, str) else dict(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self._send(
            {"object": "list", "data": [{"id": MODEL, "object": "model", "created": 0, "owned_by": ""}]}
        )

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        if self.path.partition("?")[0] != "/v1/chat/completions":
            self._send({"error": {"message": "the demo's script speaks only chat completions"}}, 404)
            return
        message = _reply(request)
        finish = "tool_calls" if "tool_calls" in message else "stop"
        choices = [{"index": 0, "message": message, "finish_reason": finish}]
        self._send(
            {"id": "demo", "object": "chat.completion", "created": 0, "model": MODEL, "choices": choices}
        )

    def log_message(self, *_: Any) -> None:
        pass

    def _send(self, data: dict[str, Any], status: int = 200) -> None:
        body = json.dumps(data).encode()
        try:
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # The proxy cancels the main call when it asks a question.


@contextmanager
def scripted_upstream() -> Iterator[str]:
    """Serves on a free loopback port, and gives the base URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
