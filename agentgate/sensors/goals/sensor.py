"""From prompt to problem, by the best means that the upstream and the effort allow."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from agentgate.conversation.beliefs import Belief
from agentgate.conversation.requests import Flow, call_side_model
from agentgate.errors import UpstreamError
from agentgate.sensors.goals.framing import frame
from agentgate.sensors.goals.ignorance import less_ignorance
from agentgate.sensors.goals.interpretation import interpret, read_object
from agentgate.sensors.goals.memory import with_beliefs
from agentgate.sensors.goals.odds import weighed
from agentgate.sensors.goals.prompt import readings_call
from agentgate.sensors.goals.sampling import disagreement, samples_call
from agentgate.sensors.goals.scoring import scored_openness
from agentgate.sensors.sensed import Sensed, Situation

Recall: TypeAlias = Callable[[str], Flow[list[Belief]]]
"""Finds the beliefs about the user that share words with a text."""


def sense_goals(
    situation: Situation, known: Sequence[Belief] = (), recall: Recall | None = None
) -> Flow[Sensed]:
    """Ask the side model what the request may mean. Raises ``SensorError`` if its reply is unreadable.

    ``known`` holds the beliefs about the user that bear on the request. ``recall`` is used only once there
    is a question, since "suggest a dinner" shares no word with the diet that would answer it.
    """
    request = situation.turn.last_user_text
    reply = (yield from call_side_model(readings_call(situation, known))).replies[0]
    stated = less_ignorance(interpret(read_object(reply)), request)
    openness = scored_openness(reply.tokens)
    if openness is None and stated.meanings and situation.effort == "thorough":
        openness = yield from _sampled_openness(situation)
    interpretation = weighed(stated, openness, request)
    if interpretation.meanings:
        texts = (stated.question or "", *(meaning.text for meaning in stated.meanings))
        recalled = (yield from recall(" ".join(texts))) if recall else []
        interpretation = with_beliefs(interpretation, [*known, *recalled], request)
    return frame(interpretation, situation)


def _sampled_openness(situation: Situation) -> Flow[float | None]:
    try:
        result = yield from call_side_model(samples_call(situation))
    except UpstreamError:
        return None  # The samples only check the stated readings, which can stand without them.
    return disagreement(result.replies, situation.turn.last_user_text)
