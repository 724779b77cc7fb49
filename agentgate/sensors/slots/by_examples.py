"""Following a conversation through a workflow that has no rules, only example messages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.language import language_of
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import words_of
from agentgate.sensors.slots import cues
from agentgate.sensors.slots.case import Case, Finding, Utterance
from agentgate.sensors.slots.clauses import clauses_of, is_unsure
from agentgate.sensors.slots.examples import ExampleClassifier, OptionOdds
from agentgate.sensors.slots.meanings import Encoder
from agentgate.sensors.slots.replies import by_position
from agentgate.sensors.slots.topic import is_a_new_subject
from agentgate.sensors.slots.wording import choice_question, choices_in, labels_of
from agentgate.workflows import Outcome, Step, Workflow, choice_step

_KEPT = 512
_FLOOR = 1e-9
"""Keeps an option that the classifier ruled out within reach of the user's own choice."""


@dataclass(slots=True)
class _Request:
    odds: Mapping[Outcome, float] | None = None
    offered: tuple[frozenset[str], ...] = ()
    settled: Step | None = None
    left: bool = False
    """Whether the user has turned to another subject since."""


class ExampleTriage:
    takes_readings = False

    def __init__(self, workflow: Workflow, encoder: Encoder | None = None) -> None:
        self.workflow = workflow
        self._labels = labels_of(workflow)
        self._classify: Callable[[str], OptionOdds] = brief_cache(_KEPT)(
            ExampleClassifier(workflow, encoder).classify
        )

    def follow(self, case: Case) -> Finding:
        request, finding, utterances = _Request(), Finding(), case.utterances()
        for said in utterances:
            if request.settled and cues.ANOTHER_REQUEST.occurs_in(words_of(said.text)):
                request = _Request()
            finding = self._take(
                case if said is utterances[-1] else replace(case, may_ask=True), request, said
            )
        if finding.step and finding.step.choices:
            language = language_of(case.situation.turn.messages)
            return replace(finding, question=choice_question(finding.step.choices, self._labels, language))
        return finding

    def _take(self, case: Case, request: _Request, said: Utterance) -> Finding:
        if request.settled:
            return self._revisit(case, request, request.settled, said)
        choices = choices_in(said.follows, self._labels)
        request.offered += (frozenset(choices),) if choices else ()
        odds = self._odds_after(request, said.text, choices)
        if odds is None:
            return Finding()
        total, number = sum(odds.values()), len(request.offered)
        request.odds = {option: chance / total for option, chance in odds.items()}
        step = self._plan(case, request.odds, number, case.questions_left(number))
        if frozenset(step.choices) in request.offered:
            step = self._plan(case, request.odds, number, 0)
        request.settled = None if step.action == "ask" else step
        return Finding(step, number=number + 1, follows_question=bool(choices))

    def _revisit(self, case: Case, request: _Request, settled: Step, said: Utterance) -> Finding:
        """A later message moves the route only if it is clear enough to need no question."""
        read = self._classify(said.text)
        request.left = read.off_topic and (request.left or is_a_new_subject(said.text))
        if read.off_topic:
            return Finding() if request.left else Finding(settled, repeated=True)
        step = self._plan(case, read.odds, 0, 1)
        if step.action != "route" or step.route == settled.route:
            return Finding(settled, repeated=True)
        request.settled = step
        return Finding(step)

    def _odds_after(
        self, request: _Request, text: str, choices: Sequence[str]
    ) -> Mapping[Outcome, float] | None:
        """Not yet summing to 1. None if the message is off topic."""
        before: Mapping[Outcome, float] = request.odds or dict.fromkeys(self.workflow.options, 1.0)
        if choices and (left := self._chosen(text, choices)):
            return {option: before.get(option, 0.0) + _FLOOR for option in left}
        read = self._classify(text)
        if read.off_topic:
            return before if choices and not is_a_new_subject(text) else None
        if not choices:
            return read.odds
        return {option: (chance + _FLOOR) * (read.odds[option] + _FLOOR) for option, chance in before.items()}

    def _chosen(self, text: str, choices: Sequence[str]) -> list[str]:
        """The options that a reply leaves, if it picks by number or by name, or refuses them all."""
        words = words_of(text)
        named = [
            one for one in choices if words in (words_of(one.replace("_", " ")), words_of(self._labels[one]))
        ]
        if picked := named or by_position(words, choices):
            return [one for one in choices if one in picked]
        if is_unsure(words):
            return []
        if cues.NONE_OF_THEM.opens(cues.NO.stripped_from(words)) or not cues.NO.removed_from(words):
            return [option for option in self.workflow.options if option not in choices]
        terms = terms_of(text)
        holders = [one for one in choices if terms and terms <= terms_of(f"{one} {self._labels[one]}")]
        if len(holders) != 1:
            return []
        denied = any(word.negated for one in clauses_of(text) for word in one.words if word.has_content)
        denied &= not cues.NEGATORS.intersection(words_of(self._labels[holders[0]]))
        return [one for one in choices if one not in holders] if denied else holders

    def _plan(self, case: Case, odds: Mapping[Outcome, float], number: int, left: int) -> Step:
        price, stakes = case.situation.price(number), case.situation.turn.stakes
        return choice_step(self.workflow, odds, price=price, stakes=stakes, questions_left=left)
