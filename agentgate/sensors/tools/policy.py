"""What a wrong call to each tool would cost, and who may supply its values."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from agentgate.conversation.messages import Tool

Risk = Literal["read", "write", "irreversible"]
SourceKind = Literal["user", "system", "tool", "document", "assistant", "schema"]

WRONG_CALL_LOSS: Mapping[Risk, float] = {"read": 0.5, "write": 2.0, "irreversible": 10.0}
"""At stakes of 1, where 1.0 is one ordinary request handled correctly."""

_INDEX = re.compile(r"\[\d*\]")


class ArgumentPolicy(BaseModel):
    """The operator's settings for one argument, and for everything nested in it."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    free_text: bool | None = None
    """True if the model composes the value, False if it needs a source. None leaves it to the schema."""
    confirm_above: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """In the argument's own unit. A larger value needs a yes to our question, even with a source."""
    sources: tuple[SourceKind, ...] | None = None
    """Who may supply the value. None allows all."""


class ToolPolicy(BaseModel):
    """The operator's settings for one tool."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    risk: Risk | None = None
    """None leaves it to the tool's annotations."""
    mode: Literal["enforce", "shadow"] = "enforce"
    """In shadow the tool's calls are checked and reported, but never held."""
    arguments: dict[str, ArgumentPolicy] = {}
    """By name or by dotted path without indexes, such as ``items.quantity``."""

    def for_argument(self, steps: tuple[str | int, ...]) -> ArgumentPolicy:
        """Each setting comes from the value's path, else its name, else those of what encloses it."""
        if not self.arguments:
            return _UNSET
        table = {_INDEX.sub("", path).lower(): policy for path, policy in self.arguments.items()}
        keys = [step.lower() for step in steps if isinstance(step, str)]
        settings: dict[str, Any] = {}
        for depth, key in enumerate(keys, 1):
            for name in (key, ".".join(keys[:depth])):
                settings |= table.get(name, _UNSET).model_dump(exclude_none=True)
        return ArgumentPolicy(**settings)


_UNSET = ArgumentPolicy()


def risk_of(tool: Tool | None, policy: ToolPolicy | None) -> Risk:
    """The risk from the settings, else from MCP-style annotations, else ``write``."""
    if policy is not None and policy.risk is not None:
        return policy.risk
    hints = tool.annotations if tool is not None else {}
    # As in MCP, destructiveHint means something only on a tool that is not read-only.
    if hints.get("readOnlyHint") is True:
        return "read"
    return "irreversible" if hints.get("destructiveHint") is True else "write"
