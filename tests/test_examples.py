"""The examples run as their own instructions say, against a mock upstream."""

import runpy
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tests.samples import AMBIGUOUS, READINGS, logged, user
from tests.support.replies import ambiguous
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
