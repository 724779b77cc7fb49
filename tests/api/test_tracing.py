"""Spans, as the real SDK records them."""

import asyncio
import subprocess
import sys

import httpx
import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.semconv._incubating.attributes import gen_ai_attributes

from agentgate import Gate
from agentgate.testing import ScriptedModel
from tests.server.talk import ACME, VAGUE, bearer
from tests.support.proxy import running_proxy
from tests.support.upstream import MockUpstream


@pytest.fixture
def spans(monkeypatch):
    exporter, provider = InMemorySpanExporter(), TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    # The real setter works once in a process.
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", provider)
    return exporter.get_finished_spans


def test_a_proxied_turn_joins_the_callers_trace_and_names_no_person_text_or_key(spans):
    headers = bearer(ACME) | {"traceparent": f"00-{7:032x}-{9:016x}-01", "x-agentgate-user": "annabel"}
    with (
        MockUpstream() as upstream,
        running_proxy(upstream.url, keys={"acme": ACME}, side_model="small", verdict_wait=None) as url,
    ):
        request = VAGUE | {"agentgate": {"conversation": "c-1"}}
        reply = httpx.post(f"{url}/chat/completions", json=request, headers=headers, trust_env=False).json()
    side, turn = spans()
    assert (turn.name, turn.context.trace_id, turn.parent.span_id) == ("chat m", 7, 9)
    assert (side.name, side.parent.span_id) == ("chat small", turn.context.span_id)
    assert side.attributes["gen_ai.usage.input_tokens"] == 11
    assert {
        "gen_ai.operation.name": "chat",
        "gen_ai.conversation.id": "c-1",
        "gen_ai.usage.output_tokens": 7,
        "gen_ai.response.finish_reasons": ("stop",),
        "agentgate.turn": reply["agentgate"]["turn"],
        "agentgate.tenant": "acme",
        "agentgate.action": "act",
    }.items() <= turn.attributes.items()
    conventional = {name for name in [*side.attributes, *turn.attributes] if name.startswith("gen_ai")}
    assert conventional <= {value for value in vars(gen_ai_attributes).values() if isinstance(value, str)}
    assert not any(
        secret in side.to_json() + turn.to_json() for secret in ("Mercury", "Hello", "annabel", ACME)
    )


@pytest.mark.parametrize(("path", "owner"), [("chat/completions", "openai"), ("messages", "anthropic")])
def test_the_provider_is_the_owner_of_the_protocol(spans, path, owner):
    with MockUpstream() as upstream, running_proxy(upstream.url, effort="local") as url:
        httpx.post(f"{url}/{path}", json=VAGUE | {"max_tokens": 9}, trust_env=False)
    assert [span.attributes["gen_ai.provider.name"] for span in spans()] == [owner]


@pytest.mark.parametrize("asynchronous", [False, True])
def test_the_library_nests_under_the_current_span(spans, asynchronous):
    with (
        Gate(ScriptedModel("A planet."), db=":memory:") as gate,
        trace.get_tracer("app").start_as_current_span("job"),
    ):
        asyncio.run(gate.achat(VAGUE["messages"])) if asynchronous else gate.chat(VAGUE["messages"])
    side, turn, job = spans()
    assert (side.parent.span_id, turn.parent.span_id) == (turn.context.span_id, job.context.span_id)


def test_failures_are_marked_without_their_messages(spans):
    def broken(messages):
        raise RuntimeError("Mercury")

    with Gate(broken, db=":memory:") as gate, pytest.raises(RuntimeError):
        gate.chat(VAGUE["messages"])
    assert [(span.status.is_ok, "Mercury" in span.to_json()) for span in spans()] == [(False, False)] * 2


def test_a_broken_span_processor_does_not_fail_the_turn(spans, monkeypatch):
    monkeypatch.setattr(SimpleSpanProcessor, "on_end", lambda *_: 1 / 0)
    with Gate(lambda messages: "Hi", db=":memory:") as gate:
        assert gate.chat("Hello").text == "Hi"


def test_with_no_sdk_and_no_scrape_neither_library_is_imported():
    program = (
        "import sys, agentgate, agentgate.server.run\n"
        "agentgate.Gate(lambda messages: 'Hi', db=':memory:').chat('Hello')\n"
        "sys.exit(any(name in sys.modules for name in ('opentelemetry.trace', 'prometheus_client')))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
