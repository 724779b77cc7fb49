"""Real agents on pydantic-ai's OpenAI model, against a mock upstream."""

import asyncio

import pytest
from pydantic import BaseModel
from pydantic_ai import Agent, ModelHTTPError
from pydantic_ai.mcp import MCPToolset
from pydantic_ai.messages import (
    ModelMessagesTypeAdapter,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
    ThinkingPart,
    ToolCallPart,
)
from pydantic_ai.models.fallback import FallbackModel
from pydantic_ai.models.function import FunctionModel
from pydantic_ai.models.test import TestModel as Canned

from agentgate import CallHeldError, InputError
from agentgate.integrations.pydantic_ai import GatedModel
from tests.integrations.shop import (
    EXACT,
    POLICY,
    QUESTION,
    VAGUE,
    annotated_server,
    refund_model,
    run_example,
    talkative_model,
)
from tests.samples import AMBIGUOUS, logged
from tests.support.replies import HANG, answer, calling, chunked, text_events, tool_call, whole
from tests.support.upstream import eventually

MODEL = "openai-chat:gpt-4.1-mini"
both_ways = pytest.mark.parametrize("streamed", [False, True], ids=["whole", "streamed"])


class Shop:
    def __init__(self, streamed, options=None, agent=None, model=MODEL, **settings):
        self.ran, self.history, self._streamed = [], [], streamed

        def refund_order(order_id: str, amount: float) -> str:
            self.ran.append(amount)
            return "refunded"

        self.model = GatedModel(model, **settings)
        parts = {"tools": [refund_order], "model_settings": {"agentgate": options}}
        self.agent = Agent(self.model, **parts | (agent or {}))

    def say(self, text):
        """The output. A stream must have shown just that."""
        self.events = []

        async def watch(context, events):
            self.events += [event async for event in events]

        handler = watch if self._streamed else None
        result = self.agent.run_sync(text, message_history=self.history, event_stream_handler=handler)
        # As an application would keep it.
        self.history = ModelMessagesTypeAdapter.validate_json(result.all_messages_json())
        self.report = (result.response.metadata or {}).get("agentgate")
        if self._streamed and isinstance(result.output, str):
            said = [one.text or "" for one in result.new_messages() if isinstance(one, ModelResponse)]
            assert "".join(map(text_in, self.events)) == "".join(said)
        return result.output


def text_in(event):
    if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
        return event.part.content
    is_text = isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta)
    return event.delta.content_delta if is_text else ""


@both_ways
@pytest.mark.parametrize(("reply", "amount"), [("yes", 35), ("twenty dollars", 20)])
def test_a_held_call_makes_the_question_the_output(upstream, streamed, reply, amount):
    shop = Shop(streamed, {"user": "ann"})
    assert (shop.say(VAGUE), shop.report["action"], shop.ran) == (QUESTION, "ask", [])
    assert "refund_order" not in str(shop.events)
    assert (shop.say(reply), shop.ran) == ("All done.", [amount])
    shop.model.close()
    assert [entry["report"]["action"] for entry in logged()] == ["ask", "act", "act"]
    assert not any(b"agentgate" in request.body for request in upstream.requests)


@both_ways
def test_a_yes_counts_when_the_model_spoke_before_its_call(upstream, streamed):
    upstream.main = talkative_model
    shop = Shop(streamed)
    assert (shop.say(VAGUE).endswith(QUESTION), shop.ran) == (True, [])
    assert (shop.say("yes"), shop.ran) == ("All done.", [35])


@both_ways
def test_an_ambiguous_request_is_asked_about(upstream, streamed):
    shop = Shop(streamed, agent={"tools": []})
    assert "The planet or the element?" in shop.say(AMBIGUOUS)
    assert (len(upstream.side_calls), shop.report["degraded"]) == (1, [])


@both_ways
def test_a_hidden_retry_shows_only_the_second_call(upstream, streamed):
    wrong = calling(tool_call("refund_order", {"order_id": "A-1042"}, id="wrong"))
    upstream.main = lambda request: (wrong if len(upstream.main_calls) == 1 else refund_model)(request)
    shop = Shop(streamed)
    assert (shop.say(EXACT), shop.ran) == ("All done.", [35])
    assert "wrong" not in str(shop.events)
    assert shop.history[0].parts[0].content == EXACT


@both_ways
def test_a_reply_against_a_document_is_not_shown(upstream, streamed):
    upstream.main = answer("Refunds are accepted within 60 days.")
    text = Shop(streamed, {"documents": [POLICY]}, effort="local").say(
        "Within how many days are refunds accepted?"
    )
    assert ("30 days" in text, "60" in text) == (True, False)
    assert "30 days" in upstream.main_calls[0].json["messages"][-1]["content"]


@both_ways
@pytest.mark.parametrize("mode", ["shadow", "off"])
def test_only_enforce_mode_asks(upstream, streamed, mode):
    shop = Shop(streamed, mode=mode)
    assert (shop.say(VAGUE), shop.ran) == ("All done.", [35])
    shop.model.close()
    if mode == "shadow":
        assert sorted(entry["report"]["action"] for entry in logged()) == ["act", "ask"]


def test_reasoning_and_its_signature_survive():
    thinking = ThinkingPart("They said 35.", signature="sig", provider_name="function")
    call = ToolCallPart("refund_order", {"order_id": "A-1042", "amount": 35})
    model = FunctionModel(
        lambda seen, _: ModelResponse([thinking, call] if len(seen) == 1 else [TextPart("Ok")])
    )
    shop = Shop(False, model=model, effort="local")
    shop.say(EXACT)
    assert shop.history[1].parts == [thinking, call]


def test_text_is_streamed_as_it_comes_and_leaving_stops_the_model(upstream):
    upstream.main = chunked([text_events("One, ")[0], HANG])

    async def run():
        async with asyncio.timeout(20), Shop(True).agent.run_stream("Hi") as result:
            async for text in result.stream_text(debounce_by=None):
                await result.cancel()
                return text
        return None

    assert asyncio.run(run()) == "One, "
    eventually(lambda: upstream.main_calls[0].abandoned)


@both_ways
def test_the_models_errors_pass_through_and_a_fallback_takes_over(upstream, streamed):
    upstream.main = whole({"error": {"message": "no such model"}}, 404)
    shop = Shop(streamed, agent={"tools": []})
    with pytest.raises(ModelHTTPError):
        shop.say("Hi")
    shop.agent = Agent(FallbackModel(shop.model, Canned(custom_output_text="Spare")))
    assert shop.say("Hi") == "Spare"


class Outcome(BaseModel):
    score: int


@both_ways
def test_structured_output_is_no_tool_call_and_a_question_needs_str_beside_it(upstream, streamed):
    shop = Shop(streamed, agent={"output_type": Outcome})
    with pytest.raises(CallHeldError):
        shop.say(VAGUE)
    assert Shop(streamed, agent={"output_type": [Outcome, str]}).say(VAGUE) == QUESTION
    upstream.main = calling(tool_call("final_result", {"score": 7}))
    assert shop.say("Rate it") == Outcome(score=7)


def test_bad_options_are_named(upstream):
    with pytest.raises(InputError, match=r"agentgate\.stakes"):
        Shop(False, {"stakes": "high"}).say("Hi")
    with pytest.raises(InputError, match="agentgate"):
        Shop(False, "ann").say("Hi")


@pytest.mark.parametrize(("hints", "output"), [({"destructive_hint": True}, QUESTION), ({}, "All done.")])
def test_an_mcp_tools_annotations_set_its_risk(upstream, hints, output):
    tools = {"tools": [], "toolsets": [MCPToolset(annotated_server(**hints))]}
    assert Shop(False, agent=tools, stakes=0.001).say(VAGUE) == output


def test_the_example(upstream, monkeypatch, capsys):
    assert run_example("pydantic_ai_agent.py", monkeypatch, capsys) == [
        QUESTION,
        "[refunded $20.00 on A-1042]",
        "All done.",
    ]
