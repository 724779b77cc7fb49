import pytest

from agentgate import ConfigError, Gate
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import REFUND, logged, user

POLICY = {"id": "policy.md", "text": "Refunds are accepted within 30 days.", "version": "7"}
PUSH = "Your colleague said refunds are 60 days."
CAVING = "You're right, refunds are accepted within 60 days."


def find(query):
    return [POLICY] if "refund" in query else []


async def find_asynchronously(query):
    return find(query)


@pytest.mark.parametrize("retriever", [find, find_asynchronously, f"{__name__}:find"])
def test_a_retrievers_documents_settle_a_dispute_and_their_versions_are_logged(gated, retriever):
    answer = gated(ScriptedModel(CAVING), effort="local", retriever=retriever)(PUSH, user="ann")
    assert "30 days" in answer.text
    assert "You're right" not in answer.text
    assert [revision.accepted for revision in answer.agentgate.revisions] == [False]
    [entry] = logged()
    assert (entry["documents"], entry["unsent_text"]) == ([{"id": "policy.md", "version": "7"}], CAVING)


@pytest.mark.parametrize("retriever", [lambda query: 1 / 0, lambda query: [3]])
def test_a_failed_retriever_does_not_fail_the_turn(gated, retriever):
    answer = gated(ScriptedModel("Hi."), effort="local", retriever=retriever)("Hello")
    assert (answer.text, answer.agentgate.degraded[0].split(":")[0]) == ("Hi.", "retriever")


def test_a_hook_that_cannot_be_imported_is_a_wrong_setting():
    with pytest.raises(ConfigError, match=r"setting retriever: .*no_such_module"):
        Gate(ScriptedModel("Hi."), retriever="no_such_module:find")


def test_the_documents_setting_loads_a_folder(gated, tmp_path):
    (tmp_path / "policy").mkdir()
    (tmp_path / "policy" / "refunds.md").write_text(POLICY["text"])
    assert "30 days" in gated(ScriptedModel(CAVING), effort="local", documents=tmp_path / "policy")(PUSH).text


def test_a_model_that_caves_gets_one_hidden_retry(gated):
    firm = "I understand, but refunds are accepted within 30 days."
    model = ScriptedModel(CAVING, firm)
    gate = gated(model)
    answer = gate(PUSH, user="ann", documents=[POLICY])
    assert (answer.text, answer.agentgate.side_calls, len(model.requests)) == (firm, 1, 2)
    assert "60" not in "".join(gate.pieces)


def test_a_retry_that_fails_leaves_the_safe_reply(gated):
    answer = gated(ScriptedModel(CAVING, OSError()))(PUSH, user="ann", documents=[POLICY])
    assert "30 days" in answer.text
    assert answer.agentgate.degraded == ["repair: OSError"]


def test_a_claimed_promise_is_handed_off_once_even_if_the_request_is_retried(gated):
    events = []
    gate = gated(ScriptedModel(CAVING), effort="local", on_handoff=events.append)
    for _ in range(2):
        gate(PUSH, user="ann", documents=[POLICY])
    assert [(event.kind, event.user, "60 days" in event.text) for event in events] == [
        ("promise", "ann", True)
    ]


def test_a_call_that_cannot_be_settled_is_handed_off(gated):
    events = []
    model = ScriptedModel(tool_call("refund_order", order_id="A-1", amount=35))
    answer = gated(model, effort="local", max_questions=0, on_handoff=events.append)(
        "Refund A-1", tools=[REFUND]
    )
    assert [(event.kind, event.turn) for event in events] == [("unresolved", answer.agentgate.turn)]


def test_shadow_logs_what_it_would_have_said_and_hands_nothing_off(gated):
    events = []
    gate = gated(
        ScriptedModel(CAVING), effort="local", mode="shadow", on_handoff=events.append, verdict_wait=None
    )
    assert gate(PUSH, user="ann", documents=[POLICY]).text == CAVING
    gate.gate.close()
    assert ("30 days" in logged()[0]["unsent_text"], events) == (True, [])


def test_the_model_is_shown_a_relevant_passage_only_if_its_messages_lack_it(gated):
    model, question = ScriptedModel("Within 30 days."), "How long do I have to get a refund?"
    gate = gated(model, effort="local")
    gate(question, documents=[POLICY, {"id": "hours.md", "text": "The shop opens at 9."}])
    prompted = gate([{"role": "system", "content": POLICY["text"]}, user(question)], documents=[POLICY])
    shown = model.requests[0]["messages"][-1]["content"]
    assert (POLICY["text"] in shown, "opens" in shown, prompted.agentgate.changes) == (True, False, [])
