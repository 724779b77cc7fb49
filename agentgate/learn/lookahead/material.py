"""The tasks and real replies that a run learns from, and those that it is tested on."""

import hashlib
import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from agentgate.conversation.messages import Message
from agentgate.errors import ConfigError, InputError
from agentgate.files import numbered_lines, parse_json
from agentgate.simulation.tasks import DOMAINS, Task, built_in_tasks, load_tasks
from agentgate.validation import first_fault

BUILT_IN_TASKS = 1200
MAX_PAIRS = 100_000
MAX_PROMPT_CHARS = 32_000
HELD_OUT_SHARE = 0.2

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pair:
    messages: tuple[Message, ...]
    """Of the call that predicted the reply."""
    reply: str


@dataclass(frozen=True)
class Material:
    tasks: Sequence[Task]
    held_out: Sequence[Task]
    pairs: Sequence[Pair] = ()
    held_out_pairs: Sequence[Pair] = ()

    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:16]


def gather(
    tasks: Path | None, pairs: Path | None, domains: Sequence[str], easy: bool, split: str, held_out: int
) -> Material:
    if split not in ("dev", "test"):
        raise ConfigError("--split is dev or test")
    if tasks and (domains or easy or split != "test"):
        raise ConfigError(
            "--domain, --easy and --split choose built-in tasks, so they cannot go with --tasks"
        )
    if tasks:
        learnt, tested = _split(load_tasks(tasks), lambda task: task.group, held_out)
        if not learnt:
            raise InputError(f"{tasks} holds one group of tasks; add another, so that one can be held out")
    else:
        learnt = built_in_tasks("train", BUILT_IN_TASKS, domains or DOMAINS, easy=easy)
        tested = built_in_tasks(split, held_out, domains or DOMAINS, easy=easy)
    if not pairs:
        return Material(learnt, tested)
    real, real_tested = _split(load_pairs(pairs), lambda pair: pair.messages, held_out)
    if not real:
        raise InputError(f"{pairs} holds replies to one draft; export more, so that some can be held out")
    return Material(learnt, tested, real, real_tested)


def _split(items: Sequence[T], group_of: Callable[[T], Hashable], most: int) -> tuple[list[T], list[T]]:
    """Holds out whole groups, the same whatever the run's seed."""
    groups = list(dict.fromkeys(map(group_of, items)))
    dice = random.Random(0)
    held = set(dice.sample(groups, max(1, min(most, round(HELD_OUT_SHARE * len(groups))))))
    tested = [one for one in items if group_of(one) in held]
    return [one for one in items if group_of(one) not in held], dice.sample(tested, min(most, len(tested)))


class _Message(BaseModel):
    role: Literal["system", "user", "assistant"]
    content: Annotated[str, StringConstraints(min_length=1)]


class _Line(BaseModel):
    messages: list[_Message] = Field(min_length=1)
    reply: Annotated[str, StringConstraints(min_length=1, strip_whitespace=True)]


def load_pairs(path: Path) -> list[Pair]:
    """JSON Lines. Fields other than ``messages`` and ``reply`` are ignored."""
    pairs: list[Pair] = []
    for number, line in numbered_lines(path):
        try:
            if len(pairs) == MAX_PAIRS:
                raise InputError(f"over the limit of {MAX_PAIRS:,} pairs; export fewer")
            pairs.append(_read_pair(parse_json(line)))
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from error
    if not pairs:
        raise InputError(f"{path} holds no pairs; write one JSON object a line, with messages and reply")
    return pairs


def _read_pair(row: object) -> Pair:
    try:
        line = _Line.model_validate(row)
    except ValidationError as error:
        raise InputError(": ".join(filter(None, first_fault(error, _Line)))) from error
    if sum(len(one.content) for one in line.messages) > MAX_PROMPT_CHARS:
        raise InputError(f"messages: over the limit of {MAX_PROMPT_CHARS:,} characters; remove the line")
    return Pair(tuple(Message(one.role, one.content) for one in line.messages), line.reply)
