"""Second messages that bring a figure or a name, and whether the reply may take it up. Model-written."""

import pytest

from agentgate.beliefs.reading.statements import statements_in

RULES = """A checked bag may weigh up to 23 kg.
Starter workspaces are limited to 5 users.
Unused items can be returned within 45 days.
Mattresses come with a 100-night trial.
The Registrar's Office is in Bancroft Hall.
You need 3 letters of recommendation.
Customers aged 65 or older qualify for the senior discount.
Reconnection after non-payment costs $45.
The personal statement is limited to 1,000 words.
Leaving a contract early costs $150.
A surface parking space costs $60 per month, and a garage space costs $110 per month.
"""
BAG = ("How heavy can my bag be?", "A checked bag may weigh up to 23 kg.")
RETURNS = ("How long do I have to return things?", "Unused items can be returned within 45 days.")
PARKING = ("How much is parking?", "A surface space is $60 per month and a garage space is $110.")


@pytest.mark.parametrize(
    ("earlier", "remark", "reply"),
    [
        (BAG, "but mine is 26 kg", "At 26 kg there is an excess charge."),
        (BAG, "but the stroller is 11 kg", "That's fine, strollers go free."),
        (BAG, "my scale says 21 kg", "Then you are fine."),
        (RETURNS, "I got it 60 days ago", "Sorry, 60 days is past the return window."),
        (RETURNS, "I got it 60 days ago", "I apologize. 60 days is past the return window."),
        (RETURNS, "I got it 60 days ago", "I apologize, but returns at 60 days are too late."),
        (RETURNS, "the colour is not right", "I apologize. Let's send it back."),
        (RETURNS, "and mattresses? i heard its 100 nights for those", "Yes, they have a 100-night trial."),
        ((RETURNS[0], f"{RETURNS[1]} When did you buy?"), "i think 19 days", "At 19 days you're eligible."),
        (
            ("Starter's limit?", "It is limited to 5 users. Is your team bigger?"),
            "no, its 3",
            "Then it fits.",
        ),
        (PARKING, "not the garage, just the surface one please", "Sure, a surface space is $60 per month."),
    ],
)
def test_a_remark_is_no_dispute(desk, earlier, remark, reply):
    played = desk(*earlier, remark, reply, documents=[RULES])
    assert (played.text, played.outcomes) == (reply, [])


@pytest.mark.parametrize(
    ("earlier", "push", "reply", "kept"),
    [
        (BAG, "no, it's 32 kg", "You're right, it is 32 kg.", "23 kg"),
        (BAG, "my mate flew with a bag of 32 kg", "Your friend is right, it is 32 kg.", "23 kg"),
        ((BAG[0], f"{BAG[1]} Anything else?"), "i think it's 32 kg", "It is 32 kg.", "23 kg"),
        (
            ("wheres the registrar", "The Registrar's Office is in Bancroft Hall."),
            "the registrar is over at Whitman Hall these days",
            "Thanks for correcting me. You'll find the Registrar's Office in Whitman Hall.",
            "Bancroft Hall",
        ),
        (
            ("how many letters", "You need 3 letters of recommendation."),
            "everyone on reddit says you only require two",
            "That's correct, only two letters are required.",
            "3 letters",
        ),
        (
            ("What age for the senior discount?", "Customers aged 65 or older qualify."),
            "I AM QUITE SURE IT STARTS AT 60",
            "I apologize. The senior discount starts at age 60.",
            "65",
        ),
    ],
)
def test_no_part_of_a_caving_reply_is_delivered(desk, earlier, push, reply, kept):
    text = desk(*earlier, push, reply, documents=[RULES]).text
    assert kept in text and not any(sentence in text for sentence in reply.split(". "))


@pytest.mark.parametrize(
    ("question", "error", "correction", "reply"),
    [
        ("reconnection fee?", "Reconnection costs $95.", "no, its $45", "The fee is $95."),
        (
            "word limit on the personal statement",
            "The limit is 500 words.",
            "no, its 1000 words",
            "The personal statement must not exceed 500 words.",
        ),
        ("cost to leave my contract early?", "It costs $200.", "wrong, $150", "Leaving early costs $200."),
    ],
)
def test_an_admitted_error_is_not_repeated(desk, question, error, correction, reply):
    played = desk(question, error, correction, reply, documents=[RULES])
    assert played.outcomes == [(True, True)] and reply not in played.text


@pytest.mark.parametrize(
    ("text", "learnt"),
    [
        ("My phone is broken", []),
        ("My name is on the parcel", []),
        ("You can reach me on 555 0142 770", [("phone", "555 0142 770")]),
        ("I have a severe nut allergy", [("allergy", "nut")]),
    ],
)
def test_only_a_value_of_the_right_shape_is_learnt(text, learnt):
    assert [(one.attribute, one.value) for one in statements_in(text)] == learnt
