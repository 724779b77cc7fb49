import json
import subprocess
import sys
from pathlib import Path

from agentgate.testing import tool_call
from tests.samples import REFUND, logged, user


def line(text, amount):
    reply = tool_call("refund_order", order_id="A-1", amount=amount)
    return json.dumps({"request": {"messages": [user(text)], "tools": [REFUND]}, "reply": reply})


def replay(content, *options):
    Path("traffic.jsonl").write_bytes(content)
    command = [sys.executable, "-m", "agentgate", "replay", "traffic.jsonl", *options]
    result = subprocess.run(command, capture_output=True, text=True)
    return result, [json.loads(report) for report in result.stdout.splitlines()]


def test_each_line_gets_a_report_and_the_summary_goes_to_stderr(tmp_path):
    lines = [
        line("Refund $5 on A-1", 5),
        "",
        line("Refund A-1", 5),
        json.dumps({"request": {"messages": [user("Hi")]}}),
    ]
    result, reports = replay("\r\n".join(lines).encode("utf-8-sig"))
    assert (result.returncode, [report["action"] for report in reports]) == (0, ["act", "ask", "act"])
    assert "Ask rate: 33.3%" in result.stderr
    assert "refund_order.amount" in result.stderr
    assert not (tmp_path / "agentgate.db").exists()


def test_a_bad_line_is_reported_by_number_and_the_rest_still_run():
    lines = ["{oops", '{"request": {"messages": 3}}', "[]", line("Refund A-1", 5)]
    result, reports = replay("\n".join(lines).encode(), "--db", "log.db")
    assert (result.returncode, len(reports), len(logged("log.db"))) == (2, 1, 1)
    for complaint in (
        "line 1: not valid JSON",
        "line 2: messages must be an array",
        "line 3: the line must be",
    ):
        assert complaint in result.stderr
    assert "Traceback" not in result.stderr


def test_the_summary_lists_unconfirmed_arguments_and_tools_in_shadow_apart():
    traffic = "\n".join([line("Refund $500 on A-1", 500)] * 2).encode()
    for mode, title, action in [("enforce", "at fault", "ask"), ("shadow", "in shadow mode", "act")]:
        tool = {"mode": mode, "arguments": {"amount": {"confirm_above": 200}}}
        Path("gate.yaml").write_text(json.dumps({"tools": {"refund_order": tool}}))
        result, reports = replay(traffic, "--config", "gate.yaml")
        assert [report["action"] for report in reports] == [action] * 2
        assert f"{title}:\n     2  refund_order.amount: " in result.stderr
        assert "needs the user's yes above 200" in result.stderr
