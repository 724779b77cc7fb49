"""The example's config in LiteLLM's real proxy, which is started once.

The proxy pins many packages, so it has an environment of its own: see ``scripts/setup-litellm``.
"""

import os
import socket
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import Path

import httpx
import openai
import pytest
import yaml

from tests.integrations.shop import EXACT, EXAMPLES, POLICY, QUESTION, VAGUE, refund_model, talkative_model
from tests.samples import AMBIGUOUS, REFUND, assistant, logged, user
from tests.support.replies import (
    CLOSE,
    DONE,
    HANG,
    USAGE,
    calling,
    chunk,
    chunked,
    event,
    text_events,
    tool_call,
    whole,
)
from tests.support.upstream import eventually

PROXY = Path(os.environ.get("LITELLM_PROXY") or EXAMPLES.parent / ".tools/litellm/bin/litellm")
MODEL = "gpt-4.1-mini"
KEYS = """
from litellm.proxy._types import UserAPIKeyAuth

async def check(request, api_key):
    return UserAPIKeyAuth(api_key=api_key, team_id="blue" if api_key == "sk-blue" else None)
"""

pytestmark = pytest.mark.skipif(
    not PROXY.exists() and "LITELLM_PROXY" not in os.environ, reason="run scripts/setup-litellm first"
)
streamed_or_not = pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])


def config_in(folder):
    """The example, plus teams and models that each name a guardrail of their own."""
    config = yaml.safe_load((EXAMPLES / "litellm_config.yaml").read_text())
    (example,) = config["guardrails"]
    example["litellm_params"]["default_on"] = False
    for name, settings in {"own": {"overlap": True}, "shadow": {"mode": "shadow"}}.items():
        params = example["litellm_params"] | {
            "mode": "post_call",
            "agentgate": settings | {"db": f"{name}.db"},
        }
        config["guardrails"].append({"guardrail_name": name, "litellm_params": params})
        model = {"model": f"openai/{MODEL}", "guardrails": [name]}
        config["model_list"].append({"model_name": name, "litellm_params": model})
    config["general_settings"] = {"custom_auth": "keys.check", "master_key": "sk-" + os.urandom(24).hex()}
    config["router_settings"] = {"num_retries": 0, "disable_cooldowns": True}
    config["litellm_settings"] = {"cache": True, "cache_params": {"type": "local", "mode": "default_off"}}
    (folder / "keys.py").write_text(KEYS)
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    return folder / "config.yaml"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("litellm")


@pytest.fixture(scope="module")
def client(mock, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [PROXY, "--config", config_in(folder), "--host", "127.0.0.1", "--port", str(port)]
    variables = {name: value for name, value in os.environ.items() if name.startswith(("LITELLM_", "PATH"))}
    variables |= {"OPENAI_BASE_URL": mock.url, "OPENAI_API_KEY": "unused", "HOME": str(folder)}
    variables |= {"LITELLM_MODE": "PRODUCTION"}  # Otherwise it reads the developer's .env file.

    def listening():
        assert proxy.poll() is None, (folder / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (folder / "log").open("w") as log:
        proxy = subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)
    try:
        eventually(listening, seconds=240)
        with openai.OpenAI(base_url=f"http://127.0.0.1:{port}/v1", api_key="sk-any", max_retries=0) as client:
            yield client
    finally:
        proxy.terminate()
        proxy.wait()


def chat(client, *messages, stream=False, model=MODEL, options=None, extra=None, **fields):
    """The text, the calls' arguments and the report."""
    body = (
        ({"guardrails": ["agentgate"]} if model == MODEL else {})
        | {"agentgate": options or {}}
        | (extra or {})
    )
    reply = client.chat.completions.create(
        model=model, messages=messages, stream=stream, extra_body=body, **fields
    )
    chunks = list(reply) if stream else [reply]
    parts = [one.delta if stream else one.message for each in chunks for one in each.choices]
    (report,) = [one.agentgate for one in chunks if hasattr(one, "agentgate")]
    calls = "".join(call.function.arguments or "" for part in parts for call in part.tool_calls or ())
    return "".join(part.content or "" for part in parts), calls, report


@streamed_or_not
@pytest.mark.parametrize("model", [MODEL, "own"])
def test_an_invented_amount_is_held_and_a_yes_releases_it(client, upstream, stream, model):
    text, calls, report = chat(client, user(VAGUE), tools=[REFUND], stream=stream, model=model)
    assert (text, calls, report["action"]) == (QUESTION, "", "ask")
    history = [user(VAGUE), assistant(text), user("yes")]
    _, calls, report = chat(client, *history, tools=[REFUND], stream=stream, model=model)
    assert (calls, report["action"]) == ('{"order_id": "A-1042", "amount": 35}', "act")
    assert not any(b"agentgate" in request.body for request in upstream.requests)


@streamed_or_not
@pytest.mark.parametrize("model", [MODEL, "own"])
def test_a_question_about_the_goal_costs_no_main_call(client, upstream, stream, model):
    text, _, report = chat(client, user(AMBIGUOUS), stream=stream, model=model)
    assert "The planet or the element?" in text
    assert (report["degraded"], len(upstream.side_calls), upstream.main_calls) == ([], 1, [])


@streamed_or_not
def test_a_note_rides_on_the_gateways_own_call(client, upstream, stream):
    chat(
        client,
        user("Within how many days are refunds accepted?"),
        options={"documents": [POLICY]},
        stream=stream,
    )
    assert "30 days" in upstream.main_calls[0].json["messages"][-1]["content"]


@streamed_or_not
def test_a_hidden_retry_goes_through_the_router_with_the_same_parameters(client, upstream, stream):
    wrong = calling(tool_call("refund_order", {"order_id": "A-1042"}))
    upstream.main = lambda request: (wrong if len(upstream.main_calls) == 1 else refund_model)(request)
    _, calls, report = chat(client, user(EXACT), tools=[REFUND], stream=stream, temperature=0.25)
    assert (calls, report["degraded"]) == ('{"order_id": "A-1042", "amount": 35}', [])
    first, second = (request.json | {"messages": None} for request in upstream.main_calls)
    assert first == second


def test_text_is_streamed_as_it_comes(client, upstream):
    seen = threading.Event()
    events = text_events("One, ", "two.")
    upstream.main = chunked([events[0], seen, *events[1:]])
    body = {"guardrails": ["agentgate"]}
    chunks = client.chat.completions.create(
        model=MODEL, messages=[user("Hi")], stream=True, extra_body=body, timeout=20
    )
    assert next(chunks).choices[0].delta.content == "One, "
    seen.set()
    assert "".join(one.choices[0].delta.content or "" for one in chunks) == "two."


@streamed_or_not
def test_a_held_call_is_an_error_where_prose_is_forbidden(client, upstream, stream):
    with pytest.raises(openai.APIError, match="agentgate held a tool call") as caught:
        chat(client, user(VAGUE), tools=[REFUND], tool_choice="required", stream=stream)
    assert caught.value.body["code"] == "422"
    assert caught.value.body["provider_specific_fields"]["agentgate"]["action"] == "ask"


def test_after_text_has_gone_out_a_held_call_still_ends_the_stream_properly(client, upstream):
    upstream.main = talkative_model
    assert chat(client, user(VAGUE), tools=[REFUND], stream=True)[:2] == (f"One moment.\n\n{QUESTION}", "")
    with pytest.raises(openai.APIError, match="agentgate held a tool call"):
        chat(client, user(VAGUE), tools=[REFUND], tool_choice="required", stream=True)


@streamed_or_not
def test_the_gateways_cache_keeps_the_models_reply_and_it_is_checked_again(client, upstream, stream):
    fields = {
        "tools": [REFUND],
        "stream": stream,
        "extra": {"cache": {"use-cache": True}},
        "seed": int(stream),
    }

    def asked_without_a_call():
        before = len(upstream.main_calls)
        text, calls, report = chat(client, user(VAGUE), **fields)
        assert (text, calls, report["action"]) == (QUESTION, "", "ask")
        return len(upstream.main_calls) - before < first

    chat(client, user(VAGUE), **fields)
    first = len(upstream.main_calls)
    eventually(asked_without_a_call)


def test_bad_options_are_a_400_that_names_them(client, upstream):
    with pytest.raises(openai.BadRequestError, match=r"agentgate\.stakes"):
        chat(client, user("Hi"), options={"stakes": "high"})
    assert upstream.requests == []


@pytest.mark.parametrize("route", ["responses", "messages", "completions"])
def test_routes_that_it_cannot_check_are_refused(client, upstream, route):
    fields = {
        "responses": {"input": "Hi"},
        "messages": {"messages": [user("Hi")]},
        "completions": {"prompt": "Hi"},
    }
    body = {"model": MODEL, "guardrails": ["agentgate"], "max_tokens": 9} | fields[route]
    reply = httpx.post(f"{client.base_url}{route}", json=body, headers=client.auth_headers, timeout=60)
    assert (reply.status_code, upstream.requests) == (400, [])
    assert "checks only /chat/completions" in reply.text


def test_the_models_errors_pass_through(client, upstream):
    upstream.main = whole({"error": {"message": "slow down"}}, 429)
    with pytest.raises(openai.RateLimitError, match="slow down"):
        chat(client, user("Hi"))
    upstream.main = chunked([text_events("One, ")[0], CLOSE])
    with pytest.raises(openai.APIError):
        chat(client, user("Hi"), stream=True)


def test_a_failed_side_call_does_not_fail_the_turn(client, upstream):
    upstream.side = whole({"error": {"message": "down"}}, 500)
    text, _, report = chat(client, user("Tell me about Jaguar"))
    assert (text, len(report["degraded"])) == ("All done.", 1)


def test_a_keys_team_is_the_tenant(client, upstream, folder):
    ann = {"options": {"user": "ann"}}
    turns = [
        chat(client.with_options(api_key=key), user("Hi"), **ann)[2]["turn"] for key in ("sk-blue", "sk-any")
    ]
    with closing(sqlite3.connect(folder / "gateway.db")) as db:
        owners = [
            db.execute("SELECT tenant, user_id FROM entries WHERE turn = ?", [one]).fetchone()
            for one in turns
        ]
    assert owners == [("blue", "ann"), ("default", "ann")]


@streamed_or_not
def test_shadow_mode_changes_nothing(client, upstream, stream, folder):
    _, calls, report = chat(client, user(VAGUE), tools=[REFUND], stream=stream, model="shadow")
    assert (calls, report["action"]) == ('{"order_id": "A-1042", "amount": 35}', "ask")
    eventually(lambda: report["turn"] in str(logged(folder / "shadow.db")))


def test_a_client_that_leaves_stops_the_model(client, upstream):
    upstream.main = chunked([text_events("One, ")[0], HANG])
    with client.chat.completions.create(
        model="own", messages=[user("Hi")], stream=True, timeout=20
    ) as chunks:
        assert next(chunks).choices[0].delta.content == "One, "
    eventually(lambda: upstream.main_calls[0].abandoned)


@streamed_or_not
def test_usage_is_the_models_own(client, upstream, stream):
    fields = {"stream": True, "stream_options": {"include_usage": True}} if stream else {}

    def tokens(said):
        reply = client.chat.completions.create(model="own", messages=[user(said)], **fields)
        return (list(reply)[-1] if stream else reply).usage.total_tokens

    if stream:
        upstream.main = chunked(
            [*text_events("Hello")[:-1], event(chunk({}) | {"choices": [], "usage": USAGE}), DONE]
        )
    assert (tokens("Hi"), tokens(AMBIGUOUS)) == (USAGE["total_tokens"], 0)
