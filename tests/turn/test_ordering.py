"""What waits for what. Events, not sleeps, fix the order."""

import asyncio
import threading

from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate import Gate
from agentgate.adapters.chat.authoring import Envelope
from agentgate.sensors.goals import scripted_side_reply
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import AMBIGUOUS, READINGS, REFUND, logged, user

UNCLEAR = scripted_side_reply(READINGS[AMBIGUOUS]).text
PATIENCE = 10


def slow_side_model(release):
    def side(messages):
        assert release.wait(PATIENCE)
        return UNCLEAR

    return side


def test_the_main_call_starts_before_the_verdict_and_its_text_is_never_shown(gated):
    started = threading.Event()

    def main(messages):
        yield "It is "
        started.set()
        yield "small."

    gate = gated(main, side_model=slow_side_model(started), overlap=True, verdict_wait=None)
    answer = gate(AMBIGUOUS)
    assert (answer.agentgate.action, answer.agentgate.degraded) == ("ask", [])
    assert "It is" not in answer.text


def test_a_provider_that_runs_tools_is_not_called_before_the_verdict(gated):
    model = ScriptedModel("Searched.", readings=READINGS)
    assert gated(model, overlap=True)(AMBIGUOUS, web_search_options={}).agentgate.action == "ask"
    assert model.requests == []


def test_text_is_released_when_the_verdict_is_late():
    release = threading.Event()
    with Gate(
        ScriptedModel("Small."), side_model=slow_side_model(release), overlap=True, verdict_wait=0
    ) as gate:
        answer = gate.chat(AMBIGUOUS)
        release.set()
    assert (answer.text, answer.agentgate.side_calls) == ("Small.", 1)
    assert "no verdict within" in answer.agentgate.degraded[0]


def test_a_side_call_that_hangs_is_given_up():
    release = threading.Event()
    with Gate(ScriptedModel("Small."), side_model=slow_side_model(release), side_timeout=0.01) as gate:
        answer = gate.chat(AMBIGUOUS)
        release.set()
    assert answer.text == "Small."
    assert "side_timeout" in answer.agentgate.degraded[0]


def test_shadow_never_waits_and_logs_the_late_verdict():
    release = threading.Event()
    with Gate(ScriptedModel("Small."), side_model=slow_side_model(release), mode="shadow") as gate:
        assert gate.chat(AMBIGUOUS).text == "Small."
        release.set()
    assert [(entry["report"]["action"], entry["reply"]["text"]) for entry in logged()] == [("ask", "Small.")]


def test_text_streams_as_it_comes_and_closing_stops_the_model():
    made = []

    def main(messages):
        try:
            for word in ("one ", "two ", "three"):
                made.append(word)
                yield word
        finally:
            made.append("closed")

    with Gate(main, effort="local") as gate:
        stream = gate.stream("Count")
        assert (next(stream), made) == ("one ", ["one "])
        stream.close()
    assert made == ["one ", "closed"]
    assert [(entry["outcome"], entry["reply"]["text"]) for entry in logged()] == [("interrupted", "one ")]


def test_a_question_cancels_the_asynchronous_main_call():
    events = []

    async def run():
        started = asyncio.Event()

        async def main(messages):
            started.set()
            try:
                await asyncio.Event().wait()
            finally:
                events.append("cancelled")

        async def side(messages):
            await started.wait()
            return UNCLEAR

        async with Gate(main, side_model=side, overlap=True) as gate:
            events.append((await gate.achat(AMBIGUOUS)).agentgate.action)

    asyncio.run(run())
    assert events == ["cancelled", "ask"]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.text(max_size=6), max_size=4), st.integers(0, 40))
def test_however_a_held_call_is_cut_none_of_it_leaks_and_the_question_is_remembered(lead, cut):
    call = tool_call("refund_order", order_id="A-1042", amount=35)["tool_calls"][0]
    arguments, envelope = call["function"]["arguments"], Envelope()

    def main(messages):
        yield from (envelope.chunk({"content": text}) for text in lead)
        opening = {**call, "index": 0, "function": {"name": "refund_order", "arguments": arguments[:cut]}}
        yield envelope.chunk({"tool_calls": [opening]})
        yield envelope.chunk({"tool_calls": [{"index": 0, "function": {"arguments": arguments[cut:]}}]})
        yield envelope.chunk({}, "tool_calls")

    history = [user("Refund part of order A-1042.")]
    with Gate(main, effort="local", db=":memory:", max_questions=1) as gate:
        answer = gate.stream(history, tools=[REFUND]).read_to_end()
        again = gate.stream([*history, answer.message, user("Hmm, a lamp.")], tools=[REFUND]).read_to_end()
    assert answer.tool_calls == []
    assert answer.text.startswith("".join(lead))
    assert answer.text.endswith(answer.agentgate.question.text)
    assert again.agentgate.action == "handoff"
