"""Evidence that is too weak to settle a slot. It tilts the slot's prior, and the planner weighs the doubt."""

from collections.abc import Iterable
from dataclasses import replace
from math import log2
from typing import TypeAlias

from agentgate.workflows.model import Workflow

Leanings: TypeAlias = frozenset[tuple[str, tuple[int, ...]]]
"""Slots, each with how many times the odds of each value are doubled. Whole numbers let plans be reused."""

MAX_DOUBLINGS = 10
NONE: Leanings = frozenset()


def leaning(odds: Iterable[float]) -> tuple[int, ...]:
    bits = [log2(one) for one in odds]
    return tuple(max(-MAX_DOUBLINGS, round(one - max(bits))) for one in bits)


def combined(earlier: Leanings, later: Leanings) -> Leanings:
    sums = dict(earlier)
    for slot, bits in later:
        sums[slot] = leaning(
            2.0 ** (a + b) for a, b in zip(bits, sums.get(slot, [0] * len(bits)), strict=True)
        )
    return frozenset((slot, bits) for slot, bits in sums.items() if any(bits))


def tilted(workflow: Workflow, leanings: Leanings) -> Workflow:
    """The workflow with the priors that hold for this customer."""
    slots = dict(workflow.slots)
    for name, bits in leanings:
        slot = slots[name]
        if slot.prior:
            odds = {value: slot.prior[value] * 2.0**bit for value, bit in zip(slot.values, bits, strict=True)}
            total = sum(odds.values())
            slots[name] = replace(slot, prior={value: one / total for value, one in odds.items()})
    return replace(workflow, slots=slots)
