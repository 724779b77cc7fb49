"""A fixed draw of profiles, which stands in for rules too tangled to follow exactly.

A set of drawn profiles is an integer with one bit for each.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from math import inf
from operator import and_
from random import Random

from agentgate.workflows.model import Outcome
from agentgate.workflows.residual import Residuals, TooLargeError

DRAWS = 8192
"""Gives a probability a standard error of 0.006 at most."""
_DIGITS = 16
"""Binary digits in each random number."""
_CELL_STEPS = 8
"""Intersecting and counting one set of profiles."""


class Sample:
    def __init__(self, residuals: Residuals) -> None:
        self.steps = inf
        self.root = (1 << DRAWS) - 1
        generator = Random(0)
        self._having = {
            slot: _draw(residuals.values[slot], generator) for slot in residuals.slots(residuals.root)
        }
        self._rules = []
        for rule in residuals.root:
            passing = {slot: self._passing(rule, slot) for slot in residuals.slots((rule,))}
            apart_from = {slot: self._all(passing[o] for o in passing if o != slot) for slot in passing}
            self._rules.append((rule, residuals.outcome(rule), self._all(passing.values()), apart_from))
        self._reaching = self._route()
        self._chances: dict[int, dict[Outcome, float]] = {}
        self._splits: dict[tuple[int, str], list[tuple[float, int]]] = {}

    @cached_property
    def influence(self) -> dict[str, float]:
        """Slot -> the share of routes that it alone can change; left out if none was seen to change.

        Unlike a Gini value, this sees slots that only tell together, as in XOR.
        """
        shares = {}
        for slot, having in self._having.items():
            changed = 0
            for bit in having:
                for outcome, reaching in self._route(slot, bit).items():
                    changed |= reaching & (self.root ^ self._reaching.get(outcome, 0))
            if changed:
                shares[slot] = changed.bit_count() / DRAWS
        return shares

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooLargeError

    def slots(self, profiles: int) -> list[str]:
        return list(self.influence)

    def split(self, profiles: int, slot: str) -> Sequence[tuple[float, int]]:
        if (known := self._splits.get((profiles, slot))) is None:
            self.spend(_CELL_STEPS * len(self._having[slot]))
            count = profiles.bit_count()
            cells = (profiles & having for having in self._having[slot].values())
            known = self._splits[profiles, slot] = [(c.bit_count() / count, c) for c in cells if c]
        return known

    def chances(self, profiles: int) -> dict[Outcome, float]:
        if (known := self._chances.get(profiles)) is None:
            self.spend(_CELL_STEPS * len(self._reaching))
            count = profiles.bit_count()
            cells = ((outcome, profiles & reaching) for outcome, reaching in self._reaching.items())
            known = self._chances[profiles] = {o: cell.bit_count() / count for o, cell in cells if cell}
        return known

    def _all(self, sets: Iterable[int]) -> int:
        return reduce(and_, sets, self.root)

    def _passing(self, rule: int, slot: str) -> int:
        return sum(having for bit, having in self._having[slot].items() if not rule & bit)

    def _route(self, slot: str = "", bit: int = 0) -> dict[Outcome, int]:
        """The profiles that reach each outcome, if the slot were given the value with this bit."""
        reaching: dict[Outcome, int] = {}
        unmatched = self.root
        for rule, outcome, matching, apart_from in self._rules:
            if not rule & bit and (matched := unmatched & apart_from.get(slot, matching)):
                reaching[outcome] = reaching.get(outcome, 0) | matched
                unmatched ^= matched
                if not unmatched:
                    break
        return reaching


def _draw(values: Sequence[tuple[str, int, float]], generator: Random) -> dict[int, int]:
    """Each value's bit -> the profiles that have it. All the draws are compared at once, digit by digit."""
    digits = [generator.getrandbits(DRAWS) for _ in range(_DIGITS)]
    having, taken, cumulative = {}, 0, 0.0
    for _, bit, chance in values[:-1]:
        cumulative += chance
        edge, below = min(round(cumulative * 2**_DIGITS), 2**_DIGITS - 1), 0
        for place, zeros in enumerate(digits):
            below = below | zeros if edge >> place & 1 else below & zeros
        having[bit], taken = below ^ taken, below
    having[values[-1][1]] = ((1 << DRAWS) - 1) ^ taken
    return having
