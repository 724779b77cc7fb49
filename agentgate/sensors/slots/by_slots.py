"""Following a conversation through a workflow's slots, by its rules or by the learned estimator."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Protocol

from agentgate.conversation.estimates import Estimate
from agentgate.conversation.text import words_of
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.case import Case, Finding, Utterance
from agentgate.sensors.slots.leanings import NONE, Leanings, combined, tilted
from agentgate.sensors.slots.meanings import Encoder
from agentgate.sensors.slots.reader import Heard, Reader, merged
from agentgate.sensors.slots.topic import Topic, gives_up, is_a_new_subject, wants_a_person
from agentgate.sensors.slots.wording import slot_question
from agentgate.workflows import Evidence, Outcome, Step, Workflow, gini_step, next_step, posterior

MAX_TRIES = 2
"""A question whose answer could not be read is put once more, with numbered choices."""
_KEPT_PLANS = 1024
_BARE_WORDS = 1


class Estimating(Protocol):
    def predict(self, workflow: Workflow, turns: Sequence[tuple[str, str]]) -> Estimate: ...


@dataclass(slots=True)
class _Request:
    """How far one request has come."""

    evidence: Evidence = field(default_factory=dict)
    leanings: Leanings = NONE
    turns: list[tuple[str, str]] = field(default_factory=list)
    tries: Counter[str] = field(default_factory=Counter)
    retired: frozenset[str] = frozenset()
    answered: str | None = None
    """The slot whose question was answered last."""
    settled: Step | None = None
    left: bool = False
    """Whether the user has turned to another subject since."""


class SlotTriage:
    def __init__(
        self, workflow: Workflow, encoder: Encoder | None = None, estimator: Estimating | None = None
    ) -> None:
        self.workflow, self._estimator = workflow, estimator
        self.takes_readings = encoder is None and estimator is None
        self._reader = Reader(workflow, encoder)
        self._topic = Topic(workflow, self._reader.meanings)
        self._planned: Callable[..., Step] = lru_cache(_KEPT_PLANS)(self._by_rules)

    def follow(self, case: Case) -> Finding:
        request, finding, utterances = _Request(), Finding(), case.utterances()
        for said in utterances:
            if request.settled and cues.ANOTHER_REQUEST.occurs_in(words_of(said.text)):
                request = _Request()
            # An earlier turn is followed as if it could have asked, so that a guess does not settle it.
            finding = self._take(
                case if said is utterances[-1] else replace(case, may_ask=True), request, said
            )
        return finding

    def _take(self, case: Case, request: _Request, said: Utterance) -> Finding:
        asked = self._reader.slot_asked(said.follows) if said.follows else None
        if (
            asked
            and not request.settled
            and self.workflow.handoff_cost is not None
            and wants_a_person(said.text)
        ):
            request.settled = replace(
                self._plan(case, request, 0),
                action="handoff",
                route=None,
                cases=(),
                reason="the user asked for a person",
            )
            return Finding(request.settled, follows_question=True)
        if self._amends(request, said, asked):
            asked = request.answered
        elif asked and not request.settled:
            request.tries[asked] += 1
        heard = self._hear(case, said, asked)
        if not self._concerns(case, request, said, asked, heard):
            request.left = request.left or is_a_new_subject(said.text)
            if request.settled and not request.left:
                return Finding(request.settled, repeated=True)
            return Finding(
                worth_reading=not request.settled and self._topic.may_cover(said.text), asked=asked
            )

        request.left = False
        before = {**case.believed, **request.evidence}
        self._note(case, request, said, asked, heard)
        now = {**case.believed, **request.evidence}
        if request.settled and now == before:
            return Finding(request.settled, repeated=True)
        # Once a request is routed, only a correction can lead to another question.
        corrected = any(slot in before and not before[slot] & left for slot, left in now.items())
        number = request.tries.total()
        step = self._plan(
            case, request, case.questions_left(number) if corrected or not request.settled else 0
        )
        earlier, request.settled = request.settled, None if step.action == "ask" else step
        question = None
        if step.slot:
            lexicon = self._reader.lexicons[step.slot]
            question = slot_question(self.workflow, step.slot, lexicon, again=request.tries[step.slot] > 0)
        return Finding(
            step,
            question,
            number + 1,
            repeated=earlier is not None and (earlier.action, earlier.route) == (step.action, step.route),
            follows_question=asked is not None,
            worth_reading=not step.certain and self._leaves_doubt(said, asked, heard),
            asked=asked,
        )

    def _amends(self, request: _Request, said: Utterance, asked: str | None) -> bool:
        """Whether a message such as "sorry, I meant yes" is a new reply to the question answered last."""
        slot, words = request.answered, words_of(said.text)
        markers = cues.AMENDMENTS if asked else cues.CORRECTIONS
        if slot is None or not markers.occurs_in(words):
            return False
        # A longer message that opens with "actually, no" may be about anything.
        bare = len(cues.HESITATIONS.removed_from(cues.CORRECTIONS.removed_from(words))) <= _BARE_WORDS
        heard = self._reader.hear(said.text, slot)
        return bare and set(heard.values) == {slot} and len(heard.values[slot]) == 1 and not heard.doubtful

    def _hear(self, case: Case, said: Utterance, asked: str | None) -> Heard:
        heard, reading = self._reader.hear(said.text, asked), case.readings.get(said.place)
        if reading is None:
            return heard
        if heard.doubtful and asked in reading.values:
            return Heard({**heard.values, **reading.values})
        return replace(heard, values={**reading.values, **heard.values})

    def _concerns(
        self, case: Case, request: _Request, said: Utterance, asked: str | None, heard: Heard
    ) -> bool:
        if asked and gives_up(said.text):
            return False
        if asked in heard.values and not heard.doubtful:
            return True
        if (asked or (request.turns and heard.values and not request.left)) and not is_a_new_subject(
            said.text
        ):
            return True
        facts = len(heard.values) - (asked in heard.values)
        reading = case.readings.get(said.place)
        if reading and reading.on_topic is not None:
            return reading.on_topic
        return self._topic.covers(said.text, facts)

    def _note(self, case: Case, request: _Request, said: Utterance, asked: str | None, heard: Heard) -> None:
        if not request.settled:
            request.leanings = combined(request.leanings, heard.leanings)
            heard = heard.softened(asked)
        values = dict(heard.values)
        if asked:
            request.turns.append(("assistant", self.workflow.slots[asked].question))
            again = request.tries[asked] < MAX_TRIES and case.questions_left(request.tries.total()) > 0
            # The estimator reads every reply for itself.
            if not again or self._estimator or (asked in values and not heard.doubtful):
                request.retired, request.answered = request.retired | {asked}, asked
            else:
                values.pop(asked, None)
        request.turns.append(("user", said.text))
        request.evidence = replace(heard, values=values).added_to(request.evidence)
        request.retired |= {
            s for s, left in values.items() if len(left) == len(self.workflow.slots[s].values)
        }

    def _leaves_doubt(self, said: Utterance, asked: str | None, heard: Heard) -> bool:
        if asked and (asked not in heard.values or heard.doubtful):
            return True
        return self._topic.has_other_words(said.text) and not (asked and len(words_of(said.text)) <= 4)

    def _plan(self, case: Case, request: _Request, questions_left: int) -> Step:
        believed = merged(case.believed, request.evidence)
        evidence = {
            **believed,
            **{s: (left & believed.get(s, left)) or left for s, left in case.facts.items()},
        }
        if self._estimator:
            return self._by_estimate(self._estimator, case, request, evidence, questions_left)
        price, stakes = case.situation.price(request.tries.total()), case.situation.turn.stakes
        known = frozenset(evidence.items())
        return self._planned(known, request.leanings, request.retired, price, stakes, questions_left)

    def _by_rules(
        self,
        evidence: frozenset[tuple[str, frozenset[str]]],
        leanings: Leanings,
        retired: frozenset[str],
        price: float,
        stakes: float,
        left: int,
    ) -> Step:
        workflow = tilted(self.workflow, leanings)
        return next_step(
            workflow, dict(evidence), retired=retired, price=price, stakes=stakes, questions_left=left
        )

    def _by_estimate(
        self, estimator: Estimating, case: Case, request: _Request, evidence: Evidence, questions_left: int
    ) -> Step:
        """The estimator reads only text, so each known fact is put to it as a question and its answer."""
        workflow = self.workflow
        # Named values count too: they are never asked for, so the estimator must not be left to miss them.
        known = {s: left for s, left in evidence.items() if len(left) < len(workflow.slots[s].values)}
        turns = list(request.turns)
        for slot in known:
            answer = " or ".join(workflow.allowed(known, slot)).replace("_", " ")
            turns += [("assistant", workflow.slots[slot].question), ("user", answer)]
        estimate = estimator.predict(workflow, turns)
        odds: dict[Outcome, float] = {**estimate.options}  # type: ignore[dict-item]
        if known and workflow.rules:
            possible = posterior(workflow, known)
            odds = {outcome: odds.get(outcome, 0.0) + 1e-9 for outcome in possible if possible[outcome] > 0}
        total = sum(odds.values())
        odds = {outcome: chance / total for outcome, chance in odds.items()}
        given = {slot for slot, left in evidence.items() if len(left) == 1}
        values = estimate.values if len(odds) > 1 else {}
        return gini_step(
            workflow, odds, values, retired=request.retired | given, questions_left=questions_left
        )
