"""The third stage: may the model's reply go out as it is?"""

from collections.abc import Callable, Mapping, Sequence

from agentgate.beliefs.dialogue import Reviewed, note_delivery, review_text, wants_confidence
from agentgate.conversation.messages import Reply, ToolCall
from agentgate.conversation.records import Records
from agentgate.conversation.requests import Flow
from agentgate.sensors.sensed import Situation
from agentgate.sensors.tools import ToolPolicy, risk_of, sense_tool_calls
from agentgate.turn.account import Account
from agentgate.turn.prepare import Prepared
from agentgate.turn.verdict import Verdict, decide

_UNCHECKED = "I couldn't check the details of that, so I haven't gone ahead."


def holds_text(prepared: Prepared) -> bool:
    """Whether the model's text must wait for ``review_words``."""
    turn = prepared.context.turn
    if turn.background or not turn.prose_allowed:
        return False
    return prepared.briefing.bears or wants_confidence(prepared.context, prepared.briefing)


def review_words(account: Account, prepared: Prepared, reply: Reply) -> Flow[Reviewed]:
    """What should be said, given the beliefs and documents that bear on the turn."""
    try:
        reviewed = yield from account.metered(review_text(prepared.context, prepared.briefing, reply))
    except Exception as error:
        account.note_failure("beliefs", error)
        return Reviewed(reply.text)
    account.revisions = reviewed.revisions or account.revisions
    account.degraded.extend(reviewed.degraded)
    account.confidence = reviewed.confidence
    return reviewed


def learn_from(
    account: Account, prepared: Prepared, reviewed: Reviewed, reply: Reply
) -> Callable[[Records], None] | None:
    """The write that keeps what the user has been told."""
    if account.turn.background or not account.turn.prose_allowed:
        return None
    try:
        return note_delivery(prepared.context, prepared.briefing, reviewed, reply)
    except Exception as error:
        account.note_failure("beliefs", error)
        return None


def check_calls(account: Account, situation: Situation, replies: Sequence[Reply]) -> list[Verdict]:
    """A verdict for each choice that proposes tool calls."""
    return [_check(account, situation, reply.tool_calls) for reply in replies if reply.tool_calls]


def _check(account: Account, situation: Situation, calls: Sequence[ToolCall]) -> Verdict:
    policies = account.policy.tools
    try:
        return decide(sense_tool_calls(situation, calls, policies))
    except Exception as error:
        account.note_failure("tools", error)
    enforced = [call for call in calls if policies.get(call.name, ToolPolicy()).mode == "enforce"]
    if not enforced:
        return Verdict("the tool check failed, but the tool is in shadow mode")
    if _only_reads(situation, enforced, policies):
        return Verdict("the tool check failed, but the call only reads")
    return Verdict("the tool check failed, and the call can change things", "handoff", _UNCHECKED)


def _only_reads(situation: Situation, calls: Sequence[ToolCall], policies: Mapping[str, ToolPolicy]) -> bool:
    tools = {tool.name: tool for tool in situation.turn.tools}
    return all(risk_of(tools.get(call.name), policies.get(call.name)) == "read" for call in calls)
