"""The order of a turn, written once and without I/O. A driver carries out the steps.

    request → prepare ─┬→ main model call ─┬→ review → log → reply
                       └→ sense ── act ────┘
                            └───── ask → cancel the main call → log → question

Invariants, when enforcing:

- No text goes out before the verdict, unless ``verdict_wait`` runs out.
- No part of a tool call goes out before the whole reply has been reviewed.
- The turn is logged exactly once, before the piece that finishes it is sent.
"""

import time
from collections.abc import Sequence
from dataclasses import replace

from agentgate.conversation.messages import Reply
from agentgate.conversation.requests import Flow, UseStore
from agentgate.errors import CallHeldError, StoreError
from agentgate.sensors.sensed import SensorError, Situation
from agentgate.turn.account import Account, Outcome
from agentgate.turn.exchange import Exchange
from agentgate.turn.outbox import Outbox
from agentgate.turn.policy import Policy
from agentgate.turn.prepare import prepare, situation_of
from agentgate.turn.review import review_calls
from agentgate.turn.sense import sense, sense_at_once
from agentgate.turn.steps import (
    Afterwards,
    CloseMain,
    OpenMain,
    ReadMain,
    Send,
    StartSensing,
    Steps,
    WaitForSensing,
)
from agentgate.turn.verdict import Verdict


class Conductor:
    def __init__(self, exchange: Exchange, policy: Policy) -> None:
        self._exchange = exchange
        self._policy = policy
        self._account = Account(exchange.turn, policy)
        self._outbox = Outbox(exchange.new_response())
        self._main_is_open = False
        self._logged = False

    def steps(self) -> Steps[None]:
        try:
            yield from self._shadow() if self._policy.mode == "shadow" else self._enforce()
        except Exception as error:
            if not self._logged:
                self._account.note_failure("upstream", error)
                yield from self._log(Reply(self._outbox.sent_text), "failed")
            raise

    def interruption(self) -> UseStore[None] | None:
        """The write that logs a turn whose caller left, if it is not logged yet."""
        return None if self._logged else self._account.record(Reply(self._outbox.sent_text), "interrupted")

    def _enforce(self) -> Steps[None]:
        account = self._account
        situation = yield from prepare(account)
        verdict = sense_at_once(account, situation) or (yield from self._sense_beside_main(situation))
        account.verdicts.append(verdict)
        if verdict.action != "act":
            yield CloseMain()
            account.changes.append(
                "replaced the reply with a question" if verdict.asked else "replaced the reply"
            )
            yield from self._speak_instead()
            return

        if verdict.note or not self._main_is_open:
            yield from self._open_main([verdict.note] if verdict.note else [])
        if verdict.say:
            self._outbox.lead_with(verdict.say)
            account.changes.append("stated an assumption")
        yield from self._relay(calls_too=False)
        if self._outbox.failed:
            yield from self._pass_failure_on()
            return

        replies = self._outbox.response.replies
        review_calls(account, situation, replies)
        if account.verdict.action == "act":
            yield from self._log(self._as_delivered(), "delivered")
            yield Send(self._outbox.finish(account.report()))
        else:
            yield from self._hold_calls(replies)

    def _shadow(self) -> Steps[None]:
        account = self._account
        # Shadow puts no questions, so there are none to recall.
        situation = situation_of(account, {})
        verdict = sense_at_once(account, situation)
        if verdict is None:
            yield StartSensing(sense(account, situation))
        yield from self._open_main([])
        yield from self._relay(calls_too=True)
        if self._outbox.failed:
            yield from self._pass_failure_on()
            return

        patient = self._policy.verdict_wait is None
        verdict = verdict or (yield WaitForSensing(None if patient else 0))
        account.verdicts.extend([verdict] if verdict else [])
        review_calls(account, situation, self._outbox.response.replies)
        parts, delivered = self._outbox.finish(account.report()), self._as_delivered()

        def log(late: Verdict | None) -> Flow[None]:
            account.verdicts.extend([late] if late and not verdict else [])
            yield from self._log(delivered, "delivered")

        self._logged = True
        yield Afterwards(log)
        yield Send(parts)

    def _sense_beside_main(self, situation: Situation) -> Steps[Verdict]:
        yield StartSensing(sense(self._account, situation))
        if self._policy.overlap and not situation.turn.provider_runs_tools:
            yield from self._open_main([])
        patience, deadline = self._policy.verdict_wait, None
        while not self._outbox.failed:
            if deadline is None and patience is not None and self._outbox.has_output:
                deadline = time.monotonic() + patience
            left = None if deadline is None else max(0.0, deadline - time.monotonic())
            reading_main = self._main_is_open and not self._outbox.ended
            verdict: Verdict | None = yield WaitForSensing(left, or_main=reading_main)
            if verdict:
                return verdict
            if not reading_main or (deadline is not None and time.monotonic() >= deadline):
                late = SensorError(f"no verdict within {patience:g} s of the reply's first token")
                self._account.note_failure("goals", late)
                return Verdict("the reply was released before the request had been read")
            self._outbox.receive((yield ReadMain()))
        return Verdict("the upstream failed before the request had been read")

    def _open_main(self, notes: Sequence[str]) -> Steps[None]:
        self._outbox = Outbox(self._exchange.new_response())
        self._main_is_open = True
        self._account.changes.extend(f"told the model: {note}" for note in notes)
        yield OpenMain(self._exchange.request_body(notes))

    def _relay(self, *, calls_too: bool) -> Steps[None]:
        outbox = self._outbox
        while True:
            if parts := outbox.release(calls_too=calls_too):
                yield Send(parts)
            if outbox.ended:
                return
            outbox.receive((yield ReadMain()))

    def _as_delivered(self) -> Reply:
        replies = self._outbox.response.replies
        return replace(replies[0] if replies else Reply(), text=self._outbox.full_text)

    def _hold_calls(self, replies: Sequence[Reply]) -> Steps[None]:
        account = self._account
        account.held_calls = [call for reply in replies for call in reply.tool_calls]
        account.changes.extend(f"held {call.name}" for call in account.held_calls)
        if self._policy.on_ask == "ask" and account.turn.prose_allowed:
            yield from self._speak_instead()
            return
        yield from self._log(Reply(self._outbox.sent_text), "refused")
        report = account.report()
        raise CallHeldError(f"agentgate held a tool call: {report.reason}", report=report.model_dump())

    def _speak_instead(self) -> Steps[None]:
        outbox, text = self._outbox, self._account.verdict.say or ""
        yield from self._log(Reply(outbox.sent_text + outbox.continuation(text)), "delivered")
        yield Send(outbox.substitute(text, self._account.report()))

    def _pass_failure_on(self) -> Steps[None]:
        yield from self._log(Reply(self._outbox.sent_text), "failed")
        yield Send(self._outbox.failure())

    def _log(self, delivered: Reply, outcome: Outcome) -> Flow[None]:
        self._logged = True
        try:
            yield self._account.record(delivered, outcome)
        except StoreError as error:
            self._account.note_failure("store", error)
