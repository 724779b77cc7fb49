"""What the pipeline gives the belief layer on each turn, and what it gets back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from agentgate.beliefs.dialogue.history import Exchange, exchanges_before
from agentgate.beliefs.dialogue.verdict import Verdict
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.calibration.curve import Curve
from agentgate.conversation.beliefs import Belief
from agentgate.conversation.messages import Document
from agentgate.conversation.records import Asked
from agentgate.conversation.report import RevisionReport
from agentgate.conversation.turn import Effort, Turn


class Recalled(NamedTuple):
    """The beliefs found for a message, on the assumption that it disputes nothing."""

    topic: frozenset[str]
    terms: frozenset[str]
    beliefs: list[Belief]


@dataclass(frozen=True, slots=True)
class Context:
    turn: Turn
    turn_id: str
    history_key: str
    """The same for a retry or a regenerate, which reuses its revision and its acknowledgment."""
    policy: BeliefPolicy
    effort: Effort = "balanced"
    documents: tuple[Document, ...] = ()
    """The request's own documents, then passages that were found for it in the store or by a retriever."""
    asked: Mapping[int, Asked] = field(default_factory=dict)
    """Our own questions in the history, by message index. They are never evidence."""
    shadow: bool = False
    """If so, beliefs are kept apart and nothing is acknowledged."""
    confidence_curve: Curve | None = None
    """Corrects the measured confidence in the model's own answer."""

    def earlier_exchanges(self) -> Iterator[Exchange]:
        """Those before the user's latest message, newest first."""
        earlier = self.turn.messages[: self.turn.last_user_index]
        return exchanges_before(earlier, len(earlier), self.asked)


@dataclass(frozen=True, slots=True)
class Briefing:
    """What was recalled and settled before the main call."""

    notes: tuple[str, ...] = ()
    """For the model: verdicts, and relevant beliefs that the history lacks."""
    bears: bool = False
    """Whether a belief or a document bears on the turn. Only then is text held for the review."""
    disputed: bool = False
    """Whether the user is challenging something, so that there is no open goal to read."""
    revisions: tuple[RevisionReport, ...] = ()
    promises: tuple[str, ...] = ()
    """What the user says they were promised, newly logged on this turn."""
    degraded: tuple[str, ...] = ()
    verdict: Verdict | None = None
    """How the challenge came out. None if there was none, or nothing speaks for either side."""
    beliefs: tuple[Belief, ...] = ()
    """Those that bear on the turn."""
    topic: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Reviewed:
    """What should be said, once the model's text has been checked."""

    text: str
    changes: tuple[str, ...] = ()
    revisions: tuple[RevisionReport, ...] = ()
    """The turn's revisions as they now stand, with ``acknowledged`` set where ``text`` admits an error."""
    repair: str | None = None
    """A note with which the model might do better than ``text``, which is safe to send as it is."""
    confidence: float | None = None
    degraded: tuple[str, ...] = ()
