"""The one rule: loss = min(regret of the best answer now, price + loss after the reply)."""

from agentgate.decision.problem import TIE, Decision, Problem


def solve(problem: Problem) -> Decision:
    weights = {goal: 1.0 if prior is None else prior for goal, prior in problem.goals.items() if prior != 0}
    return _solve(problem, weights, list(problem.questions), problem.max_questions)


def _solve(problem: Problem, weights: dict[str, float], unasked: list[str], left: int | None) -> Decision:
    best = {goal: max(row.get(goal, 0.0) for row in problem.answers.values()) for goal in weights}
    total = sum(weights.values())
    answer, regret = "", float("inf")
    for name, row in problem.answers.items():
        gaps = {goal: best[goal] - row.get(goal, 0.0) for goal in weights}
        mean = sum(weights[goal] * gap for goal, gap in gaps.items()) / total
        value = mean if problem.has_prior else max(gaps.values())
        if value < regret - TIE:
            answer, regret = name, value
    decision = Decision("act", answer, regret, regret, True, answer)
    for name in unasked if left != 0 else ():
        question, rest = problem.questions[name], [other for other in unasked if other != name]
        outcomes = []
        for likelihoods in question.replies.values():
            if after := {g: w * likelihoods[g] for g, w in weights.items() if likelihoods.get(g)}:
                loss = _solve(problem, after, rest, None if left is None else left - 1).loss
                outcomes.append(loss * sum(after.values()) / total if problem.has_prior else loss)
        loss = question.price + (sum(outcomes) if problem.has_prior else max(outcomes))
        if loss < decision.loss - TIE:
            decision = Decision("ask", name, regret, loss, True, answer)
    return decision
