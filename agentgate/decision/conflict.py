"""What the planner is given: readings that conflict, the queries that matter, and possible questions."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum

from agentgate.decision.problem import Inquiry, Problem


class Undefined(Enum):
    """The outcome where a query has no answer. It equals no answer: not None, 0, False or a string."""

    UNDEFINED = "undefined"


UNDEFINED = Undefined.UNDEFINED


@dataclass(frozen=True, slots=True)
class Query:
    outcomes: Mapping[str, Hashable]
    """Branch -> the query's answer. It is undefined on a branch that is left out."""
    weight: float = 1.0
    """Its share in a question's information gain. Every query has to close, whatever its weight."""

    def outcome(self, branch: str) -> Hashable:
        return self.outcomes.get(branch, UNDEFINED)

    def label(self, branch: str) -> Hashable:
        """Equal for branches with the same outcome. Python alone would take True for 1."""
        outcome = self.outcome(branch)
        return isinstance(outcome, bool), outcome


@dataclass(frozen=True, slots=True)
class Clarification:
    cost: float
    cells: Mapping[str, Collection[str]]
    """Reply -> the branches that give it. Every branch is in exactly one cell."""
    targets: tuple[str, ...] = ()
    """The queries that it was written for; kept in the plan, and no limit on its use."""
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Conflict:
    branches: Mapping[str, float | None]
    """Branch -> prior, or None for all of them. A branch at 0 is ruled out of expected costs."""
    queries: Mapping[str, Query]
    clarifications: Mapping[str, Clarification] = field(default_factory=dict)
    prior_source: str | None = None
    """Where the prior came from, such as "synthetic"."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Branch -> a name shared by branches that mean the same. Any other branch means something of its own."""

    @property
    def has_prior(self) -> bool:
        return None not in self.branches.values()

    def outcome_labels(self) -> dict[str, Hashable]:
        """Branch -> its outcomes, with one place for each query so that answers are never pooled."""
        queries = self.queries.values()
        return {branch: tuple(query.label(branch) for query in queries) for branch in self.branches}

    def meaning_labels(self) -> dict[str, Hashable]:
        return {
            branch: (branch in self.meanings, self.meanings.get(branch, branch), outcomes)
            for branch, outcomes in self.outcome_labels().items()
        }

    def as_problem(self, labels: Mapping[str, Hashable], *, use_prior: bool) -> Problem:
        """The problem of finding the label: branches with equal labels share an answer, named after one."""
        groups: dict[Hashable, list[str]] = {}
        for branch, label in labels.items():
            groups.setdefault(label, []).append(branch)
        return Problem(
            goals=self.branches if use_prior else dict.fromkeys(self.branches),
            answers={group[0]: dict.fromkeys(group, 1.0) for group in groups.values()},
            questions={
                name: Inquiry(each.cost, {r: dict.fromkeys(cell, 1.0) for r, cell in each.cells.items()})
                for name, each in self.clarifications.items()
            },
            max_questions=None,
            must_close=True,
        )
