"""Inputs that once crashed a parser, stalled it or got past the check."""

import json

import pytest

from agentgate.adapters.chat.authoring import Envelope
from agentgate.adapters.chat.response import ChatResponse
from agentgate.adapters.http import EVENT_STREAM, JSON
from agentgate.beliefs.reading import claims
from agentgate.conversation.repaired_json import repaired_json
from agentgate.errors import InputError, UpstreamError
from agentgate.sensors.tools.validation import violations_of
from agentgate.turn.exchange import Kind
from agentgate.workflows import parse_workflow
from fuzz import targets
from tests.support.replies import DONE, chunk, completion, tool_call

CALL = tool_call("refund", {"order": "A-17"})


def read(head, body):
    response = ChatResponse(Envelope())
    pieces = [piece for part in (head, body, None) if not response.ended for piece in response.read(part)]
    return response, pieces


@pytest.mark.parametrize("delta", [None, {"role": "assistant", "content": ""}])
def test_a_whole_reply_that_also_has_a_delta_is_read_from_its_message(delta):
    reply = completion("Done", [CALL])
    reply["choices"][0]["delta"] = delta
    (found,) = read(JSON, json.dumps(reply).encode())[0].replies
    assert (found.text, [call.name for call in found.tool_calls]) == ("Done", ["refund"])


@pytest.mark.parametrize("extra", ["9" * 5000, "[" * 50_000 + "]" * 50_000], ids=["long", "deep"])
@pytest.mark.parametrize("streamed", [False, True])
def test_a_call_in_json_that_only_the_client_could_read_is_not_passed_on(extra, streamed):
    reply = chunk({"tool_calls": [CALL]}) if streamed else completion(None, [CALL])
    body = f'{json.dumps(reply)[:-1]}, "extra": {extra}}}'.encode()
    with pytest.raises(UpstreamError, match="cannot be checked"):
        read(EVENT_STREAM, b"data: " + body + b"\n\n" + DONE) if streamed else read(JSON, body)


def test_a_reply_with_a_deeply_nested_field_can_be_reworded():
    body = f'{json.dumps(completion("Old"))[:-1]}, "extra": {"[" * 600}{"]" * 600}}}'
    response, pieces = read(JSON, body.encode())
    (last,) = [piece for piece in pieces if piece.kind is Kind.FINISH]
    assert b'"content":"New"' in response.with_text(last, "New").part


def test_log_probabilities_that_no_float_holds_are_clamped_or_dropped():
    others = {"low": -(10**400), "high": 10**400, "none": float("nan")}
    token = {"token": "a", "logprob": 10**400}
    token["top_logprobs"] = [{"token": text, "logprob": value} for text, value in others.items()]
    reply = completion("a")
    reply["choices"][0]["logprobs"] = {"content": [token]}
    (found,) = read(JSON, json.dumps(reply).encode())[0].replies[0].tokens
    assert (found.logprob, found.alternatives) == (0, {"low": -9999, "high": 0})


@pytest.mark.parametrize("purpose", ["readings", "claims", "slots"])
@pytest.mark.parametrize("pattern", ["[", "{", "(", "{,", '{"a":', '[""'])
def test_a_side_reply_that_opens_brackets_without_end_crashes_no_sensor(purpose, pattern):
    # The target raises any crash that the turn would only have named in degraded.
    targets.side_turn(purpose, completion('{"a":' + pattern * 4000))


def test_what_comes_before_endless_brackets_is_kept():
    assert repaired_json('{"kind": "clear", "choice": ' + "[" * 4000, 4000)["kind"] == "clear"


def test_half_a_surrogate_pair_in_a_workflow_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 2"):
        parse_workflow("name: a\noptions: {a: \ud800}")


@pytest.mark.parametrize(
    ("pattern", "applied"),
    [
        ("((a{60}){60}){60}", False),
        ("((a{60}[(]){60}\\(){60}", False),
        ("(?x)(a{ 600 }) { 600 }", False),
        ("(" * 17 + "a" + ")+" * 17, False),
        ("^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", True),
        ("|".join(["^([0-9a-f]{1,4}:){1,7}(:[0-9a-f]{1,4}){1,6}$"] * 12), True),
        ("^[a-z]{1,100000}$", True),
    ],
)
def test_a_pattern_that_would_unroll_beyond_reason_is_skipped(pattern, applied):
    assert bool(violations_of({"id": "?"}, {"properties": {"id": {"pattern": pattern}}})) is applied


def test_a_clause_is_not_read_again_for_each_figure_in_it(monkeypatch):
    read_texts, topic_of = [], claims.topic_of
    monkeypatch.setattr(claims, "topic_of", lambda text: read_texts.append(text) or topic_of(text))
    assert len(claims.claims_in("3 days " * 20)) == 20
    assert len(read_texts) < 10
