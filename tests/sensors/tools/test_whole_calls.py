"""Values judged by the call, the record or the prompt around them. Today is Tuesday 10 March 2026."""

import pytest

from tests.sensors.tools.support import Chat, call, tool
from tests.sensors.tools.test_grounding_kinds import NOW, enum, ground

CARD = '{"balance": 2410.87, "minimum_due": 72.5}'
DEAL = '{"deal_id": "D-90417", "account_id": "A-33862"}'
SLOTS = "Book me in | Tomorrow we have 09:40 or 16:10."
PAIRS = [
    ("account 5520 8831 07", "account_number", "5520883107", "5520883170", {}),
    ("I sprayed it this morning", "date", "2026-03-10", "2026-03-09", {}),
    ("expense yesterdays lunch", "date", "2026-03-09", "2026-03-10", {}),
    ("born third of march nineteen fifty eight", "date_of_birth", "1958-03-03", "1985-03-03", {}),
    ("Any day next week except Tuesday", "date", "2026-03-18", "2026-03-17", {}),
    ("Invoice them, net 30", "due", "2026-04-09", "2026-04-10", {}),
    ("Deliver it the day before Thanksgiving", "date", "2026-11-25", "2026-11-24", {}),
    ("Dinner at 7", "time", "19:00", "07:00", {}),
    ("Any time between 2pm and 4pm is fine", "time", "15:00", "17:00", {}),
    (f"{SLOTS} | afternoon one", "time", "16:10", "09:40", {}),
    (f"{SLOTS} | the earlier one", "time", "09:40", "16:10", {}),
    ("pause me for a fortnight", "weeks", 2, 4, {}),
    ("Block from 2pm till 3:30pm", "minutes", 90, 60, {}),
    ("Three couples are coming", "guests", 6, 4, {}),
    ("Raise the limit from $500 to $800", "amount", 800, 500, {}),
    ("A cake for 12 please, he's turning 60", "servings", 12, 60, {}),
    (
        "It goes to 15 Elm Road but thats the old house. Use 9 Oak Lane",
        "street",
        "9 Oak Lane",
        "15 Elm Road",
        {},
    ),
    ("This is Dana Rusk, my son Theo Rusk is ill", "student_name", "Theo Rusk", "Dana Rusk", {}),
    ("His invoice number is PL-33098, my policy is HP-77120", "policy_number", "HP-77120", "PL-33098", {}),
    (f"just pay the minimum | tool: {CARD}", "amount", 72.5, 2410.87, {}),
    (f"mark it as lost | tool: {DEAL}", "deal_id", "D-90417", "A-33862", {}),
    ('order 20 more | tool: {"sku": "P-1", "in_stock": 140}', "quantity", 20, 140, {}),
    ("system: A pause lasts 1 to 12 weeks. | Pause me for 3 weeks", "weeks", 3, 12, {}),
    ("system: Office phone: 01632 960184. | I'm on 07700 900874", "phone", "07700900874", "01632960184", {}),
]


@pytest.mark.parametrize(("dialogue", "name", "right", "wrong", "more"), PAIRS)
def test_the_right_value_passes_and_the_wrong_one_does_not(dialogue, name, right, wrong, more):
    assert ground(dialogue, name, right, **more).grounded
    assert not ground(dialogue, name, wrong, **more).grounded


@pytest.mark.parametrize(
    ("prompt", "chosen"), [("Services run in staging and production.", False), ("Use production.", True)]
)
def test_a_prompt_that_lists_the_options_chooses_none(prompt, chosen):
    found = ground(f"system: {prompt} | scale it down", "env", "production", **enum("staging", "production"))
    assert found.grounded == chosen


def test_a_limit_is_the_value_when_the_user_asks_for_the_most():
    assert ground("system: A pause lasts up to 12 weeks. | Pause as long as you can", "weeks", 12).grounded


@pytest.mark.parametrize(("amounts", "action"), [((40, 15), "act"), ((15, 40), "ask")])
def test_each_call_of_a_batch_has_its_own_amount(amounts, action):
    pay = tool("pay", payee={"type": "string"}, amount={"type": "number"})
    chat = Chat("Send Ana $40 for the tickets, and give Lev $15 for lunch", [pay], now=NOW)
    calls = [call("pay", payee=name, amount=size) for name, size in zip(("Ana", "Lev"), amounts, strict=True)]
    assert chat.propose(*calls).action == action


@pytest.mark.parametrize(("picked", "action"), [("F-21", "act"), ("F-20", "ask")])
def test_the_cheapest_is_found_in_the_rows(picked, action):
    chat = Chat("Book the cheapest flight", [tool("book_flight", flight_id={"type": "string"})], now=NOW)
    chat.run(call("search"), '[{"id": "F-20", "price": 310}, {"id": "F-21", "price": 190}]')
    assert chat.propose(call("book_flight", flight_id=picked)).action == action


@pytest.mark.parametrize(("amount", "action"), [(40, "act"), (900, "ask")])
def test_what_the_user_holds_is_not_what_they_send(amount, action):
    chat = Chat("My balance is $900, send $40", [tool("transfer", amount={"type": "number"})])
    assert chat.propose(call("transfer", amount=amount)).action == action
