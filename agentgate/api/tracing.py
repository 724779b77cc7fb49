"""OpenTelemetry spans in the ``gen_ai`` conventions. They hold no message text, user id or key.

Nothing of OpenTelemetry is imported or called until the application has set up an SDK.
"""

import os
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from agentgate.conversation.report import Report
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.turn.account import Outcome
from agentgate.turn.conductor import Conductor
from agentgate.version import VERSION

if TYPE_CHECKING:
    from opentelemetry.trace import Span, Tracer

_NAME_LENGTH = 200


class Tracing:
    def __init__(self) -> None:
        self._tracer: Tracer | None = None
        self._named_by_variable = "OTEL_PYTHON_TRACER_PROVIDER" in os.environ

    def start(
        self, conductor: Conductor, headers: Mapping[str, str], side_model: str, provider: str
    ) -> "TurnTrace | None":
        # An SDK cannot have been set up without importing the API. It may yet be, so each turn looks.
        if self._tracer is None and (self._named_by_variable or "opentelemetry.trace" in sys.modules):
            from opentelemetry import trace

            sdk = trace.get_tracer_provider()
            if type(sdk) not in (trace.ProxyTracerProvider, trace.NoOpTracerProvider):
                self._tracer = sdk.get_tracer("agentgate", VERSION)
        return TurnTrace(self._tracer, conductor, headers, side_model, provider) if self._tracer else None


class TurnTrace:
    """A span that ends when the turn is logged, with a child for each side call."""

    def __init__(
        self,
        tracer: "Tracer",
        conductor: Conductor,
        headers: Mapping[str, str],
        side_model: str,
        provider: str,
    ) -> None:
        from opentelemetry import context, propagate, trace

        self._tracer, self._conductor, self._side_model = tracer, conductor, side_model
        self._provider = provider
        turn = conductor.account.turn
        parent = context.get_current()
        if not trace.get_current_span().get_span_context().is_valid:
            parent = propagate.extract(headers, parent)
        name, attributes = _described(turn.model, provider)
        attributes |= {"agentgate.tenant": turn.who.tenant, "agentgate.turn": conductor.account.id}
        if turn.who.conversation:
            attributes["gen_ai.conversation.id"] = turn.who.conversation
        self._span = tracer.start_span(name, parent, trace.SpanKind.CLIENT, attributes)
        conductor.account.watchers.append(self._end)

    def side_call(self, side_model: Callable[[SideCall], SideResult], call: SideCall) -> SideResult:
        with self._child(call) as span:
            return _counted(span, side_model(call))

    async def aside_call(
        self, side_model: Callable[[SideCall], Awaitable[SideResult]], call: SideCall
    ) -> SideResult:
        with self._child(call) as span:
            return _counted(span, await side_model(call))

    @contextmanager
    def _child(self, call: SideCall) -> Iterator["Span"]:
        from opentelemetry import trace

        name, attributes = _described(self._side_model, self._provider)
        parent = trace.set_span_in_context(self._span)
        span = self._tracer.start_span(name, parent, trace.SpanKind.CLIENT, attributes)
        span.set_attributes(
            {"agentgate.side_call": call.purpose, "gen_ai.request.max_tokens": call.max_tokens}
        )
        try:
            yield span
        except Exception as error:
            # Only its type, since an exception's message can quote the prompt.
            _mark_failed(span, type(error).__name__)
            raise
        finally:
            span.end()

    def _end(self, report: Report, outcome: Outcome) -> None:
        span, response = self._span, self._conductor.response
        _note_usage(span, *response.tokens_used)
        if reasons := [reply.finish_reason for reply in response.replies if reply.finish_reason]:
            span.set_attribute("gen_ai.response.finish_reasons", reasons)
        span.set_attributes(
            {
                "agentgate.action": report.action,
                "agentgate.enforced": report.enforced,
                "agentgate.outcome": outcome,
                "agentgate.side_calls": report.side_calls,
                "agentgate.degraded": [failure.partition(":")[0] for failure in report.degraded],
            }
        )
        if outcome == "failed":
            _mark_failed(span, "UpstreamError")
        span.end()


def _described(model: str, provider: str) -> tuple[str, dict[str, str]]:
    model = model[:_NAME_LENGTH]
    attributes = {"gen_ai.operation.name": "chat", "gen_ai.provider.name": provider}
    return (f"chat {model}", attributes | {"gen_ai.request.model": model}) if model else ("chat", attributes)


def _counted(span: "Span", result: SideResult) -> SideResult:
    _note_usage(span, result.prompt_tokens, result.completion_tokens)
    return result


def _note_usage(span: "Span", prompt: int, completion: int) -> None:
    if prompt or completion:
        span.set_attributes({"gen_ai.usage.input_tokens": prompt, "gen_ai.usage.output_tokens": completion})


def _mark_failed(span: "Span", kind: str) -> None:
    from opentelemetry.trace import StatusCode

    span.set_status(StatusCode.ERROR)
    span.set_attribute("error.type", kind)
