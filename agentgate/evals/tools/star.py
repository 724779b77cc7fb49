"""STAR: the queries of a person playing the assistant, and the same with one required value swapped."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from agentgate.evals.datasets import Row, load_rows, sample_groups
from agentgate.evals.tools.cases import UNDATED, Case, Json, calling, object_schema, spoken, tool, with_swap
from agentgate.evals.tools.schemas import read_schemas, schema_named

NOTE = (
    "star: built like sgd, from the queries of the person who played the assistant. A comparison such as "
    "'at least 3' becomes its value. All real queries count as good, though some hold slips "
    "or use a result that the set lacks, so false asks are overstated."
)
_OPERATOR = re.compile(r"api\.\w+\((.*)\)", re.DOTALL)


class _Input(BaseModel):
    name: str = Field(alias="Name")
    type: str = Field(alias="Type")
    label: str = Field("", alias="ReadableName")
    categories: list[str] = Field([], alias="Categories")

    @property
    def json_type(self) -> str:
        return {"Integer": "integer", "Boolean": "boolean"}.get(self.type, "string")


class _Api(BaseModel):
    input: list[_Input]
    required: list[str]


class _Turn(BaseModel):
    speaker: str
    text: str = ""
    api: str = ""
    constraints: list[Json] = []


class _Dialogue(Row):
    turns: list[_Turn]


def load(data: Path, split: str, limit: int | None) -> Iterator[Case]:
    dialogues = load_rows(data, "star", split, _Dialogue)
    path = data / "star" / "apis.json"
    apis = read_schemas(path, dict[str, _Api])
    values: defaultdict[tuple[str, str], set[Any]] = defaultdict(set)
    for turn in (turn for dialogue in dialogues for turn in dialogue.turns if turn.api):
        for slot, value in _arguments(turn, schema_named(apis, turn.api, path)).items():
            if isinstance(value, str | int):
                values[turn.api, slot].add(value)
    for dialogue in sample_groups(dialogues, limit):
        history: list[Json] = []
        for number, turn in enumerate(dialogue.turns):
            if not turn.api:
                history = [*history, spoken(turn.speaker, turn.text)]
                continue
            api = apis[turn.api]
            call = turn.api, _arguments(turn, api)
            tools = [tool(turn.api, turn.api.replace("_", " "), _parameters(api, call[1]))]
            real = Case(
                f"{dialogue.id}/{number}", dialogue.group, history, tools, calling([call]), UNDATED, "act"
            )
            yield from with_swap(real, call, {slot: values[turn.api, slot] for slot in api.required})


def _parameters(api: _Api, arguments: Json) -> Json:
    properties = {}
    for one in api.input:
        schema: Json = {"type": one.json_type} | ({"enum": one.categories} if one.categories else {})
        # STAR lets any input take several values, which its schemas do not show.
        if isinstance(arguments.get(one.name), list):
            schema = {"type": "array", "items": schema}
        properties[one.name] = schema | {"description": one.label}
    return object_schema(properties, api.required)


def _arguments(turn: _Turn, api: _Api) -> Json:
    textual = {one.name for one in api.input if one.json_type == "string"}
    arguments = {}
    for constraint in turn.constraints:
        for name, written in constraint.items():
            if (value := _operand(str(written).strip())) not in (None, ""):
                arguments[name] = str(value) if name in textual and isinstance(value, int) else value
    return arguments


def _operand(written: str) -> Any:
    if operator := _OPERATOR.fullmatch(written):
        written = operator[1]
    try:
        value = json.loads(written.lower() if written in ("True", "False") else written, strict=False)
    except ValueError:
        value = written.strip('"')
    return value.strip() if isinstance(value, str) else value
