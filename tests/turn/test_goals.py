import pytest

from agentgate import UpstreamError
from agentgate.sensors.goals import scripted_side_reply
from agentgate.testing import ScriptedModel
from tests.samples import AMBIGUOUS, READINGS, assistant, logged, user


@pytest.mark.parametrize("overlap", [False, True])
def test_an_ambiguous_request_gets_a_question_and_none_of_the_answer(gated, overlap):
    answer = gated(ScriptedModel("It is small.", readings=READINGS), overlap=overlap)(AMBIGUOUS)
    report = answer.agentgate
    assert (report.action, report.side_calls, report.uncertainty, report.price) == ("ask", 1, 0.5, 0.18)
    assert report.question.options == ["the planet", "the element"]
    assert answer.text == report.question.text
    assert [entry["reply"]["text"] for entry in logged()] == [answer.text]


@pytest.mark.parametrize("overlap", [False, True])
def test_a_clear_request_passes_unchanged(gated, overlap):
    model = ScriptedModel("It is small.")
    answer = gated(model, overlap=overlap)(AMBIGUOUS)
    assert (answer.text, answer.agentgate.action, answer.agentgate.changes) == ("It is small.", "act", [])
    assert [request["messages"] for request in model.requests] == [[user(AMBIGUOUS)]]
    assert "agentgate" not in model.requests[0]


def test_the_reply_to_a_question_is_understood_by_another_gate_on_the_same_database(gated):
    question = gated(ScriptedModel("x", readings=READINGS))(AMBIGUOUS, user="ann")
    model = ScriptedModel("It is a metal.", readings=READINGS)
    answer = gated(model)([user(AMBIGUOUS), question.message, user("the second one")], user="ann")
    assert (answer.text, answer.agentgate.side_calls) == ("It is a metal.", 0)
    assert "the element" in model.requests[0]["messages"][-1]["content"]
    assert answer.agentgate.changes


def test_a_question_belongs_to_one_user_and_one_history(gated):
    model = ScriptedModel("Fine.", readings=READINGS)
    gate = gated(model)
    question = gate(AMBIGUOUS, user="ann").message
    gate([user(AMBIGUOUS), question, user("the second one")], user="bob")
    gate([user("Something else"), question, user("the second one")], user="ann")
    assert [request["messages"][-1] for request in model.requests] == [user("the second one")] * 2


def test_a_system_prompt_that_changes_does_not_lose_the_question(gated):
    model = ScriptedModel("Fine.", readings=READINGS)
    gate = gated(model)
    question = gate([{"role": "system", "content": "It is 9:00."}, user(AMBIGUOUS)])
    later = [{"role": "system", "content": "It is 9:01."}, user(AMBIGUOUS), assistant(question.text + "\n")]
    gate([*later, user("the second one")])
    assert "the element" in model.requests[0]["messages"][-1]["content"]


@pytest.mark.parametrize("overlap", [False, True])
def test_at_the_cap_the_assistant_answers_and_states_its_assumption(gated, overlap):
    model = ScriptedModel("It is small.", readings=READINGS)
    answer = gated(model, max_questions=0, overlap=overlap)(AMBIGUOUS)
    assert answer.agentgate.action == "act"
    assert "the planet" in answer.text
    assert answer.text.endswith("\n\nIt is small.")
    assert logged()[0]["reply"]["text"] == answer.text


def test_short_answers_are_all_given_instead_of_a_question(gated):
    model = ScriptedModel("Both.")
    side = scripted_side_reply(READINGS[AMBIGUOUS], words=2).text
    answer = gated(model, side_model=lambda messages: side, overlap=True)(AMBIGUOUS)
    assert (answer.agentgate.action, answer.text) == ("act", "Both.")
    assert answer.agentgate.answer_cost < answer.agentgate.price
    assert any("the element" in request["messages"][-1]["content"] for request in model.requests)


def test_low_stakes_or_a_high_price_turn_a_question_into_an_answer(gated):
    model = ScriptedModel("It is small.", readings=READINGS)
    assert gated(model)(AMBIGUOUS, stakes=0.1).agentgate.action == "act"
    assert gated(model, price=0.9)(AMBIGUOUS).agentgate.action == "act"


@pytest.mark.parametrize("side_reply", ["I'm a teapot", RuntimeError("key sk-secret123 is wrong")])
def test_a_failed_sensor_does_not_fail_the_turn(gated, side_reply):
    def side(messages):
        return ScriptedModel(side_reply)(messages)

    answer = gated(ScriptedModel("It is small."), side_model=side)(AMBIGUOUS)
    assert (answer.text, answer.agentgate.action) == ("It is small.", "act")
    assert answer.agentgate.degraded[0].startswith("goals: ")
    assert "sk-secret" not in str(logged())


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({"effort": "local"}, {}),
        ({"on_ask": "error"}, {}),
        ({}, {"background": True}),
        ({}, {"response_format": {"type": "json_object"}}),
        ({}, {"tool_choice": "required"}),
    ],
)
def test_some_turns_get_no_side_call_and_no_question(gated, settings, options):
    model = ScriptedModel("{}", readings=READINGS)
    report = gated(model, **settings)(AMBIGUOUS, **options).agentgate
    assert (report.action, report.side_calls, model.side_requests) == ("act", 0, [])


def test_the_models_own_exception_passes_through_and_is_logged(gated):
    with pytest.raises(ZeroDivisionError):
        gated(ScriptedModel(ZeroDivisionError()))("Hello")
    assert [entry["outcome"] for entry in logged()] == ["failed"]


def test_an_error_in_place_of_a_completion_is_an_upstream_error(gated):
    with pytest.raises(UpstreamError, match="out of credit"):
        gated(lambda messages: {"choices": [], "error": {"message": "out of credit"}})("Hello")


def test_the_stochastic_gate_sometimes_asks_and_sometimes_answers(gated):
    gate = gated(ScriptedModel("Fine.", readings=READINGS), stochastic=True, price=0.45, db=":memory:")
    assert {gate(AMBIGUOUS).agentgate.action for _ in range(40)} == {"ask", "act"}
