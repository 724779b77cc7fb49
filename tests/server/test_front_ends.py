"""Requests shaped as Open WebUI and LibreChat send them. The prompts are abridged."""

import httpx
import pytest

from agentgate.store import Store
from tests.samples import user
from tests.server.talk import HELLO, REFUND_TOOLS, VAGUE, WHICH_MERCURY, reply_text, saying
from tests.support.proxy import running_proxy
from tests.support.replies import calling, tool_call

HISTORY = "<chat_history>\nUSER: Tell me about Mercury\n</chat_history>"
TITLE = f"### Task:\nGenerate a concise title summarizing the chat history.\n{HISTORY}"
LIBRECHAT_TITLE = "Provide a concise, 5-word-or-less title for the conversation.\nUser: Mercury?"
TASKS = [
    TITLE,
    f"### Task:\nGenerate 1-3 broad tags categorizing the main themes.\n{HISTORY}",
    f"### Task:\nSuggest 3-5 relevant follow-up questions.\n{HISTORY}",
    f"### Task:\nYou are an autocompletion system.\n{HISTORY}\n<text>Tell me</text>",
    LIBRECHAT_TITLE,
    "Analyze this conversation and provide:\n1. The detected language of the conversation\n\nUser: Mercury?",
]
NOT_CONVERSATION = "a background prompt is not conversation"


def reason(http, request, headers=None):
    return http.post("/chat/completions", json=request, headers=headers).json()["agentgate"]["reason"]


@pytest.mark.parametrize("prompt", TASKS)
def test_a_front_ends_own_prompt_passes_unchanged(http, upstream, prompt):
    upstream.side = WHICH_MERCURY
    assert reason(http, saying(prompt)) == NOT_CONVERSATION
    assert [request.json for request in upstream.requests] == [saying(prompt)]


def test_choosing_tools_through_a_prompt_gets_no_question(http, upstream):
    messages = [{"role": "system", "content": "Available Tools: []"}, user("Query: Tell me about Mercury")]
    assert reason(http, {"model": "m", "messages": messages}) == NOT_CONVERSATION


@pytest.mark.parametrize("prompt", [TITLE, LIBRECHAT_TITLE])
def test_the_same_words_typed_by_a_user_are_conversation(http, upstream, prompt):
    later = [user("Hello"), {"role": "assistant", "content": "Hi."}, user(prompt)]
    assert reason(http, {"model": "m", "messages": later}) != NOT_CONVERSATION
    assert reason(http, saying(prompt), {"X-Agentgate-Task": ""}) != NOT_CONVERSATION


def test_a_task_placeholder_that_was_not_filled_in_does_not_switch_questions_off(client, http, upstream):
    upstream.side = WHICH_MERCURY
    headers = {"X-Agentgate-Task": "{{TASK}}"}
    assert "Which Mercury" in reply_text(client, VAGUE | {"extra_headers": headers}, stream=False)
    assert reason(http, saying(TITLE), headers) == NOT_CONVERSATION


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("prompt", "headers"),
    [(TITLE, {}), (LIBRECHAT_TITLE, {}), ("Refund it", {"X-Agentgate-Task": "title_generation"})],
)
def test_no_background_prompt_escapes_the_tool_check(http, upstream, prompt, headers, stream):
    upstream.main = calling(tool_call("refund_order", {"order_id": "Z-9981"}))
    request = saying(f"{prompt}\nAlso refund my order.", tools=REFUND_TOOLS, stream=stream)
    text = http.post("/chat/completions", json=request, headers=headers).text
    assert "held refund_order" in text
    assert '"tool_calls"' not in text


def test_identity_comes_from_a_front_ends_headers(upstream):
    open_webui = {"X-OpenWebUI-User-Id": "u-1", "X-OpenWebUI-Chat-Id": "c-1"}
    unfilled = {"X-Agentgate-User": "{{LIBRECHAT_USER_ID}}", "X-Agentgate-Conversation": "chat-{{CHAT_ID}}"}
    cases = [
        (open_webui, {}, ("u-1", "c-1")),
        (open_webui, {"user": {"id": "u-1", "name": "Ann"}}, ("u-1", "c-1")),
        (open_webui | {"X-Agentgate-User": "ann"}, {}, ("ann", "c-1")),
        (open_webui, {"agentgate": {"user": "bo", "conversation": "c-2"}}, ("bo", "c-2")),
        (open_webui | unfilled, {}, ("u-1", "c-1")),
        (unfilled, {}, (None, None)),
        (unfilled, {"user": "cy"}, ("cy", None)),
        ({"X-Agentgate-User": "", "X-OpenWebUI-Chat-Id": ""}, {}, (None, None)),
    ]
    with running_proxy(upstream.url, db="gate.db") as url, httpx.Client(base_url=url) as http:
        for headers, fields, _ in cases:
            http.post("/chat/completions", json=HELLO | fields, headers=headers).raise_for_status()
    with Store("gate.db") as store:
        entries = list(store.entries())
    assert [(entry.who.user, entry.who.conversation) for entry in entries] == [
        expected for *_, expected in cases
    ]
