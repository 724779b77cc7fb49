"""Ready-made side replies, for a scripted model to give."""

from collections.abc import Mapping
from typing import Any

from agentgate.conversation.messages import Reply
from agentgate.conversation.text import quote
from agentgate.sensors.goals.interpretation import USUAL_WORDS, Answers


def scripted_side_reply(
    readings: Mapping[str, float],
    *,
    question: str | None = None,
    words: int = USUAL_WORDS,
    answers: Answers = "differ",
    new_topic: bool | None = None,
) -> Reply:
    """The reply of a model that sees these readings at these odds. Fewer than two make a clear request.

    ``words`` is the length of each reading's answer: a few words make it cheap to cover them all.
    ``new_topic`` says whether the user left a pending question; it is left out when None.
    """
    reply: dict[str, Any] = {} if new_topic is None else {"new_topic": new_topic}
    if len(readings) < 2:
        reply |= {"kind": "clear", "choice": None}
    else:
        choice = {
            "question": question or "",
            "readings": [*readings],
            "odds": [*readings.values()],
            "words": [words] * len(readings),
            "answers": answers,
        }
        reply |= {"kind": "ambiguous", "choice": choice}
    return Reply(text=quote(reply), finish_reason="stop")
