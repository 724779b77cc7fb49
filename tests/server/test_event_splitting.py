"""However a stream is cut, the same events come out."""

from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.adapters.sse import EventSplitter, event_data

LINES = st.text(st.characters(codec="utf-8", exclude_characters="\r\n"), max_size=6).map(str.encode)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.lists(LINES, min_size=1, max_size=3), max_size=4),
    st.sampled_from([b"\n", b"\r\n", b"\r"]),
    st.integers(1, 9),
)
def test_events_do_not_depend_on_where_the_bytes_are_cut(events, ending, size):
    stream = b"".join(b"".join(b"data: " + line + ending for line in lines) + ending for lines in events)
    splitter = EventSplitter()
    found = [
        one for start in range(0, len(stream), size) for one in splitter.feed(stream[start : start + size])
    ]
    assert [event_data(one) for one in found] == [b"\n".join(lines) for lines in events]
    assert b"".join(found) + splitter.rest() == stream
