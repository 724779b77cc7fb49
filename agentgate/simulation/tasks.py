"""Where tasks come from: our own templates, or a user's file."""

import random
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from agentgate.errors import ConfigError, InputError
from agentgate.files import numbered_lines, parse_json
from agentgate.simulation import coding, maths, writing
from agentgate.simulation.checking import score
from agentgate.simulation.task import DOMAINS, Domain, Task
from agentgate.validation import first_fault

__all__ = ["DOMAINS", "SPLITS", "Domain", "Task", "built_in_tasks", "load_tasks", "score"]

SPLITS = ("train", "dev", "test")
MAX_TASKS = 100_000

_Maker = Callable[[str, random.Random, bool, bool], dict[str, Any]]
_SOURCES: Mapping[str, tuple[list[str], _Maker]] = {
    "math": ([*maths.FAMILIES], maths.make),
    "coding": ([*coding.FAMILIES], coding.make),
    "writing": ([*writing.FAMILIES], writing.make),
}


def built_in_tasks(
    split: str, count: int, domains: Collection[str] = DOMAINS, *, easy: bool = False
) -> list[Task]:
    """No family is in two splits. Domains and families take turns, and a larger count only adds tasks.

    Half of the tasks hide requirements. The rest state them at once or, if ``easy``, do without them.
    """
    if split not in SPLITS:
        raise ConfigError(f"there is no split {split!r}; choose from {', '.join(SPLITS)}")
    if not domains or not set(domains) <= set(DOMAINS):
        raise ConfigError(f"choose domains from {', '.join(DOMAINS)}")
    if count > MAX_TASKS:
        raise ConfigError(f"{count:,} tasks is over the limit of {MAX_TASKS:,}; ask for fewer")
    chosen = [domain for domain in DOMAINS if domain in domains]
    return [_make(split, chosen[at % len(chosen)], at // len(chosen), easy) for at in range(count)]


def _make(split: str, domain: Domain, number: int, easy: bool) -> Task:
    names, make = _SOURCES[domain]
    families = names[SPLITS.index(split) :: len(SPLITS)]
    lap, place = divmod(number, len(families))
    group = f"{domain}-{families[place]}"
    name = f"{group}-{'easy-' if easy else ''}{lap}"
    fields = make(families[place], random.Random(name), easy, (lap + place) % 2 == 1)
    return Task(id=name, group=group, domain=domain, **fields)


def load_tasks(path: Path) -> list[Task]:
    """JSON Lines. A task without an id is named by its line, and without a group it stands alone."""
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"{path} is a spreadsheet; save it as JSON Lines, with one task a line")
    tasks: dict[str, Task] = {}
    for number, line in numbered_lines(path):
        try:
            task = _read(parse_json(line), number)
            if task.id in tasks:
                raise InputError(f"the id {task.id[:60]!r} is used twice; give each task its own")
            if len(tasks) == MAX_TASKS:
                raise InputError(f"over the limit of {MAX_TASKS:,} tasks; split the file")
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from error
        tasks[task.id] = task
    if not tasks:
        raise InputError(f"{path} holds no tasks; write one JSON object a line")
    return [*tasks.values()]


def _read(row: Any, number: int) -> Task:
    if not isinstance(row, dict):
        raise InputError("should be one task, as a JSON object on a line of its own")
    fields = {name: value for name, value in row.items() if value not in (None, "")}
    if isinstance(domain := fields.get("domain"), str):
        fields["domain"] = domain.strip().lower().replace("maths", "math")
    name = fields.get("id", f"line-{number}")
    try:
        return Task.model_validate({"id": name, "group": name, **fields})
    except ValidationError as error:
        raise InputError(": ".join(filter(None, first_fault(error, Task)))) from error
