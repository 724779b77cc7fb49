"""Each short cut on the hot path gives what the long way gives."""

import json
import math
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from agentgate.adapters.chat.authoring import Envelope
from agentgate.adapters.chat.response import ChatResponse
from agentgate.adapters.http import EVENT_STREAM
from agentgate.adapters.sse import EventSplitter
from agentgate.conversation.report import Report
from agentgate.conversation.text import words_of
from agentgate.sensors.tools import validation
from agentgate.sensors.tools.plain_fit import plainly_fits

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
odd = st.sampled_from([None, 0, 1, "", "stop", [], {}, {"total_tokens": 3}, [{"function": {"name": "f"}}]])


def having(required, *names):
    extra = st.dictionaries(st.sampled_from(names), odd, max_size=1)
    return st.builds(dict.__or__, st.fixed_dictionaries(required), extra)


deltas = having({"content": st.text(max_size=3)}, "content", "tool_calls", "function_call", "role")
choices = having({"delta": deltas}, "index", "finish_reason", "logprobs", "delta")
chunks = having({"choices": st.lists(choices, min_size=1, max_size=2)}, "usage", "error", "agentgate")


def read(stream):
    response = ChatResponse(Envelope())
    pieces = response.read(EVENT_STREAM) + response.read(stream)
    return pieces, response.replies, response.usage, response.report, response.ended


@quick
@given(st.lists(chunks, max_size=3))
def test_plain_text_chunks_read_like_any_other(sent):
    opening = {"choices": [{"delta": {"role": "assistant"}}]}
    stream = b"".join(b"data: %b\n\n" % json.dumps(chunk).encode() for chunk in [opening, *sent])
    with patch.object(ChatResponse, "_read_plain_text", return_value=None):
        expected = read(stream)
    assert read(stream) == expected


@quick
@given(st.lists(st.text("a\n", max_size=6).map(str.encode), max_size=6))
def test_line_feeds_end_events_where_carriage_returns_would(parts):
    feeds, returns = EventSplitter(), EventSplitter()
    for part in parts:
        expected = returns.feed(part.replace(b"\n", b"\r"))
        assert feeds.feed(part) == [event.replace(b"\r", b"\n") for event in expected]


@quick
@given(st.text(st.characters(max_codepoint=127)))
@example("It's C++ or c#, `x_1` 3+4")
def test_ascii_has_the_words_that_it_has_beside_other_text(text):
    assert words_of(text) == words_of(text + " …")


names = st.sampled_from("ab")
values = st.recursive(
    st.sampled_from([None, True, 1, 1.5, "a", "b"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner),
    max_leaves=3,
)
rules = st.sampled_from(
    [{}, {"enum": ["a"]}, {"required": ["b"]}, {"minimum": 2}, {"type": "integer"}, {"type": "string"}]
)


@st.composite
def schema_near(draw, value):
    kinds = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}
    schema = {"type": kinds.get(type(value), "null")}
    if isinstance(value, dict):
        schema["properties"] = {name: draw(schema_near(item)) for name, item in value.items()}
    if isinstance(value, list) and value:
        schema["items"] = draw(schema_near(value[0]))
    return schema | draw(rules)


@quick
@given(st.dictionaries(names, values).flatmap(lambda value: st.tuples(st.just(value), schema_near(value))))
def test_what_plainly_fits_passes_the_validator(case):
    with patch.object(validation, "plainly_fits", return_value=False):
        expected = validation.violations_of(*case)
    assert validation.violations_of(*case) == expected


def test_an_ordinary_call_plainly_fits():
    schema = {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}
    assert plainly_fits({"id": "A-1"}, schema)
    assert not plainly_fits({}, schema)


@pytest.mark.parametrize("value", ["plain", "a\u2028b", "\ud800", 2**70, -math.inf])
def test_the_chunk_with_the_report_keeps_values_that_orjson_would_not(value):
    chunk = {"choices": [{"delta": {}, "finish_reason": "stop"}], "extra": value}
    response = ChatResponse(Envelope())
    pieces = response.read(EVENT_STREAM) + response.read(b"data: %b\n\n" % json.dumps(chunk).encode())
    event = response.finish(pieces, Report(turn="t", reason="r"))[-1]
    assert json.loads(event.decode("ascii").removeprefix("data: "))["extra"] == value
