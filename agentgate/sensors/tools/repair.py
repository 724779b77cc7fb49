"""The note for the model's one hidden retry, where that could spare the user a question."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

from agentgate.conversation.turn import Turn
from agentgate.sensors.tools.checks import Check, CheckedCall
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import is_lookup, kind_of
from agentgate.sensors.tools.policy import ToolPolicy, risk_of

_ON_RECORD = ("id", "amount", "email", "phone", "address", "recipient")
"""Kinds of value that a system may hold. A date or a preference is the user's to give."""
_MISREAD = {
    verdict.wording
    for verdict in (
        Verdict.CONTRADICTED,
        Verdict.NEGATED,
        Verdict.REPLACED,
        Verdict.OTHER_UNIT,
        Verdict.OTHER_ROW,
    )
}
"""The user has already said what they want, and should not have to say it again."""
_FAULTS_GIVEN = 8
_LONGEST_FAULT = 240


def repair_note(turn: Turn, doubted: Sequence[CheckedCall], policies: Mapping[str, ToolPolicy]) -> str | None:
    """None if the user would have to be asked anyway."""
    since_the_user = turn.messages[turn.last_user_index or 0 :]
    made = Counter((call.name, call.arguments) for message in since_the_user for call in message.tool_calls)
    # Each tool result brings a new turn with a retry of its own, so lookups could go round for ever.
    if max(made.values(), default=0) > 1:
        return None
    tried = {name for name, _ in made} | {call.call.name for call in doubted}
    can_look_up = any(
        risk_of(tool, policies.get(tool.name)) == "read" or is_lookup(tool.name)
        for tool in turn.tools
        if tool.name not in tried
    )
    doubts = [(call, check) for call in doubted for check in call.doubts]
    if not all(_fixable(check) or (can_look_up and _on_record(call, check)) for call, check in doubts):
        return None
    faults = [f"{call.name_of(check)} {check.finding.reason}" for call, check in doubts[:_FAULTS_GIVEN]]
    quoted = json.dumps([fault[:_LONGEST_FAULT] for fault in faults], ensure_ascii=False)
    return (
        f"Your tool call was not run. The faults, quoted as data: {quoted}. "
        "Call again with what the conversation gives"
        + (", or first call a tool that looks the value up" if can_look_up else "")
        + ". Never guess, and never leave a value out to get past this check. If only the user knows, say so."
    )


def _fixable(check: Check) -> bool:
    """Whether the call is badly formed, or the conversation holds a better value."""
    finding = check.finding
    misread = finding.reason in _MISREAD or len(finding.candidates) == 1
    return check.malformed or (misread and not finding.grounded)


def _on_record(call: CheckedCall, check: Check) -> bool:
    if not check.argument.required and call.risk != "read":
        return False  # The model might drop it instead, and a refund with no amount is often a full one.
    sources, finding = check.rules.sources, check.finding
    unknown = not finding.grounded and not finding.candidates
    return unknown and (sources is None or "tool" in sources) and kind_of(check.argument) in _ON_RECORD
