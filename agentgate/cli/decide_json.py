"""Decisions and plans as ``decide --json`` prints them."""

from dataclasses import asdict
from math import isfinite
from typing import Any

from agentgate.decision.gate import FittedGate
from agentgate.decision.planner import Ending, Plan, Step, gains
from agentgate.decision.problem import Decision, Problem
from agentgate.decision.value import evpi


def of_decision(problem: Problem, decision: Decision, *, drawn: bool) -> dict[str, Any]:
    gate = FittedGate()
    result = {
        "action": decision.action,
        "choice": decision.choice,
        "regret": decision.regret,
        "loss": decision.loss,
        "exact": decision.exact,
        "answer": decision.answer,
        "p_ask": gate.p_ask(decision.regret) if problem.has_prior else None,
    }
    if problem.must_close:
        result["closes"] = decision.closes
    if drawn:
        result["reaction"] = asdict(gate.reaction(problem))
    return _rounded(result)


def of_plan(plan: Plan) -> dict[str, Any]:
    conflict, policy = plan.conflict, plan.policy
    labels = conflict.meaning_labels() if plan.semantic else conflict.outcome_labels()
    regret = evpi(conflict.as_problem(labels, use_prior=plan.objective == "expected"))
    bits = gains(conflict)
    candidates = {
        name: {
            "replies": each.cells,
            "targets": each.targets,
            "source": each.source,
            "gain": _rounded(asdict(bits[name])) if bits else None,
        }
        for name, each in conflict.clarifications.items()
    }
    prior = {"weights": _rounded(dict(conflict.branches)), "source": conflict.prior_source}
    return {
        "action": "ask" if isinstance(policy, Step) else "act",
        "choice": policy.question if isinstance(policy, Step) else policy.kind,
        **_rounded({"regret": regret, "loss": plan.cost}),
        "exact": plan.exact,
        "plan": {
            "family": list(conflict.branches),
            "outcomes": {name: query.outcomes for name, query in conflict.queries.items()},
            "questions": candidates,
            "costs": {name: each.cost for name, each in conflict.clarifications.items()},
            "prior": prior if conflict.has_prior else None,
            "policy": _policy(policy),
            **_rounded({"kappa": plan.kappa, "lower_bound": plan.lower_bound}),
            "objective": plan.objective,
            "semantic": plan.semantic,
        },
    }


def _policy(policy: Step | Ending) -> dict[str, Any]:
    if isinstance(policy, Ending):
        return {"end": policy.kind, "goals": policy.branches, "answers": policy.answers}
    return {"ask": policy.question, "then": {reply: _policy(rest) for reply, rest in policy.then.items()}}


def _rounded(fields: dict[str, Any]) -> dict[str, Any]:
    """Without the last digits' rounding noise, and with null for the infinity that JSON lacks."""

    def clean(value: Any) -> Any:
        if isinstance(value, float):
            return round(float(f"{value:.14g}"), 12) if isfinite(value) else None
        return _rounded(value) if isinstance(value, dict) else value

    return {key: clean(value) for key, value in fields.items()}
