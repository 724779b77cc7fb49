"""Ordinary English in which a value's own word does not mean that value, or not only that one."""

import pytest

from agentgate.sensors.slots import Reader
from agentgate.sensors.slots.topic import Topic
from agentgate.workflows import Slot, Workflow

YES_NO = ("yes", "no")
SLOTS = {
    "under_warranty": Slot("Is it still under warranty?", YES_NO),
    "locked_out": Slot("Are you locked out?", YES_NO),
    "has_id": Slot("Do you have ID with you?", YES_NO),
    "insured": Slot("Are you insured?", YES_NO),
    "leaking": Slot("Is it leaking?", YES_NO),
    "vehicle": Slot("Is it a car, a van or a scooter?", ("car", "van", "scooter")),
    "part": Slot("Which part is the trouble?", ("brakes", "gears", "battery")),
    "reason": Slot("What happened?", ("injury", "illness", "theft")),
    "bedrooms": Slot("How many bedrooms?", ("1", "2", "3", "4 or more")),
    "day": Slot("Which day?", ("Monday", "Wednesday", "Friday")),
    "size": Slot("Which size?", ("compact", "medium", "large")),
    "driver": Slot("Which driver?", ("Ann", "Omar")),
}
READER = Reader(Workflow("everything", {}, SLOTS))


def heard(text, asked=None, reader=READER):
    return {slot: "|".join(sorted(left)) for slot, left in reader.hear(text, asked).values.items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It's out of warranty", {"under_warranty": "no"}),
        ("The warranty has expired", {"under_warranty": "no"}),
        ("The warranty hasn't expired", {"under_warranty": "yes"}),
        ("Is a battery covered under warranty?", {"part": "battery"}),
        ("I'm locked out", {"locked_out": "yes"}),
        ("The lock is stiff", {}),
        ("I have ID", {"has_id": "yes"}),
        ("I'd like help, and I'll wait", {}),
        ("We are uninsured", {"insured": "no"}),
        ("We used to be insured", {"insured": "no"}),
        ("It was leaking but it's stopped now", {"leaking": "no"}),
        ("I can't stop the leaking", {"leaking": "yes"}),
        ("anything but a car", {"vehicle": "scooter|van"}),
        ("not a car just a scooter", {"vehicle": "scooter"}),
        ("It isn't for my car", {"vehicle": "scooter|van"}),
        ("I don't have the keys to my van", {"vehicle": "van"}),
        ("I can't change gears on my scooter", {"part": "gears", "vehicle": "scooter"}),
        ("I was wondering if you could see my car", {"vehicle": "car"}),
        ("The brakes are fine but the gears slip", {"part": "gears"}),
        ("Monday is fine", {"day": "Monday"}),
        ("Monday is busy, how about Wed?", {"day": "Wednesday"}),
        ("I don't know why he is ill", {"reason": "illness"}),
        ("She was injured", {"reason": "injury"}),
        ("a 2 bed flat", {"bedrooms": "2"}),
        ("a five bedroom house", {"bedrooms": "4 or more"}),
        ("It is 12 miles away", {}),
        ("No, make it 3", {"bedrooms": "3"}),
        ("a small one", {"size": "compact"}),
        ("My name is Ann", {}),
    ],
)
def test_a_remark(text, expected):
    assert heard(text) == expected


def test_a_question_about_a_lapse_is_answered_yes_by_one():
    reader = Reader(Workflow("any", {}, {"warranty": Slot("Has the warranty expired?", YES_NO)}))
    assert heard("The warranty has expired", reader=reader) == {"warranty": "yes"}


@pytest.mark.parametrize(
    ("expected", "replies"),
    [
        (
            "yes",
            ["oh no, yes it is", "no problem, yes", "I'm pretty sure it is", "should be", "it is indeed"],
        ),
        (
            "no",
            ["God no", "I wish! No.", "not a chance", "I don't think it is", "there's no puddle", "oh no"],
        ),
        ("no|yes", ["we haven't decided"]),
        (None, ["it was, but I taped it"]),
    ],
)
def test_a_yes_or_a_no_among_other_words(expected, replies):
    assert {text: heard(text, "leaking").get("leaking") for text in replies} == dict.fromkeys(
        replies, expected
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("three, and 2 bathrooms", {"bedrooms": "3"}),
        ("2 or 3 depending on the attic", {"bedrooms": "2|3"}),
        ("oh I forgot, we are insured", {"insured": "yes"}),
    ],
)
def test_a_reply_about_more_than_was_asked(text, expected):
    assert heard(text, "bedrooms") == expected


def test_two_values_are_a_partial_answer_only_as_alternatives():
    assert READER.hear("a van with a scooter in it", "vehicle").doubtful
    assert not READER.hear("a van or a scooter", "vehicle").doubtful


def test_a_short_question_that_shares_one_word_is_off_topic():
    topic = Topic(Workflow("moves", {}, {"home": Slot("A house or a flat?", ("house", "flat"))}))
    assert not topic.covers("Is the earth flat?", 1)
    assert topic.covers("A flat?", 1)


def test_the_subject_of_a_question_belongs_to_neither_alternative():
    reader = Reader(Workflow("faults", {}, {"fault": Slot("Is the line dead or slow?", ("dead", "slow"))}))
    assert heard("it's the line", "fault", reader) == {}
    assert heard("the line is slow", "fault", reader) == {"fault": "slow"}
