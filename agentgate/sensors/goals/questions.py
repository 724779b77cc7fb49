"""This sensor's earlier questions in a history."""

from agentgate.conversation.records import Asked
from agentgate.conversation.report import Question
from agentgate.conversation.text import Words, words_of
from agentgate.sensors.sensed import Situation

SENSOR = "goals"


def pending_question(situation: Situation) -> Asked | None:
    """The question that the user's latest message follows, if this sensor put it."""
    pending = situation.pending
    return pending if pending and pending.sensor == SENSOR else None


def was_asked(question: Question, situation: Situation, already_asked: int) -> bool:
    """Whether the question repeats an assistant message, or any question's options.

    Among the last ``already_asked`` questions, which concern this request, a rewording counts too.
    """
    options, lead = _options(question), _lead(question)
    earlier = [asked.question for asked in situation.asked.values()]
    if any(_options(other) == options for other in earlier):
        return True
    for other in earlier[-already_asked:] if already_asked else ():
        if _lead(other) == lead or 2 * len(_options(other) & options) > len(options):
            return True
    repeats = (lead, words_of(question.text))
    return any(
        words_of(message.text) in repeats
        for message in situation.turn.messages
        if message.role == "assistant" and 0 < len(message.text) <= 2 * len(question.text)
    )


def _options(question: Question) -> set[Words]:
    return {words_of(option) for option in question.options}


def _lead(question: Question) -> Words:
    return words_of(question.text.partition("\n")[0])
