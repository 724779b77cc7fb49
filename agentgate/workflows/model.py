"""A workflow as plain values. Building one checks nothing; ``load_workflow`` enforces these docstrings."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, TypeAlias

STANDARD_PRICE = 0.18
"""What an ordinary first question costs, where 1.0 is one request handled correctly."""

Outcome: TypeAlias = str | None
"""An option's name, or None where the workflow defines no outcome."""
Profile: TypeAlias = Mapping[str, str]
"""Slot -> its value."""
Evidence: TypeAlias = Mapping[str, frozenset[str]]
"""Slot -> the values still allowed. A slot that is left out, or left with none of its values, allows all."""

_DECIMAL = re.compile(r"[-+]?\d+(\.\d+)?")
_TRUTH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def folded(name: str) -> str:
    """Equal for spellings that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def meaning(value: str) -> str | bool | tuple[Decimal]:
    """Equal for spellings of one value: ``yes`` and ``true``, or ``1.5`` and ``1.50``."""
    word = folded(value)
    # The tuple keeps 1 apart from True, which Python takes as equal.
    return (Decimal(word),) if _DECIMAL.fullmatch(word) else _TRUTH.get(word, word)


@dataclass(frozen=True, slots=True)
class Option:
    description: str = ""
    examples: tuple[str, ...] = ()
    """Messages that belong here."""
    error_cost: float = 1.0
    """What is lost when a request that belongs here is sent elsewhere."""


@dataclass(frozen=True, slots=True)
class Slot:
    question: str
    values: tuple[str, ...]
    prior: Mapping[str, float] | None = None
    """Value -> a probability above 0, summing to 1; None if the operator gave none."""
    description: str = ""
    price: float = STANDARD_PRICE
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Value -> other phrases for it."""

    def price_at(self, ordinary: float) -> float:
        """The price on a turn where an ordinary question costs ``ordinary``; it rises in proportion."""
        return ordinary * (self.price / STANDARD_PRICE)


@dataclass(frozen=True, slots=True)
class Rule:
    when: Mapping[str, frozenset[str]]
    """Slot -> the values that match. Empty for a catch-all."""
    then: Outcome
    line: int | None = field(default=None, compare=False)
    """Where the rule stands in its file."""


@dataclass(frozen=True, slots=True)
class Workflow:
    name: str
    options: Mapping[str, Option]
    slots: Mapping[str, Slot] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    """The first that matches wins. A profile that matches none has an undefined outcome."""
    description: str = ""
    examples: tuple[str, ...] = ()
    """Messages that are on topic, whichever option they belong to."""
    policy: Literal["exact", "gini"] = "exact"
    gini_threshold: float = 0.05
    """Under the Gini policy, a slot at the standard price is asked if its value is above this."""
    handoff_cost: float | None = None
    """What handing off to a person loses, or None if it is not on offer. Also the Gini policy's h."""
    conditional_cost: float | None = None
    """What a conditional answer loses for each case after its first, or None if it is not on offer."""
    max_cases: int = 3
    """The most outcomes that a conditional answer may list."""

    def error_cost(self, outcome: Outcome) -> float:
        return 1.0 if outcome is None else self.options[outcome].error_cost

    def in_order(self, chances: Mapping[Outcome, float]) -> dict[Outcome, float]:
        """Every option's chance, in the order listed, and then None's if it has one."""
        ordered: dict[Outcome, float] = dict.fromkeys(self.options, 0.0)
        ordered.update(chances)
        return ordered

    def allowed(self, evidence: Evidence, slot: str) -> tuple[str, ...]:
        """The values of a slot that the evidence leaves, in the order listed."""
        values, left = self.slots[slot].values, evidence.get(slot)
        return (left and tuple(value for value in values if value in left)) or values


def route_of(workflow: Workflow, profile: Profile) -> Outcome:
    """The outcome of the first rule that a complete profile matches."""
    for rule in workflow.rules:
        if all(profile[slot] in values for slot, values in rule.when.items()):
            return rule.then
    return None
