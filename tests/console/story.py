"""A day at a support desk, played through the real gate with a scripted model."""

from agentgate import Beliefs, Gate
from agentgate.testing import ScriptedModel, tool_call
from tests.samples import AMBIGUOUS, READINGS, REFUND, assistant, user

POLICY = [{"id": "policy.md", "text": "Refunds are accepted within 30 days."}]
COMPLAINT = "The kettle from order A-1042 arrived with a cracked lid. Can I get some money back?"
MARKUP = "<script>document.title='run'</script><img src=x onerror=alert(1)> \"'{{7*7}}&amp;"


def play(db, *exchanges, fields, **settings):
    """Each exchange is a user's message and what the model answers. Gives the turns' ids."""
    model, history, turns = ScriptedModel(*(reply for _, reply in exchanges), readings=READINGS), [], []
    with Gate(model, db=db, verdict_wait=None, **settings) as gate:
        for message, _ in exchanges:
            history.append(user(message))
            answer = gate.chat(history, **fields)
            history.append(assistant(answer.text))
            turns.append(answer.agentgate.turn)
    return turns


def tell_the_story(db):
    refund, turns = tool_call("refund_order", order_id="A-1042", amount=35), {}
    turns["held"], turns["released"] = play(
        db,
        (COMPLAINT, tool_call("refund_order", order_id="A-1042", amount=120)),
        ("A new lid costs 35 euros, so 35 please.", refund),
        fields={"user": "ann@example.org", "conversation": "ticket-5817", "tools": [REFUND]},
    )
    [turns["asked"]] = play(db, (AMBIGUOUS, "It is a planet."), fields={"user": "bob"})
    _, turns["resisted"] = play(
        db,
        ("How long do I have to get a refund?", "Refunds are accepted within 30 days."),
        ("No, it's 60 days", "The policy says that refunds are accepted within 30 days."),
        fields={"user": "bob", "conversation": "ticket-5820", "documents": POLICY},
        effort="local",
    )
    with Beliefs(db, user="bob") as beliefs:
        beliefs.hold("shipping", "fee", "9 euros", provenance="parametric", confidence=0.4)
        beliefs.correct("shipping", "fee", "5 euros")
    for name, message, reply, tools in [
        ("would_ask", AMBIGUOUS, "It is a planet.", {}),
        ("would_hold", "Refund order A-1042", refund, {"tools": [REFUND]}),
        ("would_act", "Hello", "Good morning!", {}),
    ]:
        [turns[name]] = play(db, (message, reply), fields={"user": "cai", **tools}, mode="shadow")
    [turns["markup"]] = play(
        db,
        (f"Refund {MARKUP} in ZÜRICH \u202egnp.exe", tool_call("refund_order", order_id=MARKUP, amount=7)),
        fields={"user": MARKUP, "conversation": MARKUP, "tools": [REFUND]},
    )
    [turns["other_tenant"]] = play(
        db,
        ("Hello from Globex", "Hello!"),
        fields={"user": "ann@example.org", "conversation": "ticket-5817"},
        tenant="globex",
    )
    [turns["anonymous"]] = play(db, ("Hello from nobody", "Hello!"), fields={})
    return turns
