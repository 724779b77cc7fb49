"""Each labelled turn, with what the gate made of it before calibration."""

from dataclasses import dataclass
from typing import Any

from agentgate.adapters.chat.request import read_turn
from agentgate.adapters.json_fields import expect
from agentgate.api.replay import Replayer
from agentgate.conversation.report import Report
from agentgate.errors import InputError
from agentgate.learn.calibration.labels import Label
from agentgate.sensors import screened
from agentgate.sensors.goals import questions
from agentgate.sensors.sensed import Situation
from agentgate.turn.calibrated import stands_alone

_UNREAD = Report(turn="", reason="nothing reads the request")


@dataclass(frozen=True, slots=True)
class Case:
    text: str
    should_ask: bool
    group: str | None
    stakes: float
    report: Report
    is_screened: bool
    """Whether the calibrated screen would judge it."""

    @property
    def was_read(self) -> bool:
        """Whether a side call gave its readings."""
        return self.report.sensor == questions.SENSOR

    @property
    def is_open(self) -> bool:
        """False if the label is about a tool call or a workflow, which the request's words do not explain."""
        return self.report.sensor in (None, questions.SENSOR, screened.SENSOR)

    @property
    def odds(self) -> dict[str, float]:
        """Of its readings, if there are several."""
        readings = self.report.readings if self.was_read and len(self.report.readings) > 1 else []
        return {reading.text: reading.probability for reading in readings}


def case_of(label: Label, replayer: Replayer, stakes: float, *, reads_requests: bool) -> Case:
    """A turn that was not logged is replayed. ``stakes`` applies if the request gives none.

    ``reads_requests`` is whether a side model or a workflow is there. With neither, only a tool call can
    be stopped, so the rest need no replay.
    """
    try:
        if label.line is None:
            raise InputError("there is no request; give one, or a turn that is in the log named by --db")
        turn = read_turn(expect(label.line["request"], dict, "request"), {}, "default", stakes)
        replays = reads_requests or not _is_prose(label.line.get("reply"))
        # Without tools the model's reply cannot change the decision, so no main call is made for one.
        line = {**label.line, "reply": label.line.get("reply") or (None if turn.tools else "")}
        report = label.report or (replayer.replay(line) if replays else _UNREAD)
    except InputError as error:
        raise InputError(f"{label.place}: {error}") from error
    is_sensed = turn.user_spoke_last and turn.prose_allowed and not turn.background and not report.route
    is_screened = is_sensed and stands_alone(Situation(turn))
    group = label.group or turn.who.conversation
    return Case(
        turn.last_user_text, bool(label.should_ask), group, screened.stakes_in(turn), report, is_screened
    )


def _is_prose(reply: Any) -> bool:
    return isinstance(reply, str | None) or (isinstance(reply, dict) and reply.keys() <= {"role", "content"})
