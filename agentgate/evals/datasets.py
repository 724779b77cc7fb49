"""Reading evaluation sets: a folder for each set, holding a JSON Lines file for each split."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from agentgate.errors import InputError
from agentgate.files import numbered_lines, parse_json, read_document
from agentgate.validation import first_fault

_FAULTS_SHOWN = 5


class Row(BaseModel):
    """One line of a set. Subclasses declare the fields that they read; any others are ignored."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    id: str
    group: str = ""
    """Rows of one group are sampled together. A row that names none is a group of its own."""

    @model_validator(mode="before")
    @classmethod
    def _default_group(cls, values: Any) -> Any:
        if isinstance(values, dict) and values.get("group") in (None, ""):
            return values | {"group": values.get("id", "")}
        return values


class Grouped(Protocol):
    @property
    def group(self) -> str: ...


R = TypeVar("R", bound=BaseModel)
G = TypeVar("G", bound=Grouped)


def load_rows(data: Path, name: str, split: str, row_type: type[R]) -> list[R]:
    return read_rows(split_file(data, name, split), row_type)


def read_rows(path: Path, row_type: type[R]) -> list[R]:
    """Every row of a JSON Lines file. Any bad line is an ``InputError``: it would skew a score."""
    rows: list[R] = []
    faults: list[str] = []
    for number, line in numbered_lines(path):
        try:
            rows.append(row_type.model_validate(parse_json(line)))
        except InputError as error:
            faults.append(f"line {number}: {error}")
        except ValidationError as error:
            faults.append(": ".join(filter(None, (f"line {number}", *first_fault(error, row_type)))))
        if len(faults) > _FAULTS_SHOWN:
            faults[-1] = f"and more from line {number} on"
            break
    if faults:
        raise InputError(f"{path}: {'; '.join(faults)}")
    if not rows:
        raise InputError(f"{path} has no rows; it should hold one JSON object a line")
    return rows


def read_model(path: Path, model: type[R]) -> R:
    """A JSON file that comes with a set, such as its schema."""
    try:
        return model.model_validate(read_document(path))
    except ValidationError as error:
        raise InputError(": ".join(filter(None, (str(path), *first_fault(error, model))))) from error


def split_file(data: Path, name: str, split: str) -> Path:
    folder = data / name
    path = folder / f"{split}.jsonl"
    if path.is_file():
        return path
    if splits := sorted(file.stem for file in folder.glob("*.jsonl") if file.is_file()):
        raise InputError(f"{folder} has no split named {split}; pass --split with one of {', '.join(splits)}")
    raise InputError(f"there is no {path}; pass --data with the folder that holds {name}/")


def seeded_number(*names: str) -> int:
    """A number that depends only on the names, so that a row gets the same draw in any sample."""
    return int.from_bytes(hashlib.sha256("\0".join(names).encode(errors="replace")).digest()[:8])


def sample_groups(rows: Sequence[G], limit: int | None) -> list[G]:
    """The rows of ``limit`` groups. A larger sample contains every smaller one, and reuses its calls."""
    chosen = set(sorted({row.group for row in rows}, key=seeded_number)[:limit])
    return [row for row in rows if row.group in chosen]
