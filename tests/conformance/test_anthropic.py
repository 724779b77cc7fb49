"""What only Anthropic's protocol and SDK have."""

import asyncio
import json
import threading

import anthropic
import httpx
import pytest

import agentgate
from tests.conformance.conftest import way_in
from tests.conformance.kit import ORDER_SCHEMA, TOOL, Said
from tests.conformance.kits.anthropic import KIT, THINKING, event, events_of, message
from tests.conformance.test_conformance import GIVEN, INVENTED, QUESTION, VAGUE
from tests.support.proxy import running_proxy
from tests.support.replies import chunked, whole
from tests.support.upstream import eventually

PROXY_KEY, HELD_KEY, OWN_KEY = "proxy-key-0123456789", "sk-ant-held-0123456789", "sk-ant-own-0123456789"
REFUND = KIT.request("Refund my order", tools=True)


@pytest.fixture(scope="module")
def kit():
    return KIT


def post(url, request=REFUND, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.post(f"{url}/messages", json=request, headers=named)


def test_beta_messages_are_gated(way, model):
    model.replies = [Said("", [INVENTED])]
    reply = way.client.beta.messages.create(**REFUND, betas=["some-beta"])
    assert KIT.read(reply).calls == []
    assert model.main_calls[0].headers["anthropic-beta"] == "some-beta"


def test_the_tool_runner_gives_up_its_thread_and_runs_only_grounded_calls(way, model):
    ran = []

    @anthropic.beta_tool
    def refund_order(order_id: str) -> str:
        """Refund an order."""
        ran.append(order_id)
        return "done"

    for stream in (False, True):
        model.replies = [Said("", [GIVEN]), Said("", [INVENTED])]
        request = KIT.request("Refund order A-1001, and my other one")
        last = way.client.beta.messages.tool_runner(
            **request, tools=[refund_order], stream=stream
        ).until_done()
        assert (last.stop_reason, "?" in last.content[-1].text) == ("end_turn", True)
    assert ran == ["A-1001", "A-1001"]
    assert not any("thread" in call.json for call in model.main_calls)


def test_a_thread_held_by_the_upstream_is_refused(way, model):
    with pytest.raises(anthropic.BadRequestError, match="send all the messages"):
        way.reply(REFUND | {"extra_body": {"thread": {"type": "create"}}})
    assert model.main_calls == []


def test_counting_tokens_is_relayed(way, model):
    model.replies = [whole({"input_tokens": 12})]
    assert way.resource.count_tokens(model="m", messages=REFUND["messages"]).input_tokens == 12
    assert [call.target for call in model.main_calls] == ["/v1/messages/count_tokens"]


def test_a_batch_is_refused_by_name(way, model):
    for batches in (way.resource.batches, way.client.beta.messages.batches):
        with pytest.raises(anthropic.BadRequestError, match=r"not gate.* /v1/messages/batches") as caught:
            batches.create(requests=[{"custom_id": "1", "params": REFUND}])
        assert caught.value.body["error"]["type"] == "invalid_request_error"
    assert model.main_calls == []


@pytest.mark.parametrize(("version", "has_temperature"), [("2023-06-01", True), ("2026-10-21", False)])
def test_a_side_call_suits_the_callers_version(way, model, version, has_temperature):
    model.finds_ambiguous(QUESTION)
    way.reply(KIT.request(VAGUE) | {"model": version, "extra_headers": {"anthropic-version": version}})
    [side] = model.side_calls
    assert ("temperature" in side.json, side.headers["anthropic-version"]) == (has_temperature, version)
    assert side.json["system"]
    assert {one["role"] for one in side.json["messages"]} <= {"user", "assistant"}
    assert b"maxItems" not in side.body


def test_a_tool_that_a_message_adds_is_known_and_checked(way, model):
    definition = {"type": "tool_definition", "definition": {"name": TOOL, "input_schema": ORDER_SCHEMA}}
    adding = {"role": "system", "content": [{"type": "tool_addition", "tool": definition}]}
    request = KIT.request("Refund order A-1001") | {"tools": [{"name": "other", "input_schema": {}}]}
    request["messages"].append(adding)
    model.replies = [Said("", [GIVEN])]
    assert way.say(request).calls == [GIVEN]
    model.replies = [Said("", [INVENTED])]
    assert way.say(request).calls == []


def test_the_providers_own_blocks_pass_as_they_came(way, model, style):
    cited = {"type": "web_search_result_location", "url": "u", "cited_text": "t", "encrypted_index": "e"}
    content = [
        THINKING,
        {"type": "redacted_thinking", "data": "b3BhcXVl"},
        {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {"query": "ZX-99817"}},
        {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []},
        {"type": "text", "text": "Nothing was found.", "citations": [cited]},
    ]
    body, whole_style = message(content), style == "whole"
    model.replies = [whole(body) if whole_style else chunked(events_of(body))]
    request = KIT.request("Hello") | {"tools": [{"type": "web_search_20250305", "name": "web_search"}]}
    if style == "stream":
        with way.resource.with_streaming_response.create(**request, stream=True) as raw:
            assert raw.read().startswith(b"".join(events_of(body)[:-2]))
    else:
        assert [block.to_dict() for block in way.reply(request, style).content] == content


def test_signed_thinking_stays_ahead_of_a_question(way, model, style):
    model.replies = [Said("Let me see.", [INVENTED], reasoning=True)]
    said = way.say(REFUND, style)
    assert (said.reasoning, said.calls) == (True, [])


def test_an_error_in_the_stream_comes_through_without_the_call(way, model):
    overloaded = event("error", error={"type": "overloaded_error", "message": "Overloaded"})
    model.replies = [chunked([*KIT.events(Said("On it.", [INVENTED]))[:-2], overloaded])]
    seen = []
    with pytest.raises(anthropic.APIStatusError, match="overloaded_error"):
        seen.extend(way.resource.create(**REFUND, stream=True))
    assert "ToolUse" not in repr(seen)


def test_a_prefill_is_never_continued_with_a_question(way, model):
    model.finds_ambiguous(QUESTION)
    request = KIT.request(VAGUE)
    request["messages"].append({"role": "assistant", "content": "Mercury is"})
    assert way.say(request).text == "Hello there."


def test_every_way_to_a_wrapped_message_has_the_report(model, _mock):
    async def streamed():
        plain = KIT.connect(_mock.url, asynchronous=True)
        client = agentgate.wrap(plain, db=":memory:")
        async with plain, client, client.beta.messages.stream(**REFUND) as helper:
            return await helper.get_final_message()

    model.replies = [Said("", [INVENTED])]
    with way_in("wrap", KIT, _mock) as way, way.client.beta.messages.stream(**REFUND) as helper:
        copied = way.client.with_options(http_client=anthropic.DefaultHttpxClient())
        replies = [
            helper.get_final_message(),
            way.reply(REFUND, "helper"),
            way.resource.parse(**REFUND),
            way.client.with_raw_response.beta.messages.create(**REFUND).parse(),
            way.client.with_options(timeout=9).messages.create(**REFUND),
            way.client.with_middleware().messages.create(**REFUND),
            copied.messages.create(**REFUND),
            asyncio.run(streamed()),
        ]
    assert [reply.agentgate.action for reply in replies] == ["ask"] * 8


def test_a_credentials_provider_signs_every_call_and_outlives_the_copy(model, _mock):
    class Provider:
        closed = False

        def __call__(self, **_):
            return anthropic.AccessToken(token="short-lived", expires_at=None)

        def close(self):
            self.closed = True

    model.finds_ambiguous(QUESTION)
    provider = Provider()
    with anthropic.Anthropic(base_url=_mock.url.removesuffix("/v1"), credentials=provider) as plain:
        with agentgate.wrap(plain, db=":memory:", verdict_wait=None) as client:
            reply = client.with_options(timeout=9).messages.create(**KIT.request(VAGUE))
        assert (reply.agentgate.action, provider.closed) == ("ask", False)
    assert {call.headers["authorization"] for call in _mock.requests} == {"Bearer short-lived"}


def test_a_cloud_client_is_refused_rather_than_left_ungated(_mock):
    client = anthropic.AnthropicFoundry(base_url=_mock.url, api_key="k")
    with client, pytest.raises(agentgate.ConfigError, match="cannot gate AnthropicFoundry"):
        agentgate.wrap(client)


def test_keys_in_x_api_key_go_where_they_should_and_nowhere_else(model, _mock, tmp_path, capfd, caplog):
    keys = {"held": {"key": PROXY_KEY, "upstream_key": HELD_KEY}, "own": PROXY_KEY[::-1]}
    model.finds_ambiguous(QUESTION)
    caplog.set_level("DEBUG", "agentgate")
    with running_proxy(_mock.url, keys=keys, db=str(tmp_path / "gate.db"), verdict_wait=None) as url:
        refused = post(url, x_api_key=OWN_KEY)
        assert (refused.status_code, refused.json()["error"]["type"]) == (401, "authentication_error")
        assert _mock.requests == []

        post(url, KIT.request(VAGUE), x_api_key=PROXY_KEY, anthropic_workspace_id="w")
        post(url, KIT.request(VAGUE), x_agentgate_key=PROXY_KEY[::-1], x_api_key=OWN_KEY)
        named = ("x-api-key", "authorization", "anthropic-workspace-id")
        assert [tuple(map(call.headers.get, named)) for call in model.side_calls] == [
            (HELD_KEY, f"Bearer {HELD_KEY}", None),
            (OWN_KEY, None, None),
        ]

        model.replies = [whole(KIT.error(f"invalid x-api-key {HELD_KEY}"), 401)]
        failed = post(url, KIT.request("Hello"), x_api_key=PROXY_KEY)
        assert (failed.status_code, model.main_calls[-1].headers["x-api-key"]) == (502, HELD_KEY)
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir()).decode("latin-1")
    assert VAGUE in stored
    seen = "".join([stored, *capfd.readouterr(), caplog.text, refused.text, failed.text])
    assert [key for key in (PROXY_KEY, PROXY_KEY[::-1], HELD_KEY, OWN_KEY) if key in seen] == []
    assert PROXY_KEY not in json.dumps([call.header_list for call in _mock.requests])


def test_a_tenant_of_a_shared_account_cannot_name_its_files(model, _mock):
    document = {"type": "document", "source": {"type": "file", "file_id": "file_1"}}
    with running_proxy(_mock.url, keys={"a": PROXY_KEY, "b": PROXY_KEY[::-1]}, upstream_key=HELD_KEY) as url:
        for request in (KIT.request([document]), REFUND | {"container": "container_1"}):
            assert "tenants may share" in post(url, request, x_api_key=PROXY_KEY).json()["error"]["message"]
    assert _mock.requests == []


def test_the_upstream_connection_is_reused_after_a_stream(model, _mock):
    read, request = threading.Event(), KIT.request("Hello") | {"stream": True}
    model.replies = [chunked([*KIT.events(Said("Hi")), read])]
    with running_proxy(_mock.url) as url:
        post(url, request)
        read.set()
        eventually(lambda: model.main_calls[0].finished)
        post(url, request)
    first, second = model.main_calls
    assert first.connection == second.connection
