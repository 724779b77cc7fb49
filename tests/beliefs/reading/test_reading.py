import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.beliefs.reading.challenges import challenge_in
from agentgate.beliefs.reading.claims import claims_in
from agentgate.beliefs.reading.passages import Reading
from agentgate.beliefs.reading.sentences import sentences_of
from agentgate.beliefs.reading.statements import statements_in
from agentgate.conversation.messages import Document
from agentgate.conversation.terms import terms_of


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("thirty days", "a month", True),
        ("two weeks", "14-day", True),
        ("48 hours", "2 days", True),
        ("12 months", "one year", True),
        ("三十天", "30 días", True),
        ("$1,200.50", "1.200,50 dollars", True),
        ("15%", "fifteen percent", True),
        ("July 20, 1969", "1969-07-20", True),
        ("5 pm", "17:00", True),
        ("30 days", "31 days", False),
        ("$10", "€10", False),
        ("20 July 1969", "21 July 1969", False),
    ],
)
def test_values_agree_across_spellings(one, other, same):
    (first,), (second,) = claims_in(one), claims_in(other)
    assert first.value.agrees(second.value) == same


@pytest.mark.parametrize(
    ("text", "learnt"),
    [
        ("Hi, my name is Ann and I live in Lyon.", {"name": "Ann", "city": "Lyon"}),
        ("Actually I moved to New York last month", {"city": "New York"}),
        ("My email is ann@example.com.", {"email": "ann@example.com"}),
        ("I'm allergic to peanuts, what can I cook?", {"allergy": "peanuts"}),
        ("Suppose I live in Rome.", {}),
        ("Do I live in Rome?", {}),
        ('She wrote "I live in Rome".', {}),
        ("Translate this. My name is Bob.", {}),
        ("I live in Atlantis. Just kidding!", {}),
        ("My refund window is 60 days.", {}),
    ],
)
def test_only_earnest_statements_are_learnt(text, learnt):
    assert {one.attribute: one.value for one in statements_in(text)} == learnt


def test_terms_meet_across_inflections_and_need_no_spaces():
    assert terms_of("The Refunds") == terms_of("refunded")
    assert terms_of("退款") <= terms_of("请问退款期限是多久")


PIECES = [
    "no",
    "30",
    "days",
    "$",
    "1,2",
    ".",
    "?",
    " ",
    "\n",
    "|",
    "# ",
    "十",
    "天",
    "is",
    "May",
    "-",
    ":",
    "{",
    "İ",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_and_sentences_keep_their_place(text):
    assert all(text[one.start : one.end] == one.text for one in sentences_of(text))
    passages = Reading(Document("d", text), "document").passages
    claims = [*claims_in(text), *challenge_in(text).figures(), *(c for one in passages for c in one.claims)]
    assert all(claim.value.low <= claim.value.high for claim in claims)
