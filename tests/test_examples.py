"""The examples run as their own instructions say, against a mock upstream."""

import io
import runpy
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from agentgate.files import read_document
from tests.samples import AMBIGUOUS, READINGS, logged, user
from tests.support.proxy import running_proxy
from tests.support.replies import ambiguous, answer, calling, clear, tool_call
from tests.support.upstream import MockUpstream

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def upstream(monkeypatch):
    with MockUpstream() as mock:
        monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        mock.side = ambiguous(READINGS[AMBIGUOUS], "The planet or the element?")
        yield mock


def test_the_one_liner_prints_the_question(upstream, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["sdk_one_liner.py"])
    runpy.run_path(str(EXAMPLES / "sdk_one_liner.py"))
    printed = capsys.readouterr().out
    assert "The planet or the element?" in printed
    assert "[ask: " in printed


def test_the_chatbot_asks_and_then_answers(upstream):
    with TestClient(runpy.run_path(str(EXAMPLES / "fastapi_chatbot.py"))["app"]) as backend:
        first = backend.post("/chat", json={"user": "ann", "messages": [user(AMBIGUOUS)]}).json()
        history = [user(AMBIGUOUS), first["message"], user(first["options"][0])]
        second = backend.post("/chat", json={"user": "ann", "messages": history}).json()
        assert backend.post("/chat", json={"user": "ann", "messages": [{}]}).status_code == 400
    assert (second["message"]["content"], second["options"]) == ("Hello there.", [])
    assert [entry["report"]["action"] for entry in logged("chatbot.db")] == ["ask", "act"]


def test_the_refund_agents_invented_amount_is_held_asked_about_and_released_once(
    upstream, monkeypatch, capsys
):
    def model(request):
        last = request.json["messages"][-1]
        if last["role"] == "tool":
            return answer("All done.")(request)
        amount = 20 if "twenty" in last["content"] else 35
        return calling(tool_call("refund_order", {"order_id": "A-1042", "amount": amount}))(request)

    upstream.main, upstream.side = model, clear()
    monkeypatch.setattr(
        "sys.stdin", io.StringIO("Give her something back on order A-1042.\ntwenty dollars\n")
    )
    with running_proxy(upstream.url, **read_document(EXAMPLES / "refund_agent.yaml"), db="gate.db") as url:
        monkeypatch.setenv("PROXY_URL", url)
        runpy.run_path(str(EXAMPLES / "refund_agent.py"))
    question, *rest = capsys.readouterr().out.splitlines()
    assert rest == ["[refunded $20.00 on A-1042]", "All done."]
    reports = [entry["report"] for entry in logged("gate.db")]
    assert [report["action"] for report in reports] == ["ask", "act", "act"]
    assert question == reports[0]["question"]["text"]
