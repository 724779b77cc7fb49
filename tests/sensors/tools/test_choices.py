import pytest

from agentgate.sensors.tools.choices import Choice, picked
from agentgate.sensors.tools.phrases import phrase_table
from tests.sensors.tools.support import Chat, call, tool


def offer(*labels):
    return [Choice(label, label) for label in labels]


def taken(reply, *offers, language="en"):
    return [choice.value for _, choice in sorted(picked(reply, offers, language)[0].items())]


SIZES = offer("small", "large", "extra large")


@pytest.mark.parametrize(
    ("language", "reply"),
    [
        *(
            ("en", reply)
            for reply in ("2", "(2)", "#2.", "option 2 please", "The second one", "2nd", "Large!")
        ),
        ("en", "the second one, and make it quick"),
        ("de", "Die zweite, bitte"),
        ("es", "la segunda"),
        ("ru", "Второй вариант"),
        ("tr", "İkincisi"),
        ("zh", "第二个"),
        ("zh", "第2个"),
        ("ja", "２番目でお願いします"),
        ("ko", "두 번째요"),
    ],
)
def test_ways_to_pick_the_second(language, reply):
    assert taken(reply, SIZES, language=language) == ["large"]


@pytest.mark.parametrize(
    "reply",
    [
        "not the second",
        "2?",
        "1 or 2",
        "1 and 2",
        "4",
        "$2",
        "1.2",
        "yes",
        "",
        "wait a second",
        "First, wait",
    ],
)
def test_replies_that_pick_nothing(reply):
    assert taken(reply, SIZES) == []


def test_the_longest_name_and_the_last_are_understood():
    assert taken("take extra large", SIZES) == taken("the last one", SIZES) == ["extra large"]


def test_where_choices_are_digits_a_digit_is_itself():
    assert [taken(reply, offer("3", "1")) for reply in ("1", "2", "the first")] == [["1"], [], ["3"]]


def test_numbers_run_on_through_several_lists():
    assert taken("2 and 4", SIZES, offer("red", "blue")) == ["large", "red"]


@pytest.mark.parametrize("phrases", phrase_table().values(), ids=list(phrase_table()))
def test_every_ordinal_of_every_language_picks_its_own_place(phrases):
    letters = offer(*(f"x{letter}" for letter in "abcdefgh"))
    for choice, words in [*zip(letters, phrases.ordinals, strict=False), (letters[-1], phrases.last)]:
        for word in words.split(","):
            assert taken(word, letters, language=phrases.language) == [choice.value], word


def offered_reasons(**more):
    chat = Chat("Return it", [tool("t", reason={"enum": ["wrong_size", "damaged"]}, **more)])
    assert chat.propose(call("t", reason="other", **dict.fromkeys(more, 7))).action == "ask"
    return chat


def test_a_pick_grounds_that_choice_and_points_at_the_reply():
    outcome = offered_reasons().say("2").propose(call("t", reason="damaged"))
    (reason,) = outcome.sensed.arguments
    assert (outcome.action, reason.reason) == ("act", "was chosen by the user")
    assert (reason.source.message, reason.source.text) == (2, "2")


def test_another_choice_is_held_and_the_model_may_try_again():
    outcome = offered_reasons().say("the second one").propose(call("t", reason="wrong_size"))
    assert (outcome.action, outcome.reason) == ("ask", "reason is not the one that the user chose")
    assert outcome.sensed.repair


def test_the_number_of_a_choice_is_no_source_for_a_quantity():
    outcome = offered_reasons(quantity={}).say("2").propose(call("t", reason="damaged", quantity=2))
    assert outcome.question.about == ["quantity"]


@pytest.mark.parametrize(("reply", "meant"), [("Yes please", True), ("no", False)])
def test_yes_or_no_answers_a_boolean_and_confirms_nothing(reply, meant):
    for proposed in (True, False):
        chat = Chat("Send it", [tool("t", gift_wrap={"type": "boolean"})], risk="irreversible")
        assert chat.propose(call("t")).question.options == ["yes", "no"]
        assert (chat.say(reply).propose(call("t", gift_wrap=proposed)).action == "act") == (proposed == meant)
