"""How fast decisions are: `python benchmarks/decisions.py`.

All problems and priors are synthetic. Times are CPU time, beside a plain recursive form of the rule.
"""

import random
import time
from functools import partial

from agentgate.decision.problem import Inquiry, Problem
from agentgate.decision.solve import solve


def seconds(work, repeats=1):
    def once():
        start = time.thread_time()
        for _ in range(repeats):
            work()
        return (time.thread_time() - start) / repeats

    return min(once() for _ in range(3))


def plain_rule(problem, weights=None, asked=()):
    """The baseline: the rule for expected loss, with no shared states and no pruning."""
    weights = weights or problem.goals
    values = [sum(w * row.get(goal, 0) for goal, w in weights.items()) for row in problem.answers.values()]
    best = max(values)
    for name, question in problem.questions.items():
        if name not in asked and len(asked) < problem.max_questions:
            after = [
                {g: w * row[g] for g, w in weights.items() if row.get(g)} for row in question.replies.values()
            ]
            value = sum(plain_rule(problem, each, (*asked, name)) for each in after if each)
            best = max(best, value - question.price * sum(weights.values()))
    return best


def one_question(goals):
    answers = {goal: {goal: 1.0} for goal in goals} | {"all": dict.fromkeys(goals, 0.68)}
    which = Inquiry(0.18, {goal: {goal: 1.0} for goal in goals})
    return Problem(dict.fromkeys(goals, 1 / len(goals)), answers, {"which": which})


def random_prior(rng, names):
    weights = [rng.uniform(0.05, 1) for _ in names]
    return {name: weight / sum(weights) for name, weight in zip(names, weights, strict=True)}


def random_problem(seed, goals, questions, *, replies=2, noise=0.0, prior=True, cap=3):
    """Dense utilities and cheap questions, which leave the search little to prune."""
    rng = random.Random(seed)
    names = [f"g{index}" for index in range(goals)]
    inquiries = {}
    for index in range(questions):
        truth = {goal: rng.randrange(replies) for goal in names}
        rows = {
            str(reply): {goal: 1 - noise if truth[goal] == reply else noise / (replies - 1) for goal in names}
            for reply in range(replies)
        }
        inquiries[f"q{index}"] = Inquiry(rng.uniform(0.005, 0.02), rows)
    answers = {name: {goal: 1 if goal == name else rng.uniform(0, 0.3) for goal in names} for name in names}
    return Problem(random_prior(rng, names) if prior else dict.fromkeys(names), answers, inquiries, cap)


def time_one_question():
    print("One question, building the problem included (target: 100 µs)")
    for goals in ("ab", "abc", "abcde"):
        took = seconds(lambda goals=goals: solve(one_question(goals)), 1000)
        plain = seconds(lambda goals=goals: plain_rule(one_question(goals)), 1000)
        print(f"  {len(goals)} goals: {took * 1e6:.0f} µs, {took / plain:.2f} × the plain rule")


def time_exact_search():
    print("12 goals, 12 answers, 10 questions; slowest of 5 problems (target: 50 ms, exact)")
    cases = [{"prior": prior, "cap": cap} for prior in (True, False) for cap in (3, 5, None)]
    cases += [{"noise": 0.1, "replies": replies, "cap": 3} for replies in (2, 3, 4)]
    cases += [{"noise": 0.1, "cap": None}, {"noise": 0.1, "prior": False, "cap": 3}]
    for case in cases:
        problems = [random_problem(seed, 12, 10, **case) for seed in range(5)]
        took = max(seconds(partial(solve, problem)) for problem in problems)
        line = f"  {case}: {took * 1e3:.1f} ms, exact={all(solve(problem).exact for problem in problems)}"
        if case["cap"] == 3 and case.get("prior", True) and case.get("replies", 2) == 2:
            line += f", {took / seconds(partial(plain_rule, problems[0])):.3f} × the plain rule"
        print(line)


def time_large_problems():
    print("Large problems, with no cap")
    for goals, questions, noise, prior in [
        (12, 14, 0.1, True),
        (200, 50, 0.1, True),
        (1000, 100, 0, True),
        (1000, 100, 0, False),
    ]:
        problem = random_problem(0, goals, questions, noise=noise, prior=prior, cap=None)
        start = time.thread_time()
        decision = solve(problem)
        print(
            f"  {goals} goals, {questions} questions, noise={noise}, prior={prior}: "
            f"{time.thread_time() - start:.2f} s, exact={decision.exact}, "
            f"loss {decision.loss:.3f} against {decision.regret:.3f} for answering now"
        )


if __name__ == "__main__":
    time_one_question()
    time_exact_search()
    time_large_problems()
