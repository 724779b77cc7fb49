"""A conversation as the stages read it, whichever wire protocol carried it.

These values are a read-only digest. What is forwarded upstream is the caller's own request.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Role = Literal["system", "user", "assistant", "tool"]


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON text as the model wrote it, which may be invalid."""
    free_form: bool = False
    """True for a custom tool, whose input is plain text and not JSON."""
    built_in: bool = False
    """True if the provider defines the tool, so that the request need not declare it by name."""


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    has_media: bool = False
    """True if the message also carries an image, audio or a file, which agentgate cannot read."""


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """The JSON Schema of the arguments."""
    annotations: Mapping[str, Any] = field(default_factory=dict)
    """MCP-style hints, such as ``readOnlyHint``."""


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    version: str | None = None

    @classmethod
    def versioned(cls, id: str, text: str, version: str | None = None) -> "Document":
        """A document whose version, if none is given, is a hash of its text."""
        return cls(id, text, version or hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12])


@dataclass(frozen=True, slots=True)
class Token:
    data: bytes
    """Bytes, because a token can be part of a character."""
    logprob: float
    alternatives: Mapping[str, float] = field(default_factory=dict)
    """The likeliest tokens at this position and their log-probabilities, if they were asked for."""


@dataclass(frozen=True, slots=True)
class Reply:
    """One choice of a model's response."""

    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    finish_reason: str | None = None
    tokens: tuple[Token, ...] = ()
    """Empty unless the upstream really returned log-probabilities."""
