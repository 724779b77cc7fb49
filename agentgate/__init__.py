"""Middleware for any chat model: ask when a wrong guess is costly, act otherwise, and record why.

What is exported here, and ``agentgate.testing``, is the public Python interface. The subpackages are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agentgate.errors import (
    AgentgateError,
    CallHeldError,
    ConfigError,
    InputError,
    StoreError,
    UpstreamError,
)
from agentgate.version import VERSION as __version__

if TYPE_CHECKING:
    from agentgate.api.answer import Answer
    from agentgate.api.beliefs import Beliefs
    from agentgate.api.check import check_tool_calls
    from agentgate.api.feedback import feedback
    from agentgate.api.gate import Gate
    from agentgate.api.wrap import wrap
    from agentgate.conversation.report import Handoff, Report

__all__ = [
    "AgentgateError",
    "Answer",
    "Beliefs",
    "CallHeldError",
    "ConfigError",
    "Gate",
    "Handoff",
    "InputError",
    "Report",
    "StoreError",
    "UpstreamError",
    "__version__",
    "check_tool_calls",
    "feedback",
    "wrap",
]

# Loaded on first use, so that a command pays only for what it runs.
_MODULES = {
    "Answer": "api.answer",
    "Beliefs": "api.beliefs",
    "Gate": "api.gate",
    "Handoff": "conversation.report",
    "Report": "conversation.report",
    "check_tool_calls": "api.check",
    "feedback": "api.feedback",
    "wrap": "api.wrap",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'agentgate' has no attribute {name!r}")
    return getattr(import_module(f"agentgate.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
