"""What one check found."""

from dataclasses import dataclass
from typing import Literal

from agentgate.errors import AgentgateError

Status = Literal["ok", "warn", "fail", "skip"]


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    status: Status
    """``fail`` if agentgate cannot work so, ``warn`` if it works less well."""
    found: str
    fix: str | None = None

    @classmethod
    def failure(cls, check: str, error: AgentgateError) -> "Finding":
        """agentgate's errors end with their fix, after a semicolon."""
        found, _, fix = str(error).rpartition("; ")
        return cls(check, "fail", found, fix) if found else cls(check, "fail", fix, "correct it")
