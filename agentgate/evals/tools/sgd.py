"""Schema-Guided Dialogue: every real call, and the same call with one required value swapped."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from agentgate.evals.datasets import Row, load_rows, sample_groups
from agentgate.evals.tools.cases import Case, Json, calling, object_schema, spoken, tool, with_swap
from agentgate.evals.tools.schemas import read_schemas, schema_named

NOW = "2019-03-01T12:00:00+00:00"
NOTE = (
    "sgd: the history is the dialogue's text, since the set has no tool results. A swapped value is drawn "
    "from that slot's values in the split, and may by chance occur in the dialogue too."
)


class _Slot(BaseModel):
    name: str
    description: str
    is_categorical: bool
    possible_values: list[str]


class _Intent(BaseModel):
    name: str
    description: str
    required_slots: list[str]
    optional_slots: dict[str, str]


class _Service(BaseModel):
    service_name: str
    slots: list[_Slot]
    intents: list[_Intent]


class _Call(BaseModel):
    method: str
    parameters: dict[str, str]


class _Frame(BaseModel):
    service: str
    call: _Call | None = None


class _Turn(BaseModel):
    speaker: str
    text: str
    frames: list[_Frame] = []


class _Dialogue(Row):
    services: list[str]
    turns: list[_Turn]

    def calls(self) -> Iterator[tuple[int, str, _Call]]:
        for number, turn in enumerate(self.turns):
            yield from ((number, frame.service, frame.call) for frame in turn.frames if frame.call)


def load(data: Path, split: str, limit: int | None) -> Iterator[Case]:
    dialogues = load_rows(data, "sgd", split, _Dialogue)
    path = data / "sgd" / "schema.json"
    services = {service.service_name: _tools(service) for service in read_schemas(path, list[_Service])}
    values: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for dialogue in dialogues:
        for _, service, call in dialogue.calls():
            for slot, value in call.parameters.items():
                values[service, slot].add(value)
    for dialogue in sample_groups(dialogues, limit):
        tools = {
            name: one
            for used in dialogue.services
            for name, one in schema_named(services, used, path).items()
        }
        for number, service, call in dialogue.calls():
            name = f"{service}_{call.method}"
            required = schema_named(tools, name, path)["function"]["parameters"]["required"]
            history = [spoken(turn.speaker, turn.text) for turn in dialogue.turns[:number]]
            made = name, call.parameters
            real = Case(
                f"{dialogue.id}/{number}/{service}",
                dialogue.group,
                history,
                list(tools.values()),
                calling([made]),
                NOW,
                "act",
            )
            yield from with_swap(real, made, {slot: values[service, slot] for slot in required})


def _tools(service: _Service) -> dict[str, Json]:
    tools = {}
    for intent in service.intents:
        properties = {
            slot.name: _property(slot, intent.optional_slots.get(slot.name))
            for slot in service.slots
            if slot.name in intent.required_slots or slot.name in intent.optional_slots
        }
        name = f"{service.service_name}_{intent.name}"
        tools[name] = tool(name, intent.description, object_schema(properties, intent.required_slots))
    return tools


def _property(slot: _Slot, default: str | None) -> Json:
    schema: Json = {"type": "string", "description": slot.description}
    if slot.is_categorical:
        schema["enum"] = list(dict.fromkeys([*slot.possible_values, *filter(None, [default])]))
    return schema if default is None else schema | {"default": default}
