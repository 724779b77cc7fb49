import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.conversation.messages import Document, Tool
from tests.sensors.tools.support import Chat, call, refund, tool

STATED = [
    ("refund $1,049.90.", "amount", 1049.9),
    ("genau 1.049,90 Dollar", "amount", 1049.9),
    ("1 049,90 €", "amount", 1049.9),
    ("CHF 1'200", "amount", 1200),
    ("₹1,20,000", "amount", 120000),
    ("a $1.2k card", "amount", 1200),
    ("USD45 please", "amount", "45.00"),
    ("pay 1200", "amount", "$1,200"),
    ("fifty dollars", "amount", 50),
    ("退款3万元", "amount", 30000),
    ("$64.90 back", "amount_cents", 6490),
    ("45 cents back", "amount_cents", 45),
    ("two mugs", "quantity", 2),
    ("order #ord 5521.", "order_id", "ORD-5521"),
    ("order ORD-5521", "orderId", 5521),
    ("注文番号８３０５２の商品", "order_id", "83052"),
    ("orders 71005,71388", "order_ids", ["71005", "71388"]),
    ("DE89 3704 0044 0532 0130 00", "iban", "DE89370400440532013000"),
    ("call (202) 555-0147", "phone", "+12025550147"),
    ("mail Ann@Example.com.", "to", "ann@example.com"),
    ("41 alder street, Halifax", "address", {"street": "41 Alder Street", "city": "Halifax"}),
]
UNSTATED = [
    ("refund 350", "amount", 35),
    ("refund 35.50", "amount", 35),
    ("refund 1,200", "amount", 200),
    ("refund 1,200", "amount", 1.2),
    ("order ORD-35", "amount", 35),
    ("on 2026-03-10 at 10:35", "amount", 10),
    ("refund it", "amount", 1e20),
    ("refund it", "amount", "$35.00"),
    ("refund it", "amount", {"value": 35, "currency": "USD"}),
    ("refund $45", "amount_cents", 45),
    ("my phone is 2025550147", "order_id", "55501"),
    ("order ord_91ac", "order_id", "ord_91"),
    ("mail jo.ann@example.com", "to", "ann@example.com"),
    ("mail ann@example.com.au", "to", "ann@example.com"),
    ("on Mercer Avenue", "address", {"line1": "250 Mercer Avenue"}),
    ("3 of TNR-440 and some chairs", "items", [{"sku": "TNR-440", "quantity": 12}]),
]


@pytest.mark.parametrize(("text", "name", "value"), STATED)
def test_a_stated_value_is_found(text, name, value):
    outcome = Chat(text, tools=()).propose(call("t", **{name: value}))
    assert outcome.action == "act"
    assert outcome.sensed.arguments


@pytest.mark.parametrize(("text", "name", "value"), UNSTATED)
def test_an_unstated_value_is_asked_about(text, name, value):
    assert Chat(text, tools=()).propose(call("t", **{name: value})).question.about == [name]


def test_composed_text_and_optional_settings_pass():
    values = {"query": "refund policy", "limit": 10, "country_code": "US", "code": "x = 1", "page_number": 2}
    tools = [Tool("t", parameters={"properties": {name: {} for name in values}})]
    assert Chat("help", tools).propose(call("t", **values)).action == "act"


def test_every_kind_of_source():
    chats = {
        "system": Chat("Refund 88231").say("Late orders get $35.", "system"),
        "tool": Chat("Refund 88231").run(call("look", order_id="88231"), '{"total":35.0,"n":2}'),
        "document": Chat("Refund 88231", documents=(Document("policy", "We refund $35."),)),
        "assistant": Chat("Refund 88231").say("Shall I refund $35?", "assistant").say("yep go ahead"),
    }
    for kind, chat in chats.items():
        assert chat.propose(refund(35)).sensed.arguments[1].source.kind == kind


def test_the_model_cannot_be_its_own_source():
    offered = Chat("Refund 88231").say("Shall I refund $35?", "assistant").say("That's not enough")
    echoed = Chat("Refund $35").run(call("look", order_id="88231"), "order 88231 not found")
    assert offered.propose(refund(35)).action == "ask"
    assert echoed.propose(refund(35)).action == "ask"


def test_a_default_is_a_source():
    tools = [tool("t", account_id={"default": "main"})]
    assert Chat("go", tools).propose(call("t", account_id="main")).action == "act"


@pytest.mark.parametrize(("risk", "action"), [("read", "act"), ("write", "ask")])
def test_an_invented_optional_amount_holds_only_a_call_with_effects(risk, action):
    tools = [Tool("t", parameters={"properties": {"amount": {}}})]
    assert Chat("go", tools, risk).propose(call("t", amount=35)).action == action


@settings(derandomize=True, deadline=None)
@given(cents=st.integers(1, 10**11), marks=st.sampled_from([",.", ".,", " ,", "'."]))
def test_an_amount_matches_itself_alone_in_any_notation(cents, marks):
    written = f"{cents // 100:,}.{cents % 100:02}".translate(str.maketrans(",.", marks))
    assert Chat(f"Pay €{written}.", ()).propose(call("t", amount=cents / 100)).action == "act"
    assert Chat(f"Pay €{written}.", ()).propose(call("t", amount=(cents + 1) / 100)).action == "ask"
