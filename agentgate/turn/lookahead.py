"""Lookahead in the pipeline, where the main call writes the drafts and the gate decides on questions.

Nothing private leaves this module but the log's entry. The report, which the caller sees, gets only counts
and our own words.
"""

from collections.abc import Sequence
from typing import Any

from agentgate.conversation.report import LookaheadReport
from agentgate.errors import UpstreamError
from agentgate.lookahead import prompts
from agentgate.lookahead.guards import fault_in
from agentgate.lookahead.judges import judge_named
from agentgate.lookahead.loop import Loop
from agentgate.lookahead.refusals import declines
from agentgate.lookahead.rounds import Draft
from agentgate.lookahead.worth import chance_of_a_fault, worth_predicting, worth_revising
from agentgate.sensors.missing_detail import sense_missing_detail
from agentgate.turn.account import Account
from agentgate.turn.exchange import Exchange
from agentgate.turn.hidden_budget import CapReachedError, HiddenBudget
from agentgate.turn.outbox import Outbox
from agentgate.turn.prepare import Prepared
from agentgate.turn.steps import CloseMain, OpenMain, ReadMain, Steps
from agentgate.turn.verdict import Verdict, decide


class TurnLoop(Loop):
    def __init__(
        self, account: Account, prepared: Prepared, exchange: Exchange, notes: Sequence[str]
    ) -> None:
        self._account, self._prepared, self._exchange, self._notes = account, prepared, exchange, notes
        self._policy = policy = account.policy.lookahead
        super().__init__(
            account.turn.messages,
            judge_named(policy.judge),
            policy.revisions,
            last_shown=self._last_answer() if policy.resend else None,
            plans=policy.plan,
            checks=policy.checks,
            hidden_tokens=policy.reply_tokens,
        )
        self._budget = HiddenBudget(policy)
        self._outboxes: list[Outbox] = []
        self._calls_to_revise = 2 + (policy.judge == "model")
        self._question: Verdict | None = None

    def stands_aside(self) -> bool:
        """Whether the reply may go out as it comes, since it will not be revised whatever it says."""
        reason = self._why_not_at_all()
        self._account.lookahead = LookaheadReport(reason=reason) if reason else None
        return reason is not None

    def revise(self, first: Outbox) -> Steps[Outbox]:
        """The response to send. If a question should go out in its place, that is added to the verdicts."""
        account = self._account
        if reason := self._why_not_this_draft(first):
            account.lookahead = LookaheadReport(reason=reason)
            return first
        self._budget = HiddenBudget(self._policy)
        self._outboxes.append(first)
        self.round.drafts.append(Draft(first.first_reply.text))
        yield from account.metered(self._budget.capping(self.play()))
        chosen = self._outboxes[self.round.shown or 0]
        for outbox in self._outboxes:
            if outbox is not chosen:
                account.discard(outbox.response.tokens_used)
        self._record()
        if self._question:
            account.verdicts.append(self._question)
        elif self.round.action == "commit":
            chosen.retell(self.round.text)
            account.changes.append("sent the last answer again")
        elif chosen is not first:
            account.changes.append("revised the reply before sending it")
        return chosen

    def write(self, note: str | None) -> Steps[Draft]:
        assert note
        first, outbox = self._outboxes[0].first_reply, Outbox(self._exchange.new_response())
        reserved = self._budget.reserve([*(one.text for one in self.history), note, first.text])
        self._account.extra_main_calls += 1
        try:
            yield OpenMain(self._exchange.request_body([*self._notes, note]))
            while not outbox.ended:
                outbox.receive((yield ReadMain(self._budget.seconds_left())))
        except Exception:
            yield CloseMain()
            self._budget.seconds_left()  # Names our own limit, if that was the cause.
            raise
        if outbox.failed:
            raise UpstreamError("the upstream refused a revision")
        self._budget.settle(reserved, sum(outbox.response.tokens_used))
        self._outboxes.append(outbox)
        revision = outbox.first_reply
        return Draft(revision.text, fault=fault_in(revision, first, self.round, self.history))

    def may_ask(self, question: str) -> bool:
        if self._account.policy.on_ask == "error" or self._account.verdict.say:
            return False
        verdict = decide(sense_missing_detail(self._prepared.situation, self.round.drafts[-1].text, question))
        self._question = verdict if verdict.action == "ask" else None
        return self._question is not None

    def why_not_revise(self) -> str | None:
        latest = self.round.drafts[-1]
        if declines(latest.text):
            return _REFUSAL
        worth = self._policy.always or worth_revising(
            1 - (latest.judgement.satisfaction if latest.judgement else 0),
            self._account.turn.stakes,
            self._policy.call_price,
            tries=len(self.round.drafts) - 1,
            calls_to_revise=self._calls_to_revise,
        )
        return None if worth else "another revision is not worth its price"

    def _why_not_at_all(self) -> str | None:
        turn, briefing = self._account.turn, self._prepared.briefing
        if self._account.policy.effort == "local":
            return "effort is local, which makes no hidden call"
        if turn.background or not turn.prose_allowed or not turn.user_spoke_last:
            return "the reply is not an answer to the user's own message"
        if turn.provider_runs_tools:
            return "the provider runs tools, which a discarded draft must not do"
        if briefing.disputed or briefing.bears or briefing.revisions:
            return "a belief or a document bears on the reply, and displeasure is no evidence against it"
        # Even the longest draft could not repay the calls.
        return None if self._pays(1.0) else _NOT_WORTH_IT

    def _why_not_this_draft(self, first: Outbox) -> str | None:
        reply = first.first_reply
        if first.calls or len(first.response.replies) > 1:
            return "the reply calls a tool, or has several choices"
        if (
            not reply.text.strip()
            or reply.finish_reason in ("content_filter", "refusal")
            or declines(reply.text)
        ):
            return _REFUSAL
        fault = chance_of_a_fault(self._account.turn.last_user_text, reply.text)
        return None if self._pays(fault) else _NOT_WORTH_IT

    def _pays(self, fault: float) -> bool:
        return self._policy.always or worth_predicting(
            fault,
            self._account.turn.stakes,
            self._policy.call_price,
            calls=self._policy.plan + self._calls_to_revise - 1,
            calls_to_revise=self._calls_to_revise,
        )

    def _last_answer(self) -> str | None:
        messages, questions = self._account.turn.messages, self._prepared.situation.asked
        answers = [
            one.text for at, one in enumerate(messages) if one.role == "assistant" and at not in questions
        ]
        return next(filter(None, reversed(answers)), None)

    def _record(self) -> None:
        played = self.round
        capped = [str(error) for error in played.failures if isinstance(error, CapReachedError)]
        for error in played.failures:
            if not isinstance(error, CapReachedError):
                self._account.note_failure("lookahead", error)
        ending = f"{capped[0]}, so the best draft so far stands" if capped else played.ending
        self._account.lookahead = LookaheadReport(
            reason=ending, drafts=len(played.drafts), shown=played.shown, calls=self._budget.calls
        )
        self._account.hidden_round = {
            "action": played.action,
            "plan": played.plan,
            "ending": ending,
            "shown": played.shown,
            "drafts": [_plain(draft) for draft in played.drafts],
            "dialogue": prompts.dialogue_of(self.history),
        }


_REFUSAL = "the reply declines or states a limit, which displeasure must not soften"
_NOT_WORTH_IT = "the expected gain is below the price of the hidden calls"


def _plain(draft: Draft) -> dict[str, Any]:
    mood = draft.judgement and draft.judgement.mood
    return {"text": draft.text, "prediction": draft.prediction, "mood": mood, "fault": draft.fault}
