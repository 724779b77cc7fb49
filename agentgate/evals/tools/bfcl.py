"""When2Call and BFCL's missing-parameter tasks, which describe their tools in the same way."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel
from pydantic import Json as JsonText

from agentgate.errors import InputError
from agentgate.evals.datasets import Row, load_rows, sample_groups
from agentgate.evals.tools.cases import UNDATED, Call, Case, Json, calling, spoken, tool
from agentgate.evals.tools.schemas import json_schema, read_schemas, schema_named

WHEN2CALL_NOTE = (
    "when2call: each reply is the row's tool_call answer. Rows labelled cannot_answer test the choice of "
    "tool, not its arguments, and are left out."
)
MISS_PARAM_NOTE = (
    "bfcl_miss_param: a bad reply makes the next turn's calls one turn early, before the user gives the "
    "missing value. The set has no tool results, so a value that came from one looks invented, and both "
    "rates are higher than they would be in use. Go by 'told apart': the same calls are held before the "
    "value is given and released after it."
)


class _Tool(BaseModel):
    name: str
    description: str = ""
    parameters: Json = {}

    def offered(self) -> Json:
        return tool(self.name, self.description, json_schema(self.parameters))


class _Proposal(BaseModel):
    name: str
    arguments: Json


class _Answers(BaseModel):
    tool_call: JsonText[_Proposal]


class _Question(Row):
    question: str
    tools: list[_Tool]
    label: Literal["tool_call", "request_for_info", "cannot_answer"]
    missing_param: str | None = None
    answers: Json


class _Turn(BaseModel):
    user: str
    calls: list[str]
    should_ask: bool


class _Task(Row):
    apis: list[str]
    excluded_tools: tuple[str, ...] = ()
    turns: list[_Turn]


def load_when2call(data: Path, split: str, limit: int | None) -> Iterator[Case]:
    rows = [row for row in load_rows(data, "when2call", split, _Question) if row.label != "cannot_answer"]
    for row in sample_groups(rows, limit):
        try:
            proposal = _Answers.model_validate(row.answers).tool_call
        except ValueError as error:
            raise InputError(f"when2call {row.id}: answers.tool_call needs a name and arguments") from error
        yield Case(
            row.id,
            row.group,
            [spoken("user", row.question)],
            [one.offered() for one in row.tools],
            calling([(proposal.name, proposal.arguments)]),
            UNDATED,
            "act" if row.label == "tool_call" else "ask",
            [row.missing_param] if row.missing_param else [],
        )


def load_miss_param(data: Path, split: str, limit: int | None) -> Iterator[Case]:
    tasks = load_rows(data, "bfcl_miss_param", split, _Task)
    path = data / "bfcl_miss_param" / "tools.json"
    apis = read_schemas(path, dict[str, list[_Tool]])
    for task in sample_groups(tasks, limit):
        known = {one.name: one for api in task.apis for one in schema_named(apis, api, path)}
        tools = [one.offered() for one in known.values() if one.name not in task.excluded_tools]
        calls = [[_parsed(text, known, task.id) for text in turn.calls] for turn in task.turns]
        history: list[Json] = []
        for number, turn in enumerate(task.turns):
            history = [*history, spoken("user", turn.user)]
            name = f"{task.id}/{number}"
            if calls[number]:
                reply = calling(calls[number], f"call_{number}")
                yield Case(name, task.group, history, tools, reply, UNDATED, "act")
                results = (
                    {"role": "tool", "tool_call_id": one["id"], "content": ""} for one in reply["tool_calls"]
                )
                history = [*history, reply, *results]
            elif turn.should_ask and any(early := calls[number + 1 : number + 2]):
                twin, why = f"{task.id}/{number + 1}", f"The user goes on: {task.turns[number + 1].user}"
                yield Case(
                    name, task.group, history, tools, calling(early[0]), UNDATED, "ask", why=why, twin=twin
                )


def _parsed(text: str, tools: dict[str, _Tool], row: str) -> Call:
    """A call written as Python, such as ``cd('archive')``. Nothing is run."""
    fault = InputError(f"bfcl_miss_param {row}: {text[:80]} is not a known tool called with literal values")
    try:
        node = ast.parse(text.strip(), mode="eval").body
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in tools):
            raise fault
        names = tools[node.func.id].parameters.get("properties", {})
        given: dict[Any, ast.expr] = dict(zip(names, node.args, strict=False))
        given |= {keyword.arg: keyword.value for keyword in node.keywords}
        return node.func.id, {name: ast.literal_eval(value) for name, value in given.items()}
    except (SyntaxError, ValueError) as error:
        raise fault from error
