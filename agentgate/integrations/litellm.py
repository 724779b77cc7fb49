"""A guardrail for LiteLLM's proxy. The turn begins in the pre-call hook and ends in a post-call one."""

import asyncio
import functools
import json
import uuid
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

from agentgate.adapters.chat.authoring import DONE
from agentgate.adapters.chat.failures import error_parts
from agentgate.adapters.http import EVENT_STREAM, JSON
from agentgate.adapters.sse import EventSplitter, json_bytes, json_event
from agentgate.api.allowance import Allowance
from agentgate.api.engine import Engine
from agentgate.api.settings import load_settings
from agentgate.errors import AgentgateError, InputError
from agentgate.integrations._extras import needs_extra
from agentgate.integrations._handover import Handover, Parts
from agentgate.integrations._relay import Json, stream_events
from agentgate.integrations._side_calls import as_refusal
from agentgate.turn.exchange import Head

with needs_extra("litellm"):
    from litellm.integrations.custom_guardrail import CustomGuardrail
    from litellm.proxy._types import ProxyException
    from litellm.types.guardrails import GuardrailEventHooks
    from litellm.types.utils import ModelResponse, ModelResponseStream

__all__ = ["GateGuardrail"]

_READ_FIELDS = (
    *("model", "messages", "tools", "tool_choice", "functions", "function_call", "response_format", "n"),
    *("stream", "stream_options", "user", "safety_identifier", "web_search_options", "agentgate"),
    *("grammar", "json_schema", "guided_json", "structured_outputs"),
)
_OF_ONE_CALL = ("litellm_call_id", "litellm_logging_obj", "metadata", "proxy_server_request", "secret_fields")
_UNGATED_CALLS = ("text_completion", "responses", "anthropic_messages", "generate_content")
_TICKET = "agentgate_turn"
_ABANDONED_AFTER = 6000
"""Seconds, as LiteLLM's own timeout. No hook is told when a client leaves before the reply begins."""


class GateGuardrail(CustomGuardrail):  # type: ignore[misc]
    """Gates chat completions. ``agentgate`` holds the usual settings, and a key's team is the tenant."""

    def __init__(self, agentgate: Json | None = None, **params: Any) -> None:
        # Whatever the mode says: with either hook missing, replies would pass unchecked.
        params["event_hook"] = [GuardrailEventHooks.pre_call, GuardrailEventHooks.post_call]
        super().__init__(**params)
        # A guardrail cannot cancel the gateway's call, so that call waits for the verdict.
        settings: Json = {**(agentgate or {}), "overlap": False}
        self._engine = Engine(load_settings(**settings))
        self._waiting: dict[str, tuple[Handover, asyncio.TimerHandle]] = {}

    async def async_pre_call_hook(
        self, user_api_key_dict: Any, cache: Any, data: Json, call_type: str
    ) -> Json:
        with _as_http_errors():
            if call_type in ("completion", "acompletion"):
                await self._begin(data, user_api_key_dict.team_id or self._engine.settings.tenant)
            elif self._enforces and any(name in call_type for name in _UNGATED_CALLS):
                raise InputError("the agentgate guardrail checks only /chat/completions; use that route")
        return data

    async def async_post_call_success_hook(self, data: Json, user_api_key_dict: Any, response: Any) -> Any:
        if not isinstance(response, ModelResponse):
            return response
        with _as_http_errors():
            if not (turn := self._claim(data)):
                return self._unclaimed(response)
            parts = [part async for part in turn.respond(_parts_of(response))]
        gated = json.loads(b"".join(part for part in parts if isinstance(part, bytes)))
        report = {"agentgate": gated["agentgate"]} if "agentgate" in gated else {}
        # A copy keeps the call's cost and headers, and leaves LiteLLM's cache the model's own reply.
        ours = ModelResponse(**gated)
        return response.model_copy(update={"choices": ours.choices, "usage": ours.usage, **report})

    async def async_post_call_streaming_iterator_hook(
        self, user_api_key_dict: Any, response: Any, request_data: Json
    ) -> AsyncGenerator[Any, None]:
        with _as_http_errors():
            if not (turn := self._claim(request_data)):
                async for chunk in response:
                    yield self._unclaimed(chunk) if isinstance(chunk, ModelResponseStream) else chunk
                return
            splitter = EventSplitter()
            async with aclosing(turn.respond(_parts_of(response))) as parts:
                async for part in parts:
                    for event in stream_events(part, splitter) if isinstance(part, bytes) else ():
                        yield ModelResponseStream(**event)

    async def async_post_call_failure_hook(self, request_data: Json, *_: Any, **__: Any) -> None:
        self._abandon(request_data)

    async def async_pre_call_deployment_hook(self, *_: Any, **__: Any) -> None:
        """The base class repeats the hooks for each call that the router makes, which includes our own."""

    async_post_call_success_deployment_hook = async_pre_call_deployment_hook

    @property
    def _enforces(self) -> bool:
        return self._engine.settings.mode == "enforce"

    async def _begin(self, data: Json, tenant: str) -> None:
        body = json_bytes({name: data[name] for name in _READ_FIELDS if data.get(name) is not None})
        data.pop("agentgate", None)
        headers = (data.get("proxy_server_request") or {}).get("headers") or {}
        respond = functools.partial(
            self._engine.arespond,
            body,
            headers={name.lower(): value for name, value in headers.items()},
            side_upstream=functools.partial(_side_call, data),
            allowance=Allowance(tenant),
        )
        # Taken now, since routing adds LiteLLM's own objects, which would be sent on as parameters.
        fields = {name: value for name, value in data.items() if name not in _OF_ONE_CALL}
        turn = Handover(respond, functools.partial(_main_call, data, fields))
        # Not LiteLLM's call id, which a client can choose.
        ticket = data.setdefault("metadata", {})[_TICKET] = uuid.uuid4().hex
        expiry = asyncio.get_running_loop().call_later(
            _ABANDONED_AFTER, self._abandon, {"metadata": {_TICKET: ticket}}
        )
        self._waiting[ticket] = turn, expiry
        if request := await turn.request():
            data["messages"] = request["messages"]
        else:
            # LiteLLM then calls no model, and our own reply replaces this one in the post-call hook.
            data["mock_response"] = "agentgate answered"
            data["cache"] = {"no-store": True}

    def _claim(self, data: Json) -> Handover | None:
        if not (found := self._waiting.pop((data.get("metadata") or {}).get(_TICKET, ""), None)):
            return None
        turn, expiry = found
        expiry.cancel()
        return turn

    def _abandon(self, data: Json) -> None:
        if turn := self._claim(data):
            turn.abandon()

    def _unclaimed(self, reply: Any) -> Any:
        if self._enforces:
            raise AgentgateError(
                "agentgate's pre-call hook did not see this request, so the reply is withheld"
            )
        return reply


@contextmanager
def _as_http_errors() -> Iterator[None]:
    try:
        yield
    except AgentgateError as error:
        head, body = error_parts(error, mid_stream=False)
        assert isinstance(head, Head) and isinstance(body, bytes)
        ours = json.loads(body)["error"]
        report = {"agentgate": ours["agentgate"]} if "agentgate" in ours else None
        # An HTTPException would cut off a stream that has begun, where this becomes its last event.
        theirs = ProxyException(
            ours["message"], ours["type"], ours["param"], head.status, provider_specific_fields=report
        )
        theirs.status_code = head.status
        raise theirs from error


async def _parts_of(response: Any) -> Parts:
    if isinstance(response, ModelResponse):
        yield JSON
        yield json_bytes(response.model_dump(mode="json"))
        return
    yield EVENT_STREAM
    async with aclosing(response):
        async for chunk in response:
            yield json_event(chunk.model_dump(mode="json", exclude_none=True))
    yield DONE


async def _main_call(data: Json, fields: Json, body: bytes) -> Parts:
    response = await _route(data, fields | {"messages": json.loads(body)["messages"]})
    async with aclosing(_parts_of(response)) as parts:
        async for part in parts:
            yield part


async def _side_call(data: Json, body: bytes) -> Parts:
    try:
        # The engine does its own retrying, within the turn's patience.
        response = await _route(data, json.loads(body) | {"num_retries": 0})
        parts = [part async for part in _parts_of(response)]
    except Exception as error:
        parts = as_refusal(error)
    for part in parts:
        yield part


async def _route(data: Json, request: Json) -> Any:
    """A call of our own through the gateway's router, charged to the caller's key."""
    from litellm.proxy.proxy_server import llm_router  # It is made after the guardrails are.

    assert llm_router
    key = {name: value for name, value in data["metadata"].items() if name.startswith("user_api_key")}
    return await llm_router.acompletion(**request, metadata=key)
