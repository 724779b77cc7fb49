"""Real agents on ``ChatOpenAI``, against a mock upstream."""

import asyncio
import threading

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from langchain.mcp import MCPAdapter
from langchain_core.callbacks import BaseCallbackHandler
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from openai import RateLimitError
from pydantic import BaseModel

from agentgate import CallHeldError, InputError
from agentgate.integrations.langchain import GateMiddleware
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
from tests.support.replies import CLOSE, answer, calling, chunked, text_events, tool_call, whole

WAYS = ["invoke", "ainvoke", "stream", "astream"]


class Shop:
    def __init__(self, way, options=None, agent=None, **settings):
        self.way, self.ran, self.chunks = way, [], []

        def refund_order(order_id: str, amount: float) -> str:
            """Refund an order."""
            self.ran.append(amount)
            return "refunded"

        self.gate = GateMiddleware(**settings)
        # Its default async client is shared, and would outlive each event loop.
        model = ChatOpenAI(model="gpt-4.1-mini", max_retries=0, default_headers={"Connection": "close"})
        parts = {"tools": [refund_order], "middleware": [self.gate], "checkpointer": InMemorySaver()}
        self.agent = create_agent(model, **parts | (agent or {}))
        self.config = {"configurable": {"thread_id": "c-17", "agentgate": options}}

    def say(self, said):
        """The last message."""
        given = {"messages": [said]} if isinstance(said, str) else said
        if self.way == "invoke":
            self.agent.invoke(given, self.config)
        elif self.way == "ainvoke":
            asyncio.run(self.agent.ainvoke(given, self.config))
        elif self.way == "stream":
            self.chunks = [one for one, _ in self.agent.stream(given, self.config, stream_mode="messages")]
        else:
            self.chunks = asyncio.run(self._astream(given))
        self.state = self.agent.get_state(self.config)
        return self.state.values["messages"][-1]

    async def _astream(self, given):
        return [one async for one, _ in self.agent.astream(given, self.config, stream_mode="messages")]

    def streamed(self, text):
        """Whether the stream, if there was one, showed exactly this."""
        shown = "".join(one.text for one in self.chunks if one.type in ("ai", "AIMessageChunk"))
        return "stream" not in self.way or shown == text


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("reply", "amount"), [("yes", 35), (True, 35), ("twenty dollars", 20)])
def test_a_held_call_is_an_interrupt(upstream, way, reply, amount):
    shop = Shop(way, {"user": "ann"})
    shop.say(VAGUE)
    (question,) = shop.state.interrupts
    assert (question.value["text"], question.value["about"], shop.ran) == (QUESTION, ["amount"], [])
    assert shop.streamed(QUESTION)
    assert not any(one.tool_call_chunks for one in shop.chunks)

    assert shop.say(Command(resume=reply)).text == "All done."
    assert (shop.ran, shop.state.interrupts, shop.streamed("All done.")) == ([amount], (), True)
    shop.gate.close()
    assert [entry["report"]["action"] for entry in logged()] == ["ask", "act", "act"]


@pytest.mark.parametrize("way", WAYS)
def test_a_yes_counts_when_the_model_spoke_before_its_call(upstream, way):
    upstream.main = talkative_model
    shop = Shop(way)
    text = shop.say(VAGUE).text
    assert (text.endswith(QUESTION), shop.streamed(text), shop.ran) == (True, True, [])
    assert (shop.say(Command(resume="yes")).text, shop.ran) == ("All done.", [35])


def test_a_no_or_an_unusable_reply_runs_nothing(upstream):
    shop = Shop("invoke")
    shop.say(VAGUE)
    calls = len(upstream.requests)
    assert shop.say(Command(resume=["yes"])).text == QUESTION
    assert len(upstream.requests) == calls
    assert shop.say(Command(resume=False)).text.startswith("Sorry, I still need")
    assert shop.ran == []


def test_a_new_message_answers_the_question_too(upstream):
    for shop in (Shop("invoke"), Shop("invoke", interrupt=False)):
        shop.say(VAGUE)
        assert (shop.say("yes").text, shop.ran) == ("All done.", [35])


def test_without_interrupts_a_question_ends_the_run(upstream):
    shop = Shop("invoke", interrupt=False)
    assert (shop.say(VAGUE).text, shop.state.interrupts) == (QUESTION, ())


@pytest.mark.parametrize("way", WAYS)
def test_side_calls_stay_out_of_the_stream(upstream, way):
    shop = Shop(way, agent={"tools": []})
    reply = shop.say(AMBIGUOUS)
    assert "The planet or the element?" in reply.text
    assert shop.streamed(reply.text)
    assert (len(upstream.side_calls), reply.response_metadata["agentgate"]["degraded"]) == (1, [])


def test_nor_do_they_show_among_the_events(upstream):
    shop = Shop("events", agent={"tools": []})

    async def run():
        events = shop.agent.astream_events({"messages": [AMBIGUOUS]}, shop.config)
        return [one["data"]["chunk"].text async for one in events if one["event"] == "on_chat_model_stream"]

    assert "".join(asyncio.run(run())) == shop.agent.get_state(shop.config).values["messages"][-1].text


def test_text_is_streamed_as_it_comes_and_tracers_see_one_call(upstream):
    seen, events, ends = threading.Event(), text_events("One, ", "two."), []
    upstream.main = chunked([events[0], seen, *events[1:]])

    class Tracer(BaseCallbackHandler):
        def on_llm_end(self, response, **_):
            ends.append(response.generations[0][0].text)

    shop = Shop("stream")
    timer = threading.Timer(20, seen.set)
    timer.start()
    chunks = shop.agent.stream(
        {"messages": ["Hi"]}, shop.config | {"callbacks": [Tracer()]}, stream_mode="messages"
    )
    assert (next(chunks)[0].text, seen.is_set()) == ("One, ", False)
    timer.cancel()
    seen.set()
    assert ("".join(one.text for one, _ in chunks), ends) == ("two.", ["One, two."])


@pytest.mark.parametrize("way", WAYS)
def test_a_hidden_retry_shows_only_the_second_call(upstream, way):
    wrong = calling(tool_call("refund_order", {"order_id": "A-1042"}, id="wrong"))
    upstream.main = lambda request: (wrong if len(upstream.main_calls) == 1 else refund_model)(request)
    shop = Shop(way)
    assert (shop.say(EXACT).text, shop.ran) == ("All done.", [35])
    assert "wrong" not in str([getattr(one, "tool_call_chunks", ()) for one in shop.chunks])
    assert shop.state.values["messages"][0].text == EXACT


@pytest.mark.parametrize("way", WAYS)
def test_a_reply_against_a_document_is_not_shown(upstream, way):
    upstream.main = answer("Refunds are accepted within 60 days.")
    shop = Shop(way, {"documents": [POLICY]}, effort="local")
    text = shop.say("Within how many days are refunds accepted?").text
    assert ("30 days" in text, "60" in text, shop.streamed(text)) == (True, False, True)
    assert "30 days" in upstream.main_calls[0].json["messages"][-1]["content"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("mode", ["shadow", "off"])
def test_only_enforce_mode_interrupts(upstream, way, mode):
    shop = Shop(way, mode=mode)
    assert (shop.say(VAGUE).text, shop.ran, shop.streamed("All done.")) == ("All done.", [35], True)


@pytest.mark.parametrize("way", WAYS)
def test_the_models_errors_pass_through(upstream, way):
    upstream.main = whole({"error": {"message": "slow down"}}, 429)
    with pytest.raises(RateLimitError):
        Shop(way).say("Hi")
    upstream.main = chunked([text_events("One, ")[0], CLOSE])
    with pytest.raises(Exception, match=r"(?i)connection"):
        Shop(way).say("Hi")


class Outcome(BaseModel):
    score: int


@pytest.mark.parametrize("way", WAYS)
def test_structured_output_is_no_tool_call_but_leaves_no_room_for_a_question(upstream, way):
    shop = Shop(way, agent={"response_format": ToolStrategy(Outcome)})
    with pytest.raises(CallHeldError):
        shop.say(VAGUE)
    upstream.main = calling(tool_call("Outcome", {"score": 7}))
    shop.say("Rate it")
    assert (shop.state.values["structured_response"], shop.ran) == (Outcome(score=7), [])


def test_bad_options_are_named(upstream):
    with pytest.raises(InputError, match=r"agentgate\.stakes"):
        Shop("invoke", {"stakes": "high"}).say("Hi")
    with pytest.raises(InputError, match="agentgate"):
        Shop("invoke", "ann").say("Hi")


@pytest.mark.parametrize(("hints", "action"), [({"destructive_hint": True}, "ask"), ({}, "act")])
def test_an_mcp_tools_annotations_set_its_risk(upstream, hints, action):
    async def run():
        async with MCPAdapter(annotated_server(**hints)) as adapter:
            shop = Shop("ainvoke", agent={"tools": await adapter.list_tools()}, stakes=0.001)
            return await shop.agent.ainvoke({"messages": [VAGUE]}, shop.config)

    assert asyncio.run(run())["messages"][1].response_metadata["agentgate"]["action"] == action


def test_the_example(upstream, monkeypatch, capsys):
    assert run_example("langchain_agent.py", monkeypatch, capsys) == [
        QUESTION,
        "[refunded $20.00 on A-1042]",
        "All done.",
    ]
