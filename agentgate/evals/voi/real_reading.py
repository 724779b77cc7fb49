"""How often the reader would ask for a fact that was given, and how often it takes one that was not.

Every slot is taken to matter, so a slot that is left with more than one value would be asked.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from agentgate.conversation.text import words_of
from agentgate.evals.progress import progress
from agentgate.evals.results import Cell, Table
from agentgate.evals.statistics import rate
from agentgate.sensors.slots import Encoder, Reader
from agentgate.workflows import Evidence, Slot, Workflow

YES_NO = ("yes", "no")
_AFTER_A_NUMBER = re.compile(r"(?<=\d)(?=[ap]m)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Case:
    """A conversation, up to a point where the facts are known. A slot in neither field is not scored."""

    group: str
    workflow: Workflow
    """Cases whose workflows have one name share that workflow."""
    messages: Sequence[tuple[str | None, str]]
    """The user's, each after the slot that it was asked for, if any."""
    given: Mapping[str, str]
    withheld: frozenset[str]


@dataclass(frozen=True, slots=True)
class _Fact:
    group: str
    kind: str
    given: str | None
    read: str | None
    spelt_out: bool
    """Whether the user wrote the given value's own words. If not, its label may be someone's guess."""


def reading_table(name: str, cases: Sequence[Case], encoders: Mapping[str, Encoder | None]) -> Table:
    arms = {"exact match": _exact_match} | {arm: reader_of(cases, one) for arm, one in encoders.items()}
    rows = []
    for arm, read in arms.items():
        facts = [fact for case in progress(cases, f"{name}, {arm}") for fact in _facts(case, read(case))]
        rows.append({"reader": arm, "facts": "all"} | _rates(facts))
    if len(kinds := sorted({fact.kind for fact in facts})) > 1:
        for kind in kinds:
            rows.append({"reader": arm, "facts": kind} | _rates([f for f in facts if f.kind == kind]))
    if spelt_out := [fact for fact in facts if fact.spelt_out]:
        rows.append({"reader": arm, "facts": "value spelt out"} | _rates(spelt_out))
    return Table(f"{name}: reading what was already given", rows)


def reader_of(cases: Sequence[Case], encoder: Encoder | None) -> Callable[[Case], Evidence]:
    workflows = {case.workflow.name: case.workflow for case in cases}
    reader = cache(lambda name: Reader(workflows[name], encoder))

    def read(case: Case) -> Evidence:
        turns = []
        for asked, text in case.messages:
            turns += [("assistant", case.workflow.slots[asked].question if asked else ""), ("user", text)]
        return reader(case.workflow.name).read(turns)

    return read


def _exact_match(case: Case) -> Evidence:
    """The baseline: a value's own words, anywhere. A yes or a no counts only after its question."""
    evidence = {}
    for asked, text in case.messages:
        said = _spaced(text)
        for name, slot in case.workflow.slots.items():
            found = [value for value in slot.values if _spaced(value) in said]
            if found and (name == asked or _kind(slot) != "yes or no"):
                evidence[name] = frozenset([max(found, key=len)])
    return evidence


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(_AFTER_A_NUMBER.sub(' ', text)))} "


def _kind(slot: Slot) -> str:
    if set(slot.values) == set(YES_NO):
        return "yes or no"
    return "numbers, dates, times" if all(value[:1].isdigit() for value in slot.values) else "named values"


def _facts(case: Case, evidence: Evidence) -> Iterator[_Fact]:
    said = _spaced(" ".join(text for _, text in case.messages))
    for name, slot in case.workflow.slots.items():
        if name in case.given or name in case.withheld:
            left = case.workflow.allowed(evidence, name)
            kind, given = _kind(slot), case.given.get(name)
            spelt_out = given is not None and given not in YES_NO and _spaced(given) in said
            yield _Fact(case.group, kind, given, left[0] if len(left) == 1 else None, spelt_out)


def _rates(facts: Sequence[_Fact]) -> dict[str, Cell]:
    given = [fact for fact in facts if fact.given is not None]
    withheld = [fact for fact in facts if fact.given is None]
    groups = [fact.group for fact in given]
    return {
        "asked_again": rate([fact.read is None for fact in given], groups),
        "misread": rate([fact.read not in (None, fact.given) for fact in given], groups),
        "assumed": rate([fact.read is not None for fact in withheld], [fact.group for fact in withheld]),
    }
