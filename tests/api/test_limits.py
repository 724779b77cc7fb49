import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate import Gate, InputError
from agentgate.api.limits import RequestLimits

TRICKY = st.text('"\\[]{},a', max_size=6)
JSON = st.recursive(
    TRICKY | st.none(), lambda inner: st.lists(inner) | st.dictionaries(TRICKY, inner), max_leaves=12
)
HELLO = {"role": "user", "content": "Hello"}


def depth_of(value):
    if not isinstance(value, list | dict):
        return 0
    return 1 + max(map(depth_of, value.values() if isinstance(value, dict) else value), default=0)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(JSON, st.integers(2**16 - 40, 2**16))
def test_nesting_is_measured_exactly_whatever_strings_hold_and_wherever_a_slice_ends(value, padding):
    wrapped = [[[[[[[[["[" * padding, value]]]]]]]]]
    body, depth = json.dumps(wrapped).encode(), depth_of(wrapped)
    RequestLimits(nesting=depth).check_structure(body)
    with pytest.raises(InputError, match=r"limits\.nesting"):
        RequestLimits(nesting=depth - 1).check_structure(body)


@pytest.mark.parametrize("item", [b"[]", b"0", b'""'])
def test_a_flood_of_small_values_is_refused_unparsed_but_a_long_string_is_one_value(item):
    flood = b",".join([item] * 1500)
    RequestLimits(values=1000).check_structure(json.dumps([flood.decode()]).encode())
    with pytest.raises(InputError, match=r"limits\.values"):
        RequestLimits(values=1000).check_structure(b"[" + flood)


def tools(count):
    return [{"type": "function", "function": {"name": f"tool_{index}"}} for index in range(count)]


@pytest.mark.parametrize(
    ("name", "request_of"),
    [
        ("messages", lambda count: {"messages": [HELLO] * count}),
        ("tools", lambda count: {"messages": [HELLO], "tools": tools(count)}),
        ("documents", lambda count: {"messages": [HELLO], "documents": [{"id": "d", "text": "A."}] * count}),
    ],
)
def test_a_count_is_served_at_its_limit_and_named_past_it(name, request_of):
    calls = []
    with Gate(
        lambda messages: calls.append(1) or "Hi", db=":memory:", effort="local", limits={name: 3}
    ) as gate:
        assert gate.chat(**request_of(3)).text == "Hi"
        with pytest.raises(InputError, match=rf"has 4 {name}; the limit is 3 \(the setting limits.{name}\)"):
            gate.chat(**request_of(4))
    assert calls == [1]


def test_ten_thousand_messages_are_served_by_default():
    history = [HELLO, {"role": "assistant", "content": "Hi"}] * 5000 + [HELLO]
    with Gate(lambda messages: str(len(messages)), db=":memory:", effort="local") as gate:
        assert gate.chat(history).text == "10001"
