"""Exact reasoning on what is left of the rules, without listing profiles.

Learning a slot's value drops the rules that it fails and strikes its condition from the others. Profiles
that leave the same rules behave alike from then on, so everything is memoised on that residual list.

A rule is one integer: the low bits hold its outcome's number, and each higher bit stands for a slot's
value that the rule rejects. A residual always ends in a rule that rejects nothing.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import TypeAlias

from agentgate.workflows.model import Evidence, Outcome, Rule, Workflow

Residual: TypeAlias = tuple[int, ...]

_CALL_STEPS = 25
"""The overhead of handling one residual, counted as so many rules."""


class TooLargeError(Exception):
    """The steps allowed are spent."""


class Residuals:
    """The profiles that some evidence allows. Values of a slot with no prior are weighted equally."""

    def __init__(self, workflow: Workflow, evidence: Evidence, steps: float) -> None:
        self.steps = steps
        """What is left to spend. Counted, not timed, so that results are the same on any machine."""
        self.outcomes: list[Outcome] = [*workflow.options, None]
        self.values: dict[str, list[tuple[str, int, float]]] = {}
        """Slot -> each value allowed, with its bit and its chance."""
        self.bits: dict[str, int] = {}
        self._slot_of: dict[int, str] = {}
        self.first_bit = bit = 1 << len(self.outcomes).bit_length()
        for name, slot in workflow.slots.items():
            weights = {v: slot.prior[v] if slot.prior else 1.0 for v in workflow.allowed(evidence, name)}
            total, start = sum(weights.values()), bit
            self.values[name] = []
            for value, weight in weights.items():
                self.values[name].append((value, bit, weight / total))
                self._slot_of[bit] = name
                bit <<= 1
            self.bits[name] = bit - start
        self.root = self._tidy([*self._encode(workflow), len(self.outcomes) - 1])
        self._chances: dict[Residual, dict[Outcome, float]] = {}
        self._splits: dict[tuple[Residual, str], list[tuple[float, Residual]]] = {}
        self._same: set[tuple[Residual, Residual]] = set()

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooLargeError

    def outcome(self, rule: int) -> Outcome:
        return self.outcomes[rule & (self.first_bit - 1)]

    def decoded(self, rule: int) -> Rule:
        when = {
            slot: frozenset(value for value, bit, _ in self.values[slot] if not rule & bit)
            for slot in self.slots((rule,))
        }
        return Rule(when, self.outcome(rule))

    def slots(self, rules: Residual) -> list[str]:
        """The slots that the rules still mention, in the order listed."""
        mentioned = reduce(or_, rules)
        return [name for name, bits in self.bits.items() if mentioned & bits]

    def after(self, rules: Residual, slot: str, bit: int) -> Residual:
        """What is left once the slot has the value with this bit."""
        self.spend(len(rules) + _CALL_STEPS)
        others = ~self.bits[slot]
        return self._tidy([rule & others for rule in rules if not rule & bit])

    def split(self, rules: Residual, slot: str) -> Sequence[tuple[float, Residual]]:
        """Each different residual that asking about the slot can leave, with its chance."""
        if (known := self._splits.get((rules, slot))) is None:
            merged: dict[Residual, float] = {}
            for _, bit, chance in self.values[slot]:
                rest = self.after(rules, slot, bit)
                merged[rest] = merged.get(rest, 0.0) + chance
            known = self._splits[rules, slot] = [(chance, rest) for rest, chance in merged.items()]
        return known

    def chances(self, rules: Residual) -> dict[Outcome, float]:
        """Every outcome that some profile reaches, with its probability."""
        if (known := self._chances.get(rules)) is not None:
            return known
        total: dict[Outcome, float] = {}
        if len(rules) == 1:
            total[self.outcome(rules[0])] = 1.0
        else:
            for chance, rest in self.split(rules, self.first_slot(rules)):
                later = self.chances(rest)
                self.spend(len(later) + _CALL_STEPS)
                for outcome, share in later.items():
                    total[outcome] = total.get(outcome, 0.0) + chance * share
        self._chances[rules] = total
        return total

    def first_slot(self, rules: Residual) -> str:
        """A slot that the first rule is waiting on."""
        rejected = rules[0] & -self.first_bit
        return self._slot_of[rejected & -rejected]

    def matters(self, rules: Residual, slot: str) -> bool:
        """Whether two profiles that differ only in this slot have different outcomes."""
        (_, first), *others = self.split(rules, slot)
        return any(self._differ(first, other) for _, other in others)

    def _differ(self, one: Residual, other: Residual) -> bool:
        if one == other or (one, other) in self._same:
            return False
        if len(one) == len(other) == 1:
            return True
        # Settling a rule that only one side has shows a difference soonest.
        shared = set(one) & set(other)
        waiting = [rule for rule in (*one, *other) if rule >= self.first_bit]
        slot = self.first_slot((next((rule for rule in waiting if rule not in shared), waiting[0]),))
        pairs = [(self.after(one, slot, b), self.after(other, slot, b)) for _, b, _ in self.values[slot]]
        pairs.sort(key=lambda pair: pair[0] == pair[1])
        if any(self._differ(*pair) for pair in pairs):
            return True
        self._same.add((one, other))
        return False

    def _encode(self, workflow: Workflow) -> Iterator[int]:
        numbers = {outcome: number for number, outcome in enumerate(self.outcomes)}
        bit_of = {slot: {value: bit for value, bit, _ in values} for slot, values in self.values.items()}
        for rule in workflow.rules:
            encoded = numbers[rule.then]
            for slot, wanted in rule.when.items():
                accepted = sum(bit_of[slot].get(value, 0) for value in wanted)
                if not accepted:
                    break
                encoded |= self.bits[slot] - accepted
            else:
                yield encoded

    def _tidy(self, rules: list[int]) -> Residual:
        """Without the rules after the first sure match, or those just before it that agree with it."""
        first_bit, end = self.first_bit, 0
        while rules[end] >= first_bit:
            end += 1
        last, low = rules[end], first_bit - 1
        while end and rules[end - 1] & low == last:
            end -= 1
        return (*rules[:end], last)
