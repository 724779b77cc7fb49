"""A label, wherever it came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from agentgate.conversation.report import Report

MAX_LABELS = 50_000

Source = Literal["file", "feedback", "inferred"]


@dataclass(frozen=True, slots=True)
class Label:
    source: Source
    place: str
    """Where to find it, for a message."""
    should_ask: bool | None = None
    line: Mapping[str, Any] | None = None
    """The turn as ``agentgate replay`` reads it."""
    report: Report | None = None
    """What the gate made of the turn, if that was logged."""
    group: str | None = None
    """Labels of one group, such as a conversation, are held out together."""
    answer_right: bool | None = None
    confidence: float | None = None
    """In the model's answer, as measured and before any calibration."""
    turn: str | None = None
