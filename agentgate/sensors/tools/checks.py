"""One proposed call, checked: is it well formed, and does each value have a source?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agentgate.conversation.messages import Tool, ToolCall
from agentgate.errors import InputError
from agentgate.sensors.tools.arguments import Argument, argument_at, leaves_of, parse_arguments
from agentgate.sensors.tools.evidence import Finding
from agentgate.sensors.tools.grounding import Grounder
from agentgate.sensors.tools.policy import Risk, ToolPolicy, risk_of
from agentgate.sensors.tools.schema import Schema, listed, plain_schema
from agentgate.sensors.tools.validation import Violation, violations_of


@dataclass(frozen=True, slots=True)
class Check:
    argument: Argument
    finding: Finding
    malformed: bool = False
    """True if the call cannot run as it is, so that no confirmation can help."""


@dataclass(frozen=True, slots=True)
class CheckedCall:
    call: ToolCall
    risk: Risk
    checks: tuple[Check, ...] = ()
    leaves: tuple[Argument, ...] = ()
    """Every value, checked or not."""

    @property
    def doubts(self) -> list[Check]:
        return [check for check in self.checks if not check.finding.grounded]

    @property
    def malformed(self) -> bool:
        return any(check.malformed for check in self.checks)


def check_call(
    call: ToolCall, tools: Mapping[str, Tool], policy: ToolPolicy | None, grounder: Grounder
) -> CheckedCall:
    """With no ``tools`` at all, the caller declared them elsewhere, and so no tool is unknown."""
    tool = tools.get(call.name)
    risk = risk_of(tool, policy)
    if tools and tool is None:
        return _unusable(call, risk, "it is an unknown tool, which the request does not declare")
    if call.free_form:
        return CheckedCall(call, risk)
    try:
        values = parse_arguments(call.arguments)
    except InputError as error:
        return _unusable(call, risk, str(error))
    root = plain_schema(tool.parameters) if tool else {}
    checks = [_violated(violation, values, root) for violation in violations_of(values, root)]
    broken = {check.argument.steps for check in checks}
    leaves = tuple(leaves_of(values, root))
    for leaf in leaves:
        if leaf.steps not in broken and (finding := grounder.ground(leaf)):
            checks.append(Check(leaf, finding))
    return CheckedCall(call, risk, tuple(checks), leaves)


def _unusable(call: ToolCall, risk: Risk, cause: str) -> CheckedCall:
    whole = Check(Argument((), None), Finding(0.0, f"cannot be called: {cause}"), malformed=True)
    return CheckedCall(call, risk, (whole,))


def _violated(violation: Violation, values: dict[str, Any], root: Schema) -> Check:
    argument = argument_at(violation.steps, values, root)
    choices = tuple(str(choice) for choice in listed(argument.schema, "enum") if choice is not None)
    finding = Finding(0.0, f"fails its schema: {violation.message}", candidates=choices)
    return Check(argument, finding, malformed=True)
