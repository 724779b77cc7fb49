"""Cases from a user's own file."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

from agentgate.errors import InputError
from agentgate.evals.datasets import read_rows, sample_groups
from agentgate.evals.gate.cases import Case, Detail, distinguishable

MAX_GOALS = 100


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    request: Annotated[str, StringConstraints(min_length=1)]
    goal: str = ""
    other_goals: list[str] = []
    reply: str = ""
    id: str = ""
    group: str = ""

    @model_validator(mode="before")
    @classmethod
    def _accept_as_typed(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        named = {"_".join(name.lower().split()): value for name, value in values.items() if value is not None}
        if isinstance(others := named.get("other_goals"), str):
            named["other_goals"] = [goal for goal in others.split("|") if goal.strip()]
        if named.get("other_goals") and named.get("goal") in (None, ""):
            raise ValueError("other_goals needs a goal, the one that this user has")
        return named


def load_file(path: Path, limit: int | None) -> list[Case]:
    """A row without a goal is a clear request. Rows with the same request are each other's rivals."""
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise InputError(f'{path} is a spreadsheet; save it as JSON Lines, with one {{"request": …}} a line')
    lines = read_rows(path, _Line)
    goals: dict[str, dict[str, None]] = defaultdict(dict)
    for line in lines:
        goals[line.request] |= dict.fromkeys(filter(None, (line.goal, *line.other_goals)))
        if len(goals[line.request]) > MAX_GOALS:
            raise InputError(f"{path}: {line.request[:60]!r} has more than the limit of {MAX_GOALS} goals")
    known = {request: distinguishable([*found], request) for request, found in goals.items()}
    cases = []
    for number, line in enumerate(lines, start=1):
        if line.goal and line.goal not in known[line.request]:
            raise InputError(
                f"{path}: row {number}: the goal {line.goal[:60]!r} cannot be told from another; give "
                "other_goals in different words, or leave out the goal if the request is clear"
            )
        rivals = tuple(goal for goal in known[line.request] if goal != line.goal)
        details = (Detail(line.goal, rivals, line.reply or line.goal),) if line.goal else ()
        cases.append(Case(line.id or str(number), line.group or line.request, "open", line.request, details))
    return sample_groups(cases, limit)
