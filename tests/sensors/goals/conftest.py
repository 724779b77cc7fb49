import pytest

from agentgate.conversation.messages import Message, Reply
from agentgate.conversation.requests import SideResult
from agentgate.conversation.turn import Turn
from agentgate.decision.solve import solve
from agentgate.sensors.goals import recall_reply, sense_goals
from agentgate.sensors.sensed import Situation


class Dialogue:
    """A conversation that goes through the sensor and the real solver, with side replies supplied."""

    def __init__(self, *texts, system=None, stakes=1.0, documents=(), **settings):
        self.messages = [Message("system", system)] if system else []
        self.messages += [Message(("user", "assistant")[i % 2], text) for i, text in enumerate(texts)]
        self.asked, self.settings = {}, settings
        self.turn_fields = {"stakes": stakes, "documents": documents}

    @property
    def situation(self):
        return Situation(Turn(tuple(self.messages), **self.turn_fields), dict(self.asked), **self.settings)

    @property
    def side_call(self):
        return next(sense_goals(self.situation))

    def sense(self, reply):
        flow = sense_goals(self.situation)
        next(flow)
        with pytest.raises(StopIteration) as stop:
            flow.send(SideResult((Reply(reply) if isinstance(reply, str) else reply,)))
        return stop.value.value

    def say(self, text, side_reply=None):
        """The Ask or Move that the gate picks. With no side reply, the turn must need no side call."""
        self.messages.append(Message("user", text))
        self.sensed = recall_reply(self.situation) or self.sense(side_reply)
        self.decision = solve(self.sensed.problem)
        if self.decision.action == "act":
            self.messages.append(Message("assistant", "Here it is."))
            return self.sensed.moves[self.decision.choice]
        ask = self.sensed.asks[self.decision.choice]
        self.asked[len(self.messages)] = ask.asked
        self.messages.append(Message("assistant", ask.asked.question.text))
        return ask


@pytest.fixture(scope="session")
def dialogue():
    return Dialogue
