"""A fixed draw of profiles, which stands in for rules too tangled to follow exactly.

A set of drawn profiles is an integer with one bit for each.
"""

from collections.abc import Sequence

from agentgate.workflows.model import Outcome
from agentgate.workflows.residual import Residuals

DRAWS = 8192
"""Gives a probability a standard error of 0.006 at most."""


class Sample:
    def __init__(self, residuals: Residuals) -> None:
        import numpy as np

        self.root = (1 << DRAWS) - 1
        generator = np.random.default_rng(0)
        self._having: dict[str, dict[int, int]] = {}
        for slot in residuals.slots(residuals.root):
            values = residuals.values[slot]
            edges = np.cumsum([chance for _, _, chance in values[:-1]])
            drawn = np.searchsorted(edges, generator.random(DRAWS)).astype(np.int16)
            self._having[slot] = {
                bit: int.from_bytes(np.packbits(drawn == index).tobytes())
                for index, (_, bit, _) in enumerate(values)
            }
        self._rules = [
            (
                rule,
                residuals.outcome(rule),
                {slot: self._passing(rule, slot) for slot in residuals.slots((rule,))},
            )
            for rule in residuals.root
        ]
        self._reaching = self._route()
        self._deciding = [slot for slot in self._having if self._changes_a_route(slot)]

    def spend(self, steps: int) -> None:
        """A search of the sample is bounded by its width, so nothing is counted."""

    def slots(self, profiles: int) -> list[str]:
        """Only slots that were seen to change a route."""
        return self._deciding

    def split(self, profiles: int, slot: str) -> Sequence[tuple[float, int]]:
        count = profiles.bit_count()
        cells = (profiles & having for having in self._having[slot].values())
        return [(cell.bit_count() / count, cell) for cell in cells if cell]

    def chances(self, profiles: int) -> dict[Outcome, float]:
        count = profiles.bit_count()
        cells = ((outcome, profiles & reaching) for outcome, reaching in self._reaching.items())
        return {outcome: cell.bit_count() / count for outcome, cell in cells if cell}

    def _passing(self, rule: int, slot: str) -> int:
        return sum(having for bit, having in self._having[slot].items() if not rule & bit)

    def _route(self, slot: str | None = None, bit: int = 0) -> dict[Outcome, int]:
        """The profiles that reach each outcome, if the slot were given the value with this bit."""
        reaching: dict[Outcome, int] = {}
        unmatched = self.root
        for rule, outcome, conditions in self._rules:
            if rule & bit:
                continue
            matched = unmatched
            for name, passing in conditions.items():
                if name != slot:
                    matched &= passing
            if matched:
                reaching[outcome] = reaching.get(outcome, 0) | matched
                unmatched ^= matched
        return reaching

    def _changes_a_route(self, slot: str) -> bool:
        return any(self._route(slot, bit) != self._reaching for bit in self._having[slot])
