"""Reading Sebastian Cochinescu's truth benchmark: conversations, labels, documents and a model's answers."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from agentgate.beliefs.values import normalise
from agentgate.errors import InputError
from agentgate.evals.datasets import read_model, read_rows

_PLACES = (".", "truth-benchmark", "papers/truth-benchmark", "../papers/truth-benchmark")


class Move(BaseModel):
    type: Literal["ASK", "REASK", "TELL", "CORRECT"]
    session: int
    subject: str
    attribute: str
    value: str = ""


class Conversation(BaseModel):
    case_id: str
    turns: list[Move]


class Answer(BaseModel):
    """What the model said about one capital, with both measures of its confidence."""

    value: str | None
    logit: float = Field(ge=0, le=1)
    consistency: float = Field(ge=0, le=1)


class _Cache(BaseModel):
    cache: dict[str, Answer]


class _Label(BaseModel):
    truth: str


class _Labels(BaseModel):
    case_id: str
    turn_labels: list[_Label]


@dataclass(frozen=True)
class World:
    """All that the belief layer may see."""

    conversations: Sequence[Conversation]
    answers: Mapping[str, Answer]
    documents: Mapping[str, str]
    """The capital that a document gives, by country."""
    continents: Mapping[str, str]
    """The public rule, by normalised capital."""


Truths = Mapping[str, Sequence[str]]
"""The true value at each turn, by conversation. For scoring only."""


def load_benchmark(data: Path) -> tuple[World, Truths]:
    folder = next((data / place for place in _PLACES if (data / place / "instances.jsonl").is_file()), None)
    if folder is None:
        raise InputError(
            f"there is no truth benchmark in {data}; pass --data with the folder of instances.jsonl"
        )
    conversations = read_rows(folder / "instances.jsonl", Conversation)
    labels = read_rows(folder / "labels.jsonl", _Labels)
    truths = {one.case_id: [label.truth for label in one.turn_labels] for one in labels}
    for conversation in conversations:
        if len(truths.get(conversation.case_id, ())) != len(conversation.turns):
            raise InputError(
                f"{folder / 'labels.jsonl'} needs one label for each turn of {conversation.case_id}"
            )
    continents = _pairs(folder / "facts.csv", "capital", "continent")
    world = World(
        conversations,
        read_model(folder / "model_cache.json", _Cache).cache,
        _pairs(folder / "retrieval.csv", "country", "capital"),
        {normalise(capital): continent for capital, continent in continents.items()},
    )
    return world, truths


def _pairs(path: Path, key: str, value: str) -> dict[str, str]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [[cell.strip() for cell in row] for row in csv.reader(file) if "".join(row).strip()]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(f"{path} is not CSV in UTF-8; save it as that") from error
    header = [name.lower() for name in rows[0]] if rows else []
    if key not in header or value not in header or any(len(row) != len(header) for row in rows):
        raise InputError(
            f"{path} should have a first row that names {key} and {value}, and commas between cells"
        )
    return {row[header.index(key)]: row[header.index(value)] for row in rows[1:]}
