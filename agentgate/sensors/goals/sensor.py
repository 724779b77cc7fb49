"""The one side call, from prompt to problem."""

from agentgate.conversation.requests import Flow, call_side_model
from agentgate.sensors.goals.framing import frame
from agentgate.sensors.goals.interpretation import interpret, read_object
from agentgate.sensors.goals.prompt import readings_call
from agentgate.sensors.sensed import Sensed, Situation


def sense_goals(situation: Situation) -> Flow[Sensed]:
    """Ask the side model what the request may mean. Raises ``SensorError`` if its reply is unreadable."""
    result = yield from call_side_model(readings_call(situation))
    reply = result.replies[0]
    return frame(interpret(read_object(reply), reply.tokens), situation)
