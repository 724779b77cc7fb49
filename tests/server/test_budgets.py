"""Per-key budgets."""

import math

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.server.budgets import MinuteBudget
from agentgate.server.shared import SharedNumbers
from tests.server.talk import ACME, GLOBEX, HELLO, REFUND_TOOLS, VAGUE, WHICH_MERCURY, bearer, saying
from tests.support.proxy import running_proxy
from tests.support.replies import calling, tool_call


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.integers(1, 200), st.lists(st.floats(0, 90), max_size=6))
def test_a_budget_gives_a_minutes_worth_and_refills_evenly(per_minute, pauses):
    now, left = 1e6, float(per_minute)
    budget = MinuteBudget(per_minute, SharedNumbers(None, 1), 0, lambda: now)
    for pause in [0, *pauses]:
        now, left = now + pause, min(per_minute, left + pause * per_minute / 60)
        while not (wait := budget.take()):
            left -= 1
        assert -0.001 < left < 1
        assert wait == pytest.approx((1 - left) * 60 / per_minute, abs=0.001)


def test_a_budget_of_nothing_never_fills():
    assert MinuteBudget(0, SharedNumbers(None, 1), 0).take() == math.inf


def test_a_key_over_its_rate_is_told_when_to_return_and_others_go_on(upstream):
    keys = {"acme": {"key": ACME, "requests_per_minute": 2}, "globex": GLOBEX}
    with running_proxy(upstream.url, keys=keys) as url, httpx.Client(base_url=url) as http:
        replies = [
            http.post("chat/completions", json=HELLO, headers=bearer(key))
            for key in [ACME] * 3 + [GLOBEX] * 3
        ]
        assert http.get("models", headers=bearer(ACME)).status_code == 429
    assert [reply.status_code for reply in replies] == [200, 200, 429, 200, 200, 200]
    assert "requests_per_minute of 2" in replies[2].json()["error"]["message"]
    assert 0 < int(replies[2].headers["retry-after"]) <= 30
    assert len(upstream.requests) == 5


def test_a_spent_side_budget_stops_side_calls_but_not_replies_or_the_tool_check(upstream):
    keys = {"acme": {"key": ACME, "side_calls_per_minute": 1}, "globex": GLOBEX}
    upstream.side = WHICH_MERCURY
    with running_proxy(upstream.url, keys=keys, verdict_wait=None) as url, httpx.Client(base_url=url) as http:

        def report(key, request):
            return http.post("chat/completions", json=request, headers=bearer(key)).json()["agentgate"]

        reports = [report(key, VAGUE) for key in (ACME, ACME, GLOBEX)]
        assert [(one["action"], one["side_calls"]) for one in reports] == [("ask", 1), ("act", 0), ("ask", 1)]
        assert "side_calls_per_minute" in reports[1]["degraded"][0]
        assert reports[0]["side_usage"] == {"prompt_tokens": 11, "completion_tokens": 7}
        upstream.reset()
        upstream.main = calling(tool_call("refund_order", {"order_id": "A-99817"}))
        assert report(ACME, saying("Refund my order", tools=REFUND_TOOLS))["changes"] == ["held refund_order"]
        assert len(upstream.requests) == 1


def test_a_hidden_retry_is_charged_to_the_side_budget(upstream):
    keys = {"acme": {"key": ACME, "side_calls_per_minute": 1}}
    upstream.main = calling(tool_call("no_such_tool", {}))
    request = saying("Hello", tools=REFUND_TOOLS)
    with (
        running_proxy(upstream.url, keys=keys) as url,
        httpx.Client(base_url=url, headers=bearer(ACME)) as http,
    ):
        reports = [http.post("chat/completions", json=request).json()["agentgate"] for _ in range(2)]
    assert ([report["side_calls"] for report in reports], upstream.side_calls) == ([1, 0], [])
