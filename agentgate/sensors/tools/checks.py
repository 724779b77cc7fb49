"""One proposed call, checked: is it well formed, and does each value have a source?"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from agentgate.conversation.messages import Tool, ToolCall
from agentgate.errors import InputError
from agentgate.sensors.tools.arguments import Argument, argument_at, leaves_of, parse_arguments
from agentgate.sensors.tools.evidence import Finding
from agentgate.sensors.tools.grounding import Grounder
from agentgate.sensors.tools.limits import limit_passed
from agentgate.sensors.tools.policy import ArgumentPolicy, Risk, ToolPolicy, risk_of
from agentgate.sensors.tools.schema import Schema, plain_schema
from agentgate.sensors.tools.validation import Violation, violations_of

NEEDS_NO_SOURCE = Finding(0.99, "needs no source")


@dataclass(frozen=True, slots=True)
class Check:
    argument: Argument
    finding: Finding
    malformed: bool = False
    """True if the call cannot run as it is, so that no confirmation can help."""
    rules: ArgumentPolicy = field(default_factory=ArgumentPolicy)
    above: Decimal | None = None
    """The operator's limit, while the value is above it and the user has not said yes to it."""

    @property
    def settled(self) -> bool:
        return self.finding.grounded and self.above is None

    @property
    def binding(self) -> bool:
        """Whether the doubt keeps the call from running, however low the stakes."""
        barred = self.rules.sources is not None and not self.finding.grounded
        return self.malformed or barred or self.above is not None

    @property
    def user_may_settle(self) -> bool:
        return self.finding.grounded or self.rules.sources is None or "user" in self.rules.sources

    @property
    def reason(self) -> str:
        if self.above is None:
            return self.finding.reason
        joint = "but" if self.finding.grounded else "and"
        return f"{self.finding.reason}, {joint} needs the user's yes above {self.above:f}"


@dataclass(frozen=True, slots=True)
class CheckedCall:
    call: ToolCall
    risk: Risk
    checks: tuple[Check, ...] = ()
    leaves: tuple[Argument, ...] = ()
    """Every value, checked or not."""

    @property
    def doubts(self) -> list[Check]:
        return [check for check in self.checks if not check.settled]

    def name_of(self, check: Check) -> str:
        """Such as ``refund.amount``."""
        return ".".join(filter(None, [self.call.name, check.argument.path]))


def check_call(
    call: ToolCall, tools: Mapping[str, Tool], policy: ToolPolicy, grounder: Grounder
) -> CheckedCall:
    """With no ``tools`` at all, the caller declared them elsewhere, and so no tool is unknown."""
    tool = tools.get(call.name)
    risk = risk_of(tool, policy)
    if tools and tool is None and not call.built_in:
        return _unusable(call, risk, "it is an unknown tool, which the request does not declare")
    if call.free_form:
        return CheckedCall(call, risk)
    try:
        values = parse_arguments(call.arguments)
    except InputError as error:
        return _unusable(call, risk, str(error))
    root = plain_schema(tool.parameters) if tool else {}
    checks = [_violated(violation, values, root, policy) for violation in violations_of(values, root)]
    broken = {check.argument.steps for check in checks}
    leaves = tuple(leaves_of(values, root))
    for leaf in leaves:
        if leaf.steps in broken:
            continue
        rules, above = policy.for_argument(leaf.steps), limit_passed(leaf, policy)
        finding = grounder.ground(leaf, rules)
        if finding or above is not None:
            checks.append(Check(leaf, finding or NEEDS_NO_SOURCE, rules=rules, above=above))
    return CheckedCall(call, risk, tuple(checks), leaves)


def _unusable(call: ToolCall, risk: Risk, cause: str) -> CheckedCall:
    whole = Check(Argument((), None), Finding(0.0, f"cannot be called: {cause}"), malformed=True)
    return CheckedCall(call, risk, (whole,))


def _violated(violation: Violation, values: dict[str, Any], root: Schema, policy: ToolPolicy) -> Check:
    argument = argument_at(violation.steps, values, root)
    finding = Finding(0.0, f"fails its schema: {violation.message}")
    return Check(argument, finding, malformed=True, rules=policy.for_argument(violation.steps))
