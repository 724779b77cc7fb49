"""The one story that every framework is taken through."""

import io
import runpy
from pathlib import Path

from tests.support.replies import DONE, answer, calling, chunk, chunked, completion, event, tool_call, whole

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
VAGUE = "Give her something back on order A-1042."
EXACT = "Refund 35 dollars on order A-1042."
QUESTION = "Before I go ahead, I need the amount. Should I use 35?"
POLICY = {"id": "policy.md", "text": "Refunds are accepted within 30 days."}


def refund_model(request):
    """It makes up 35 as the amount, unless the user has just said twenty."""
    messages = request.json["messages"]
    if messages[-1]["role"] == "tool" or not request.json.get("tools"):
        return answer("All done.")(request)
    amount = 20 if "twenty" in str(messages[-1]["content"]) else 35
    return calling(tool_call("refund_order", {"order_id": "A-1042", "amount": amount}))(request)


def talkative_model(request):
    """It says something before its call, so a stream has begun by the time the call is held."""
    if request.json["messages"][-1]["role"] == "tool":
        return answer("All done.")(request)
    call = tool_call("refund_order", {"order_id": "A-1042", "amount": 35})
    if not request.json.get("stream"):
        return whole(completion("One moment.", [call]))
    deltas = [{"role": "assistant", "content": "One moment."}, {"tool_calls": [call | {"index": 0}]}]
    return chunked([*(event(chunk(delta)) for delta in deltas), event(chunk({}, "tool_calls")), DONE])


def annotated_server(**hints):
    from fastmcp import FastMCP
    from mcp_types import ToolAnnotations

    server = FastMCP("shop")

    @server.tool(annotations=ToolAnnotations(**hints))
    def refund_order(order_id: str, amount: float) -> str:
        return "refunded"

    return server


def run_example(name, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{VAGUE}\ntwenty dollars\n"))
    runpy.run_path(str(EXAMPLES / name))
    return capsys.readouterr().out.splitlines()
