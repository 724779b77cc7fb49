"""The cheapest tree of questions that settles the queries, and nothing else about the branches."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import compress
from math import inf, log2
from typing import Literal

from agentgate.decision.conflict import UNDEFINED, Conflict
from agentgate.decision.search import ACT, State
from agentgate.decision.solve import Found, find, find_greedily
from agentgate.decision.table import Table, flags
from agentgate.decision.value import information_gains
from agentgate.errors import InputError

Objective = Literal["expected", "minimax"]


@dataclass(frozen=True, slots=True)
class Ending:
    kind: Literal["answer", "undefined", "conditional"]
    """The branches agree; or no query is defined on them; or they differ, and each case is to be stated."""
    branches: tuple[str, ...]
    answers: Mapping[str, Hashable]
    """Query -> the answer that these branches agree on. A query that is undefined or open is absent."""


@dataclass(frozen=True, slots=True)
class Step:
    question: str
    then: Mapping[str, "Step | Ending"]
    """Reply -> what follows."""


@dataclass(frozen=True, slots=True)
class Gain:
    """A question's expected information, in bits."""

    queries: Mapping[str, float]
    weighted: float
    branch: float


@dataclass(frozen=True, slots=True)
class Plan:
    conflict: Conflict
    """The family of branches, their outcomes, the candidate questions, their costs and the prior."""
    policy: Step | Ending
    cost: float
    """What the policy costs; infinite if it cannot close."""
    kappa: float | None
    """The least that any policy costs, or None if the conflict was too large to find out."""
    lower_bound: float
    """No policy costs less, so the policy's regret is at most ``cost - lower_bound``."""
    objective: Objective
    semantic: bool
    exact: bool
    """False if a heuristic chose the policy."""


def plan(
    conflict: Conflict, *, objective: Objective | None = None, semantic: bool = False, greedy: bool = False
) -> Plan:
    """Plan for the expected cost if there is a prior, and otherwise for the worst case.

    ``semantic`` goes on until one meaning is left. ``greedy`` always takes the most bits for the
    price, and still looks for κ, as evidence of what that loses.
    """
    objective = objective or ("expected" if conflict.has_prior else "minimax")
    if objective == "expected" and not conflict.has_prior:
        raise InputError("an expected cost needs a prior; give every goal one, or use minimax", field="goals")
    labels = conflict.meaning_labels() if semantic else conflict.outcome_labels()
    table = Table(conflict.as_problem(labels, use_prior=objective == "expected"))
    if not _can_close(table, labels):
        return Plan(
            conflict, _ending(conflict, table, table.everyone), inf, inf, inf, objective, semantic, True
        )
    best = find(table, None, must_close=True)
    chosen = find_greedily(table, None, must_close=True) if greedy else best
    return Plan(
        conflict,
        policy=_policy(conflict, chosen, chosen.search.state(table.everyone, 0, chosen.depth)),
        cost=chosen.loss,
        kappa=best.loss if best.exact else None,
        lower_bound=best.loss if best.exact else _information_bound(table, labels),
        objective=objective,
        semantic=semantic,
        exact=chosen.exact,
    )


def gains(conflict: Conflict) -> dict[str, Gain] | None:
    """Each question's information gain; None with no prior, since none is ever assumed."""
    by_query = {}
    for name, query in conflict.queries.items():
        labels = {branch: query.label(branch) for branch in conflict.branches}
        bits = information_gains(conflict.as_problem(labels, use_prior=True))
        if bits is None:
            return None
        by_query[name] = bits
    return {
        question: Gain(
            queries={name: bits[question][0] for name, bits in by_query.items()},
            weighted=sum(
                conflict.queries[name].weight * bits[question][0] for name, bits in by_query.items()
            ),
            branch=next(iter(by_query.values()))[question][1],
        )
        for question in conflict.clarifications
    }


def _can_close(table: Table, labels: Mapping[str, Hashable]) -> bool:
    """Whether every two branches with different labels differ in some reply."""
    rows = [likelihoods for replies in table.replies for _, _, likelihoods in replies]
    seen: dict[tuple[float, ...], Hashable] = {}
    return all(
        seen.setdefault(tuple(replies), labels[branch]) == labels[branch]
        for branch, *replies in zip(table.goals, *rows, strict=True)
    )


def _information_bound(table: Table, labels: Mapping[str, Hashable]) -> float:
    """The bits that closing needs, at the lowest price that any question asks for a bit."""
    masses: defaultdict[Hashable, float] = defaultdict(float)
    for branch, weight in zip(table.goals, table.prior, strict=True):
        masses[labels[branch]] += weight
    bits = -sum(mass * log2(mass) for mass in masses.values()) if table.has_prior else log2(len(masses))
    offers = zip(table.prices, map(len, table.replies), strict=True)
    return bits * min((price / log2(replies) for price, replies in offers if replies > 1), default=0.0)


def _policy(conflict: Conflict, found: Found, state: State) -> Step | Ending:
    search, (live, _, left) = found.search, state
    question = search.question_at(state)
    if question == ACT:
        return _ending(conflict, search.table, live)
    name = search.table.questions[question]
    cells = zip(conflict.clarifications[name].cells, search.table.replies[question], strict=True)
    return Step(
        name,
        {
            reply: _policy(conflict, found, search.state(live & givers, 0, left - 1))
            for reply, (givers, _, _) in cells
            if live & givers
        },
    )


def _ending(conflict: Conflict, table: Table, live: int) -> Ending:
    branches = tuple(compress(table.goals, flags(live)))
    agreed = {
        name: query.outcome(branches[0])
        for name, query in conflict.queries.items()
        if len({query.label(branch) for branch in branches}) == 1
    }
    answers = {name: outcome for name, outcome in agreed.items() if outcome is not UNDEFINED}
    if len(agreed) < len(conflict.queries):
        return Ending("conditional", branches, answers)
    return Ending("answer" if answers else "undefined", branches, answers)
