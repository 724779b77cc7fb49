"""The third stage: may the model's reply go out as it is?"""

from collections.abc import Mapping, Sequence

from agentgate.conversation.messages import Reply, ToolCall
from agentgate.sensors.sensed import Situation
from agentgate.sensors.tools import ToolPolicy, risk_of, sense_tool_calls
from agentgate.turn.account import Account
from agentgate.turn.verdict import Verdict, decide

_UNCHECKED = "I couldn't check the details of that, so I haven't gone ahead."


def review_calls(account: Account, situation: Situation, replies: Sequence[Reply]) -> None:
    """Add a verdict for each choice that proposes tool calls."""
    for reply in replies:
        if reply.tool_calls:
            account.verdicts.append(_check(account, situation, reply.tool_calls))


def _check(account: Account, situation: Situation, calls: Sequence[ToolCall]) -> Verdict:
    policies = account.policy.tools
    try:
        return decide(sense_tool_calls(situation, calls, policies))
    except Exception as error:
        account.note_failure("tools", error)
    if _only_reads(situation, calls, policies):
        return Verdict("the tool check failed, but the call only reads")
    return Verdict("the tool check failed, and the call can change things", "handoff", _UNCHECKED)


def _only_reads(situation: Situation, calls: Sequence[ToolCall], policies: Mapping[str, ToolPolicy]) -> bool:
    tools = {tool.name: tool for tool in situation.turn.tools}
    return all(risk_of(tools.get(call.name), policies.get(call.name)) == "read" for call in calls)
