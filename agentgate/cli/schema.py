"""``agentgate schema``: checking a workflow, and printing a file's JSON Schema."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agentgate.cli.options import Json
from agentgate.cli.output import print_json, printable
from agentgate.errors import ConfigError

if TYPE_CHECKING:
    from agentgate.workflows import Rule, Step, Workflow
    from agentgate.workflows.tree import Branch, Tree

app = typer.Typer(help="Check a workflow file, or print a schema for your editor.", no_args_is_help=True)


@app.command("print")
def print_schema(
    kind: Annotated[str, typer.Argument(metavar="config|workflow")], as_json: Json = False
) -> None:
    """Print the JSON Schema of the config file or of a workflow, with which an editor completes it."""
    from agentgate.api.json_schemas import SCHEMAS, schema_text

    if kind not in SCHEMAS:
        raise ConfigError(f"there is no schema for {kind}; name {' or '.join(SCHEMAS)}")
    if as_json:
        print_json(SCHEMAS[kind]())
    else:
        print(schema_text(kind), end="")


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A workflow, in YAML.")],
    price: Annotated[float, typer.Option(help="What the first question costs; later ones cost more.")] = 0.18,
    stakes: Annotated[float, typer.Option(help="What a wrong route is multiplied by.")] = 1.0,
    max_questions: Annotated[
        int, typer.Option(help="The most questions for one request.", min=1, max=100)
    ] = 3,
    as_json: Json = False,
) -> None:
    """Validate a workflow and draw its questions. Exit 1 if it has findings, 2 if it is wrong."""
    from agentgate.sensors.sensed import PRICE_GROWTH
    from agentgate.workflows.checking import check_workflow
    from agentgate.workflows.loading import MAX_COST, load_workflow
    from agentgate.workflows.tree import question_tree

    for flag, value in (("--price", price), ("--stakes", stakes)):
        if not 0 <= value <= MAX_COST:
            raise ConfigError(f"{flag} is {value:g}; give a number from 0 to {MAX_COST:g}")
    workflow = load_workflow(file)
    findings = check_workflow(workflow)
    prices = [price * (1 + PRICE_GROWTH * asked) for asked in range(max_questions)]
    tree = question_tree(workflow, prices, stakes=stakes) if workflow.rules else None
    if as_json:
        found = [asdict(finding) for finding in findings]
        print_json({"name": workflow.name, "ok": not findings, "findings": found, **_tree_json(tree)})
    else:
        sizes = {"option": workflow.options, "slot": workflow.slots, "rule": workflow.rules}
        lines = [f"{workflow.name}: {', '.join(_count(len(items), noun) for noun, items in sizes.items())}"]
        if tree is None:
            lines.append("With no rules there is no tree: it asks between the likeliest options.")
        else:
            lines += [*_drawn(workflow, tree.root, ""), _costs(tree)]
        lines += [f"{file}{f', line {f.line}' if f.line else ''}: {f.message}" for f in findings]
        lines.append(f"{_count(len(findings), 'finding')}." if findings else "No findings.")
        print("\n".join(printable(line.replace("\n", " ")) for line in lines))
    if findings:
        raise typer.Exit(1)


def _count(number: float, noun: str) -> str:
    return f"{round(number, 2):g} {noun}{'' if number == 1 else 's'}"


def _drawn(workflow: Workflow, branch: Branch, indent: str) -> Iterator[str]:
    label = f"{' or '.join(branch.values)}: " if branch.values else ""
    yield f"{indent}{label}{_said(workflow, branch.step) if branch.step else '…'}"
    for reply in branch.replies:
        yield from _drawn(workflow, reply, indent + "  ")


def _said(workflow: Workflow, step: Step) -> str:
    if step.slot is not None:
        return f'ask {step.slot}, "{workflow.slots[step.slot].question}"{"" if step.exact else " (inexact)"}'
    if step.action == "handoff":
        return "hand off"
    if step.action == "conditional":
        return "answer conditionally: " + "; ".join(_case(workflow, case) for case in step.cases)
    said = "undefined" if step.route is None else f"route to {step.route}"
    if step.certain:
        return said
    if step.posterior is None:
        return f"{said} (assumed)"
    return f"{said} (assumed, {step.posterior[step.route]:.0%} likely)"


def _case(workflow: Workflow, case: Rule) -> str:
    from agentgate.workflows.checking import conditions_text

    condition = f"if {conditions_text(workflow, case.when)}" if case.when else "otherwise"
    return f"{case.then or 'undefined'} {condition}"


def _costs(tree: Tree) -> str:
    least = "" if tree.complete else "at least "
    worst = f"Worst cost: {least}{tree.worst_cost:.3g} ({_count(tree.worst_questions, 'question')})."
    if tree.expected_cost is None or tree.expected_questions is None:
        expected = "Expected cost: none without priors."
    else:
        expected = (
            f"Expected cost: {least}{tree.expected_cost:.3g} ({_count(tree.expected_questions, 'question')})."
        )
    return f"{expected} {worst}{'' if tree.complete else ' The tree is too large to draw whole.'}"


def _tree_json(tree: Tree | None) -> dict[str, Any]:
    costs = ("expected_cost", "worst_cost", "expected_questions", "worst_questions")
    if tree is None:
        return dict.fromkeys((*costs, "complete", "tree"))
    figures = {name: _rounded(getattr(tree, name)) for name in costs}
    return {**figures, "complete": tree.complete, "tree": _branch_json(tree.root)}


def _branch_json(branch: Branch) -> dict[str, Any]:
    found: dict[str, Any] = {"values": branch.values, "chance": _rounded(branch.chance), "action": None}
    if (step := branch.step) is not None:
        found |= {
            name: getattr(step, name) for name in ("action", "slot", "route", "certain", "possible", "exact")
        }
    return found | {"replies": [_branch_json(reply) for reply in branch.replies]}


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 12)
