"""The breaker's rules, on a clock that the test turns."""

import asyncio
from contextlib import suppress

import httpx
import openai
import pytest

from agentgate.adapters.breaker import Breaker, SideCaller
from agentgate.errors import SideCallSkippedError, UpstreamError

ANN = SideCaller("acme", "m", {"authorization": "Bearer ann"})
DOWN = UpstreamError("down", status=503)
_REQUEST = httpx.Request("POST", "http://localhost/v1/chat/completions")


class Bench:
    def __init__(self, failures=3):
        self.now = 0.0
        self.breaker = Breaker(failures=failures, pause=15, timeout=20, patience=2, clock=lambda: self.now)

    def call(self, error=None, *, caller=ANN, seconds=0):
        """Whether the call was let through."""
        try:
            with suppress(type(error) if error else ()), self.breaker.attempt(caller):
                self.now += seconds
                if error:
                    raise error
        except SideCallSkippedError:
            return False
        return True

    def fail(self, times, error=DOWN, **options):
        for _ in range(times):
            self.call(error, **options)

    def begin(self):
        attempt = self.breaker.attempt(ANN)
        attempt.__enter__()
        return lambda: attempt.__exit__(None, None, None)


@pytest.fixture
def bench():
    return Bench()


def sdk_error(status):
    return openai.APIStatusError("", response=httpx.Response(status, request=_REQUEST), body=None)


@pytest.mark.parametrize(
    ("error", "trips"),
    [
        *((UpstreamError("", status=status), True) for status in (None, 408, 429, 500, 503, 529)),
        *((UpstreamError("", status=status), False) for status in (200, 400, 401, 403, 404, 422)),
        (httpx.ConnectError(""), True),
        (httpx.ReadTimeout(""), True),
        (httpx.HTTPStatusError("", request=_REQUEST, response=httpx.Response(502)), True),
        (openai.APITimeoutError(_REQUEST), True),
        (sdk_error(429), True),
        (sdk_error(401), False),
        (ConnectionResetError(), True),
        (TimeoutError(), True),
        (KeyError("a bug in the model's function"), False),
    ],
    ids=repr,
)
def test_only_an_outage_trips_it(bench, error, trips):
    bench.fail(3, error)
    assert bench.call() is not trips


def test_the_failures_must_come_in_a_row(bench):
    for answer in (None, UpstreamError("", status=400)):
        bench.fail(2)
        assert bench.call(answer)
    bench.fail(2)
    assert bench.call()


@pytest.mark.parametrize(
    "other",
    [
        SideCaller("globex", "m", ANN.headers),
        SideCaller("acme", "other", ANN.headers),
        SideCaller("acme", "m", {"authorization": "Bearer bob"}),
        SideCaller("acme", "m", {**ANN.headers, "api-key": "bob"}),
    ],
)
def test_another_caller_is_not_paused_and_does_not_end_the_pause(bench, other):
    bench.fail(3)
    assert (bench.call(caller=other), bench.call()) == (True, False)


def test_after_the_pause_one_probe_goes_through_and_its_success_ends_it(bench):
    bench.fail(3)
    bench.now = 14.9
    assert not bench.call()
    bench.now = 15
    succeed = bench.begin()
    assert not bench.call()
    succeed()
    bench.fail(2)
    assert bench.call()


def test_a_failed_probe_starts_another_pause(bench):
    bench.fail(3)
    bench.now = 15
    bench.fail(1)
    bench.now = 29
    assert not bench.call()
    bench.now = 30
    assert bench.call()


def test_a_probe_whose_caller_leaves_makes_way_for_the_next(bench):
    bench.fail(3)
    bench.now = 15
    bench.fail(1, asyncio.CancelledError())
    bench.fail(1)
    assert not bench.call()
    bench.now = 30
    assert bench.call()


@pytest.mark.parametrize(("seconds", "trips"), [(0.5, False), (2, True)])
def test_a_cancelled_call_counts_only_if_its_verdict_was_overdue(bench, seconds, trips):
    bench.fail(3, asyncio.CancelledError(), seconds=seconds)
    assert bench.call() is not trips


def test_blocking_calls_that_hang_count_before_they_end_and_a_late_answer_changes_nothing(bench):
    endings = [bench.begin() for _ in range(4)]
    bench.now = 20
    assert not bench.call()
    for end in endings:
        end()
    assert not bench.call()


def test_a_probe_that_hangs_does_not_keep_it_open_for_ever(bench):
    bench.fail(3)
    bench.now = 15
    _still_hanging = bench.begin()
    bench.now += 20 + 15
    assert bench.call()


def test_zero_failures_turns_it_off():
    bench = Bench(failures=0)
    bench.fail(50)
    assert bench.call()


def test_the_memory_of_callers_is_bounded(bench, monkeypatch):
    monkeypatch.setattr("agentgate.adapters.breaker._REMEMBERED_CALLERS", 2)
    bench.fail(3)
    for model in "ab":
        bench.call(caller=SideCaller("acme", model, {}))
    assert bench.call()
