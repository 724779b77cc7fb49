"""The order of a turn, written once and without I/O. A driver carries out the steps.

What the two modes share is here; ``enforcing.py`` and ``shadowing.py`` each give their own order.
The turn is logged exactly once, whether it is delivered, refused, failed or interrupted.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeAlias

from agentgate.calibration.fitted import UNCALIBRATED, Calibration
from agentgate.conversation.messages import Reply
from agentgate.conversation.records import Records
from agentgate.conversation.requests import Flow, UseStore, write_store
from agentgate.errors import StoreError
from agentgate.turn.account import Account, Outcome
from agentgate.turn.exchange import Continuable, Exchange, Kind, Part, Response
from agentgate.turn.outbox import Outbox
from agentgate.turn.policy import Policy
from agentgate.turn.prepare import Prepared
from agentgate.turn.steps import ReadMain, Send, Steps
from agentgate.turn.verdict import Verdict

Routing: TypeAlias = Callable[[Account, Prepared], Flow[Verdict | None]]
"""Triage by a workflow. It gives no verdict on a turn that it leaves to the other sensors."""


class Conductor(ABC):
    def __init__(
        self,
        exchange: Exchange,
        policy: Policy,
        routing: Routing | None = None,
        calibration: Calibration = UNCALIBRATED,
    ) -> None:
        self._routing = routing
        self._exchange = exchange
        self._policy = policy
        self._account = Account(exchange.turn, policy, calibration)
        self._outbox = Outbox(exchange.new_response())
        self._logged = False

    @property
    def account(self) -> Account:
        return self._account

    @property
    def response(self) -> Response:
        """What the main call has given so far."""
        return self._outbox.response

    def steps(self) -> Steps[None]:
        try:
            yield from self._conduct()
        except Exception as error:
            if not self._logged:
                self._account.note_failure("upstream", error)
                yield from self._log(Reply(self._outbox.sent_text), "failed")
            raise

    def interruption(self) -> UseStore[None] | None:
        """The write that logs a turn whose caller left, if it is not logged yet."""
        return None if self._logged else self._account.record(Reply(self._outbox.sent_text), "interrupted")

    @abstractmethod
    def _conduct(self) -> Steps[None]: ...

    def _route(self, prepared: Prepared) -> Flow[Verdict | None]:
        return (yield from self._routing(self._account, prepared)) if self._routing else None

    def _relay(self, passing: Collection[Kind]) -> Steps[None]:
        """Read the main call to its end, sending pieces as they come until one is of another kind."""
        outbox = self._outbox
        while True:
            if parts := outbox.release(passing):
                yield Send(parts)
            if outbox.ended:
                return
            outbox.receive((yield ReadMain()))

    def _send_ending(self, parts: Sequence[Part]) -> Steps[None]:
        """The caller may name the response as soon as it has this, and to any worker."""
        if isinstance(self._exchange, Continuable) and (kept := self._exchange.to_keep()):
            try:
                yield from write_store(lambda records: records.keep_responses(self._account.turn.who, kept))
            except StoreError as error:
                self._account.note_failure("store", error)
        yield Send(parts)

    def _pass_failure_on(self) -> Steps[None]:
        yield from self._log(Reply(self._outbox.sent_text), "failed")
        yield Send(self._outbox.failure())

    def _as_delivered(self) -> Reply:
        reply, text = self._outbox.first_reply, self._outbox.full_text
        return reply if text == reply.text else replace(reply, text=text)

    def _log(
        self, delivered: Reply, outcome: Outcome, also: Callable[[Records], None] | None = None
    ) -> Flow[None]:
        self._logged = True
        try:
            yield self._account.record(delivered, outcome, also)
        except StoreError as error:
            self._account.note_failure("store", error)
        except Exception as error:
            if also is None:
                raise
            # The fault is in the other work, which must not cost the turn its record.
            self._account.note_failure("beliefs", error)
            yield from self._log(delivered, outcome)
