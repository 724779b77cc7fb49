"""The errors that agentgate raises. Each says whose problem it is and what to do.

Asking a question is a result, never an exception.
"""

from collections.abc import Mapping
from typing import Any


class AgentgateError(Exception):
    """The root of every error that agentgate raises."""


class ConfigError(AgentgateError, ValueError):
    """A setting, or a file that a setting names, is wrong."""


class InputError(AgentgateError, ValueError):
    """A request, a problem or a data file is malformed."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        """The path of the offending field, such as ``messages[0].role``, if one is to blame."""


class UpstreamError(AgentgateError):
    """The model could not be reached, refused the request or broke off its reply."""

    def __init__(self, message: str, *, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status that the upstream gave, or None if it gave none."""


class SideCallSkippedError(UpstreamError):
    """A side call was not sent at all. A turn names it in ``degraded``, so it never reaches a caller."""


class StoreError(AgentgateError):
    """The database could not be opened, read or written."""


class CallHeldError(AgentgateError):
    """A tool call was held where no question can be put, as with ``on_ask="error"``."""

    def __init__(self, message: str, *, report: Mapping[str, Any]) -> None:
        super().__init__(message)
        self.report = report
