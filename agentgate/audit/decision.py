"""A logged turn in words."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from agentgate.audit.drafts import Attempt, LoggedRound
from agentgate.conversation.records import Entry
from agentgate.conversation.report import ArgumentReport, Report, RevisionReport

Field = tuple[str, str]
"""A label and its text. The text may be anyone's, and is not yet safe to print."""

_ACTIONS = {
    "act": "went ahead",
    "ask": "asked a question",
    "handoff": "handed off to a person",
    "decline": "declined",
}
_OUTCOMES = {
    "refused": "refused: the caller got an error in place of a reply",
    "interrupted": "interrupted: the reply did not reach its end",
    "failed": "failed: the turn ended in an error",
}


class _Call(BaseModel):
    name: str
    arguments: Any = None

    def __str__(self) -> str:
        return f"{self.name}({as_text(self.arguments)})"


class _Reply(BaseModel):
    text: str | None = None
    tool_calls: list[_Call] = []


class LoggedTurn(BaseModel):
    """The body of an entry of the kind ``turn``."""

    report: Report
    request: str = ""
    reply: _Reply | None = None
    unsent_text: str | None = None
    held_calls: list[_Call] = []
    outcome: str = "delivered"
    model: str | None = None
    settings: Mapping[str, Any] = {}
    documents: list[Mapping[str, Any]] = []
    version: str | None = None
    lookahead: LoggedRound | None = None

    @property
    def attempts(self) -> list[Attempt]:
        delivered = self.reply.text if self.reply and self.outcome == "delivered" else None
        return list(self.lookahead.attempts(delivered)) if self.lookahead else []

    @property
    def headline(self) -> str:
        notes = [] if self.report.enforced else ["shadow"]
        notes += ["tool in shadow"] if any(map(_let_through, self.report.arguments)) else []
        notes += [] if self.outcome == "delivered" else [self.outcome]
        notes += ["degraded"] if self.report.degraded else []
        return self.report.action + (f" ({', '.join(notes)})" if notes else "")

    def exchange(self) -> Iterator[Field]:
        """What was said and done."""
        yield "Request", self.request
        reply = self.reply or _Reply()
        if reply.text or not reply.tool_calls:
            yield "Reply", reply.text or "(none)"
        if self.unsent_text:
            yield "Model wrote" if self.report.enforced else "Would say", self.unsent_text
        yield from (("Called", str(call)) for call in reply.tool_calls)
        yield from (("Held", str(call)) for call in self.held_calls)

    def account(self, real_replies: Sequence[str] = ()) -> Iterator[Field]:
        """The exchange, the decision, its grounds and what produced it."""
        yield from self.exchange()
        if self.outcome != "delivered":
            yield "Outcome", _OUTCOMES.get(self.outcome, self.outcome)
        yield from _decision(self.report)
        yield from _grounds(self.report)
        yield from self._in_private(real_replies)
        yield "Changes", "\n".join(self.report.changes) or "none"
        yield "Failures", "\n".join(self.report.degraded) or "none"
        yield from self._origin()

    def _in_private(self, real_replies: Sequence[str]) -> Iterator[Field]:
        if self.report.lookahead:
            yield "Lookahead", self.report.lookahead.reason
        if self.lookahead and self.lookahead.plan:
            yield "Plan", f"(never seen by the user)\n{self.lookahead.plan}"
        for number, draft in enumerate(self.attempts, 1):
            yield f"Draft {number}", f"({draft.fate})\n{draft.text}"
            if draft.prediction:
                judged = f"; judged: {draft.judgement}" if draft.judgement else ""
                yield "Predicted", f"(a guess, never seen by the user{judged})\n{draft.prediction}"
            if draft.sent:
                yield from (("Real reply", text) for text in real_replies)

    def _origin(self) -> Iterator[Field]:
        if self.report.side_calls:
            usage = self.report.side_usage
            tokens = usage.prompt_tokens + usage.completion_tokens
            yield "Side calls", f"{self.report.side_calls}" + (f" ({tokens} tokens)" if tokens else "")
        for document in self.documents:
            version = document.get("version")
            yield "Document", f"{document.get('id')}" + (f", version {version}" if version else "")
        if self.model:
            yield "Model", self.model
        if self.settings:
            yield "Settings", ", ".join(f"{name}={as_text(value)}" for name, value in self.settings.items())
        if self.version:
            yield "Version", f"agentgate {self.version}"


def as_turn(entry: Entry) -> LoggedTurn | None:
    """None for any other entry, or a turn in a shape unknown to this version; those are shown as stored."""
    try:
        return LoggedTurn.model_validate(entry.body) if entry.kind == "turn" else None
    except ValidationError:
        return None


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _decision(report: Report) -> Iterator[Field]:
    action = _ACTIONS[report.action]
    yield (
        "Decision",
        action if report.enforced else f"would have {action.replace('went', 'gone')} (shadow mode)",
    )
    yield "Reason", report.reason
    if report.regret is not None:
        yield "Weighing", _weighing(report.regret, report.price)
    if report.question:
        yield "Question", report.question.text
        if report.question.options:
            yield "Options", "\n".join(report.question.options)


def _weighing(regret: float, price: float | None) -> str:
    risk = f"answering at once risked a loss of {regret:.3g} (the regret)"
    if price is None:
        return risk
    comparison = "more than" if regret > price else "no more than"
    return f"{risk}, {comparison} the {price:.3g} that a question costs (the price)"


def _grounds(report: Report) -> Iterator[Field]:
    if report.sensor:
        yield "Sensor", report.sensor
    if report.uncertainty is not None:
        yield "Uncertainty", f"{report.uncertainty:.0%} that the likeliest goal is the wrong one"
    if report.answer_cost is not None:
        yield "Answer cost", f"{report.answer_cost:.3g} for an answer that covers every goal"
    for reading in report.readings:
        yield "Reading", f"{reading.probability:4.0%}  {reading.text}"
    for argument in report.arguments:
        yield "Argument", _argument(argument)
    if report.confidence is not None:
        yield "Confidence", f"{report.confidence:.0%} that the model's answer is right"
    for revision in report.revisions:
        yield "Revision", _revision(revision)


def _revision(revision: RevisionReport) -> str:
    old, new = revision.old or "(nothing)", revision.new or "(nothing)"
    verdict = "accepted" if revision.accepted else "rejected"
    return (
        f"{revision.subject} / {revision.attribute}: {old} -> {new}"
        f"\n{verdict}{', and acknowledged' if revision.acknowledged else ''}; entry {revision.id}"
    )


def _let_through(argument: ArgumentReport) -> bool:
    return not argument.enforced and (argument.unconfirmed or not argument.grounded)


def _argument(argument: ArgumentReport) -> str:
    if not argument.path:
        return f"{argument.tool} {argument.reason}"
    value = json.dumps(argument.value, ensure_ascii=False)
    verdict = "grounded" if argument.grounded else "not grounded"
    verdict += ", but not confirmed" if argument.grounded and argument.unconfirmed else ""
    lines = [
        f"{argument.tool}: {argument.path} = {value} is {verdict} ({argument.probability:.0%} likely meant)",
        argument.reason,
    ]
    if source := argument.source:
        place = "" if source.message is None else f", messages[{source.message}]"
        lines.append(f"source: {source.kind}{place}" + (f': "{source.text}"' if source.text else ""))
    if _let_through(argument):
        lines.append("the tool is in shadow mode, so this held nothing")
    return "\n".join(lines)
