"""MCP. A host takes each tool's risk from its annotations, and a server asks through elicitation."""

import json
import secrets
import string
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from agentgate.api.answer import Answer
from agentgate.api.gate import Gate
from agentgate.api.settings import load_settings
from agentgate.conversation.messages import Tool as GatedTool
from agentgate.integrations._extras import needs_extra
from agentgate.integrations._relay import Json, chat_call, chat_tool
from agentgate.sensors.tools import risk_of

with needs_extra("mcp"):
    from mcp.server.auth.middleware.auth_context import get_access_token
    from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
    from mcp.server.mcpserver import MCPServer
    from mcp_types import (
        CallToolRequestParams,
        CallToolResult,
        ElicitRequest,
        ElicitRequestFormParams,
        ElicitResult,
        InputRequiredResult,
        TextContent,
        Tool,
    )
    from mcp_types.version import is_version_at_least

__all__ = ["GateMiddleware", "tool_risks"]

_Context = ServerRequestContext[Any, Any]
_ASKS_IN_RESULTS = "2026-07-28"
"""From this version on a question is the call's result, and the client calls again with the reply."""
_ASKED = "agentgate asked: "
_CLEARED = "agentgate cleared"
_FORM = {
    "type": "object",
    "properties": {"reply": {"type": "string", "title": "Your answer"}},
    "required": ["reply"],
}


def tool_risks(tools: Iterable[Tool]) -> dict[str, Json]:
    """The ``tools`` setting for a server's tools, from their annotations. Use it for servers you trust."""
    return {tool.name: {"risk": risk_of(_annotated(tool), None)} for tool in tools}


class GateMiddleware:
    """Has the user confirm a call's values before the server runs it. Append it to ``server.middleware``.

    A server cannot see the conversation, so the user's reply is the only source that a value can have.
    Tools that only read are therefore left alone. The keywords are the usual settings.
    """

    def __init__(self, server: MCPServer[Any], **settings: Any) -> None:
        self._server = server
        # The server cannot propose another call, so a second question could change nothing.
        settings |= {
            "effort": "local",
            "max_questions": 1,
            "on_ask": "ask",
            "workflow": None,
            "estimator": None,
        }
        self._policies = load_settings(**settings).tools
        self._gate = Gate(_proposed, **settings)

    async def __call__(self, ctx: _Context, call_next: CallNext) -> HandlerResult:
        if ctx.method != "tools/call":
            return await call_next(ctx)
        params = CallToolRequestParams.model_validate(ctx.params or {}, by_name=False)
        tool = next((one for one in await self._server.list_tools() if one.name == params.name), None)
        # The SDK seals the state and ties it to these arguments. A tool sets one only after it was cleared.
        state = params.request_state
        if state is not None and not state.startswith(_ASKED):
            return await _run(_without(ctx, "requestState") if state == _CLEARED else ctx, call_next)
        if tool is None or risk_of(_annotated(tool), self._policies.get(tool.name)) == "read":
            return await call_next(ctx)
        refusal = await self._settle(ctx, tool, params)
        return refusal or await _run(_without(ctx, "requestState", "inputResponses"), call_next)

    def close(self) -> None:
        """Flush the log and close the database."""
        self._gate.close()

    async def aclose(self) -> None:
        await self._gate.aclose()

    async def _settle(self, ctx: _Context, tool: Tool, params: CallToolRequestParams) -> HandlerResult:
        """What the client gets in place of the tool's result. None if the tool may run."""
        if params.request_state:
            history = json.loads(params.request_state.removeprefix(_ASKED))
            reply = (params.input_responses or {}).get("agentgate")
        else:
            history = [_opening()]
            answer = await self._check(history, tool, params)
            if answer.tool_calls:
                return None
            if answer.agentgate.action != "ask" or not _shows_forms(ctx):
                return _not_run(f"The user's confirmation is needed: {answer.agentgate.reason}.", answer)
            history.append(answer.message)
            message = f"{tool.title or tool.name}: {answer.text}"
            if is_version_at_least(ctx.protocol_version, _ASKS_IN_RESULTS):
                form = ElicitRequest(params=ElicitRequestFormParams(message=message, requested_schema=_FORM))
                state = _ASKED + json.dumps(history)
                return InputRequiredResult(input_requests={"agentgate": form}, request_state=state)
            reply = await ctx.session.elicit_form(message, _FORM, ctx.request_id)

        accepted = reply.content if isinstance(reply, ElicitResult) and reply.action == "accept" else None
        said = (accepted or {}).get("reply")
        asked = f"The user was asked: {history[-1]['content']}"
        if not isinstance(said, str) or not said.strip():
            return _not_run(f"{asked} They gave no answer.")
        answer = await self._check([*history, {"role": "user", "content": said}], tool, params)
        return None if answer.tool_calls else _not_run(f"{asked} They answered: {said}", answer)

    async def _check(self, history: list[Json], tool: Tool, params: CallToolRequestParams) -> Answer:
        token = get_access_token()
        return await self._gate.achat(
            history,
            tools=[chat_tool(tool.name, tool.description, tool.input_schema, _annotated(tool).annotations)],
            call=chat_call("mcp", tool.name, params.arguments or {}),
            user=token and token.subject,
            conversation=history[0]["content"],
        )


async def _proposed(messages: list[Json], call: Json) -> Json:
    """The client's call, in the place of a model's reply."""
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def _opening() -> Json:
    """Questions are stored by history, so each call needs its own. Digits could be taken for a value."""
    name = "".join(secrets.choice(string.ascii_lowercase) for _ in range(16))
    return {"role": "user", "content": f"MCP-{name}"}


def _annotated(tool: Tool) -> GatedTool:
    hints = tool.annotations.model_dump(by_alias=True, exclude_none=True) if tool.annotations else {}
    return GatedTool(tool.name, annotations=hints)


def _shows_forms(ctx: _Context) -> bool:
    capabilities = ctx.session.client_capabilities
    modes = capabilities.elicitation if capabilities else None
    reachable = is_version_at_least(ctx.protocol_version, _ASKS_IN_RESULTS) or ctx.session.can_send_request
    # A client that names no mode takes forms.
    return reachable and modes is not None and (modes.form is not None or modes.url is None)


def _without(ctx: _Context, *names: str) -> _Context:
    return replace(ctx, params={key: value for key, value in (ctx.params or {}).items() if key not in names})


async def _run(ctx: _Context, call_next: CallNext) -> HandlerResult:
    result = await call_next(ctx)
    if isinstance(result, dict) and result.get("resultType") == "input_required":
        # The tool has a question of its own. Without a state, the call that answers it would look new.
        return {"requestState": _CLEARED} | result
    return result


def _not_run(why: str, answer: Answer | None = None) -> CallToolResult:
    meta = {"agentgate": answer.agentgate.model_dump(mode="json")} if answer else None
    return CallToolResult(
        content=[TextContent(text=f"The tool was not run. {why}")], is_error=True, _meta=meta
    )
