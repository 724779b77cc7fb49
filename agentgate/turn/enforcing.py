"""A turn in enforce mode.

    request → prepare ─┬→ main model call ─┬→ review → log → reply
                       └→ sense ── act ────┘
                            └───── ask → cancel the main call → log → question

Invariants:

- No text goes out before the verdict, unless ``verdict_wait`` runs out.
- Text that lookahead may revise, or on which a belief or a document bears, goes out only after the review.
- No part of a tool call goes out before the whole reply has been reviewed.
- The turn is logged before the piece that finishes it is sent.
"""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentgate.beliefs.dialogue import Reviewed
from agentgate.conversation.messages import Reply
from agentgate.errors import CallHeldError, UpstreamError
from agentgate.sensors.sensed import SensorError
from agentgate.turn.conductor import Conductor
from agentgate.turn.exchange import Kind
from agentgate.turn.handoff import hand_off
from agentgate.turn.outbox import PARAGRAPH, Outbox
from agentgate.turn.prepare import Prepared, prepare
from agentgate.turn.review import check_calls, holds_text, learn_from, review_words
from agentgate.turn.sense import DISPUTED, sense, sense_at_once
from agentgate.turn.steps import CloseMain, OpenMain, ReadMain, StartSensing, Steps, WaitForSensing
from agentgate.turn.verdict import Verdict

if TYPE_CHECKING:
    from agentgate.turn.lookahead import TurnLoop


class EnforcingConductor(Conductor):
    _notes: Sequence[str] | None = None
    """What the main call was told; None until it is opened."""
    _retried = False
    """Whether the turn's one repair of the reply is spent."""

    def _conduct(self) -> Steps[None]:
        account = self._account
        prepared = yield from prepare(account)
        verdict = (yield from self._route(prepared)) or (
            DISPUTED if prepared.briefing.disputed else sense_at_once(account, prepared.situation)
        )
        verdict = verdict or (yield from self._sense_beside_main(prepared))
        account.verdicts.append(verdict)
        if verdict.action != "act":
            yield CloseMain()
            yield from self._replace_reply(prepared)
            return

        notes = [*prepared.briefing.notes, *filter(None, [verdict.note])]
        if notes != self._notes:
            yield from self._open_main(notes)
        account.changes.extend(f"told the model: {note}" for note in notes)
        loop = self._lookahead(prepared, notes) if self._policy.lookahead.revisions else None
        reviews_words = holds_text(prepared)
        held = reviews_words or loop is not None
        if not held:
            self._state_assumption(verdict)
        yield from self._relay(() if held else (Kind.FRAMING, Kind.OUTPUT))
        if self._outbox.failed:
            yield from self._pass_failure_on()
            return

        if loop:
            self._outbox = yield from loop.revise(self._outbox)
            if account.verdict.action != "act":
                yield from self._replace_reply(prepared)
                return
        reviewed = Reviewed(self._outbox.first_reply.text)
        if reviews_words:
            reviewed = yield from self._review_words(prepared)
        if held:
            self._state_assumption(verdict)
        account.verdicts.extend((yield from self._review_calls(prepared, reviewed)))
        if account.verdict.action != "act":
            yield from self._hold_calls(prepared, reviewed)
            return
        learning = learn_from(account, prepared, reviewed, self._outbox.first_reply)
        yield from self._log(self._as_delivered(), "delivered", learning)
        yield from self._send_ending(self._outbox.finish(account.final_report()))

    def _sense_beside_main(self, prepared: Prepared) -> Steps[Verdict]:
        yield StartSensing(sense(self._account, prepared))
        if self._policy.overlap and not self._account.turn.provider_runs_tools:
            yield from self._open_main(prepared.briefing.notes)
        patience, deadline = self._policy.verdict_wait, None
        while not self._outbox.failed:
            if deadline is None and patience is not None and self._outbox.has_output:
                deadline = time.monotonic() + patience
            left = None if deadline is None else max(0.0, deadline - time.monotonic())
            reading_main = self._notes is not None and not self._outbox.ended
            verdict: Verdict | None = yield WaitForSensing(left, or_main=reading_main)
            if verdict:
                return verdict
            if not reading_main or (deadline is not None and time.monotonic() >= deadline):
                late = SensorError(f"no verdict within {patience:g} s of the reply's first token")
                self._account.note_failure("goals", late)
                return Verdict("the reply was released before the request had been read")
            self._outbox.receive((yield ReadMain()))
        return Verdict("the upstream failed before the request had been read")

    def _lookahead(self, prepared: Prepared, notes: Sequence[str]) -> "TurnLoop | None":
        from agentgate.turn.lookahead import TurnLoop

        loop = TurnLoop(self._account, prepared, self._exchange, notes)
        return None if loop.stands_aside() else loop

    def _replace_reply(self, prepared: Prepared) -> Steps[None]:
        asks = self._account.verdict.asked
        self._account.changes.append("replaced the reply with a question" if asks else "replaced the reply")
        yield from self._speak_instead(prepared)

    def _open_main(self, notes: Sequence[str]) -> Steps[None]:
        if self._notes is not None:
            self._outbox = Outbox(self._exchange.new_response())
        self._notes = list(notes)
        yield OpenMain(self._exchange.request_body(notes))

    def _state_assumption(self, verdict: Verdict) -> None:
        if verdict.say:
            self._outbox.lead_with(verdict.say)
            self._account.changes.append("stated an assumption")

    def _review_words(self, prepared: Prepared) -> Steps[Reviewed]:
        account = self._account
        reviewed = yield from review_words(account, prepared, self._outbox.first_reply)
        if reviewed.repair and (second := (yield from self._try_again(reviewed.repair))):
            self._adopt(second, reviewed.repair)
            reviewed = yield from review_words(account, prepared, self._outbox.first_reply)
        if reviewed.text != self._outbox.first_reply.text:
            account.unsent_text = self._outbox.first_reply.text
            self._outbox.retell(reviewed.text)
        account.changes.extend(reviewed.changes)
        return reviewed

    def _review_calls(self, prepared: Prepared, reviewed: Reviewed) -> Steps[list[Verdict]]:
        account, first = self._account, self._outbox
        verdicts = check_calls(account, prepared.situation, first.response.replies)
        note = next((one.sensed.repair for one in verdicts if one.sensed and one.action != "act"), None)
        if not note or not (second := (yield from self._try_again(note))):
            return verdicts
        retried = check_calls(account, prepared.situation, second.response.replies)
        # Prose is no repair: it may well claim that the held call was made.
        if not retried or any(one.action != "act" for one in retried):
            account.discard(second.response.tokens_used)
            return verdicts
        account.held_calls = first.calls
        self._adopt(second, note)
        # Only the calls are new. The words around them have been sent or reviewed already.
        second.retell(first.unsent_text if reviewed.changes else "")
        return retried

    def _try_again(self, note: str) -> Steps[Outbox | None]:
        """One more reply from the model, read to its end unseen. None if that cannot be had."""
        account = self._account
        if self._policy.effort == "local" or self._retried or account.turn.provider_runs_tools:
            return None
        self._retried = True
        account.extra_main_calls += 1
        second = Outbox(self._exchange.new_response())
        try:
            yield OpenMain(self._exchange.request_body([*(self._notes or ()), note]))
            while not second.ended:
                second.receive((yield ReadMain()))
            if second.failed:
                raise UpstreamError("the upstream refused the second try")
        except Exception as error:
            account.note_failure("repair", error)
            return None
        return second

    def _adopt(self, second: Outbox, note: str) -> None:
        self._account.discard(self._outbox.response.tokens_used)
        self._account.changes.append(f"asked the model again: {note}")
        second.take_over_from(self._outbox)
        self._outbox = second

    def _hold_calls(self, prepared: Prepared, reviewed: Reviewed) -> Steps[None]:
        account = self._account
        account.held_calls = self._outbox.calls
        account.changes.extend(f"held {call.name}" for call in account.held_calls)
        if self._policy.on_ask == "ask" and account.turn.prose_allowed:
            # What the model said beside a held call is dropped with it, but a correction is still owed.
            yield from self._speak_instead(prepared, reviewed if reviewed.changes else None)
            return
        account.revisions = prepared.briefing.revisions
        yield from self._log(Reply(self._outbox.sent_text), "refused")
        report = account.report()
        raise CallHeldError(f"agentgate held a tool call: {report.reason}", report=report.model_dump())

    def _speak_instead(self, prepared: Prepared, lead: Reviewed | None = None) -> Steps[None]:
        account, outbox = self._account, self._outbox
        text = PARAGRAPH.join(filter(None, [lead.text if lead else "", account.verdict.say]))
        if account.verdict.action == "handoff":
            yield from hand_off(account, "unresolved", account.verdict.reason)
        learning = learn_from(account, prepared, lead, outbox.first_reply) if lead else None
        yield from self._log(Reply(outbox.sent_text + outbox.continuation(text)), "delivered", learning)
        yield from self._send_ending(outbox.substitute(text, account.report()))
