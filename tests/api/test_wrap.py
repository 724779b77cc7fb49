"""The real SDK, with a mock only beneath its HTTP client."""

import asyncio
import copy
import json

import httpx
import httpx2
import openai
import pydantic
import pytest
from openai.types.chat import ChatCompletion, ParsedChatCompletion

import agentgate
from agentgate.adapters.function_model import FunctionModel
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import AMBIGUOUS, READINGS, REFUND, logged, user

INVENTED = tool_call("refund_order", order_id="A-1042", amount=35)
HELLO = {"model": "m", "messages": [user("Hello")]}
UNCLEAR = {"model": "m", "messages": [user(AMBIGUOUS)]}
REFUNDING = {"model": "m", "messages": [user("Refund part of order A-1042.")], "tools": [REFUND]}


def client_of(model, *, http=httpx2, asynchronous=False, seen=None, **options):
    def handle(request):
        if seen is not None:
            seen.append(request)
        if request.url.path.endswith("/models"):
            return http.Response(200, json={"data": [{"id": "m"}]})
        head, *body = FunctionModel(model)(request.content)
        return http.Response(200, headers=[*head.headers, ("x-request-id", "r1")], content=b"".join(body))

    sdk, connection = (openai.AsyncOpenAI, http.AsyncClient) if asynchronous else (openai.OpenAI, http.Client)
    http_client = connection(transport=http.MockTransport(handle), headers={"x-team": "blue"})
    return sdk(api_key="sk-test-key", base_url="http://localhost/v1", http_client=http_client, **options)


@pytest.mark.parametrize("http", [httpx, httpx2])
def test_create_keeps_its_types_and_gains_a_report(http):
    client = agentgate.wrap(client_of(ScriptedModel("Hi.", readings=READINGS), http=http))
    hello, unclear = client.chat.completions.create(**HELLO), client.chat.completions.create(**UNCLEAR)
    assert isinstance(client, openai.OpenAI)
    assert type(hello) is type(unclear) is ChatCompletion
    assert (hello.choices[0].message.content, hello._request_id, hello.agentgate.action) == (
        "Hi.",
        "r1",
        "act",
    )
    assert unclear.choices[0].message.content == unclear.agentgate.question.text
    assert unclear.agentgate["question"]["options"] == ["the planet", "the element"]
    assert json.loads(unclear.model_dump_json())["agentgate"]["action"] == "ask"


def test_the_callers_client_and_arguments_are_left_as_they_were():
    seen, model = [], ScriptedModel("Small.", readings=READINGS)
    original = client_of(model, seen=seen)
    request = {**UNCLEAR, "extra_body": {"agentgate": {"user": "ann"}, "top_k": 3}}
    before = copy.deepcopy(request)
    with agentgate.wrap(original, max_questions=0, side_model="cheap", overlap=False) as client:
        client.chat.completions.create(**request, extra_headers={"x-trace": "7"})
    assert request == before
    assert (model.side_requests[0]["model"], model.requests[0]["top_k"]) == ("cheap", 3)
    assert "agentgate" not in model.requests[0]
    for sent in seen:
        assert [sent.headers[name] for name in ("x-team", "x-trace")] == ["blue", "7"]
        assert sent.headers["authorization"] == "Bearer sk-test-key"
    assert not hasattr(original.chat.completions.create(**UNCLEAR), "agentgate")
    assert "sk-test-key" not in str(logged())


def test_a_stream_carries_the_report_on_its_finishing_chunk():
    def model(messages):
        yield from ("Hi ", "there.")

    stream = agentgate.wrap(client_of(model), effort="local").chat.completions.create(**HELLO, stream=True)
    assert isinstance(stream, openai.Stream)
    chunks = list(stream)
    assert [chunk.choices[0].delta.content for chunk in chunks] == ["Hi ", "there.", None]
    assert (chunks[-1].choices[0].finish_reason, chunks[-1].agentgate.action) == ("stop", "act")
    assert stream.agentgate == chunks[-1].agentgate


def test_the_stream_helper_ends_with_the_question_and_the_report():
    client = agentgate.wrap(client_of(ScriptedModel(INVENTED)), effort="local")
    with client.chat.completions.stream(**REFUNDING) as stream:
        final = stream.get_final_completion()
    message = final.choices[0].message
    assert (message.role, message.tool_calls, message.content) == (
        "assistant",
        None,
        final.agentgate.question.text,
    )


def test_parse_gives_the_callers_type():
    class City(pydantic.BaseModel):
        name: str

    client = agentgate.wrap(client_of(ScriptedModel('{"name": "Lyon"}', readings=READINGS)))
    parsed = client.chat.completions.parse(**UNCLEAR, response_format=City)
    assert isinstance(parsed, ParsedChatCompletion)
    assert (parsed.choices[0].message.parsed, parsed.agentgate.action) == (City(name="Lyon"), "act")


def test_raw_responses_and_copies_are_gated_too():
    model = ScriptedModel(INVENTED)
    client = agentgate.wrap(client_of(model), effort="local")
    raw = client.chat.completions.with_raw_response.create(**REFUNDING)
    assert (raw.headers["x-request-id"], raw.parse().agentgate.action) == ("r1", "ask")
    with client.with_streaming_response.chat.completions.create(**REFUNDING) as response:
        assert response.parse().agentgate.action == "ask"
    for copied in (client.with_options(timeout=5), client.copy(http_client=client_of(model)._client)):
        assert copied.chat.completions.create(**REFUNDING).agentgate.action == "ask"


def test_the_async_client_does_all_the_same():
    async def run():
        original = client_of(ScriptedModel("Hi.", readings=READINGS), asynchronous=True)
        async with agentgate.wrap(original) as client:
            completions = client.chat.completions
            assert (await completions.create(**UNCLEAR)).agentgate.action == "ask"
            assert (await completions.parse(**HELLO)).agentgate.action == "act"
            assert (await completions.with_raw_response.create(**UNCLEAR)).parse().agentgate.action == "ask"
            chunks = [chunk async for chunk in await completions.create(**UNCLEAR, stream=True)]
            assert chunks[-1].agentgate.action == "ask"
            async with completions.stream(**HELLO) as stream:
                final = await stream.get_final_completion()
            assert (final.choices[0].message.content, final.agentgate.action) == ("Hi.", "act")

    asyncio.run(run())
    assert len(logged()) == 5


def test_refusals_are_the_sdks_own_errors():
    client = agentgate.wrap(client_of(ScriptedModel(INVENTED)), on_ask="error")
    with pytest.raises(openai.UnprocessableEntityError) as held:
        client.chat.completions.create(**REFUNDING)
    assert held.value.body["agentgate"]["question"]["about"] == ["amount"]
    with pytest.raises(openai.APIError, match="held a tool call"):
        list(client.chat.completions.create(**REFUNDING, stream=True))
    with pytest.raises(openai.BadRequestError, match=r"agentgate\.stakes"):
        client.chat.completions.create(**HELLO, extra_body={"agentgate": {"stakes": -1}})


def test_a_connection_failure_is_the_sdks_and_is_not_retried_by_us():
    seen = []
    original = client_of(ScriptedModel(httpx2.ConnectError("refused")), seen=seen, max_retries=0)
    with pytest.raises(openai.APIConnectionError):
        agentgate.wrap(original, effort="local").chat.completions.create(**HELLO)
    assert len(seen) == 1


def test_other_routes_pass_unless_they_generate():
    client = agentgate.wrap(client_of(ScriptedModel("Hi.")))
    assert [model.id for model in client.models.list()] == ["m"]
    with pytest.raises(openai.BadRequestError, match="does not gate /v1/completions"):
        client.completions.create(model="m", prompt="Hello")


def test_what_cannot_be_wrapped_is_refused_with_the_fix():
    with pytest.raises(agentgate.ConfigError, match=r"use agentgate\.Gate"):
        agentgate.wrap(print)
    with pytest.raises(agentgate.ConfigError, match="already wrapped"):
        agentgate.wrap(agentgate.wrap(client_of(ScriptedModel("Hi."))))
