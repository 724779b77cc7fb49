"""or_sharc: say yes, say no, or ask for a condition of a written rule.

agentgate does not read rules from prose, so each rule's workflow is transcribed from its labelled rows: every
follow-up question is a yes-or-no slot, and every row that ends in yes or no is a rule. This measures reading
a scenario and planning, and cannot be compared with systems that are given only the prose.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from agentgate.evals.datasets import Row, load_rows, sample_groups
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import rate
from agentgate.evals.voi.real_reading import YES_NO, Case, reader_of, reading_table
from agentgate.sensors.slots import Encoder
from agentgate.workflows import Evidence, Option, Rule, Slot, Workflow, next_step
from agentgate.workflows.model import folded

_PRICE = 0.01
"""The set's answerers ask until the rule is settled."""


class _FollowUp(BaseModel):
    question: str
    answer: str


class _Enquiry(Row):
    question: str
    scenario: str
    history: list[_FollowUp]
    evidence: list[_FollowUp]
    answer: str
    decision: Literal["yes", "no", "ask"]


def condition_tables(
    data: Path, split: str, encoders: Mapping[str, Encoder | None], limit: int | None
) -> list[Table]:
    rows = sample_groups(load_rows(data, "or_sharc", split, _Enquiry), limit)
    by_rule: dict[str, list[_Enquiry]] = {}
    for row in rows:
        by_rule.setdefault(_rule_name(row), []).append(row)
    workflows = {name: _workflow(name, some) for name, some in by_rule.items()}
    cases = [_case(row, workflows[_rule_name(row)]) for row in rows]
    scenarios: dict[str, Sequence[Evidence]] = {"ignored": [{} for _ in rows]}
    for name, encoder in encoders.items():
        scenarios[f"read by {name}"] = list(map(reader_of(cases, encoder), cases))
    scenarios["labelled facts"] = [_facts(row.evidence) for row in rows]
    decisions: list[dict[str, Cell]] = []
    for name, heard in scenarios.items():
        right = [
            _decision(case.workflow, {**evidence, **_facts(row.history)}) == row.decision
            for row, case, evidence in zip(rows, cases, heard, strict=True)
        ]
        decisions.append({"scenario": name, "right": rate(right, [row.group for row in rows])})
    return [Table("or_sharc: yes, no or ask", decisions), reading_table("or_sharc", cases, encoders)]


def _rule_name(row: _Enquiry) -> str:
    """One rule answers "Can I?" and "Am I barred?" in opposite ways."""
    return f"{row.group}: {folded(row.question)}"


def _facts(follow_ups: Sequence[_FollowUp]) -> dict[str, frozenset[str]]:
    answers = {folded(one.question): folded(one.answer) for one in follow_ups}
    return {question: frozenset([answer]) for question, answer in answers.items() if answer in YES_NO}


def _workflow(name: str, rows: Sequence[_Enquiry]) -> Workflow:
    questions = [one.question for row in rows for one in (*row.history, *row.evidence)]
    questions += [row.answer for row in rows if row.decision == "ask"]
    rules = [
        Rule(_facts([*row.evidence, *row.history]), row.decision) for row in rows if row.decision != "ask"
    ]
    return Workflow(
        name,
        {answer: Option() for answer in YES_NO},
        {folded(question): Slot(question, YES_NO) for question in questions},
        tuple(sorted(rules, key=lambda rule: -len(rule.when))),
    )


def _case(row: _Enquiry, workflow: Workflow) -> Case:
    given = {question: answer for question, (answer,) in _facts(row.evidence).items()}
    withheld = frozenset([folded(row.answer)] if row.decision == "ask" else []).difference(given)
    return Case(row.group, workflow, [(None, row.scenario)], given, withheld)


def _decision(workflow: Workflow, evidence: Evidence) -> str | None:
    step = next_step(workflow, evidence, price=_PRICE, questions_left=len(workflow.slots))
    return "ask" if step.action == "ask" else step.route
