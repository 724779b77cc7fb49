"""The proxy and ``wrap``, driven by the openai SDK against a real server."""

import json

import openai
import pytest
from openai.lib.streaming.chat import ChatCompletionStreamState

import agentgate

pytestmark = pytest.mark.real_model

CAPITAL = {
    "model": "smol",
    "messages": [
        # Without this, the small model is as likely to decline, and rounding would decide.
        {"role": "system", "content": "Answer in one word."},
        {"role": "user", "content": "What is the capital of France?"},
    ],
    "temperature": 0,
    "max_tokens": 10,
}
ORDER = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
TOOLS = [{"type": "function", "function": {"name": "cancel_order", "parameters": ORDER}}]


@pytest.fixture(params=["proxy", "wrap"])
def client(request, llama_url):
    if request.param == "proxy":
        return openai.OpenAI(base_url=request.getfixturevalue("proxy_url"), api_key="none", max_retries=0)
    plain = openai.OpenAI(base_url=llama_url, api_key="none", max_retries=0)
    return agentgate.wrap(plain, db=":memory:", effort="local")


def test_a_reply_arrives_with_its_report(client):
    response = client.chat.completions.create(**CAPITAL, logprobs=True)
    assert "Paris" in response.choices[0].message.content
    assert response.choices[0].logprobs.content
    assert (response.agentgate["action"], response.agentgate["changes"]) == ("act", [])


def test_a_stream_ends_with_its_report_and_usage(client):
    chunks = list(
        client.chat.completions.create(**CAPITAL, stream=True, stream_options={"include_usage": True})
    )
    choices = [chunk for chunk in chunks if chunk.choices]
    assert "Paris" in "".join(chunk.choices[0].delta.content or "" for chunk in choices)
    [last] = [chunk for chunk in choices if chunk.choices[0].finish_reason]
    assert last.agentgate["action"] == "act"
    assert chunks[-1].usage.completion_tokens > 0


def call_after(client, request, *, stream):
    """The finished choice and the report, after examples that show the model how to call the tool."""
    messages = []
    for order in ("K-2210", "B-9034"):
        function = {"name": "cancel_order", "arguments": json.dumps({"order_id": order})}
        messages += [
            {"role": "user", "content": f"Cancel order {order}."},
            {"role": "assistant", "tool_calls": [{"id": order, "type": "function", "function": function}]},
        ]
    messages.append({"role": "user", "content": request})
    fields = CAPITAL | {"messages": messages, "tools": TOOLS, "max_tokens": 60, "parallel_tool_calls": False}
    if not stream:
        response = client.chat.completions.create(**fields)
        return response.choices[0], response.agentgate
    state = ChatCompletionStreamState()
    for chunk in client.chat.completions.create(**fields, stream=True):
        state.handle_chunk(chunk)
        if chunk.choices and chunk.choices[0].finish_reason:
            report = chunk.agentgate
    return state.current_completion_snapshot.choices[0], report


@pytest.mark.parametrize("stream", [False, True])
def test_a_call_with_the_users_value_is_released(client, stream):
    choice, report = call_after(client, "Cancel order A-7731.", stream=stream)
    [call] = choice.message.tool_calls
    assert json.loads(call.function.arguments) == {"order_id": "A-7731"}
    assert (choice.finish_reason, report["action"]) == ("tool_calls", "act")
    assert report["arguments"][0]["grounded"]


def test_the_model_list_is_relayed(client, model_file):
    assert [model.id for model in client.models.list()] == [model_file.name]
