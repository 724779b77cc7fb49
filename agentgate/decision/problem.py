"""One "ask or act", and its verdict, as plain values.

Building a value checks nothing, because sensors build one on every turn. A problem from outside
goes through ``agentgate.decision.parse``, which enforces what the docstrings here promise.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

TIE = 1e-9
"""Losses this close are equal. A tie goes to acting, then to whatever was listed first."""


@dataclass(frozen=True, slots=True)
class Inquiry:
    """A question that may be asked once. Replies to different questions are independent given the goal."""

    price: float
    replies: Mapping[str, Mapping[str, float]]
    """Reply -> goal -> likelihood. A missing likelihood is 0, and each goal's sum to 1."""


@dataclass(frozen=True, slots=True)
class Problem:
    goals: Mapping[str, float | None]
    """Goal -> prior. None for every goal means no prior, and so the worst case. A goal at 0 is ruled out."""
    answers: Mapping[str, Mapping[str, float]]
    """Answer -> goal -> finite utility. A missing utility is 0. Leave out an answer that is never allowed."""
    questions: Mapping[str, Inquiry] = field(default_factory=dict)
    max_questions: int | None = 3
    """How many more questions may be asked; None for no cap."""
    must_close: bool = False
    """Forbid answering while some possible goal has a better answer, as long as questions can settle it."""

    @property
    def has_prior(self) -> bool:
        return None not in self.goals.values()


@dataclass(frozen=True, slots=True)
class Decision:
    action: Literal["ask", "act"]
    choice: str
    """The name of the question to ask, or of the answer to give."""
    regret: float
    """What the best answer loses if given now: expected with a prior, the worst case without."""
    loss: float
    """The prices and the final regret of this choice, and of the best choices after it."""
    exact: bool
    """False if the problem was too large to search, so that ``loss`` is only an upper bound."""
    answer: str
    """The best answer now, which is the fallback if the question cannot be put."""
    closes: bool | None = None
    """Under ``must_close``, whether the questions settle the answer; if not, the ordinary rule decided."""
