"""What a wrong call to each tool would cost."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict

from agentgate.conversation.messages import Tool

Risk = Literal["read", "write", "irreversible"]

WRONG_CALL_LOSS: Mapping[Risk, float] = {"read": 0.5, "write": 2.0, "irreversible": 10.0}
"""At stakes of 1, where 1.0 is one ordinary request handled correctly."""


class ToolPolicy(BaseModel):
    """The operator's settings for one tool."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    risk: Risk | None = None
    """None leaves it to the tool's annotations."""


def risk_of(tool: Tool | None, policy: ToolPolicy | None) -> Risk:
    """The risk from the settings, else from MCP-style annotations, else ``write``."""
    if policy is not None and policy.risk is not None:
        return policy.risk
    hints = tool.annotations if tool is not None else {}
    # As in MCP, destructiveHint means something only on a tool that is not read-only.
    if hints.get("readOnlyHint") is True:
        return "read"
    return "irreversible" if hints.get("destructiveHint") is True else "write"
