"""sgd and star as cases for the reader, each taken at the first call to a service.

A workflow is derived from the set's schema alone, with no synonyms. It holds only the slots that list their
values, as a workflow's must; names, addresses and amounts are the tool check's business.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, RootModel

from agentgate.evals.datasets import Row, load_rows, read_model, sample_groups
from agentgate.evals.voi.real_reading import YES_NO, Case
from agentgate.workflows import Slot, Workflow

_BOOLEANS = {"True": "yes", "False": "no"}
_ONE_VALUE = re.compile(r'(?:api\.is_(?:equal_to|one_of)\(\[?)?"?([^"(),]+)"?(?:\]?\))?')
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STAR_QUESTIONS = {
    "Name": ("apartment_name", "doctor_name", "hotel", "guest_name", "venue", "restaurant"),
    "Day": ("day",),
    "Date": ("date",),
    "StartDate": ("date_from",),
    "EndDate": ("date_to",),
    "Time": ("time",),
    "StartTimeHour": ("start_time", "starting_time"),
    "EndTimeHour": ("end_time",),
    "ArrivalTime": ("arrival_time",),
    "DepartureTime": ("departure_time",),
    "DepartureCity": ("departure_city",),
    "ArrivalCity": ("arrival_city",),
    "City": ("location",),
    "Location": ("location",),
    "Cost": ("price",),
    "Food": ("food_type",),
    "TravelMode": ("travel_mode",),
    "UserRank": ("rank",),
    "CodeType": ("code_type",),
    "ApplicationFeePaid": ("application_fee_paid",),
    "NeedParking": ("parking_needed",),
    "HasBalcony": ("balcony",),
    "HasElevator": ("elevator",),
    "DoesDelivery": ("delivery",),
    "TakesReservations": ("takes_reservations",),
}
"""An input of a star API -> what follows ``_ask_`` in the actions that ask for it. The set omits this."""


class _SgdSlot(BaseModel):
    name: str
    description: str
    is_categorical: bool
    possible_values: list[str]


class _Intent(BaseModel):
    name: str
    required_slots: list[str]
    optional_slots: dict[str, str]


class _Service(BaseModel):
    service_name: str
    slots: list[_SgdSlot]
    intents: list[_Intent]


class _Call(BaseModel):
    method: str


class _Frame(BaseModel):
    service: str
    acts: list[tuple[str, str, list[str]]]
    slots: dict[str, list[str]] = {}
    call: _Call | None = None


class _SgdTurn(BaseModel):
    speaker: str
    text: str
    frames: list[_Frame]


class _SgdDialogue(Row):
    services: list[str]
    turns: list[_SgdTurn]


class _Input(BaseModel):
    Name: str
    Type: str
    ReadableName: str = ""
    Categories: list[str] = []


class _Api(BaseModel):
    input: list[_Input]


class _Task(BaseModel):
    replies: dict[str, str]


class _StarTurn(BaseModel):
    speaker: str
    text: str = ""
    action: str | None = None
    api: str | None = None
    constraints: list[dict[str, Any]] = []


class _StarDialogue(Row):
    tasks: list[str]
    turns: list[_StarTurn]


def sgd_openings(data: Path, split: str, limit: int | None, *, outside: tuple[str, ...]) -> list[str]:
    """The first message of each dialogue that uses no service whose name starts as one of ``outside``."""
    rows = sample_groups(load_rows(data, "sgd", split, _SgdDialogue), limit)
    kept = [row for row in rows if not any(name.startswith(outside) for name in row.services)]
    return [turn.text for row in kept for turn in row.turns[:1]]


def sgd_cases(data: Path, split: str, limit: int | None) -> list[Case]:
    """A fact is given if the user stated it. One that came from an offer or another service is not scored."""
    workflows = {
        (service.service_name, intent.name): _sgd_workflow(service, intent)
        for service in read_model(data / "sgd" / "schema.json", RootModel[list[_Service]]).root
        for intent in service.intents
    }
    rows = sample_groups(load_rows(data, "sgd", split, _SgdDialogue), limit)
    return [case for row in rows for service in row.services for case in _sgd_calls(row, service, workflows)]


def _sgd_workflow(service: _Service, intent: _Intent) -> Workflow:
    slots = {
        slot.name: Slot(f"{slot.description}?", _values(slot.possible_values), description=slot.description)
        for slot in service.slots
        if slot.is_categorical
        and len(slot.possible_values) > 1
        and slot.name in (*intent.required_slots, *intent.optional_slots)
    }
    return Workflow(f"{service.service_name}.{intent.name}", {}, slots)


def _sgd_calls(
    row: _SgdDialogue, service: str, workflows: Mapping[tuple[str, str], Workflow]
) -> Iterator[Case]:
    messages: list[tuple[Sequence[str], str]] = []
    requested: list[str] = []
    stated: dict[str, str] = {}
    state: Mapping[str, Sequence[str]] = {}
    called = set()
    for turn, frame in ((t, f) for t in row.turns for f in t.frames if f.service == service):
        if turn.speaker == "user":
            messages.append((requested, turn.text))
            stated |= {slot: values[0] for act, slot, values in frame.acts if act == "INFORM" and values}
            requested, state = [], frame.slots
            continue
        requested = [slot for act, slot, _ in frame.acts if act == "REQUEST"]
        workflow = workflows.get((service, frame.call.method)) if frame.call else None
        if workflow and workflow.name not in called:
            called.add(workflow.name)
            current = {slot: value for slot, value in stated.items() if value in state.get(slot, ())}
            yield _case(row, workflow, messages, current, mentioned={*stated, *state})


def star_cases(data: Path, split: str, limit: int | None) -> list[Case]:
    """Dialogues of one task. A fact is given if the human assistant put one value for it in the call."""
    apis = read_model(data / "star" / "apis.json", RootModel[dict[str, _Api]]).root
    tasks = read_model(data / "star" / "tasks.json", RootModel[dict[str, _Task]]).root
    workflows = {name: _star_workflow(name, apis[name], task) for name, task in tasks.items() if name in apis}
    cases = []
    for row in sample_groups(load_rows(data, "star", split, _StarDialogue), limit):
        messages: list[tuple[Sequence[str], str]] = []
        action = None
        for turn in row.turns if len(row.tasks) == 1 else ():
            if turn.speaker == "user":
                messages.append(
                    ([_spelt(name) for name in _STAR_QUESTIONS if _asks(action, name)], turn.text)
                )
            elif turn.api in workflows:
                terms = {_spelt(name): str(term) for some in turn.constraints for name, term in some.items()}
                stated = {name: one[1] for name, term in terms.items() if (one := _ONE_VALUE.fullmatch(term))}
                cases.append(_case(row, workflows[turn.api], messages, stated, mentioned=set(terms)))
                break
            action = turn.action
    return cases


def _star_workflow(name: str, api: _Api, task: _Task) -> Workflow:
    slots = {}
    for one in api.input:
        values = {"Categorical": _values(one.Categories), "Boolean": YES_NO}.get(one.Type, ())
        questions = (text for action, text in task.replies.items() if _asks(action, one.Name))
        if len(values) > 1:
            about = one.ReadableName or _spelt(one.Name)
            slots[_spelt(one.Name)] = Slot(next(questions, f"{about}?"), values, description=about)
    return Workflow(name, {}, slots)


def _asks(action: str | None, name: str) -> bool:
    return (action or "").partition("_ask_")[2] in _STAR_QUESTIONS.get(name, ())


def _case(
    row: Row,
    workflow: Workflow,
    messages: Sequence[tuple[Sequence[str], str]],
    stated: Mapping[str, str],
    mentioned: set[str],
) -> Case:
    """``messages`` pairs the slots requested with the reply. The first that the workflow has was asked."""
    slots = workflow.slots
    given = {name: _value(value) for name, value in stated.items() if name in slots}
    return Case(
        row.group,
        workflow,
        [(next((name for name in requested if name in slots), None), text) for requested, text in messages],
        {name: value for name, value in given.items() if value in slots[name].values},
        frozenset(slots).difference(mentioned),
    )


def _spelt(name: str) -> str:
    return _CAMEL_CASE.sub("_", name).lower()


def _value(value: str) -> str:
    return _BOOLEANS.get(value) or _CAMEL_CASE.sub(" ", value).lower()


def _values(values: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_value, values)))
