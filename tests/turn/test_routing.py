"""Workflows in the pipeline, through ``Gate`` unless a test says otherwise."""

import asyncio
import json
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from openai import OpenAI

from agentgate import Beliefs, Gate
from agentgate.api.replay import Replayer
from agentgate.api.settings import load_settings
from agentgate.conversation.estimates import Estimate
from agentgate.errors import ConfigError, InputError
from agentgate.testing import ScriptedModel, tool_call
from tests.support.proxy import running_proxy
from tests.support.replies import answer
from tests.support.upstream import MockUpstream

RETURNS = Path(__file__).parents[2] / "examples" / "workflows" / "returns.yaml"
OPENING = "I want to return my order"
BANK = """
name: bank
options:
  card_lost: {description: A lost card, examples: [I lost my card, my card is missing, my card was stolen]}
  card_late: {description: A card in the post, examples: [my card has not arrived, when will my card come]}
  pin: {description: A PIN, examples: [I forgot my PIN, how do I change my PIN, my PIN is blocked]}
"""


class Chat:
    def __init__(self, model=None, **settings):
        self.model, self.history = model or ScriptedModel("OK."), []
        self.gate = Gate(self.model, **{"db": ":memory:", "workflow": RETURNS, "effort": "local"} | settings)

    def say(self, *texts, **options):
        for text in texts:
            self.history.append({"role": "user", "content": text})
            self.answer = self.gate.chat(self.history, **options)
            self.history.append(self.answer.message)
        return self.answer.agentgate

    @property
    def told(self):
        return self.model.requests[-1]["messages"][-1]["content"]


@pytest.fixture
def chat():
    chats = []
    yield lambda *model, **settings: chats.append(Chat(*model, **settings)) or chats[-1]
    for one in chats:
        one.gate.close()


def written(text):
    Path("workflow.yaml").write_text(text)
    return "workflow.yaml"


def test_it_asks_one_slot_at_a_time_and_then_tells_the_model_and_the_caller(chat):
    talk = chat()
    reports = [talk.say(text) for text in (OPENING, "from you", "it arrived cracked", "the second")]
    assert [r.question.about for r in reports[:3]] == [["seller"], ["problem"], ["wants"]]
    assert [r.price for r in reports[:3]] == [0.18, 0.27, 0.36]
    assert [(r.action, r.route, r.sensor) for r in reports[2:]] == [
        ("ask", None, "slots"),
        ("act", "refunds", "slots"),
    ]
    assert len(talk.model.requests) == 1
    assert '"refunds" (Arrived damaged, and is to be refunded)' in talk.told


def test_nothing_is_asked_that_was_given_or_cannot_matter(chat):
    assert chat().say("I want to return something from the marketplace").route == "marketplace"
    assert chat().say("From your shop, and it arrived damaged").question.about == ["wants"]


def test_not_knowing_retires_the_question(chat):
    report = chat(stakes=3).say(OPENING, "I don't know")
    assert report.question.about == ["problem"]


def test_an_unreadable_reply_gets_numbered_choices_once(chat):
    talk = chat(stakes=5)
    assert talk.say(OPENING, "mmh").question.text.endswith("?\n1. store\n2. marketplace")
    assert talk.say("mmh").question.about == ["problem"]
    assert chat().say(OPENING, "mmh", "2").route == "marketplace"


def test_the_cap_ends_in_a_guess_that_is_called_one(chat):
    talk = chat(max_questions=1)
    report = talk.say(OPENING, "store")
    assert (report.action, report.route, report.uncertainty) == ("act", "logistics", 0.7)
    assert "likeliest" in talk.told


def test_an_off_topic_message_passes_unchanged_and_the_goal_sensor_has_its_turn(chat):
    model = ScriptedModel("OK.", readings={"Tell me about Mercury.": {"the planet": 0.5, "the element": 0.5}})
    talk = chat(model, effort="balanced")
    for text in ("Hello!", "How do I return a value from a Python function?", "Write a poem about a store"):
        report = talk.say(text)
        assert (report.action, report.route, report.changes) == ("act", None, [])
    assert talk.say("I want a refund from the marketplace").route == "marketplace"
    assert talk.say("Tell me about Mercury.").sensor == "goals"
    assert talk.say("the planet").route is None
    assert '"the planet"' in talk.told


@pytest.mark.parametrize(
    "text", ["What is the capital of France?", "No, never mind", "let me talk to a human"]
)
def test_leaving_a_question_is_allowed(chat, text):
    report = chat().say(OPENING, text)
    assert (report.action, report.route, report.changes) == ("act", None, [])


def test_a_route_stands_until_a_correction_or_another_request(chat):
    talk = chat(max_questions=1)
    talk.say(OPENING, "store")
    for text in ("thanks", "The number is 5521", "So can I send this back?"):
        report = talk.say(text)
        assert (report.action, report.route, report.regret) == ("act", "logistics", None)
    assert talk.say("Actually it was the marketplace").route == "marketplace"
    assert talk.say("I want to return another order").question.about == ["problem"]


def test_a_correction_may_reopen_the_questions(chat):
    report = chat().say("I want to return a marketplace order", "Sorry, it was not the marketplace")
    assert report.question.about == ["problem"]


def test_the_route_stays_on_a_tool_turn(chat):
    talk = chat(ScriptedModel(tool_call("get_policy"), "OK."))
    tools = [{"type": "function", "function": {"name": "get_policy", "parameters": {"type": "object"}}}]
    assert talk.say("I want to return a marketplace order", tools=tools).route == "marketplace"
    result = {"role": "tool", "tool_call_id": talk.answer.tool_calls[0]["id"], "content": "30 days"}
    assert talk.gate.chat([*talk.history, result], tools=tools).agentgate.route == "marketplace"


def test_the_backend_outranks_the_user_who_outranks_the_beliefs(chat):
    with Beliefs("gate.db", user="ann") as beliefs:
        beliefs.tell("user", "seller", "marketplace")
    assert chat(db="gate.db").say(OPENING, user="ann").route == "marketplace"
    assert chat(db="gate.db").say(OPENING, user="bob").question.about == ["seller"]
    text = "I want to return it to your shop, as it stopped working"
    assert chat(db="gate.db").say(text, user="ann").route == "warranty"
    assert chat().say(text, facts={"seller": "Marketplace", "tier": "gold"}).route == "marketplace"


def test_a_wrong_fact_is_named_and_its_slot_is_asked(chat):
    report = chat().say(OPENING, facts={"seller": "ebay", "wants": None})
    assert report.question.about == ["seller"]
    assert report.degraded == ["facts: seller should be one of store, marketplace"]
    with pytest.raises(InputError, match=r"agentgate\.facts"):
        chat().say(OPENING, facts=["seller"])


def test_a_hand_off_is_made_once(chat):
    events = []
    workflow = written(RETURNS.read_text() + "handoff_cost: 0.5\n")
    talk = chat(workflow=workflow, on_handoff=events.append, max_questions=0)
    assert talk.say(OPENING).action == "handoff"
    assert "person" in talk.answer.text
    assert (talk.say(OPENING).action, len(events), len(talk.model.requests)) == ("act", 1, 1)


def test_a_conditional_answer_gives_the_model_each_case(chat):
    talk = chat(workflow=written(RETURNS.read_text() + "conditional_cost: 0.1\n"))
    report = talk.say("From your shop, and it arrived damaged")
    assert (report.action, report.route) == ("act", None)
    assert 'if wants is replacement, "logistics"' in talk.told
    assert 'otherwise, "refunds"' in talk.told


def test_an_undefined_outcome_is_no_route(chat):
    talk = chat(workflow=written(RETURNS.read_text().replace("then: warranty", "then: null")))
    assert talk.say("From your shop, and it stopped working").route is None
    assert "no rule" in talk.told


@pytest.mark.parametrize(
    ("settings", "options"), [({"on_ask": "error"}, {}), ({}, {"response_format": {"type": "json_object"}})]
)
def test_where_no_question_can_be_put_the_route_is_a_guess(chat, settings, options):
    report = chat(**settings).say(OPENING, **options)
    assert (report.action, report.route) == ("act", "marketplace")


def test_a_background_prompt_is_left_alone_and_shadow_only_reports(chat):
    assert chat().say(OPENING, background=True).changes == []
    talk = chat(mode="shadow", verdict_wait=None)
    report = talk.say(OPENING)
    assert (report.action, report.enforced, report.question.about) == ("ask", False, ["seller"])
    assert (talk.answer.text, talk.told) == ("OK.", OPENING)


def test_the_gini_policy_is_a_setting(chat):
    assert "Gini" in chat(workflow_policy="Gini").say(OPENING).reason


def side_model(reply):
    return lambda messages: reply if isinstance(reply, str) else json.dumps(reply)


def test_the_side_model_reads_a_paraphrase_once_and_only_what_it_can_quote(chat):
    facts = [
        {"quote": "in pieces", "slot": "problem", "values": ["damaged"]},
        {"quote": "a reseller", "slot": "seller", "values": ["marketplace"]},
        {"quote": "my kettle", "slot": "wants", "values": ["a pony"]},
    ]
    talk = chat(effort="balanced", side_model=side_model({"on_topic": True, "facts": facts}))
    reports = [talk.say(text) for text in ("My kettle came in pieces", "store", "refund", "thanks")]
    assert [r.question.about for r in reports[:2]] == [["seller"], ["wants"]]
    assert [r.route for r in reports[2:]] == ["refunds", "refunds"]
    assert [r.side_calls for r in reports] == [1, 0, 0, 0]


def test_an_unreadable_side_reply_leaves_the_named_values(chat):
    report = chat(effort="balanced", side_model=side_model("Sure!")).say(
        "I want to return a kettle to your shop"
    )
    assert report.question.about == ["problem"]
    assert report.degraded[0].startswith("slots: the side model did not reply with JSON")


def test_a_workflow_of_examples_asks_between_its_likeliest_options(chat):
    workflow = written(BANK)
    assert chat(workflow=workflow).say("I forgot my PIN").route == "pin"
    assert chat(workflow=workflow).say("What is the capital of France?").changes == []
    question = chat(workflow=workflow).say("my card").question
    assert set(question.options[:2]) == {"card_lost", "card_late"}
    assert "A lost card" in question.text
    assert chat(workflow=workflow).say("my card", "2", "thanks").route == question.options[1]
    assert chat(workflow=workflow).say("my card", "the lost one").route == "card_lost"
    assert chat(workflow=workflow).say("my card", "it has not arrived").route == "card_late"


class Threads:
    """An encoder that notes where it runs."""

    def __init__(self, name):
        self.seen = Threads.seen = set()

    def encode(self, texts):
        self.seen.add(threading.get_ident())
        if "boom" in texts[0]:
            raise MemoryError
        return np.full((len(texts), 4), 0.5, np.float32)


def test_the_encoder_stays_off_the_event_loop_and_its_failure_spares_the_turn(chat, monkeypatch):
    monkeypatch.setattr("agentgate.adapters.encoder.SentenceEncoder", Threads)
    talk = chat(encoder="true")
    Threads.seen.clear()
    assert asyncio.run(talk.gate.achat("I want to return a kettle")).agentgate.action == "ask"
    assert Threads.seen
    assert threading.get_ident() not in Threads.seen
    report = talk.say("I want to return a boombox")
    assert (report.action, report.degraded) == ("act", ["slots: MemoryError"])


class Learned:
    """An estimator that leans to the warranty, and values every question."""

    def __init__(self, folder):
        self.folder = folder

    def predict(self, workflow, turns):
        Learned.turns = turns
        odds = dict.fromkeys(workflow.options, 0.1) | {"warranty": 0.6}
        return Estimate(odds, {"seller": 0.1, "problem": 0.3, "wants": 0.2})


def test_the_estimator_chooses_the_questions_within_what_is_known(chat, monkeypatch):
    monkeypatch.setattr("agentgate.adapters.estimator.Estimator", Learned)
    talk = chat(estimator="model")
    reports = [talk.say(text) for text in ("I want a refund", "mmh", "mmh")]
    assert [r.question.about for r in reports[:2]] == [["problem"], ["seller"]]
    assert reports[2].route == "warranty"
    assert chat(estimator="model").say(OPENING, facts={"seller": "marketplace"}).route == "marketplace"
    assert Learned.turns[-1] == ("user", "marketplace")


def test_a_named_value_that_the_estimator_misses_still_decides_the_route(chat, monkeypatch):
    monkeypatch.setattr("agentgate.adapters.estimator.Estimator", Learned)
    assert chat(estimator="model").say(f"{OPENING} from the marketplace").route == "marketplace"
    assert Learned.turns[-1] == ("user", "marketplace")


def test_a_wrong_workflow_or_a_model_without_one_stops_the_start():
    with pytest.raises(ConfigError, match=r"workflow\.yaml.*\d+.*marketplac"):
        Chat(workflow=written(RETURNS.read_text().replace("then: marketplace", "then: marketplac")))
    with pytest.raises(ConfigError, match="manifest"):
        Chat(estimator=".")
    with pytest.raises(ConfigError, match="workflow"):
        Chat(workflow=None, estimator=".")


def test_replay_follows_a_recorded_conversation_with_no_model_and_no_earlier_record():
    replayer = Replayer(load_settings(workflow=RETURNS))
    question = "Did you buy it from our store or on the marketplace?"
    texts = [("user", OPENING), ("assistant", question), ("user", "the latter")]
    messages = [{"role": role, "content": text} for role, text in texts]
    assert replayer.replay({"request": {"messages": messages}}).route == "marketplace"
    assert replayer.replay({"request": {"messages": messages[:1]}}).question.text == question
    replayer.close()


def test_the_proxy_streams_the_question_and_keeps_the_facts_from_the_upstream():
    with MockUpstream() as upstream, running_proxy(upstream.url, workflow=RETURNS) as url:
        upstream.main = answer("OK.")
        with OpenAI(base_url=url, api_key="k") as client:
            request = {"model": "m", "messages": [{"role": "user", "content": OPENING}]}
            chunks = list(client.chat.completions.create(**request, stream=True))
            facts = {"agentgate": {"facts": {"seller": "marketplace"}}}
            routed = client.chat.completions.create(**request, extra_body=facts)
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks).startswith("Did you buy it")
    assert routed.agentgate["route"] == "marketplace"
    assert ["agentgate" in one.json for one in upstream.requests] == [False]


def test_without_a_workflow_none_of_this_is_imported():
    code = """
import sys, agentgate
agentgate.Gate(lambda messages: "OK.", db=":memory:", effort="local").chat("I want to return my order")
parts = ("workflows", ".slots", "routing", "onnx")
print([name for name in sys.modules if any(part in name for part in parts)])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.endswith(
        "[]\n"
    )


VET = """
name: vet
examples: [My dog is unwell]
handoff_cost: 0.9
options: {emergency: Seen at once, registration: New clients, routine: An ordinary visit}
slots:
  bleeding: {question: "Is your pet bleeding?", values: {yes: 0.5, no: 0.5}, price: 0.01}
  registered: {question: "Are you registered with us?", values: {yes: 0.6, no: 0.4}, price: 0.05}
rules:
  - {when: {bleeding: yes}, then: emergency}
  - {when: {registered: no}, then: registration}
  - {then: routine}
"""


@pytest.mark.parametrize(
    ("replies", "route"),
    [
        (["no", "sorry, I meant yes"], "emergency"),
        (["no", "actually, yes"], "routine"),
        (["no", "yes", "wait, no"], "registration"),
        (["no", "yes", "actually no, Tuesday suits me better"], "routine"),
    ],
)
def test_a_bare_correction_amends_the_last_answer(chat, replies, route):
    assert chat(workflow=written(VET)).say("My dog is unwell", *replies).route == route


def test_asking_for_a_person_hands_off_if_the_workflow_offers_it(chat):
    talk = chat(workflow=written(VET))
    assert talk.say("My dog is unwell", "let me talk to a human").action == "handoff"
    assert (talk.say("thanks").action, talk.answer.agentgate.route) == ("act", None)
    assert chat().say(OPENING, "let me talk to a human").action == "act"
