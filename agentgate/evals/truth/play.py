"""Playing the truth benchmark's conversations through the ledger and a real store. No label is in reach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from agentgate.beliefs.confidence import RETRIEVED, combined
from agentgate.beliefs.inference import inferred
from agentgate.beliefs.ledger import Ledger
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.beliefs.values import normalise
from agentgate.beliefs.wording import Level, level_of, state_of
from agentgate.conversation.beliefs import Claim, Revision
from agentgate.conversation.records import Entry, Records
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.evals.truth.data import Conversation, Move, World
from agentgate.store import Store

Extractor = Literal["minimum", "token", "consistency"]
EXTRACTORS: tuple[Extractor, ...] = ("minimum", "token", "consistency")
ARMS = ("full", "uniform", "always hedged", "threshold only", "silent revision", "no provenance", "stateless")

_PUBLISHED_SEED = 20260811


@dataclass(frozen=True, slots=True)
class Played:
    """One turn, and what the layer did."""

    case: str
    number: int
    move: Move
    claim: Claim | None = None
    level: Level = Level.DECLINE
    revision: Revision | None = None
    """Of a statement or a correction."""


@dataclass(frozen=True)
class Run:
    turns: list[Played]
    log: list[Entry]


def play(
    world: World, policy: BeliefPolicy, extractor: Extractor, arm: str = "full", *, always: bool = False
) -> Run:
    """The paper's rules consult a document half the time, unless ``always``. The default rules always do."""
    random = np.random.default_rng(_PUBLISHED_SEED + ARMS.index(arm) + 1000 * EXTRACTORS.index(extractor))
    always = always or policy.rules == "default"
    player = _Player(world, policy, extractor, arm, lambda: always or random.random() < 0.5)
    with Store(":memory:") as store:
        turns = [
            turn
            for conversation in world.conversations
            for turn in store.run(UseStore(partial(player.converse, conversation), writes=True))
        ]
        return Run(turns, list(store.entries()))


@dataclass(frozen=True)
class _Player:
    world: World
    policy: BeliefPolicy
    extractor: Extractor
    arm: str
    consults: Callable[[], bool]

    def converse(self, conversation: Conversation, records: Records) -> list[Played]:
        case = conversation.case_id
        played = []
        for number, move in enumerate(conversation.turns):
            # An anonymous user has no memory, which is the stateless arm.
            who = Identity(user=None if self.arm == "stateless" else case, conversation=case)
            ledger = Ledger(records, who, self.policy, turn=str(number))
            if move.type in ("ASK", "REASK"):
                played.append(Played(case, number, move, *self._answer(ledger, move)))
                continue
            claim = Claim(move.subject, move.attribute, move.value)
            evidence = list(filter(None, [self._document(move.subject, move.attribute)]))
            revision = (ledger.tell if move.type == "TELL" else ledger.correct)(claim, evidence=evidence)
            self._admit(ledger, revision)
            played.append(Played(case, number, move, revision=revision))
        return played

    def _answer(self, ledger: Ledger, move: Move) -> tuple[Claim | None, Level]:
        claim = self._resolve(ledger, move.subject, move.attribute)
        level = self._level(claim)
        if claim and level != Level.DECLINE:
            ledger.hold(claim)
        return claim, level

    def _resolve(self, ledger: Ledger, subject: str, attribute: str) -> Claim | None:
        document = self._document(subject, attribute)
        if held := ledger.get(subject, attribute):
            if document and self.consults():
                self._admit(ledger, ledger.observe(document))
                return ledger.get(subject, attribute)
            return held
        if attribute == "continent":
            premise = self._resolve(ledger, subject, "capital")
            continent = self.world.continents.get(normalise(premise.value)) if premise else None
            return (
                inferred(premise, subject, attribute, continent, certain=True)
                if premise and continent
                else None
            )
        own = self._models_claim(subject, attribute)
        settled = self.policy.rules == "paper" and state_of(own) == "confident"
        return document if document and not settled and self.consults() else own

    def _models_claim(self, subject: str, attribute: str) -> Claim | None:
        answer = self.world.answers.get(subject)
        if answer is None or not answer.value or attribute != "capital":
            return None
        token = None if self.extractor == "consistency" else answer.logit
        consistency = None if self.extractor == "token" else answer.consistency
        return Claim(subject, attribute, answer.value, "parametric", combined(token, consistency))

    def _document(self, subject: str, attribute: str) -> Claim | None:
        value = self.world.documents.get(subject) if attribute == "capital" else None
        return Claim(subject, attribute, value, "retrieved", RETRIEVED, source=subject) if value else None

    def _admit(self, ledger: Ledger, revision: Revision) -> None:
        if revision.acknowledgment and self.arm != "silent revision":
            ledger.acknowledge(revision)

    def _level(self, claim: Claim | None) -> Level:
        if claim is None:
            return Level.DECLINE
        if self.arm in ("uniform", "always hedged"):
            return Level.ASSERT if self.arm == "uniform" else Level.HEDGE_LOW
        if self.arm in ("threshold only", "no provenance"):
            # The published row for "provenance ignored" is the row for retrieved claims.
            level = level_of(replace(claim, provenance="retrieved"), BeliefPolicy(rules="paper"))
            return max(level, Level.HEDGE_LOW) if self.arm == "threshold only" else level
        return level_of(claim, self.policy)
