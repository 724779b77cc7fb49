"""From a JSON or YAML document to a checked ``Problem``, or to a ``Conflict`` for the planner."""

from collections.abc import Hashable, Mapping
from math import fsum
from typing import Any

from agentgate.decision.conflict import Clarification, Conflict, Query
from agentgate.decision.fields import child, invalid, known, mapping, number, record, shown, text
from agentgate.decision.problem import Inquiry, Problem

DEFAULT_PRICE = 0.18
MAX_GOALS = 20_000
MAX_REPLIES = 20_000
MAX_CELLS = 5_000_000
"""The most that goals × (answers + replies) may come to, and likewise answers × replies."""
SUM_TOLERANCE = 1e-3
"""Probabilities rounded to four places pass, and are scaled to sum to exactly 1."""

_PROBLEM = '{"goals": {"tea": 1}, "answers": {"bring tea": {"tea": 1}}}'
_QUESTION = '{"price": 0.18, "replies": {"T": {"tea": 1}}}'
_QUERY = '{"outcomes": {"tea": "kettle"}}'
_ROW = '{"tea": 1}'

Goals = Mapping[str, float | None]


def parse(document: Any) -> Problem | Conflict:
    """A conflict if the document has ``queries``, and otherwise a problem."""
    if isinstance(document, dict) and "queries" in document:
        return parse_conflict(document)
    return parse_problem(document)


def parse_problem(document: Any) -> Problem:
    optional = ("questions", "max_questions", "must_close")
    fields = record(document, "", _PROBLEM, required=("goals", "answers"), optional=optional)
    goals = _goals(fields["goals"])
    answers = mapping(fields["answers"], "answers", f'{{"bring tea": {_ROW}}}')
    questions = _question_records(fields, optional=("price",))
    _check_size(len(goals), len(answers), questions)
    must_close = fields.get("must_close", False)
    if not isinstance(must_close, bool):
        raise invalid("must_close", f"{shown(must_close)} is not a switch; write true or false")
    return Problem(
        goals,
        {name: _utilities(row, child("answers", name), goals) for name, row in answers.items()},
        {name: _inquiry(each, child("questions", name), goals) for name, each in questions.items()},
        _cap(fields.get("max_questions", 3)),
        must_close,
    )


def parse_conflict(document: Any) -> Conflict:
    if isinstance(document, dict) and "answers" in document:
        raise invalid("answers", 'a file has "answers" to decide or "queries" to plan; remove one of them')
    example = f'{{"goals": {_ROW}, "queries": {{"needs": {_QUERY}}}}}'
    optional = ("questions", "prior_source", "meanings")
    fields = record(document, "", example, required=("goals", "queries"), optional=optional)
    goals = _goals(fields["goals"])
    records = mapping(fields["queries"], "queries", f'{{"needs": {_QUERY}}}')
    questions = _question_records(fields, optional=("price", "targets", "source"))
    # A plan may need an answer for every goal, and reads the questions once for each query.
    _check_size(len(goals) * len(records), len(goals), questions)
    queries = {name: _query(each, child("queries", name), goals) for name, each in records.items()}
    source = fields.get("prior_source")
    if not source and None not in goals.values():
        raise invalid("prior_source", 'a plan says where its prior came from; add it, such as "synthetic"')
    return Conflict(
        goals,
        queries,
        {
            name: _clarification(each, child("questions", name), goals, queries)
            for name, each in questions.items()
        },
        None if source is None else text(source, "prior_source"),
        _meanings(fields.get("meanings", {}), goals, queries),
    )


def _goals(value: Any) -> Goals:
    goals = mapping(value, "goals", '{"tea": 0.6, "coffee": 0.4}, or with null for every prior')
    if len(goals) > MAX_GOALS:
        raise invalid("goals", f"{len(goals):,} is over the limit of {MAX_GOALS:,}; merge similar goals")
    without = [name for name, prior in goals.items() if prior is None]
    if len(without) == len(goals):
        return goals
    if without:
        fix = "give every goal a prior, or make them all null"
        raise invalid(child("goals", without[0]), f"is null while other goals have a prior; {fix}")
    priors = {name: number(prior, child("goals", name), least=0, most=1) for name, prior in goals.items()}
    total = fsum(priors.values())
    if abs(total - 1) > SUM_TOLERANCE:
        raise invalid("goals", f"the priors sum to {total:.6g}; make them sum to 1, or make them all null")
    return {name: prior / total for name, prior in priors.items()}


def _cap(value: Any) -> int | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or (type(value) is int and value >= 0):
        return value
    raise invalid("max_questions", f"{shown(value)} is not a count; give 0 or more, or null for no cap")


def _question_records(fields: dict[str, Any], optional: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    if fields.get("questions") is None:
        return {}
    questions = mapping(fields["questions"], "questions", f'{{"which": {_QUESTION}}}', may_be_empty=True)
    replies = 0
    for name, each in questions.items():
        field = child("questions", name)
        record(each, field, _QUESTION, required=("replies",), optional=optional)
        replies += len(mapping(each["replies"], child(field, "replies"), f'{{"T": {_ROW}}}'))
        if replies > MAX_REPLIES:
            raise invalid(
                "questions", f"over the limit of {MAX_REPLIES:,} replies in all; drop some questions"
            )
    return questions


def _check_size(goals: int, answers: int, questions: dict[str, dict[str, Any]]) -> None:
    replies = sum(len(each["replies"]) for each in questions.values())
    sizes = {
        "goals × (answers + replies)": goals * (answers + replies),
        "answers × replies": answers * replies,
    }
    for product, cells in sizes.items():
        if cells > MAX_CELLS:
            cause = f"{product} is {cells:,}, over the limit of {MAX_CELLS:,}"
            raise invalid("", f"{cause}; merge similar goals or answers, or drop some questions")


def _utilities(value: Any, field: str, goals: Goals) -> dict[str, float]:
    row = mapping(value, field, _ROW, may_be_empty=True)
    return {known(goal, goals, field, "goal"): number(each, child(field, goal)) for goal, each in row.items()}


def _likelihoods(value: Any, field: str, goals: Goals) -> dict[str, float]:
    if isinstance(value, list):
        return {known(text(goal, field), goals, field, "goal"): 1.0 for goal in value}
    return {
        known(goal, goals, field, "goal"): number(each, child(field, goal), least=0, most=1)
        for goal, each in mapping(value, field, f'{_ROW} or ["tea"]', may_be_empty=True).items()
    }


def _inquiry(fields: dict[str, Any], field: str, goals: Goals) -> Inquiry:
    price = number(fields.get("price", DEFAULT_PRICE), child(field, "price"), least=0)
    field = child(field, "replies")
    replies = {name: _likelihoods(row, child(field, name), goals) for name, row in fields["replies"].items()}
    totals = dict.fromkeys(goals, 0.0)
    for row in replies.values():
        for goal, likelihood in row.items():
            totals[goal] += likelihood
    for goal, total in totals.items():
        if abs(total - 1) > SUM_TOLERANCE:
            cause = f"the likelihoods for the goal {shown(goal)} sum to {total:.6g}"
            raise invalid(field, f"{cause}; make them sum to 1 over the replies")
    return Inquiry(
        price,
        {name: {goal: each / totals[goal] for goal, each in row.items()} for name, row in replies.items()},
    )


def _clarification(
    fields: dict[str, Any], field: str, goals: Goals, queries: Mapping[str, Query]
) -> Clarification:
    inquiry = _inquiry(fields, field, goals)
    cells = {}
    for reply, row in inquiry.replies.items():
        if any(0 < likelihood < 1 for likelihood in row.values()):
            fix = 'put each goal under one reply, or use "answers" instead of "queries"'
            raise invalid(child(child(field, "replies"), reply), f"a plan needs exact replies; {fix}")
        cells[reply] = tuple(goal for goal, likelihood in row.items() if likelihood)
    targets, place = fields.get("targets", []), child(field, "targets")
    if not isinstance(targets, list):
        raise invalid(place, f'expected a list, not {shown(targets)}; write it like ["needs"]')
    source = fields.get("source")
    return Clarification(
        inquiry.price,
        cells,
        tuple(known(text(target, place), queries, place, "query") for target in targets),
        None if source is None else text(source, child(field, "source")),
    )


def _query(value: Any, field: str, goals: Goals) -> Query:
    fields = record(value, field, _QUERY, required=("outcomes",), optional=("weight",))
    place = child(field, "outcomes")
    outcomes: dict[str, Hashable] = {}
    for goal, outcome in mapping(fields["outcomes"], place, '{"tea": "kettle"}', may_be_empty=True).items():
        known(goal, goals, place, "goal")
        if type(outcome) in (int, float):
            number(outcome, child(place, goal))
        elif not isinstance(outcome, bool | None):
            text(outcome, child(place, goal))
        outcomes[goal] = outcome
    return Query(outcomes, number(fields.get("weight", 1), child(field, "weight"), least=0))


def _meanings(value: Any, goals: Goals, queries: Mapping[str, Query]) -> dict[str, str]:
    meanings = mapping(value, "meanings", '{"tea": "drink", "chai": "drink"}', may_be_empty=True)
    first: dict[str, str] = {}
    for goal, meaning in meanings.items():
        field = child("meanings", known(goal, goals, "meanings", "goal"))
        other = first.setdefault(text(meaning, field), goal)
        if any(query.label(goal) != query.label(other) for query in queries.values()):
            raise invalid(
                field, f"means the same as {shown(other)} but has another outcome; rename the meaning"
            )
    return meanings
