import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.conversation.messages import Tool, ToolCall
from tests.sensors.tools.support import Chat, call, refund, tool

REQUEST = "Refund $20 on order 88231"


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (ToolCall("c", "refund", '{"amount": 2'), "not valid JSON"),
        (ToolCall("c", "refund", '{"amount": NaN}'), "not valid JSON"),
        (ToolCall("c", "refund", "[1]"), "not a JSON object"),
        (ToolCall("c", "refund", '{"a":' + "[" * 40 + "]" * 40 + "}"), "more than 32 levels"),
        (call("refund", a=[0] * 20_001), "more than 20,000 values"),
        (call("wire", amount=20), "unknown tool"),
        (call("refund", order_id="88231"), "amount fails its schema: it is required but missing"),
        (refund("20"), "amount fails its schema: '20' is not of type 'number'"),
    ],
)
def test_a_malformed_call_is_never_released(proposal, reason):
    chat = Chat(REQUEST, risk="read", cap=1)
    outcome = chat.propose(proposal)
    assert outcome.action == "ask"
    assert reason in outcome.reason
    assert chat.say("yes").propose(proposal).action == "handoff"


def test_calls_that_only_look_malformed():
    assert Chat(REQUEST, tools=()).propose(refund(20)).action == "act"
    assert Chat("go", [Tool("t")]).propose(ToolCall("c", "t", "")).action == "act"
    assert Chat("go", [Tool("t")]).propose(ToolCall("c", "t", "SELECT 1", free_form=True)).action == "act"
    optional = Tool("t", parameters={"properties": {"note": {"type": "string"}}})
    assert Chat("go", [optional]).propose(call("t", note=None)).action == "act"


def test_python_type_names():
    tools = [
        Tool("t", parameters={"type": "dict", "properties": {"x": {"type": "float"}, "y": {"type": "any"}}})
    ]
    assert Chat("go", tools).propose(call("t", x=1.5, y=[])).action == "act"
    assert Chat("go", tools).propose(call("t", x="far")).action == "ask"


def test_references_and_branches_are_followed():
    parameters = {
        "properties": {"who": {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/Person"}]}},
        "$defs": {
            "Person": {"type": "object", "properties": {"key": {"format": "uuid"}}, "required": ["key"]}
        },
    }
    tools = [Tool("t", parameters=parameters)]
    assert (
        Chat("go", tools).propose(call("t", who={"key": "k1"})).reason.startswith("who.key appears nowhere")
    )
    assert "fails its schema" in Chat("go", tools).propose(call("t", who={})).reason


def cyclic():
    schema = {}
    schema["allOf"] = [schema]
    return schema


DOUBLING = {f"d{n}": {"allOf": [{"$ref": f"#/properties/x/$defs/d{n + 1}"}] * 2} for n in range(60)}


@pytest.mark.parametrize(
    "schema",
    [
        {"$ref": "#/properties/x"},
        {"$schema": "http://json-schema.org/draft-07/schema#", "anyOf": [{"$ref": "#/properties/x"}] * 2},
        {"$ref": "#/properties/x/$defs/d0", "$defs": DOUBLING},
        {"$ref": "#/nowhere"},
        {"pattern": "("},
        {"pattern": "^(a|aa)+$"},
        {"type": 7, "required": True, "enum": 3, "minLength": "x", "$id": 4},
        cyclic(),
    ],
)
def test_an_odd_schema_is_not_the_calls_fault(schema):
    assert Chat("Use " + "a" * 80, [tool("t", x=schema)]).propose(call("t", x="a" * 80 + "!")).action == "act"


def test_an_outside_reference_is_not_read_and_the_rest_still_counts(tmp_path):
    outside = tmp_path / "schema.json"
    outside.write_text('{"type": "integer"}')
    tools = [tool("t", x={"$ref": outside.as_uri()}, y={"maximum": 5})]
    assert Chat("text, 1", tools).propose(call("t", x="text", y=1)).action == "act"
    assert Chat("text, 9", tools).propose(call("t", x="text", y=9)).question.about == ["y"]


KEYS = st.sampled_from(
    [
        "type",
        "properties",
        "required",
        "items",
        "prefixItems",
        "anyOf",
        "oneOf",
        "allOf",
        "not",
        "if",
        "then",
        "$ref",
        "$id",
        "enum",
        "const",
        "pattern",
        "additionalProperties",
        "dependentRequired",
        "minimum",
        "default",
        "title",
        "description",
        "amount",
        "order_id",
        "phone",
    ]
)
SCALARS = st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-1e30, 1e30) | st.text(max_size=5)
JSON = st.recursive(
    SCALARS | KEYS | st.sampled_from(["#", "object", "cents", "1e+9999999", "$5"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)
OBJECTS = st.dictionaries(KEYS, JSON, max_size=5)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(schema=OBJECTS, arguments=OBJECTS, text=st.text(st.characters(), max_size=30))
def test_any_schema_and_arguments_give_a_whole_problem(schema, arguments, text):
    tools = [Tool("t", parameters={"properties": dict.fromkeys(arguments, schema), **schema})]
    sensed = Chat(text, tools).propose(ToolCall("c", "t", json.dumps(arguments))).sensed
    assert sum(sensed.problem.goals.values()) == pytest.approx(1)
    assert sensed.moves.keys() == sensed.problem.answers.keys()
    assert sensed.asks.keys() == sensed.problem.questions.keys()
