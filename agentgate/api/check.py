"""``check_tool_calls``: the tool-argument check on its own."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from agentgate.adapters.chat.messages import read_message
from agentgate.adapters.chat.request import parse_body, read_turn
from agentgate.adapters.function_model import as_completion
from agentgate.api.request_body import Messages, request_body
from agentgate.api.settings import load_settings
from agentgate.conversation.messages import Reply
from agentgate.conversation.report import Report
from agentgate.turn.account import Account
from agentgate.turn.prepare import situation_of
from agentgate.turn.review import check_calls
from agentgate.turn.verdict import Verdict


def check_tool_calls(
    messages: Messages,
    tools: Sequence[Any] | None,
    reply: Any,
    now: datetime | str | None = None,
    *,
    settings: dict[str, Any] | None = None,
) -> Report:
    """Check the calls in a model's reply against the conversation, with no model and no database.

    The arguments are in OpenAI's chat format, as plain data or the SDK's objects; ``reply`` is an assistant
    message or a completion. Run the calls only if the report's ``action`` is ``"act"``. ``settings`` are the
    usual ones, such as ``{"tools": {"refund": {"risk": "irreversible"}}}``.
    """
    policy = load_settings(**(settings or {}))
    request = parse_body(request_body(messages, {"tools": tools, "now": now}))
    account = Account(read_turn(request, {}, "default", policy.stakes), policy)
    account.verdicts.append(Verdict("the reply calls no tool"))
    proposed = [read_message(choice.get("message"), "reply") for choice in as_completion(reply)["choices"]]
    replies = [Reply(message.text, message.tool_calls) for message in proposed]
    account.verdicts.extend(check_calls(account, situation_of(account, {}), replies))
    return account.report()
