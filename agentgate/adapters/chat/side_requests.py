"""The requests that make up one side call, fitted to what the upstream turns out to accept. No I/O."""

import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from agentgate.adapters.chat.authoring import Envelope
from agentgate.adapters.chat.failures import error_message
from agentgate.adapters.chat.response import ChatResponse
from agentgate.adapters.sse import json_bytes
from agentgate.conversation.messages import Reply
from agentgate.conversation.requests import SideCall, SideResult
from agentgate.errors import UpstreamError
from agentgate.turn.exchange import Head, Response

REASONING_ALLOWANCE = 2000
"""Extra tokens for a model whose hidden reasoning counts towards the limit."""

_NAMED_IN_A_REFUSAL = {
    "max_tokens": re.compile(r"max_completion_tokens|max_tokens\W+(?:is )?(?:not |un)supported"),
    "response_format": re.compile(r"response_format|json_schema|structured output|grammar"),
    "output_config": re.compile(r"output_config|schema|structured output|grammar"),
    "text": re.compile(r"text\.format|response_format|schema|structured output|grammar"),
    "include": re.compile(r"logprob|\binclude\b"),
    "top_logprobs": re.compile(r"logprob"),
    "logprobs": re.compile(r"logprob"),
    "temperature": re.compile(r"temperature"),
    "seed": re.compile(r"\bseed\b"),
    "n": re.compile(r"\bn\b|n_cmpl|candidate"),
}


@dataclass(slots=True)
class Profile:
    """What one model at one upstream has shown that it can do."""

    refused: set[str] = field(default_factory=set)
    reasons_first: bool = False


def side_requests(
    call: SideCall,
    model: str,
    profile: Profile,
    write: Callable[[SideCall, str, set[str], bool, int], dict[str, Any]] | None = None,
    new_response: Callable[[], Response] = lambda: ChatResponse(Envelope()),
) -> Generator[bytes, tuple[Head, bytes], SideResult]:
    """Yields request bodies and is sent each response. The last two arguments are another protocol's."""
    replies: list[Reply] = []
    usage: list[tuple[int, int]] = []
    refused = set(profile.refused)
    calls = 0
    # An upstream that ignores n sends one choice, so the rest are asked for again.
    while len(replies) < call.samples:
        request = (write or _request)(call, model, refused, profile.reasons_first, len(replies))
        head, body = yield json_bytes(request)
        calls += 1
        if head.status in (400, 422) and (blamed := _blamed(request, body) - refused):
            refused |= blamed
            continue
        response = _read(new_response(), head, body)
        # Only a success shows that leaving these out was the cure.
        profile.refused |= refused
        profile.reasons_first |= any(_ran_out_thinking(reply) for reply in response.replies)
        replies += response.replies
        usage.append(response.tokens_used)
    return SideResult(tuple(replies[: call.samples]), calls, *map(sum, zip(*usage, strict=True)))


def _request(call: SideCall, model: str, refused: set[str], reasons_first: bool, have: int) -> dict[str, Any]:
    wanted: dict[str, Any] = {"temperature": call.temperature}
    if call.schema:
        schema = {"name": call.purpose, "strict": True, "schema": call.schema}
        wanted["response_format"] = {"type": "json_schema", "json_schema": schema}
    if call.top_logprobs is not None:
        wanted["logprobs"] = True
    if call.samples > 1:
        # Equal seeds would give equal samples, and agreement would mean nothing.
        wanted |= {"n": call.samples - have, "seed": have + 1}
    request = {name: value for name, value in wanted.items() if name not in refused}
    if "logprobs" in request and call.top_logprobs:
        request["top_logprobs"] = call.top_logprobs
    if "max_tokens" in refused:
        request["max_completion_tokens"] = call.max_tokens + REASONING_ALLOWANCE
    else:
        request["max_tokens"] = call.max_tokens + (REASONING_ALLOWANCE if reasons_first else 0)
    messages = [{"role": message.role, "content": message.text} for message in call.messages]
    return ({"model": model} if model else {}) | {"messages": messages} | request


def _blamed(request: dict[str, Any], refusal: bytes) -> set[str]:
    """The parameters that a refusal names or, if it names none, all that can be done without."""
    sent = _NAMED_IN_A_REFUSAL.keys() & request.keys()
    text = error_message(refusal).lower()
    return {name for name in sent if _NAMED_IN_A_REFUSAL[name].search(text)} or sent - {"max_tokens"}


def _read(response: Response, head: Head, body: bytes) -> Response:
    for part in (head, body, None):
        if not response.ended:
            response.read(part)
    if not response.replies:
        # The body stays out of the message, which is logged: it can quote a key or the prompt.
        raise UpstreamError(f"the side call got HTTP {head.status} and no reply", status=head.status)
    return response


def _ran_out_thinking(reply: Reply) -> bool:
    thinking = not reply.text.strip() or ("<think>" in reply.text and "</think>" not in reply.text)
    return reply.finish_reason == "length" and thinking
