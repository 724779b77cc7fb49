"""One round: plan; ask, draft or commit; predict the reply; revise. It does no I/O.

``Loop`` is the paper's, and yields only side calls. The pipeline overrides its hooks.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from agentgate.conversation.messages import Message
from agentgate.conversation.requests import SideCall, call_side_model
from agentgate.lookahead import prompts
from agentgate.lookahead.rounds import Draft, Judge, Round

T = TypeVar("T")
Work: TypeAlias = Generator[Any, Any, T]


@dataclass
class Loop:
    history: Sequence[Message]
    """The visible conversation, which ends with the user's message."""
    judge: Judge
    revisions: int = 3
    last_shown: str | None = None
    """The draft that a commit sends again."""
    plans: bool = True
    checks: bool = False
    """Whether the predicted user works the answer out before replying."""
    hidden_tokens: int = 128
    draft_tokens: int = 512
    round: Round = field(default_factory=Round)

    def play(self) -> Work[Round]:
        """Only a failure of the first draft is raised. Any other is kept in the round."""
        if not (self.plans and (yield from self._follow_plan())):
            if not self.round.drafts:
                self.round.drafts.append((yield from self.write(None)))
            try:
                yield from self._improve()
            except Exception as error:
                self.round.failures.append(error)
                self._show(self._best(), "it was cut short, so the best draft so far stands")
        return self.round

    def write(self, note: str | None) -> Work[Draft]:
        """A first draft or, given a note, a revision."""
        result = yield from call_side_model(prompts.draft_call(self.history, note, self.draft_tokens))
        return Draft(result.replies[0].text)

    def may_ask(self, question: str) -> bool:
        return True

    def why_not_revise(self) -> str | None:
        return None

    def _follow_plan(self) -> Work[bool]:
        """Whether the plan ended the round."""
        try:
            said = yield from self._hidden(prompts.plan_call(self.history, self.hidden_tokens))
            action, self.round.plan = prompts.read_plan(said)
            if action == "ask":
                return (yield from self._ask(self.round.plan))
        except Exception as error:
            self.round.failures.append(error)
            return False
        if action != "commit" or not self.last_shown:
            return False
        self.round.action, self.round.text = "commit", self.last_shown
        self.round.ending = "the plan found nothing left to improve"
        return True

    def _ask(self, hint: str) -> Work[bool]:
        call = prompts.question_call(self.history, hint, self.hidden_tokens)
        question = prompts.read_message((yield from self._hidden(call)))
        if not question or not self.may_ask(question):
            return False
        self.round.action, self.round.text = "ask", question
        self.round.ending = "only the user can supply what is missing"
        return True

    def _improve(self) -> Work[None]:
        drafts = self.round.drafts
        while True:
            draft = drafts[-1]
            predicting = prompts.checking_call if self.checks else prompts.prediction_call
            call = predicting(self.history, draft.text, self.hidden_tokens)
            draft.prediction = prompts.read_message((yield from self._hidden(call)))
            draft.judgement = yield from self.judge(draft.prediction, draft.text)
            if draft.judgement.mood == "needs_user" and (yield from self._ask(draft.prediction)):
                return None
            if ending := self._why_stop(draft):
                return self._show(len(drafts) - 1, ending)
            drafts.append((yield from self.write(prompts.revision_note(self.round))))
            if drafts[-1].fault:
                return self._show(self._best(), f"a revision was dropped: {drafts[-1].fault}")

    def _why_stop(self, draft: Draft) -> str | None:
        match draft.judgement and draft.judgement.mood:
            case "satisfied":
                return "the predicted reply is satisfied"
            case "needs_user":
                return "a revision could only invent what the user has not said"
            case "pressing":
                return "the predicted reply only presses against a refusal or a policy"
        if len(self.round.drafts) > self.revisions:
            return "no revisions are left"
        return self.why_not_revise()

    def _best(self) -> int:
        """A draft with no judgement ranks with the one that it revised. Ties go to the later."""
        ranked, satisfaction = [], 0.0
        for index, draft in enumerate(self.round.drafts):
            satisfaction = draft.judgement.satisfaction if draft.judgement else satisfaction
            ranked.append((draft.fault is None, satisfaction, index))
        return max(ranked)[-1]

    def _show(self, index: int, ending: str) -> None:
        self.round.shown, self.round.text, self.round.ending = index, self.round.drafts[index].text, ending

    def _hidden(self, call: SideCall) -> Work[str]:
        return (yield from call_side_model(call)).replies[0].text
