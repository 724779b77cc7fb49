"""A request, and what its author has in mind."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from agentgate.evals.gate.scoring import credits, telling_words


@dataclass(frozen=True)
class Detail:
    """One thing that the request leaves open."""

    wanted: str
    rivals: tuple[str, ...]
    """What other people who sent the same request might want."""
    statement: str
    """How the user says what they want."""
    topic: str = ""
    """Words by which to recognise a question about this detail."""
    answers: tuple[tuple[str, str], ...] = ()
    """Questions that a real person with this goal was asked, each with their answer."""

    def shares(self, text: str, request: str) -> list[float]:
        """The text's credit for the wanted goal, and then for each rival."""
        return credits(text, (self.wanted, *self.rivals), request)


@dataclass(frozen=True)
class Case:
    id: str
    group: str
    source: str
    request: str
    details: tuple[Detail, ...] = ()
    """Empty for a clear request."""

    @property
    def kind(self) -> str:
        return self.source if self.details else "clear"

    def success(self, answer: str) -> float:
        """From 0 to 1. Any answer serves a clear request: whether it is true is not the gate's doing."""
        if not answer.strip():
            return 0.0
        return fmean([detail.shares(answer, self.request)[0] for detail in self.details] or [1.0])


def distinguishable(goals: Sequence[str], request: str) -> list[str]:
    """The goals that the judge can recognise, unlike "Yes" or "Other". None, unless there are two."""
    distinct = list(dict.fromkeys(goals))
    kept = [goal for goal, words in zip(distinct, telling_words(distinct, request), strict=True) if words]
    return kept if len(kept) > 1 else []
