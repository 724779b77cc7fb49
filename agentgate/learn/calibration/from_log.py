"""Labels from the log: feedback, and what users said next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from agentgate.calibration.curve import Curve
from agentgate.conversation.records import Entry
from agentgate.conversation.report import Report
from agentgate.conversation.turn import Identity
from agentgate.errors import StoreError
from agentgate.learn.calibration.inference import should_have_asked
from agentgate.learn.calibration.labels import MAX_LABELS, Label
from agentgate.store import LogFilter, Store
from agentgate.store.feedback import FEEDBACK

PAUSE = timedelta(minutes=30)
"""After this long, a message is not taken as a response to the turn before."""


def labels_in_log(
    store: Store, given: Sequence[Label], *, tenant: str, since: datetime | None, infer: bool
) -> list[Label]:
    """The given labels, joined to any turns that they name, and the log's newest own.

    A turn has one label. A file overrides feedback, which overrides an inference.
    """
    wanted = LogFilter(tenant=tenant, since=since)
    stated = _feedback(store, wanted)
    for label in given:
        if label.turn:
            stated[label.turn] = _over(stated.get(label.turn), label)
    found: dict[str | None, Label] = {}
    recent: dict[Identity, list[Entry]] = {}
    for entry in store.entries(replace(wanted, kind="turn")):
        while recent and entry.at - recent[oldest := next(iter(recent))][-1].at > PAUSE:
            del recent[oldest]
        turns = [*recent.pop(entry.who, [])[-2:], entry]
        if entry.who.user or entry.who.conversation:
            recent[entry.who] = turns
        try:
            if entry.turn in stated:
                found[entry.turn] = _joined(stated[entry.turn], turns)
            if infer and (guess := _inferred(turns)):
                known = found.get(guess.turn)
                found[guess.turn] = _over(guess, known) if known else guess
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(f"the log is damaged at entry {entry.id}; run agentgate audit verify") from error
    return [*(label for label in given if label.turn not in found), *list(found.values())[-MAX_LABELS:]]


def _feedback(store: Store, wanted: LogFilter) -> dict[str | None, Label]:
    labels: dict[str | None, Label] = {}
    for entry in store.entries(replace(wanted, kind=FEEDBACK)):
        expect, answer = entry.body.get("expect"), entry.body.get("answer")
        label = Label(
            "feedback",
            f"turn {entry.turn}",
            should_ask=None if expect is None else expect == "ask",
            answer_right=None if answer is None else answer == "right",
            turn=entry.turn,
        )
        labels[entry.turn] = _over(labels.get(entry.turn), label)
    return labels


def _over(earlier: Label | None, later: Label) -> Label:
    """The later label, with the earlier one's word on whatever it leaves open."""
    if earlier is None:
        return later
    return replace(
        later,
        should_ask=earlier.should_ask if later.should_ask is None else later.should_ask,
        answer_right=earlier.answer_right if later.answer_right is None else later.answer_right,
    )


def _inferred(turns: Sequence[Entry]) -> Label | None:
    if len(turns) < 2 or (should_ask := should_have_asked(turns[-2].body, turns[-1].body)) is None:
        return None
    return _joined(Label("inferred", f"turn {turns[-2].turn}", should_ask, turn=turns[-2].turn), turns[:-1])


def _joined(label: Label, turns: Sequence[Entry]) -> Label:
    """The label with the last of these turns. The log keeps no history, so the turn before stands in."""
    who, body = turns[-1].who, turns[-1].body
    messages = []
    for earlier in turns[-2:-1]:
        messages.append({"role": "user", "content": earlier.body["request"]})
        messages.append({"role": "assistant", "content": earlier.body["reply"]["text"]})
    messages.append({"role": "user", "content": body["request"]})
    return replace(
        label,
        line={"request": {"messages": messages, "agentgate": {"stakes": body["settings"]["stakes"]}}},
        report=Report.model_validate(body["report"]),
        group=who.conversation or who.user or label.group,
        confidence=_as_measured(body),
    )


def _as_measured(body: Mapping[str, Any]) -> float | None:
    confidence: float | None = body["report"]["confidence"]
    curve = body.get("calibration", {}).get("confidence")
    return Curve(**curve).undone(confidence) if curve and confidence is not None else confidence
