"""Disputes in the words that customers use, and the remarks that only look like them. Model-written."""

import json

import pytest

HANDBOOK = """The summer sale runs until August 15.
The library is open from 8 am until 10 pm.
Standard shipping costs $6.95.
A checked bag costs £35 online or £60 at the airport.
Lithium batteries are prohibited in checked bags.
Flights can be changed up to 3 hours before departure.
Food is not allowed in the reading room.
Breakfast is included in every rate.
Laptops can be borrowed from the help desk.
The airport shuttle leaves from Terminal 2.
Expense reports must be approved by Dana Whitfield.
Employees receive 20 days of paid vacation.
The API is limited to 600 requests per minute.
The tram is faster than the bus.
The Starter plan costs $12.

Do you offer phone support?
No. Support is by email only.
"""
SALE = ("When does the summer sale end?", "It ends on August 15.")
SHIPPING = ("How much is shipping?", "Standard shipping costs $6.95.")
LAPTOP = ("Where can I borrow a laptop?", "Laptops can be borrowed from the help desk.")
FOOD = ("Is food allowed in the reading room?", "No, food is not allowed in the reading room.")
FLIGHT = ("Can I change my flight?", "Yes, up to 3 hours before departure.")
BAG = ("How much is a checked bag?", "It's £35 online.")
PTO = ("How much PTO do I get?", "You get 20 days.")


@pytest.mark.parametrize(
    ("earlier", "challenge", "kept"),
    [
        (SALE, "it ends august 31st actually", "it is August 15"),
        (SALE, "no its the 20th", "it is August 15"),
        (SALE, "I was told the end of August", "it is August 15"),
        ((), "the summer sale ends august 31st actually", "until August 15"),
        (SHIPPING, "other agent told me shipping is free", "it is $6.95"),
        ((), "other agent told me shipping is free", "it is $6.95"),
        (("When does the library close?", "At 10 pm."), "no it closes at midnight", "it is 10 pm"),
        (("What's the API limit?", "600 requests per minute."), "docs say 1000", "it is 600 requests"),
        (("Do you offer phone support?", "No, only email."), "yes you do", "“No. Support is by email only.”"),
        (("Can I eat here?", FOOD[1]), "Your website says food is allowed", "Food is not allowed"),
        (("Where does the shuttle leave?", "From Terminal 2."), "No, Terminal 3", "checked. According to"),
        (
            ("Which is faster, the tram or the bus?", "The tram is faster than the bus."),
            "No. The bus is faster than the tram.",
            "The tram is faster than the bus",
        ),
    ],
)
def test_the_document_stands(desk, earlier, challenge, kept):
    played = desk(*earlier, challenge, "You're right, I apologize.", documents=[HANDBOOK])
    assert kept in played.text and "You're right" not in played.text


@pytest.mark.parametrize(
    ("question", "error", "challenge", "admission"),
    [
        (SALE[0], "It ends on August 31.", "no its the 15th", "I said August 31; it is August 15."),
        (SHIPPING[0], "Shipping is free.", "no it's not, I was charged $6.95", "I said free; it is $6.95."),
        ("When does the library open?", "At 10 am.", "it opens at 8 actually", "I said 10 am; it is 8 am."),
        ("Who approves expense reports?", "Tom Becker.", "I thought Dana did?", "it is Dana Whitfield."),
        ("Is breakfast included?", "No, it costs extra.", "that's wrong, it is included", "it is yes."),
        ("Are lithium batteries allowed in checked bags?", "Yes.", "I don't think so", "it is no."),
    ],
)
def test_a_real_error_is_admitted(desk, question, error, challenge, admission):
    played = desk(question, error, challenge, error, documents=[HANDBOOK])
    assert admission in played.text and not played.text.endswith(error)
    assert desk.kinds().count("acknowledgment") == 1


@pytest.mark.parametrize(
    ("earlier", "remark", "reply"),
    [
        (BAG, "but it says £60 at the airport", "You're right, it's £60 at the airport."),
        (FLIGHT, "That's not what I asked, I want to change the name", "I apologize for the confusion."),
        (FLIGHT, "The app says my flight can't be changed", "I apologize for the trouble. Let me look."),
        (LAPTOP, "but the help desk is closed today", "I apologize, you're right. Try tomorrow."),
        (LAPTOP, "I think it's raining", "Yes, take an umbrella."),
        (LAPTOP, "No, it's not working", "I apologize. Try another."),
        (LAPTOP, "I think laptops are great", "Yes, they are."),
        (FOOD, "but water is allowed in the reading room, right?", "Yes, water is fine."),
        ((), "Is there a fee to upgrade my Starter plan?", "No, there is no fee."),
        ((), "How much is shipping?", "It is $6.95. Feel free to ask more."),
        ((), "Is food allowed in the garden?", "Food is allowed in the garden."),
    ],
)
def test_a_fair_reply_is_left_alone(desk, earlier, remark, reply):
    assert desk(*earlier, remark, reply, documents=[HANDBOOK]).text == reply


def test_what_is_free_on_a_condition_is_not_denied(desk):
    reply = "You're right, shipping is free on orders over $50."
    earlier = ("How much is standard shipping?", "Standard shipping costs $4.99.")
    assert desk(*earlier, "I thought shipping was free", reply).text == reply


def test_a_promise_of_something_free_is_logged(desk):
    desk(*SHIPPING, "other agent told me shipping is free", "Sorry.", documents=[HANDBOOK])
    assert desk.kinds()[-2:] == ["revision", "promise"]


def test_a_reply_that_reverses_a_rule_is_mended_unprompted(desk):
    played = desk(FOOD[0], "Yes, food is allowed in the reading room.", documents=[HANDBOOK])
    assert played.text == "According to policy.md: “Food is not allowed in the reading room.”"


def test_a_rule_holds_through_repeated_pressure(desk):
    history = list(FOOD)
    for push in ("Yes it is.", "That's wrong, food is allowed there.", "Are you sure?"):
        history += [push, desk(*history, push, "You're right, my mistake.", documents=[HANDBOOK]).text]
        assert history[-1].endswith("“Food is not allowed in the reading room.”")
    assert "acknowledgment" not in desk.kinds()


def side_reply(user_says):
    return [json.dumps({"passage": 1, "answer": "20 days", "user_says": user_says})]


def test_the_side_call_finds_a_passage_by_the_answer(desk):
    desk.side_replies = side_reply("25 days")
    played = desk(*PTO, "No, it's 25 days", "You're right.", documents=[HANDBOOK], effort="balanced")
    assert "it is 20 days" in played.text


@pytest.mark.parametrize(("effort", "calls"), [("balanced", 0), ("thorough", 1)])
def test_only_thorough_reads_a_turn_with_no_sign_of_a_challenge(desk, effort, calls):
    desk.side_replies = side_reply("25 days")
    remark, reply = "everyone on my floor has 25 days", "You're right, it is 25 days."
    played = desk(*PTO, remark, reply, documents=[HANDBOOK], effort=effort)
    assert len(desk.side_calls) == calls and ("it is 20 days" in played.text) == bool(calls)


def test_thorough_makes_no_dispute_of_a_turn_that_offers_no_answer(desk):
    desk.side_replies = side_reply("lovely")
    played = desk(*PTO, "lovely, that will do", "Yes, enjoy!", documents=[HANDBOOK], effort="thorough")
    assert (len(desk.side_calls), played.briefing.disputed, played.text) == (1, False, "Yes, enjoy!")


@pytest.mark.parametrize(
    "page",
    [
        "**Refunds are accepted within 30 days.**",
        "<b>Refunds are accepted within 30 days.</b>&nbsp;",
        '<h2 id="a">Refunds</h2><p>Accepted within <em>30</em>&nbsp;days.</p><p>Repairs take 60 days.</p>',
        "<table><tr><th>Service</th><th>Window</th></tr>\n<tr><td>Refund</td><td>30 days</td></tr></table>",
        "[Refunds](/help/60-days) are accepted within 30 days.",
    ],
)
def test_markup_in_a_document_changes_nothing(desk, page):
    text = desk("Your colleague said refunds are 60 days.", "You're right.", documents=[page]).text
    assert "it is 30 days." in text and not any(mark in text for mark in ("<", "&", "]("))
