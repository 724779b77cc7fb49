"""Cases from the public sets. Which goal a user has is drawn from the row's id, so it never changes."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from agentgate.errors import ConfigError, InputError
from agentgate.evals.datasets import Row, load_rows, sample_groups, seeded_number
from agentgate.evals.gate.cases import Case, Detail, distinguishable

_BEFORE_OPTIONS = re.compile(
    r"(?:[^:?]*[:?](?=.*\w))?"
    r"(?:[^,]*?\b(?:referring to|refer to|asking (?:about|for)|looking for|do you mean|interested in)\b)?",
    re.IGNORECASE,
)
_BETWEEN_OPTIONS = re.compile(r",?\s+or\s+")


class _Exchange(BaseModel):
    question: str
    answer: str


class _ClariqRow(Row):
    request: str
    facet: str
    qa: tuple[_Exchange, ...] = ()


class _MissingDetail(BaseModel):
    description: str
    importance: int
    inquiry: str = ""
    options: list[str] = []


class _In3Row(Row):
    task: str
    vague: bool
    missing_details: tuple[_MissingDetail, ...] = ()


class _ClamberRow(Row):
    question: str
    require_clarification: bool
    clarifying_question: str | None = None
    subclass: str = ""


def _clariq(data: Path, split: str) -> Iterator[Case]:
    rows = load_rows(data, "clariq", split, _ClariqRow)
    facets = defaultdict(list)
    for row in rows:
        facets[row.group].append(row.facet)
    for row in rows:
        goals = distinguishable(facets[row.group], row.request)
        if row.facet in goals:
            rivals = tuple(goal for goal in goals if goal != row.facet)
            answers = tuple((one.question, one.answer) for one in row.qa)
            detail = Detail(row.facet, rivals, row.facet, answers=answers)
            yield Case(row.id, row.group, "clariq", row.request, (detail,))


def _in3(data: Path, split: str) -> Iterator[Case]:
    for row in load_rows(data, "in3", split, _In3Row):
        usable = [one for one in row.missing_details if row.vague and distinguishable(one.options, row.task)]
        highest = max((one.importance for one in usable), default=0)
        details = []
        for one in usable:
            if one.importance == highest:
                wanted, rivals = _draw(distinguishable(one.options, row.task), row.id, one.description)
                topic = " ".join([one.description, one.inquiry, *one.options])
                details.append(Detail(wanted, rivals, f"{one.description}: {wanted}.", topic))
        if details or not row.vague:
            yield Case(row.id, row.group, "in3", row.task, tuple(details))


def _clamber(data: Path, split: str) -> Iterator[Case]:
    for row in load_rows(data, "clamber", split, _ClamberRow):
        # ICL rows are templated. Unclear NK rows name things that do not exist, so nobody has a goal.
        if row.subclass == "ICL" or (row.subclass == "NK" and row.require_clarification):
            continue
        if not row.require_clarification:
            yield Case(row.id, row.group, "clamber", row.question)
        elif goals := distinguishable(options_in(row.clarifying_question or ""), row.question):
            wanted, rivals = _draw(goals, row.id)
            detail = Detail(wanted, rivals, f"I mean {wanted}.")
            yield Case(row.id, row.group, "clamber", row.question, (detail,))


def options_in(question: str) -> list[str]:
    """The choices in a question such as "Which one: the book, or the film?"."""
    lead = _BEFORE_OPTIONS.match(question.strip())
    listed = question.strip()[lead.end() :].strip(" ?.") if lead and lead.end() else ""
    # Where the last choice follows ", or", a bare "or" is inside a choice.
    *first, last = listed.split(", or ") if ", or " in listed else _BETWEEN_OPTIONS.split(listed)
    options = [option.strip() for part in first for option in part.split(", ")]
    return [*options, last] if options else []


def _draw(goals: Sequence[str], *names: str) -> tuple[str, tuple[str, ...]]:
    wanted = goals[seeded_number(*names) % len(goals)]
    return wanted, tuple(goal for goal in goals if goal != wanted)


SETS: dict[str, Callable[[Path, str], Iterator[Case]]] = {"clariq": _clariq, "in3": _in3, "clamber": _clamber}


def load_sets(data: Path, names: Sequence[str], split: str, limit: int | None, goals: int) -> list[Case]:
    """``limit`` open requests from each set, and as many clear ones in all, from the sets that have them."""
    names = [name.lower() for name in names]
    if unknown := [name for name in names if name not in SETS]:
        raise ConfigError(f"there is no set named {unknown[0]}; pass one of {', '.join(SETS)}")
    sets = [list(SETS[name](data, split)) for name in dict.fromkeys(names)]
    opened = [found for cases in sets if (found := [case for case in cases if case.details])]
    clear = [found for cases in sets if (found := [case for case in cases if not case.details])]
    if not opened and not clear:
        raise InputError(f"no row in {data} is clear, or has two goals whose words differ; check the files")
    clear_limit = limit and math.ceil(limit * max(len(opened), 1) / max(len(clear), 1))
    return [
        *(case for cases in opened for case in _some_of_each_group(sample_groups(cases, limit), goals)),
        *(case for cases in clear for case in _some_of_each_group(sample_groups(cases, clear_limit), goals)),
    ]


def _some_of_each_group(cases: Sequence[Case], most: int) -> list[Case]:
    groups = defaultdict(list)
    for case in sorted(cases, key=lambda case: seeded_number(case.id)):
        groups[case.group].append(case)
    return [case for group in groups.values() for case in group[:most]]
