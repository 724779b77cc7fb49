"""Questions and held calls, as a client of the proxy sees them."""

import asyncio
import functools
import json
import threading

import openai
import pytest
from openai.types import ErrorObject
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from agentgate.adapters.chat.side_model import acall_side_model
from agentgate.adapters.chat.side_requests import Profile
from agentgate.conversation.messages import Message
from agentgate.conversation.requests import SideCall
from agentgate.server.address import UpstreamAddress
from agentgate.server.limits import Limits
from agentgate.server.routes import CHAT
from agentgate.server.upstream import UpstreamClient
from agentgate.store import Store
from tests.server.talk import REFUND_TOOLS, STREAM, VAGUE, WHICH_MERCURY, data_in, reply_text, saying, text_of
from tests.support.proxy import running_proxy
from tests.support.replies import (
    DONE,
    HANG,
    ambiguous,
    calling,
    chunk,
    chunked,
    event,
    text_events,
    tool_call,
    whole,
)
from tests.support.upstream import eventually

REFUND = saying("Refund my order", tools=REFUND_TOOLS)
GUESS = tool_call("refund_order", {"order_id": "ZX-99812"})


def strictly(model, data):
    return model.model_validate_json(json.dumps(data), strict=True)


def test_a_question_is_a_valid_completion(http, upstream):
    upstream.side = WHICH_MERCURY
    reply = strictly(ChatCompletion, http.post("chat/completions", json=VAGUE).json())
    assert "Which Mercury" in reply.choices[0].message.content
    assert (reply.agentgate["action"], reply.choices[0].finish_reason) == ("ask", "stop")


@pytest.mark.parametrize("usage", [False, True])
def test_a_streamed_question_has_role_text_finish_usage_and_terminator(http, upstream, usage):
    upstream.side = WHICH_MERCURY
    response = http.post(
        "chat/completions", json=VAGUE | STREAM | {"stream_options": {"include_usage": usage}}
    )
    assert response.headers["content-type"].startswith("text/event-stream")
    *data, terminator = data_in(response.content)
    chunks = [strictly(ChatCompletionChunk, one) for one in data]
    assert terminator == "[DONE]"
    assert len({one.id for one in chunks}) == 1
    if usage:
        last = chunks.pop()
        assert last.usage and not last.choices
    assert chunks[0].choices[0].delta.role == "assistant"
    assert text_of(chunks).startswith("Which Mercury")
    assert [one.choices[0].finish_reason for one in chunks] == [None, None, "stop"]


def test_no_answer_text_goes_out_before_the_verdict_and_a_question_stops_the_main_call(client, upstream):
    answering = threading.Event()

    def main(_):
        yield from chunked(text_events("Mercury is hot")[:1])[:-1]
        answering.set()
        yield HANG

    upstream.main, upstream.side = main, [answering, *WHICH_MERCURY]
    text = reply_text(client, VAGUE, stream=True)
    assert "Which Mercury" in text and "hot" not in text
    eventually(lambda: upstream.main_calls[0].abandoned)


@pytest.mark.parametrize("stream", [False, True])
def test_a_call_with_a_made_up_id_becomes_a_question(http, upstream, stream):
    upstream.main = calling(GUESS)
    content = http.post("chat/completions", json=REFUND | {"stream": stream}).content
    if stream:
        last = [strictly(ChatCompletionChunk, one) for one in data_in(content)[:-1]][-1]
    else:
        last = strictly(ChatCompletion, json.loads(content))
    assert (last.agentgate["action"], last.choices[0].finish_reason) == ("ask", "stop")
    assert b'"tool_calls"' not in content


@pytest.mark.parametrize("opening", [b"", b"\xef\xbb\xbf", b"id: 1\n", b"retry: 5\n\n"])
def test_a_stream_under_the_wrong_content_type_is_still_checked(client, upstream, opening):
    events = event(chunk({"tool_calls": [GUESS | {"index": 0}]})) + event(chunk({}, "tool_calls")) + DONE
    upstream.main = whole(opening + events, content_type="text/plain")
    chunks = list(client.chat.completions.create(**REFUND, stream=True))
    assert not any(one.choices[0].delta.tool_calls for one in chunks)
    assert chunks[-1].agentgate["action"] == "ask"


@pytest.mark.parametrize("stream", [False, True])
def test_a_forced_call_that_is_held_is_an_error_and_not_prose(client, upstream, stream):
    upstream.main = calling(GUESS)
    with pytest.raises(openai.APIError) as raised:
        reply_text(client, REFUND | {"tool_choice": "required"}, stream)
    error = strictly(ErrorObject, raised.value.body)
    assert (error.code, error.agentgate["action"]) == ("tool_call_held", "ask")


@pytest.mark.parametrize("stream", [False, True])
def test_an_upstream_that_ignores_n_still_answers_the_caller(client, upstream, stream):
    assert reply_text(client, VAGUE | {"n": 3}, stream) == "Hello there."


def test_side_samples_are_topped_up_with_distinct_seeds_when_n_is_ignored(upstream):
    async def sample():
        address = UpstreamAddress(upstream.url)
        connection = UpstreamClient(address, Limits())
        send = functools.partial(connection.send, "POST", address.url_for(CHAT, ""), [])
        call = SideCall(purpose="vote", messages=(Message("user", "Pick one"),), max_tokens=8, samples=3)
        try:
            return await acall_side_model(send, "m", Profile(), call)
        finally:
            await connection.aclose()

    assert len(asyncio.run(sample()).replies) == 3
    assert len({request.json["seed"] for request in upstream.requests}) == 3


@pytest.mark.parametrize(
    ("prompt", "headers"),
    [
        ("### Task:\nGenerate 1-3 broad tags.\n<chat_history>\nUSER: Mercury\n</chat_history>", {}),
        ("Write a concise title for this conversation: Mercury", {}),
        ("Tell me about Mercury", {"X-Agentgate-Task": "title_generation"}),
    ],
)
def test_background_prompts_pass_without_a_question(client, upstream, prompt, headers):
    upstream.side = WHICH_MERCURY
    assert reply_text(client, saying(prompt, extra_headers=headers), stream=False) == "Hello there."
    assert not upstream.side_calls


def test_a_real_question_in_a_retrieval_template_is_still_gated(client, upstream):
    upstream.side = WHICH_MERCURY
    prompt = "### Task:\nRespond to the user query.\n<context>notes</context>\nTell me about Mercury"
    assert "Which Mercury" in reply_text(
        client, saying(prompt, extra_headers={"X-Agentgate-Task": ""}), False
    )


def test_questions_stop_at_the_cap_with_an_assumption_and_a_new_topic_starts_afresh(upstream):
    messages = []

    def say(text, readings, question, **options):
        upstream.side = ambiguous(dict.fromkeys(readings, 0.5), question, **options)
        messages.append({"role": "user", "content": text})
        reply = client.chat.completions.create(model="m", messages=messages)
        messages.append({"role": "assistant", "content": reply.choices[0].message.content})
        return reply.agentgate["action"]

    with running_proxy(upstream.url, max_questions=1, verdict_wait=None, effort="thorough") as url:
        client = openai.OpenAI(base_url=url, api_key="k")
        assert say("Tell me about Mercury", ["the planet", "the metal"], "Which Mercury?") == "ask"
        assert say("the famous thing", ["the singer", "the god"], "Who is it?", new_topic=False) == "act"
        assert "the singer" in messages[-1]["content"] and messages[-1]["content"].endswith("Hello there.")
        assert say("Now explain Java", ["the island", "the language"], "Which Java?") == "ask"


def test_a_failed_side_call_does_not_fail_the_turn(client, upstream):
    upstream.side = whole({"error": {"message": "down"}}, 500)
    reply = client.chat.completions.create(**VAGUE)
    assert reply.choices[0].message.content == "Hello there."
    assert "HTTP 500" in reply.agentgate["degraded"][0]


def test_shadow_mode_answers_at_once_and_logs_the_late_verdict_before_stopping(upstream, tmp_path):
    answered = threading.Event()
    upstream.side = [answered, *WHICH_MERCURY]
    with running_proxy(upstream.url, mode="shadow", db=tmp_path / "log.db") as url:
        assert reply_text(openai.OpenAI(base_url=url, api_key="k"), VAGUE, stream=True) == "Hello there."
        answered.set()
    with Store(tmp_path / "log.db") as store:
        (entry,) = store.entries()
    assert (entry.body["report"]["action"], entry.body["report"]["enforced"]) == ("ask", False)
