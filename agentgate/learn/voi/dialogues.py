"""Simulated customers of a workflow, for training and for testing.

Which slots an opening states, and how vague a reply is, never depend on the values. So restricting the
priors to the evidence gives the true Bayes posterior, and no reader of the text can beat it on average.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count as counting
from itertools import islice

from agentgate.errors import InputError
from agentgate.learn.voi.wording import DONT_KNOW, Phrasebook, Phrases, Split, Wording, load_wording
from agentgate.workflows.model import Evidence, Outcome, Profile, Workflow, route_of

__all__ = ["Case", "Said", "Split", "Turns", "Wording", "generate", "load_wording"]

DONT_KNOW_RATE = 0.08
PARTIAL_RATE = 0.15
"""The chance of a partial reply, for each value that the wording has one for."""
STATED_DECAY = 0.6
"""How much rarer an opening is for each further slot that it states."""
OPENER_RATE = 0.75
"""The share of openings with facts that begin with a neutral sentence."""
COMPLETIONS = (2, 4)

Turns = tuple[tuple[str, str], ...]
"""Pairs of a role, ``user`` or ``assistant``, and its text."""


@dataclass(frozen=True)
class Said:
    text: str
    allowed: frozenset[str]
    """The values that the text leaves open: one, several for a partial answer, all for "I don't know"."""


@dataclass(frozen=True)
class Case:
    workflow: Workflow
    group: str
    """Shared by the cases with one opening, which are not independent of each other."""
    opening: str
    profile: Profile
    """The true value of every slot."""
    evidence: Evidence
    """The slots that the opening states."""
    gold: Outcome
    """None only where the rules leave the outcome undefined."""
    replies: Mapping[str, Said]
    """What this customer would answer, for every slot."""

    def after(self, asked: Sequence[str]) -> tuple[Turns, Evidence]:
        """The conversation and all that it has given away, once these slots have been asked in order."""
        turns = [("user", self.opening)]
        evidence = dict(self.evidence)
        for name in asked:
            reply = self.replies[name]
            turns += [("assistant", self.workflow.slots[name].question), ("user", reply.text)]
            evidence[name] = reply.allowed
        return tuple(turns), evidence


def generate(workflow: Workflow, wording: Wording, split: Split, count: int, seed: int) -> list[Case]:
    """``count`` cases, the same for the same arguments. The cases of a group are next to each other."""
    if not workflow.rules:
        raise InputError(f"workflow {workflow.name} has no rules to label dialogues by; add slots and rules")
    customers = _Customers(workflow, wording.of(split), split, f"{workflow.name}/{split}/{seed}")
    return list(islice(customers.cases(), count))


class _Customers:
    def __init__(self, workflow: Workflow, book: Phrasebook, split: Split, name: str) -> None:
        self.workflow = workflow
        self.book = book
        self.dont_know = DONT_KNOW[split]
        self.name = name
        self.random = random.Random(name)

    def cases(self) -> Iterator[Case]:
        for number in counting():
            stated = {name: self._value(name) for name in self._stated_slots()}
            opening = self._opening(stated)
            evidence = {name: frozenset([value]) for name, value in stated.items()}
            for _ in range(self.random.randint(*COMPLETIONS)):
                profile = {name: self._value(name) for name in self.workflow.slots} | stated
                replies = {name: self._reply(name, value, name in stated) for name, value in profile.items()}
                gold = route_of(self.workflow, profile)
                yield Case(self.workflow, f"{self.name}/{number}", opening, profile, evidence, gold, replies)

    def _value(self, name: str) -> str:
        slot = self.workflow.slots[name]
        weights = [slot.prior[value] for value in slot.values] if slot.prior else None
        return self.random.choices(slot.values, weights)[0]

    def _stated_slots(self) -> list[str]:
        names = list(self.workflow.slots)
        sizes = range(len(names) + 1)
        # An opening with no fact is as common as one with a single fact, since there are few such texts.
        [size] = self.random.choices(sizes, [STATED_DECAY ** max(size, 1) for size in sizes])
        return self.random.sample(names, size)

    def _opening(self, stated: Mapping[str, str]) -> str:
        sentences = [
            self.random.choice(self._exact(name, value).statements) for name, value in stated.items()
        ]
        if not sentences or self.random.random() < OPENER_RATE:
            sentences.insert(0, self.random.choice(self.book.openers))
        *earlier, last = sentences
        return " ".join([*(f"{one}." if one[-1].isalnum() else one for one in earlier), last])

    def _reply(self, name: str, value: str, already_stated: bool) -> Said:
        """Someone who has stated a fact repeats it; anyone else may be vague."""
        answers = self.book.slots[name]
        allowed = frozenset([value])
        if not already_stated:
            draw = self.random.random()
            if draw < DONT_KNOW_RATE:
                return Said(self.random.choice(self.dont_know), frozenset(self.workflow.slots[name].values))
            if draw < DONT_KNOW_RATE + PARTIAL_RATE:
                allowed = next((cell for cell in answers if cell > allowed), allowed)
        phrases = answers[allowed]
        return Said(self.random.choice(phrases.statements + phrases.replies), allowed)

    def _exact(self, name: str, value: str) -> Phrases:
        return self.book.slots[name][frozenset([value])]
