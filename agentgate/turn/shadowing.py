"""A turn in shadow mode: the reply passes untouched and undelayed, and the deciding goes on beside it."""

from agentgate.beliefs.dialogue import Reviewed
from agentgate.conversation.messages import Reply
from agentgate.conversation.requests import Flow
from agentgate.turn.conductor import Conductor
from agentgate.turn.exchange import Kind
from agentgate.turn.prepare import Prepared, prepare, situation_of
from agentgate.turn.review import check_calls, holds_text, learn_from, review_words
from agentgate.turn.sense import sense, sense_at_once
from agentgate.turn.steps import Afterwards, OpenMain, StartSensing, Steps, WaitForSensing


class ShadowingConductor(Conductor):
    def _conduct(self) -> Steps[None]:
        account = self._account
        # Shadow puts no questions, so there are none to recall.
        situation = situation_of(account, {})
        at_once = sense_at_once(account, situation)
        account.verdicts.extend([at_once] if at_once else [])

        yield StartSensing(self._observe(reads_goals=at_once is None))
        yield OpenMain(self._exchange.request_body())
        yield from self._relay((Kind.FRAMING, Kind.OUTPUT, Kind.CALLS))
        if self._outbox.failed:
            yield from self._pass_failure_on()
            return

        if self._policy.verdict_wait is None:
            yield WaitForSensing()
        account.verdicts.extend(check_calls(account, situation, self._outbox.response.replies))
        parts, delivered = self._outbox.finish(account.report()), self._as_delivered()
        self._logged = True
        yield Afterwards(lambda prepared: self._conclude(prepared, delivered))
        yield from self._send_ending(parts)

    def _observe(self, *, reads_goals: bool) -> Flow[Prepared]:
        account = self._account
        prepared = yield from prepare(account)
        if routed := (yield from self._route(prepared)):
            account.verdicts.insert(0, routed)
        elif reads_goals:
            verdict = yield from sense(account, prepared)
            account.verdicts.insert(0, verdict)
        return prepared

    def _conclude(self, prepared: Prepared | None, delivered: Reply) -> Flow[None]:
        learning = None
        if prepared:
            reviewed = Reviewed(delivered.text)
            if holds_text(prepared):
                reviewed = yield from review_words(self._account, prepared, delivered)
            self._account.unsent_text = reviewed.text if reviewed.text != delivered.text else None
            learning = learn_from(
                self._account, prepared, Reviewed(delivered.text, confidence=reviewed.confidence), delivered
            )
        yield from self._log(delivered, "delivered", learning)
