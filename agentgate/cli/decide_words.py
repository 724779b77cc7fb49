"""Decisions and plans explained in words."""

import json
from collections.abc import Hashable, Iterator
from math import inf

from agentgate.decision.conflict import UNDEFINED, Conflict
from agentgate.decision.gate import FittedGate
from agentgate.decision.planner import Ending, Plan, Step, gains
from agentgate.decision.problem import TIE, Decision, Problem
from agentgate.decision.value import answer_regrets

_MOST_LISTED = 8


def of_decision(problem: Problem, decision: Decision, *, drawn: bool) -> list[str]:
    measure = "on average" if problem.has_prior else "at worst"
    lines = [
        f"{decision.action.capitalize()}: {_quoted(decision.choice)}.",
        f"The best answer now, {_quoted(decision.answer)}, loses {decision.regret:.4g} {measure}.",
    ]
    if decision.action == "ask":
        price = problem.questions[decision.choice].price
        lines.append(f"Asking loses {decision.loss:.4g} {measure}, including its price of {price:.4g}.")
    if drawn:
        chance = FittedGate().reaction(problem).ask
        lines.append(f"This was drawn from the fitted gate, which asks {chance:.0%} of the time here.")
    elif decision.action == "act":
        lines.append(_why_not_ask(problem, decision))
    if decision.closes is False:
        within = "" if problem.max_questions is None else f" within max_questions = {problem.max_questions}"
        lines.append(f"No way to settle the answer was found{within}, so must_close was set aside.")
    elif decision.closes and decision.action == "ask":
        lines.append("must_close forbids answering until the answer is settled.")
    if not decision.exact:
        lines.append("This is a heuristic: the problem is too large to search, and a lower loss may exist.")
    ranked = sorted(answer_regrets(problem).items(), key=lambda pair: round(pair[1], 9))
    rows = [f"  {round(regret, 12):<9.4g} {_quoted(answer)}" for answer, regret in ranked]
    return [*lines, "Regret of each answer:", *_shortened(rows)]


def _why_not_ask(problem: Problem, decision: Decision) -> str:
    if decision.regret <= TIE:
        return "There is nothing to gain by asking."
    if not problem.questions:
        return "There is no question to ask."
    if problem.max_questions == 0:
        return "max_questions is 0, so nothing may be asked."
    cheapest = min(question.price for question in problem.questions.values())
    if cheapest >= decision.regret - TIE:
        return f"The cheapest question costs {cheapest:.4g}, so asking cannot do better."
    return "No question was found to save more than it costs, alone or with others."


def of_plan(plan: Plan) -> list[str]:
    policy, conflict = plan.policy, plan.conflict
    aim = "the meaning" if plan.semantic else "every query"
    measure = "on average" if plan.objective == "expected" else "at worst"
    lines = [f"Ask: {_quoted(policy.question)}." if isinstance(policy, Step) else "Act: ask nothing."]
    if plan.cost == inf:
        lines.append(f"No way to settle {aim} was found with these questions.")
    else:
        lines.append(f"Settling {aim} costs {plan.cost:.4g} {measure}.")
    if not plan.exact:
        bound = "The best plan costs" if plan.kappa is not None else "No plan costs less than"
        lines.append(f"This is a heuristic. {bound} {plan.lower_bound:.4g}.")
    lines += ["Policy:", *_tree(conflict, policy, "  ", "")]
    if bits := gains(conflict):
        lines.append(f"Bits about the queries, and about the goal (prior: {conflict.prior_source}):")
        lines += _shortened([f"  {g.weighted:.4f}  {g.branch:.4f}  {_quoted(q)}" for q, g in bits.items()])
    return lines


def _tree(conflict: Conflict, policy: Step | Ending, indent: str, lead: str) -> Iterator[str]:
    if isinstance(policy, Step):
        cost = conflict.clarifications[policy.question].cost
        yield f"{indent}{lead}ask {_quoted(policy.question)} (price {cost:.4g})"
        for reply, rest in policy.then.items():
            yield from _tree(conflict, rest, f"{indent}  ", f"if {_quoted(reply)}: ")
    elif policy.kind == "conditional":
        yield f"{indent}{lead}answer case by case"
        for branch in policy.branches:
            yield f"{indent}  for {_quoted(branch)}: {_outcomes(conflict, branch)}"
    else:
        yield f"{indent}{lead}{_outcomes(conflict, policy.branches[0])}"


def _outcomes(conflict: Conflict, branch: str) -> str:
    outcomes = {name: query.outcome(branch) for name, query in conflict.queries.items()}
    return ", ".join(
        f"{name} is {'undefined' if outcome is UNDEFINED else _quoted(outcome)}"
        for name, outcome in outcomes.items()
    )


def _shortened(rows: list[str]) -> list[str]:
    hidden = len(rows) - _MOST_LISTED
    return [*rows[:_MOST_LISTED], f"  and {hidden} more"] if hidden > 1 else rows


def _quoted(value: Hashable) -> str:
    return json.dumps(value, ensure_ascii=False)
