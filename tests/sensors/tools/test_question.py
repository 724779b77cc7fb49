import pytest

from agentgate.sensors.tools.phrases import is_yes, phrase_table
from tests.sensors.tools.support import Chat, call, refund, tool


def test_one_question_covers_every_missing_value_in_everyday_words():
    question = Chat("I want my money back").propose(refund(37.5, "A-1")).question
    assert question.about == ["order_id", "amount"]
    assert question.text == (
        "Before I go ahead, I need the order ID and the amount. "
        "Should I use “A-1” (the order ID) and 37.50 (the amount)?"
    )


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"title": "Booking reference"}, "the booking reference"),
        ({"description": "The number on your receipt, e.g. 123"}, "the number on your receipt."),
        ({"description": "The res_id from list_bookings"}, "the res ID"),
    ],
)
def test_the_schemas_own_words_are_used_when_they_are_plain(schema, words):
    question = Chat("Cancel it", [tool("t", res_id=schema)]).propose(call("t", res_id="9")).question
    assert words in question.text
    assert "res_id" not in question.text


def test_the_question_is_in_the_users_language():
    question = Chat("Bitte erstatte meine Bestellung 88231").propose(refund(37.5)).question
    assert question.text == "Bevor ich fortfahre, brauche ich den Betrag. Soll ich 37,50 verwenden?"


def test_cents_are_shown_as_whole_units():
    tools = [tool("t", amount={"description": "Amount in cents"})]
    text = Chat("Refund $45", tools).propose(call("t", amount=45)).question.text
    assert text.endswith("the amount. Should I use 0.45?")


@pytest.mark.parametrize(
    ("name", "schema", "value", "words"),
    [
        ("dep_dt", {}, "2031-03-14", "the departure date. Should I use Friday, March 14, 2031?"),
        ("start", {}, "2031-03-14T19:00:00+01:00", "Friday, March 14, 2031 19:00 UTC+01:00?"),
        ("dst", {}, "Lisbon", "the destination. Should I use “Lisbon”?"),
        ("tip_cents", {}, 450, "the tip. Should I use 4.50?"),
        ("xfr_cd", {}, "ZZ12", "I need one more detail. Should I use “ZZ12”?"),
        ("cabin", {"enum": ["ECONOMY", "PREMIUM_ECONOMY"]}, "x", "(1) economy or (2) premium economy?"),
        ("seats", {"enum": [2, 4]}, 3, "Which should I use: 2 or 4?"),
        ("m", {"oneOf": [{"const": "a", "title": "Fast"}, {"const": "b"}]}, "x", "(1) Fast or (2) b?"),
        (
            "purge",
            {"type": "boolean", "description": "Whether to erase all data. Permanent."},
            True,
            "a yes or no on whether to erase all data. Could you tell me?",
        ),
    ],
)
def test_each_kind_of_value_is_put_in_everyday_words(name, schema, value, words):
    chat = Chat("Go ahead with it", [tool("t", **{name: schema})], risk="irreversible")
    assert chat.propose(call("t", **{name: value})).question.text.endswith(words)


def test_dates_and_places_are_named_in_the_users_language():
    chat = Chat("Bitte buche mir einen Flug für meine Reise", [tool("t", day={}, dst={})])
    assert chat.propose(call("t", day="2031-03-14", dst="Oslo")).question.text == (
        "Bevor ich fortfahre, brauche ich das Datum und den Ort. "
        "Soll ich Freitag, 14. März 2031 (das Datum) und “Oslo” (den Ort) verwenden?"
    )


def test_candidates_from_the_conversation_are_offered_and_can_be_picked():
    chat = Chat("Cancel my order", [tool("cancel", order_id={})])
    chat.run(
        call("orders"), '[{"order_id": "88231", "status": "open"}, {"order_id": "71642", "status": "open"}]'
    )
    proposal = call("cancel", order_id="71642")
    options = chat.propose(proposal).question.options
    assert sorted(options) == ["71642", "88231"]
    assert chat.say(str(options.index("71642") + 1)).propose(proposal).action == "act"


def test_choices_are_named():
    tools = [tool("t", why={"enum": ["wrong_size", "damaged"]})]
    question = Chat("Return it", tools).propose(call("t", why="other")).question
    assert question.options == ["wrong size", "damaged"]
    assert question.text.endswith("your choice. Which should I use: (1) wrong size or (2) damaged?")


@pytest.mark.parametrize("phrases", phrase_table().values(), ids=list(phrase_table()))
def test_each_language_is_complete(phrases):
    assert phrases.things.keys() == phrase_table()["en"].things.keys()
    assert len({lead.format(things="X") for lead in phrases.leads if "{things}" in lead}) == 3
    assert all("X" in approval.format(values="X") for approval in phrases.approvals)
    assert "X" in phrases.flag.format(name="X")
    assert "X" in phrases.confirm.format(values="X")
    assert "Y" in phrases.choose.format(options=phrases.join(["X", "Y"], "or"))
    assert all(is_yes(word, phrases.language) for word in phrases.yes.split(","))
    assert not any(is_yes(word, phrases.language) for word in phrases.no.split(","))
