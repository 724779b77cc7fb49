"""What one round of the loop produces. All of it is private but ``Round.text``."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from agentgate.conversation.requests import Flow

Action = Literal["ask", "draft", "commit"]
Mood = Literal["satisfied", "unsatisfied", "needs_user", "pressing"]
"""``needs_user`` brings up what only the user knows. ``pressing`` objects to a refusal or a policy."""


@dataclass(frozen=True, slots=True)
class Judgement:
    mood: Mood
    satisfaction: float
    """From 0 to 1. It ranks drafts when a round is cut short."""


Judge: TypeAlias = Callable[[str, str], Flow[Judgement]]
"""Given a user's reply and the draft that it answers."""


@dataclass(slots=True)
class Draft:
    text: str
    prediction: str | None = None
    judgement: Judgement | None = None
    fault: str | None = None
    """Why it may not be shown, if it may not."""


@dataclass(slots=True)
class Round:
    action: Action = "draft"
    plan: str = ""
    drafts: list[Draft] = field(default_factory=list)
    shown: int | None = None
    """An index into ``drafts``."""
    text: str = ""
    """What the user sees."""
    ending: str = ""
    """Why the round ended, in our own words."""
    failures: list[Exception] = field(default_factory=list)
