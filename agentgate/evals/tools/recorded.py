"""Labelled traffic: the lines that ``agentgate replay`` reads, each with ``expect``."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError, field_validator

from agentgate.errors import InputError
from agentgate.evals.datasets import Row, sample_groups, split_file
from agentgate.evals.tools.cases import Case, Json
from agentgate.files import numbered_lines, parse_json
from agentgate.validation import first_fault

NOTE = "grounding_cases: model-written and model-labelled, so its figures flatter real traffic."


class _Options(BaseModel):
    now: str | None = None


class _Request(BaseModel):
    messages: list[Json]
    tools: list[Json] | None = None
    agentgate: _Options | None = None


class _Line(Row):
    request: _Request
    reply: Json
    now: str | None = None
    expect: Literal["act", "ask"]
    about: list[str] | None = None
    kind: str | None = None
    why: str | None = None

    @field_validator("expect", mode="before")
    @classmethod
    def _accept_as_typed(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    def case(self) -> Case:
        request = self.request
        return Case(
            self.id,
            self.group,
            request.messages,
            request.tools,
            self.reply,
            self.now or (request.agentgate or _Options()).now,
            self.expect,
            self.about or (),
            self.kind or "",
            self.why or "",
        )


def load(data: Path, split: str, limit: int | None) -> list[Case]:
    return load_file(split_file(data, "grounding_cases", split), limit)


def load_file(path: Path, limit: int | None) -> list[Case]:
    """A line with no ``id`` is named by its number. Any bad line is an ``InputError``."""
    lines = []
    for number, text in numbered_lines(path):
        try:
            values = parse_json(text)
            if isinstance(values, dict) and values.get("id") in (None, ""):
                values["id"] = f"line {number}"
            lines.append(_Line.model_validate(values))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        except ValidationError as error:
            fault = ": ".join(filter(None, first_fault(error, _Line)))
            raise InputError(f"{path}, line {number}: {fault}") from error
    if not lines:
        raise InputError(
            f'{path} is empty; each line should be {{"request": ..., "reply": ..., "expect": ...}}'
        )
    return [line.case() for line in sample_groups(lines, limit)]
