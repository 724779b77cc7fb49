"""The questions that a workflow would put to someone who has said nothing yet, and what they cost."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from agentgate.workflows.model import Evidence, Workflow
from agentgate.workflows.planning import next_step
from agentgate.workflows.residual import Residual, Residuals
from agentgate.workflows.step import Step

MAX_BRANCHES = 300
_INEXACT_WEIGHT = 6
"""A step that overran the exact search takes longer to plan, so it counts as this many branches."""


@dataclass(slots=True)
class Branch:
    values: tuple[str, ...]
    """The replies to the previous question that lead here."""
    evidence: Evidence
    chance: float | None
    """Of getting here; None once a slot with no prior has been asked."""
    cost: float
    """The prices paid to get here."""
    step: Step | None = None
    """None where the tree was cut short."""
    replies: list["Branch"] = field(default_factory=list)

    def leaves(self) -> Iterator["Branch"]:
        if not self.replies:
            yield self
        for reply in self.replies:
            yield from reply.leaves()


@dataclass(frozen=True, slots=True)
class Tree:
    root: Branch
    expected_cost: float | None
    """None, like ``expected_questions``, if a slot that is asked has no prior."""
    worst_cost: float
    expected_questions: float | None
    worst_questions: int
    complete: bool
    """False if the tree was cut short, so that its costs are only lower bounds."""


def question_tree(workflow: Workflow, prices: Sequence[float], *, stakes: float = 1.0) -> Tree:
    """Follows ``next_step`` through every reply. ``prices`` has one for each question allowed, in turn."""
    root = Branch((), {}, 1.0, 0.0)
    pending, room = deque([root]), MAX_BRANCHES
    while pending and room > 0:
        branch = pending.popleft()
        asked = len(branch.evidence)
        price = prices[min(asked, len(prices) - 1)]
        branch.step = step = next_step(
            workflow,
            branch.evidence,
            retired=frozenset(branch.evidence),
            price=price,
            stakes=stakes,
            questions_left=len(prices) - asked,
        )
        if step.slot is not None:
            branch.replies = _replies(workflow, branch, step.slot, price)
            pending.extend(branch.replies)
        room -= 1 if step.exact else _INEXACT_WEIGHT
    leaves = list(root.leaves())
    weighted = [(leaf.chance, leaf) for leaf in leaves if leaf.chance is not None]
    has_prior = len(weighted) == len(leaves)
    return Tree(
        root,
        expected_cost=sum(chance * leaf.cost for chance, leaf in weighted) if has_prior else None,
        worst_cost=max(leaf.cost for leaf in leaves),
        expected_questions=sum(chance * len(leaf.evidence) for chance, leaf in weighted)
        if has_prior
        else None,
        worst_questions=max(len(leaf.evidence) for leaf in leaves),
        complete=not pending,
    )


def _replies(workflow: Workflow, branch: Branch, name: str, price: float) -> list[Branch]:
    """Values that leave the same rules share a branch."""
    residuals, slot = Residuals(workflow, branch.evidence, inf), workflow.slots[name]
    groups: dict[Residual, dict[str, float]] = {}
    for value, bit, chance in residuals.values[name]:
        groups.setdefault(residuals.after(residuals.root, name, bit), {})[value] = chance
    return [
        Branch(
            values=tuple(group),
            evidence={**branch.evidence, name: frozenset(group)},
            chance=branch.chance * sum(group.values()) if slot.prior and branch.chance is not None else None,
            cost=branch.cost + slot.price_at(price),
        )
        for group in groups.values()
    ]
