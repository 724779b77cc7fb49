import socket

import httpx
import pytest

import agentgate
from agentgate.audit.reading import read_log
from agentgate.conversation.turn import Identity
from agentgate.server.run import url_of
from agentgate.store import LogFilter, Store
from agentgate.store.erasure import erase
from agentgate.testing import ScriptedModel
from tests.support.proxy import running_proxy

READINGS = {"Tell me about Mercury": {"the planet": 0.5, "the element": 0.5}}


def logged(text, **options):
    with agentgate.Gate(ScriptedModel("Fine.", readings=READINGS), db="gate.db") as gate:
        return gate.chat(text, **options).agentgate


def feedback_entries():
    with Store("gate.db") as store:
        return list(store.entries(LogFilter(kind="feedback")))


@pytest.mark.parametrize(
    ("text", "stakes", "decision", "expect"),
    [
        ("Hello", 1, "right", "act"),
        ("Hello", 1, "wrong", "ask"),
        ("Tell me about Mercury", 20, "right", "ask"),
        ("Tell me about Mercury", 20, " Wrong", "act"),
    ],
)
def test_a_judgment_of_the_decision_is_kept_as_what_was_expected(text, stakes, decision, expect):
    turn = logged(text, user="ann", stakes=stakes).turn
    entry_id = agentgate.feedback(turn, decision=decision, db="gate.db")
    [entry] = feedback_entries()
    assert (entry.id, entry.turn, entry.who.user, entry.body["expect"]) == (entry_id, turn, "ann", expect)


@pytest.mark.parametrize("who", [{"user": "ann"}, {"conversation": "c-1"}, {}])
def test_feedback_joins_the_chain_of_its_turn(who):
    agentgate.feedback(logged("Hello", **who).turn, answer="wrong", db="gate.db")
    with Store("gate.db") as store, store.snapshot() as connection:
        links = [item for item in read_log(connection) if hasattr(item, "commitment")]
    assert [link.entry["kind"] for link in links] == ["turn", "feedback"]
    assert links[0].chain == links[1].chain


def test_feedback_is_erased_with_the_person_and_cannot_bring_them_back():
    turn = logged("Hello", user="ann").turn
    agentgate.feedback(turn, expect="ask", note="Ann meant the other one", db="gate.db")
    with Store("gate.db") as store:
        store.write(lambda transaction: erase(transaction, Identity(user="ann")))
    with pytest.raises(agentgate.InputError, match="no such turn"):
        agentgate.feedback(turn, expect="ask", db="gate.db")
    assert feedback_entries() == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "give expect"),
        ({"expect": "maybe"}, "'ask' or 'act'"),
        ({"expect": "ask", "decision": "right"}, "not both"),
        ({"expect": "ask", "note": "x" * 2001}, "at most 2000"),
        ({"expect": "ask", "tenant": "another"}, "no such turn"),
    ],
)
def test_bad_feedback_is_refused_and_logs_nothing(fields, message):
    with pytest.raises(agentgate.InputError, match=message):
        agentgate.feedback(logged("Hello").turn, db="gate.db", **fields)
    assert feedback_entries() == []


def test_the_proxy_takes_feedback():
    turn = logged("Hello", user="ann").turn
    with (
        socket.create_server(("127.0.0.1", 0)) as unused,
        running_proxy(f"{url_of(unused)}/v1", db="gate.db") as url,
        httpx.Client() as client,
    ):
        route = url.removesuffix("/v1") + "/v1/agentgate/feedback"
        taken = client.post(route, json={"turn": turn, "decision": "wrong"})
        refusals = [
            client.post(route, json={"turn": "0" * 32, "expect": "ask"}),
            client.post(route, json={"turn": turn, "expect": "ask", "tenant": "another"}),
            client.post(route, json=[turn]),
            client.post(route, content=b"{"),
            client.post(route, content=b" " * 70_000),
            client.get(route),
        ]
    assert [one.status_code for one in refusals] == [404, 400, 400, 400, 413, 405]
    [entry] = feedback_entries()
    assert taken.json() == {"id": entry.id, "turn": turn, "expect": "ask", "answer": None, "note": None}
