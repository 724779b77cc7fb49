"""Ways to choose questions, each played against a simulated customer at every setting of its threshold.

The policies that use the estimator all let it make the final decision, so they differ only in what they ask.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TypeAlias

from agentgate.adapters.estimator import Estimator
from agentgate.conversation.estimates import Estimate
from agentgate.evals.voi.curves import MAX_QUESTIONS
from agentgate.learn.voi.dialogues import Case
from agentgate.learn.voi.sources import true_posterior
from agentgate.sensors.slots import Encoder, Reader
from agentgate.sensors.slots.leanings import NONE, Leanings, tilted
from agentgate.workflows import Evidence, Workflow, gini_values, next_step
from agentgate.workflows.model import STANDARD_PRICE

NEVER = "never ask"
RANDOM = "random slot"
CONFIDENCE = "confidence threshold"
PREDICTION_SET = "prediction set"
LEARNED = "learned policy"
ORACLE = "greedy oracle"
READING = "reading + planning"
READING_WITH_ENCODER = "reading + planning, encoder"
TRUE_EVIDENCE = "true evidence + planning"

THRESHOLDS = [step / 100 for step in range(101)]
PRICES = [0.001, *(step / 50 for step in range(1, 36)), 1.0]

Asked: TypeAlias = tuple[str, ...]
Plays: TypeAlias = list[tuple[int, bool]]
"""At each setting: the questions asked, and whether the route was right."""
_Facts: TypeAlias = frozenset[tuple[str, frozenset[str]]]
_Chooser: TypeAlias = Callable[[Case, Asked, list[str]], tuple[str, float]]
"""Picks one of the slots left, with the score that must beat the threshold."""


class Policies:
    """For one workflow. Customers repeat each other, so every reading and plan is kept."""

    def __init__(self, workflow: Workflow, estimator: Estimator | None, encoder: Encoder | None) -> None:
        self.workflow = workflow
        self._level = _levelled(workflow)
        self._posterior = cache(lambda facts: true_posterior(workflow, dict(facts)))
        self._route = cache(self._likeliest_route)
        self._values = cache(lambda facts: gini_values(workflow, dict(facts)))
        self._plan = cache(self._slot_to_ask)
        self.players: dict[str, Callable[[Case], Plays]] = {}
        if estimator:
            self._predict = cache(partial(estimator.predict, workflow))
            choosers: dict[str, _Chooser] = {
                RANDOM: self._at_random,
                CONFIDENCE: self._by_confidence,
                PREDICTION_SET: self._by_set,
                LEARNED: self._by_value,
                ORACLE: self._by_true_value,
            }
            self.players[NEVER] = lambda case: [(0, self._is_right(case, ()))]
            self.players |= {name: partial(self._greedy, choose) for name, choose in choosers.items()}
        self.players[READING] = partial(self._planned, Reader(workflow))
        if encoder:
            self.players[READING_WITH_ENCODER] = partial(self._planned, Reader(workflow, encoder))
        self.players[TRUE_EVIDENCE] = partial(self._planned, None)

    def estimate(self, case: Case, asked: Asked) -> Estimate:
        return self._predict(case.after(asked)[0])

    def posterior(self, evidence: Evidence) -> dict[str, float]:
        return dict(zip(self.workflow.options, self._posterior(frozenset(evidence.items())), strict=True))

    def values(self, evidence: Evidence) -> Mapping[str, float]:
        return self._values(frozenset(evidence.items()))

    def _greedy(self, choose: _Chooser, case: Case) -> Plays:
        """The order of questions is the same at every threshold; only the stopping point moves."""
        asked: Asked = ()
        bars: list[float] = []
        while len(asked) < min(MAX_QUESTIONS, len(self.workflow.slots)):
            slot, score = choose(case, asked, [name for name in self.workflow.slots if name not in asked])
            asked += (slot,)
            bars.append(min([score, *bars]))
        ends = [(count, self._is_right(case, asked[:count])) for count in range(len(asked) + 1)]
        return [ends[sum([bar > threshold for bar in bars])] for threshold in THRESHOLDS]

    def _is_right(self, case: Case, asked: Asked) -> bool:
        return likeliest(self.estimate(case, asked).options) == case.gold

    def _at_random(self, case: Case, asked: Asked, left: list[str]) -> tuple[str, float]:
        slot = random.Random(f"{case.group}/{asked}").choice(left)
        return slot, self._by_confidence(case, asked, left)[1]

    def _by_confidence(self, case: Case, asked: Asked, left: list[str]) -> tuple[str, float]:
        return self._by_value(case, asked, left)[0], 1 - max(self.estimate(case, asked).options.values())

    def _by_set(self, case: Case, asked: Asked, left: list[str]) -> tuple[str, float]:
        """The set of options above a threshold has several members when the runner-up is in it."""
        chances = sorted([0.0, *self.estimate(case, asked).options.values()])
        return self._by_value(case, asked, left)[0], chances[-2]

    def _by_value(self, case: Case, asked: Asked, left: list[str]) -> tuple[str, float]:
        return _best(self.estimate(case, asked).values, left)

    def _by_true_value(self, case: Case, asked: Asked, left: list[str]) -> tuple[str, float]:
        return _best(self.values(case.after(asked)[1]), left)

    def _planned(self, reader: Reader | None, case: Case) -> Plays:
        @cache
        def known(asked: Asked) -> tuple[_Facts, Leanings, bool]:
            turns, truth = case.after(asked)
            evidence, leanings = reader.weigh(turns) if reader else (truth, NONE)
            facts = frozenset(evidence.items())
            return facts, leanings, self._route(facts, leanings) == case.gold

        plays = []
        for price in PRICES:
            asked: Asked = ()
            while len(asked) < MAX_QUESTIONS and (slot := self._plan(*known(asked)[:2], asked, price)):
                asked += (slot,)
            plays.append((len(asked), known(asked)[2]))
        return plays

    def _likeliest_route(self, facts: _Facts, leanings: Leanings) -> str:
        chances = true_posterior(tilted(self.workflow, leanings), dict(facts))
        return likeliest(dict(zip(self.workflow.options, chances, strict=True)))

    def _slot_to_ask(self, facts: _Facts, leanings: Leanings, asked: Asked, price: float) -> str | None:
        left = MAX_QUESTIONS - len(asked)
        return next_step(
            tilted(self._level, leanings),
            dict(facts),
            retired=frozenset(asked),
            price=price,
            questions_left=left,
        ).slot


def likeliest(chances: Mapping[str, float]) -> str:
    return max(chances, key=chances.__getitem__)


def _best(values: Mapping[str, float], left: Sequence[str]) -> tuple[str, float]:
    slot = max(left, key=values.__getitem__)
    return slot, values[slot]


def _levelled(workflow: Workflow) -> Workflow:
    """The curves count every question and every error alike, so the planner must too."""
    return replace(
        workflow,
        options={name: replace(option, error_cost=1.0) for name, option in workflow.options.items()},
        slots={name: replace(slot, price=STANDARD_PRICE) for name, slot in workflow.slots.items()},
        policy="exact",
        handoff_cost=None,
        conditional_cost=None,
    )
