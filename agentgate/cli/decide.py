"""``agentgate decide``: solve the problems in a file."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from agentgate.cli.options import Json
from agentgate.cli.output import complain, print_json, printable
from agentgate.errors import InputError


class Objective(StrEnum):
    EXPECTED = "expected"
    MINIMAX = "minimax"


@dataclass(frozen=True, slots=True)
class _Options:
    as_json: bool
    must_close: bool
    rng: random.Random | None
    """None unless the decision is to be drawn."""
    objective: Objective | None
    semantic: bool
    greedy: bool


def decide(
    file: Annotated[Path, typer.Argument(help="A problem in JSON or YAML, or one a line in .jsonl.")],
    as_json: Json = False,
    must_close: Annotated[
        bool, typer.Option("--must-close", help="Keep asking until the answer is settled.")
    ] = False,
    stochastic: Annotated[
        bool, typer.Option("--stochastic", help="Draw from the gate fitted to people.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Make --stochastic repeatable.")] = None,
    objective: Annotated[
        Objective | None, typer.Option(help="Which cost a plan minimises; expected if there is a prior.")
    ] = None,
    semantic: Annotated[bool, typer.Option("--semantic", help="Plan until one meaning is left.")] = False,
    greedy: Annotated[bool, typer.Option("--greedy", help="Plan by information gain for the price.")] = False,
) -> None:
    """Solve a problem: ask or act, and why. A file with "queries" gets a plan of questions."""
    from agentgate.files import numbered_lines, parse_json, read_document

    if seed is not None and not stochastic:
        raise InputError("--seed only applies to a drawn decision; add --stochastic")
    rng = random.Random(seed) if stochastic else None
    options = _Options(as_json, must_close, rng, objective, semantic, greedy)

    if file.suffix.lower() not in (".jsonl", ".ndjson"):
        document = read_document(file)
        if document is None:
            raise InputError(f'{file} is empty; write a problem with "goals" and "answers"')
        try:
            _print(_result(document, options))
        except InputError as error:
            raise InputError(f"{file}: {error}", field=error.field) from error
        return

    solved = failed = 0
    for number, line in numbered_lines(file):
        try:
            result = _result(parse_json(line), options)
        except InputError as error:
            complain(f"{file}, line {number}: {error}")
            failed += 1
        else:
            _print(result if isinstance(result, dict) else [f"Line {number}", *result, ""])
            solved += 1
    if failed:
        raise typer.Exit(2)
    if not solved:
        raise InputError(f"{file} is empty; write one problem a line")


def _print(result: dict[str, Any] | list[str]) -> None:
    if isinstance(result, dict):
        print_json(result)
    else:
        print(printable("\n".join(result)), flush=True)


def _result(document: Any, options: _Options) -> dict[str, Any] | list[str]:
    """What to print for one document: an object, or lines of words."""
    from agentgate.cli import decide_json, decide_words
    from agentgate.decision import planner
    from agentgate.decision.gate import FittedGate
    from agentgate.decision.parse import parse
    from agentgate.decision.problem import Problem
    from agentgate.decision.solve import solve

    problem = parse(document)
    if not isinstance(problem, Problem):
        if options.rng:
            raise InputError('a plan leaves nothing to chance; drop --stochastic, or give "answers"')
        objective = cast(planner.Objective | None, options.objective)
        planned = planner.plan(problem, objective=objective, semantic=options.semantic, greedy=options.greedy)
        return decide_json.of_plan(planned) if options.as_json else decide_words.of_plan(planned)

    if options.objective or options.semantic or options.greedy:
        raise InputError('--objective, --semantic and --greedy shape a plan; give "queries", or drop them')
    if options.must_close:
        problem = replace(problem, must_close=True)
    if options.rng and (problem.must_close or not problem.has_prior):
        raise InputError("--stochastic needs a prior for every goal, and no must_close; change one of them")
    drawn = options.rng is not None
    decision = FittedGate().draw(problem, options.rng) if options.rng else solve(problem)
    if options.as_json:
        return decide_json.of_decision(problem, decision, drawn=drawn)
    return decide_words.of_decision(problem, decision, drawn=drawn)
