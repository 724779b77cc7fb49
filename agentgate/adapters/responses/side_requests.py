"""Side calls in the Responses protocol, which has no seed and one reply a call."""

from functools import partial
from typing import Any

from agentgate.adapters.chat import side_requests as shared
from agentgate.adapters.responses.response import ResponsesResponse
from agentgate.conversation.requests import SideCall

_FEWEST_TOKENS = 16
"""The API refuses a lower limit."""


def _request(call: SideCall, model: str, refused: set[str], reasons_first: bool, have: int) -> dict[str, Any]:
    wanted: dict[str, Any] = {"temperature": call.temperature}
    if call.schema:
        schema = {"type": "json_schema", "name": call.purpose, "strict": True, "schema": call.schema}
        wanted["text"] = {"format": schema}
    if call.top_logprobs is not None and "include" not in refused:
        wanted |= {"include": ["message.output_text.logprobs"], "top_logprobs": call.top_logprobs}
    # A model that refuses a temperature is one that reasons.
    allowance = shared.REASONING_ALLOWANCE if reasons_first or "temperature" in refused else 0
    return {
        **({"model": model} if model else {}),
        "input": [{"role": message.role, "content": message.text} for message in call.messages],
        "max_output_tokens": max(call.max_tokens + allowance, _FEWEST_TOKENS),
        "store": False,
        **{name: value for name, value in wanted.items() if name not in refused},
    }


side_requests = partial(shared.side_requests, write=_request, new_response=ResponsesResponse)
