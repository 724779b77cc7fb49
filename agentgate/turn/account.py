"""The running account of a turn, from which its report and its log entry are written."""

import uuid
from collections.abc import Callable, Generator, Sequence
from typing import Any, Literal, TypeVar, cast

from agentgate.calibration.fitted import UNCALIBRATED, Calibration
from agentgate.conversation.messages import Document, Reply, ToolCall
from agentgate.conversation.records import Records
from agentgate.conversation.report import LookaheadReport, Report, RevisionReport, SideUsage
from agentgate.conversation.requests import SideCall, SideResult, UseStore
from agentgate.conversation.turn import Turn
from agentgate.decision.gate import FittedGate
from agentgate.errors import AgentgateError, SideCallSkippedError
from agentgate.events import log, logs_info
from agentgate.turn.history import HistoryKeys
from agentgate.turn.policy import Policy
from agentgate.turn.verdict import Verdict, weightiest
from agentgate.version import VERSION

S = TypeVar("S")
T = TypeVar("T")
Outcome = Literal["delivered", "refused", "interrupted", "failed"]

_NO_USAGE = SideUsage()


class Account:
    def __init__(self, turn: Turn, policy: Policy, calibration: Calibration = UNCALIBRATED) -> None:
        self.id = uuid.uuid4().hex
        self.turn = turn
        self.policy = policy
        self.calibration = calibration
        self.keys = HistoryKeys(turn)
        self.verdicts: list[Verdict] = []
        self.changes: list[str] = []
        self.degraded: list[str] = []
        self.held_calls: Sequence[ToolCall] = ()
        self.unsent_text: str | None = None
        """The model's text where ours replaced it or, in shadow, ours where it would have."""
        self.documents: Sequence[Document] = turn.documents
        self.revisions: Sequence[RevisionReport] = ()
        self.confidence: float | None = None
        self.extra_main_calls = 0
        """Hidden repeats of the main call, to repair a reply or to revise it."""
        self.lookahead: LookaheadReport | None = None
        self.hidden_round: dict[str, Any] | None = None
        """Lookahead's plan, drafts and predictions, which only the log gets."""
        self.watchers: list[Callable[[Report, Outcome], None]] = []
        """Each is told once, when the turn's record is made. One that fails does not fail the turn."""
        self._side_calls = 0
        self._recorded: Report | None = None
        self._side_results: list[SideResult] = []

    def gate(self, price: float) -> FittedGate:
        return self.calibration.fitted_gate(price, self.policy.price)

    def note_failure(self, part: str, error: Exception) -> None:
        # Only our own messages are known to be free of keys and of users' text.
        cause = str(error) if isinstance(error, AgentgateError) else type(error).__name__
        self.degraded.append(f"{part}: {cause}")
        self._recorded = None
        log.warning("degraded", turn=self.id, part=part, cause=cause)

    def metered(self, flow: Generator[S, Any, T]) -> Generator[S, Any, T]:
        """The same flow, with its side calls counted."""
        try:
            request = next(flow)
            while True:
                self._side_calls += isinstance(request, SideCall)
                try:
                    result = yield request
                except Exception as error:
                    self._side_calls -= isinstance(error, SideCallSkippedError)
                    request = flow.throw(error)
                    continue
                if isinstance(result, SideResult):
                    self._side_results.append(result)
                request = flow.send(result)
        except StopIteration as stop:
            return cast(T, stop.value)

    def discard(self, tokens_used: tuple[int, int]) -> None:
        """Count the tokens of a main call whose reply was thrown away."""
        self._side_results.append(SideResult((), 1, *tokens_used))

    @property
    def verdict(self) -> Verdict:
        return weightiest(self.verdicts or [Verdict("no verdict was reached before the reply ended")])

    def final_report(self) -> Report:
        """The report that was logged, unless something has failed since."""
        return self._recorded or self.report()

    def report(self) -> Report:
        sensed = [verdict.sensed for verdict in self.verdicts if verdict.sensed]
        results = self._side_results
        return Report(
            turn=self.id,
            enforced=self.policy.mode == "enforce",
            route=next((verdict.route for verdict in self.verdicts if verdict.route), None),
            readings=[reading for one in sensed for reading in one.readings],
            arguments=[argument for one in sensed for argument in one.arguments],
            lookahead=self.lookahead,
            changes=self.changes,
            revisions=list(self.revisions),
            confidence=self.confidence,
            side_calls=self._side_calls + self.extra_main_calls + sum(result.calls - 1 for result in results),
            side_usage=_usage_of(results) if results else _NO_USAGE,
            degraded=list(dict.fromkeys(self.degraded)),
            **self.verdict.figures(self.gate),
        )

    def record(
        self, delivered: Reply, outcome: Outcome, also: Callable[[Records], None] | None = None
    ) -> UseStore[None]:
        """The write that logs the turn and, in the same transaction, keeps its question and does ``also``."""
        turn, report = self.turn, self.report()
        self._recorded = report
        versions = dict.fromkeys((document.id, document.version) for document in self.documents)
        body = {
            "request": turn.last_user_text,
            "reply": {"text": delivered.text, "tool_calls": _plain(delivered.tool_calls)},
            "held_calls": _plain(self.held_calls),
            "unsent_text": self.unsent_text,
            "outcome": outcome,
            "report": report.model_dump(),
            "model": turn.model,
            "settings": {**self.policy.for_the_log(), "stakes": turn.stakes},
            "documents": [{"id": id, "version": version} for id, version in versions],
            "version": VERSION,
        }
        if self.hidden_round:
            body |= {"lookahead": self.hidden_round, "history_key": self.keys.after(delivered.text)}
        if self.policy.lookahead.revisions and (follows := self._history_answered()):
            body["follows"] = follows
        if self.calibration.id:
            body["calibration"] = self.calibration.for_the_log()
        asked = self.verdict.asked if report.question and report.enforced and outcome == "delivered" else None
        if logs_info():
            log.info(
                "turn", turn=self.id, action=report.action, outcome=outcome, side_calls=report.side_calls
            )

        while self.watchers:
            try:
                self.watchers.pop()(report, outcome)
            except Exception as error:
                log.warning("watcher_failed", turn=self.id, cause=type(error).__name__)

        def write(records: Records) -> None:
            records.append(turn.who, "turn", body, turn=self.id)
            if asked:
                records.remember_question(turn.who, self.keys.after(delivered.text), asked)
            if also:
                also(records)

        return UseStore(write, writes=True)

    def _history_answered(self) -> str | None:
        """The key of the history that the user is answering, by which the log pairs two turns."""
        turn = self.turn
        if turn.background or not turn.user_spoke_last:
            return None
        before = [at for at in range(turn.last_user_index or 0) if turn.messages[at].role != "system"]
        return self.keys.of_replies.get(before[-1]) if before else None


def _usage_of(results: Sequence[SideResult]) -> SideUsage:
    return SideUsage(
        prompt_tokens=sum(result.prompt_tokens for result in results),
        completion_tokens=sum(result.completion_tokens for result in results),
    )


def _plain(calls: Sequence[ToolCall]) -> list[dict[str, object]]:
    return [{"id": call.id, "name": call.name, "arguments": call.arguments} for call in calls]
