"""A real MCP client and server, on the protocol that asks mid-call and on the one that asks in a result."""

import asyncio
import sys
from typing import Annotated

import pytest
from mcp import Client, StdioServerParameters
from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from mcp.shared.exceptions import MCPError
from mcp_types import (
    ElicitRequest,
    ElicitRequestFormParams,
    ElicitResult,
    InputRequiredResult,
    ToolAnnotations,
)
from pydantic import BaseModel

import agentgate
from agentgate.integrations.mcp import GateMiddleware, tool_risks
from agentgate.testing import tool_call
from tests.integrations.shop import EXAMPLES
from tests.samples import logged

CALL = {"order_id": "A-1042", "amount": 35}
both_protocols = pytest.mark.parametrize("mode", ["legacy", "auto"])


class Shop:
    def __init__(self, **settings):
        self.server, self.ran, self.asked = MCPServer("shop"), [], []
        self.gate = GateMiddleware(self.server, **settings)
        self.server.middleware.append(self.gate)

        @self.server.tool(annotations=ToolAnnotations(destructive_hint=True))
        def refund_order(order_id: str, amount: float) -> str:
            self.ran.append(amount)
            return "refunded"

        @self.server.tool(annotations=ToolAnnotations(read_only_hint=True))
        def order_status(order_id: str) -> str:
            return "delivered"

        @self.server.tool()
        def tag_order(order_id: str) -> str:
            return "tagged"

    def call(self, *replies, name="refund_order", arguments=CALL, mode="auto"):
        """With no replies, the client has no elicitation."""

        async def user(context, params):
            self.asked.append(params.message)
            reply = replies[len(self.asked) - 1]
            return ElicitResult(action="accept", content={"reply": reply}) if type(reply) is str else reply

        async def run():
            async with Client(
                self.server, mode=mode, elicitation_callback=user if replies else None
            ) as client:
                return await client.call_tool(name, arguments)

        try:
            return asyncio.run(run())
        finally:
            self.gate.close()


@both_protocols
@pytest.mark.parametrize("reply", ["yes", "35 dollars on A-1042"])
def test_a_confirmed_call_runs_once_and_is_logged(mode, reply):
    shop = Shop()
    result = shop.call(reply, mode=mode)
    assert (result.content[0].text, shop.ran) == ("refunded", [35])
    (question,) = shop.asked
    assert all(word in question for word in ("refund_order", "A-1042", "35"))
    assert [entry["report"]["action"] for entry in logged()] == ["ask", "act"]


@both_protocols
@pytest.mark.parametrize("reply", ["no", "make it 20", "no, not 35 on A-1042", "A-1042 yes, but 20"])
def test_any_other_reply_goes_back_to_the_model(mode, reply):
    shop = Shop()
    result = shop.call(reply, mode=mode)
    assert (result.is_error, shop.ran) == (True, [])
    assert result.content[0].text.endswith(f"They answered: {reply}")


@both_protocols
@pytest.mark.parametrize(
    "reply",
    [
        " ",
        ElicitResult(action="decline", content={"reply": "yes"}),
        ElicitResult(action="cancel"),
        ElicitResult(action="accept"),
        ElicitResult(action="accept", content={"reply": True}),
    ],
)
def test_no_answer_is_no_yes(mode, reply):
    shop = Shop()
    assert shop.call(reply, mode=mode).content[0].text.endswith("They gave no answer.")
    assert shop.ran == []


@both_protocols
def test_a_client_that_cannot_ask_gets_the_reason(mode):
    shop = Shop()
    result = shop.call(mode=mode)
    assert (result.is_error, shop.ran) == (True, [])
    assert result.meta["agentgate"]["question"]["about"] == ["order_id", "amount"]


def test_a_read_only_tool_is_left_alone_unless_the_settings_differ():
    lookup = {"name": "order_status", "arguments": {"order_id": "A-1042"}}
    assert Shop().call(**lookup).content[0].text == "delivered"
    assert Shop(tools={"order_status": {"risk": "write"}}).call(**lookup).is_error


@pytest.mark.parametrize("mode", ["shadow", "off"])
def test_only_enforce_mode_asks(mode):
    shop = Shop(mode=mode)
    assert (shop.call("no").is_error, shop.ran, shop.asked) == (False, [35], [])


def test_a_workflow_in_a_shared_config_is_not_applied_to_calls(monkeypatch):
    monkeypatch.setenv("AGENTGATE_WORKFLOW", str(EXAMPLES / "workflows/returns.yaml"))
    shop = Shop()
    shop.call("Yes, A-1042 and 35. I want to return my order")
    assert (shop.ran, len(shop.asked)) == ([35], 1)


def test_an_unknown_tool_gets_the_servers_own_error():
    assert "Unknown tool" in Shop().call(name="nothing").content[0].text


def test_a_yes_does_not_carry_over_to_other_arguments():
    shop = Shop()
    yes = {"agentgate": ElicitResult(action="accept", content={"reply": "yes"})}

    async def unused(context, params):
        raise AssertionError

    async def run():
        async with Client(shop.server, elicitation_callback=unused) as client:
            call = client.session.call_tool
            asked = await call("refund_order", CALL, allow_input_required=True)
            with pytest.raises(MCPError, match="requestState"):
                other = CALL | {"amount": 900}
                await call("refund_order", other, input_responses=yes, request_state=asked.request_state)
            again = await call("refund_order", CALL, input_responses=yes, allow_input_required=True)
            assert isinstance(again, InputRequiredResult)

    asyncio.run(run())
    assert shop.ran == []


class Reply(BaseModel):
    reply: str


def ask_why():
    return Elicit("Why?", Reply)


@both_protocols
def test_a_tool_can_still_ask_its_own_question(mode):
    shop = Shop()

    @shop.server.tool()
    def cancel(order_id: str, amount: float, why: Annotated[Reply, Resolve(ask_why)]) -> str:
        return why.reply

    assert shop.call("yes", "scratched", name="cancel", mode=mode).content[0].text == "scratched"
    assert shop.asked[1:] == ["Why?"]


def test_so_can_a_tool_that_keeps_no_state():
    shop = Shop()

    @shop.server.tool()
    def cancel(order_id: str, amount: float, ctx: Context) -> str | InputRequiredResult:
        if ctx.input_responses:
            return f"{ctx.input_responses['why'].content['reply']}, {ctx.request_state}"
        form = ElicitRequestFormParams(message="Why?", requested_schema=Reply.model_json_schema())
        return InputRequiredResult(input_requests={"why": ElicitRequest(params=form)})

    assert shop.call("yes", "scratched", name="cancel").content[0].text == "scratched, None"


def test_a_host_takes_risks_from_annotations():
    risks = tool_risks(asyncio.run(Shop().server.list_tools()))
    assert {name: policy["risk"] for name, policy in risks.items()} == {
        "refund_order": "irreversible",
        "order_status": "read",
        "tag_order": "write",
    }
    settings = {"tools": risks, "stakes": 0.001}
    actions = [
        agentgate.check_tool_calls("Do it", None, tool_call(name, amount=35), settings=settings).action
        for name in ("tag_order", "refund_order")
    ]
    assert actions == ["act", "ask"]


def test_the_example_asks_over_stdio():
    async def user(context, params):
        assert params.message.startswith("Refund an order: ")
        return ElicitResult(action="accept", content={"reply": "yes"})

    async def run():
        command = StdioServerParameters(command=sys.executable, args=[str(EXAMPLES / "mcp_server.py")])
        async with Client(command, elicitation_callback=user) as client:
            return await client.call_tool("refund_order", CALL)

    assert asyncio.run(run()).content[0].text == "refunded $35.00 on A-1042"
    assert [entry["report"]["action"] for entry in logged("shop.db")] == ["ask", "act"]
