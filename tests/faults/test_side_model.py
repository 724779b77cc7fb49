"""A failing side model, seen through the proxy and through wrapped clients."""

import asyncio
from contextlib import ExitStack

import openai
import pytest

import agentgate
from tests.server.talk import VAGUE, WHICH_MERCURY
from tests.support.proxy import running_proxy
from tests.support.replies import CLOSE, HANG, completion, whole
from tests.support.upstream import eventually

RATE_LIMITED = whole({"error": {"message": "slow down"}}, 429, [("Retry-After", 30)])
SETTINGS = {"db": ":memory:", "verdict_wait": None, "breaker_failures": 2, "breaker_pause": 3600}


@pytest.fixture(params=["proxy", "blocking", "asyncio"])
def connect(request, upstream):
    """Gives a function from settings to a function from an upstream key to the report of a vague turn."""
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())

        def connect(**settings):
            settings, options = SETTINGS | settings, {"api_key": "k", "max_retries": 0}
            if request.param == "proxy":
                url = stack.enter_context(running_proxy(upstream.url, **settings))
                client = stack.enter_context(openai.OpenAI(base_url=url, **options))
            elif request.param == "blocking":
                client = agentgate.wrap(openai.OpenAI(base_url=upstream.url, **options), **settings)
                stack.callback(client.close)
            else:
                client = agentgate.wrap(openai.AsyncOpenAI(base_url=upstream.url, **options), **settings)
                stack.callback(lambda: runner.run(client.close()))

            def turn(key="ann"):
                headers = {"Authorization": f"Bearer {key}"}
                reply = client.chat.completions.create(**VAGUE, extra_headers=headers)
                return dict((runner.run(reply) if request.param == "asyncio" else reply).agentgate)

            return turn

        yield connect


def is_paused(report):
    return any("the breaker is open" in failure for failure in report["degraded"])


@pytest.mark.parametrize(
    ("script", "cause"),
    [([CLOSE], "a failed connection"), ([HANG], "a time-out"), (whole(b"", 503), "HTTP 503")],
    ids=["closed", "hangs", "503"],
)
def test_an_outage_pauses_side_calls_and_turns_are_still_answered(connect, upstream, script, cause):
    upstream.side = script
    turn = connect(side_timeout=0.1 if script == [HANG] else 20)
    assert all(turn()["degraded"] for _ in range(2))
    report = eventually(lambda: is_paused(one := turn()) and one)
    assert (report["action"], report["side_calls"], cause in report["degraded"][0]) == ("act", 0, True)
    sent = len(upstream.side_calls)
    assert is_paused(turn())
    assert len(upstream.side_calls) == sent


def test_refusals_and_nonsense_never_pause_them(connect, upstream):
    turn = connect()
    for upstream.side in (whole(b"", 401), whole(b"<html>"), whole(completion("no JSON here"))):
        reports = [turn() for _ in range(3)]
        assert [(bool(one["degraded"]), is_paused(one)) for one in reports] == [(True, False)] * 3


def test_one_keys_rate_limit_leaves_other_keys_gated(connect, upstream):
    upstream.side = lambda sent: RATE_LIMITED if "ann" in sent.headers["authorization"] else WHICH_MERCURY
    turn = connect()
    assert [is_paused(turn("ann")) for _ in range(3)] == [False, False, True]
    assert turn("bob")["action"] == "ask"
    assert is_paused(turn("ann"))


def test_questions_come_back_with_the_model(connect, upstream, caplog):
    upstream.side = RATE_LIMITED
    turn = connect(breaker_pause=0.05)
    assert [turn()["action"] for _ in range(2)] == ["act", "act"]
    assert "breaker_opened" in caplog.text
    upstream.side = WHICH_MERCURY
    eventually(lambda: turn()["action"] == "ask")


def test_a_side_model_too_slow_for_any_verdict_stops_delaying_replies(upstream):
    upstream.side = [HANG]
    with running_proxy(upstream.url, **SETTINGS | {"verdict_wait": 0.05}) as url:
        client = openai.OpenAI(base_url=url, api_key="k", max_retries=0)
        assert "no verdict within" in client.chat.completions.create(**VAGUE).agentgate["degraded"][0]
        eventually(lambda: is_paused(client.chat.completions.create(**VAGUE).agentgate), seconds=10)
