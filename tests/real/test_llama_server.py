"""The proxy and ``wrap``, driven by the openai SDK against a real server."""

import openai
import pytest

import agentgate

pytestmark = pytest.mark.real_model

CAPITAL = {
    "model": "smol",
    "messages": [{"role": "user", "content": "What is the capital of France?"}],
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


def test_a_request_with_tools_is_answered(client):
    response = client.chat.completions.create(**CAPITAL, tools=TOOLS, tool_choice="none")
    assert "Paris" in response.choices[0].message.content
    assert response.agentgate["action"] == "act"


def test_the_model_list_is_relayed(client, model_file):
    assert [model.id for model in client.models.list()] == [model_file.name]
