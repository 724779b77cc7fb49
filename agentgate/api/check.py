"""``check_tool_calls``: the tool-argument check on its own."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from agentgate.adapters.chat.messages import read_message
from agentgate.adapters.chat.request import parse_body, read_turn
from agentgate.adapters.function_model import as_completion
from agentgate.api.request_body import Messages, request_body
from agentgate.api.settings import load_settings
from agentgate.conversation.messages import Reply
from agentgate.conversation.records import Asked
from agentgate.conversation.report import Report
from agentgate.sensors.sensed import Situation
from agentgate.sensors.tools.phrases import opens_like_our_question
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

    To ask, put ``report.question.text`` in the history as an assistant message, word for word. The user's
    yes or choice then counts when the call is checked again.
    """
    policy = load_settings(**(settings or {}))
    request = parse_body(request_body(messages, {"tools": tools, "now": now}))
    account = Account(read_turn(request, {}, "default", policy.stakes), policy)
    account.verdicts.append(Verdict("the reply calls no tool"))
    proposed = [read_message(choice.get("message"), "reply") for choice in as_completion(reply)["choices"]]
    replies = [Reply(message.text, message.tool_calls) for message in proposed]
    account.verdicts.extend(check_calls(account, _with_our_questions(account, replies), replies))
    return account.report()


def _with_our_questions(account: Account, replies: Sequence[Reply]) -> Situation:
    """With no store, a message counts as our question if these calls would have drawn it, word for word."""
    turn, messages = account.turn, account.turn.messages
    tools = {call.name for reply in replies for call in reply.tool_calls}
    # Whatever was agreed before one of these tools last ran is spent.
    ran = (at for at, message in enumerate(messages) if any(c.name in tools for c in message.tool_calls))
    spoken = [at for at in range(max(ran, default=0) + 1, len(messages)) if messages[at].role == "assistant"]
    likely = [at for at in spoken if opens_like_our_question(messages[at].text.strip())]
    asked: dict[int, Asked] = {}
    for index in likely[-account.policy.max_questions - 1 :]:
        then = replace(situation_of(account, asked), turn=replace(turn, messages=messages[:index]))
        for verdict in check_calls(account, then, replies):
            if verdict.asked and verdict.say == messages[index].text.strip():
                asked[index] = verdict.asked
    return situation_of(account, asked)
