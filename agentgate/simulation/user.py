"""The simulated user: a pure function of the task and the visible messages."""

from collections.abc import Sequence

from agentgate.conversation.messages import Message
from agentgate.lookahead.measures import PATIENCE
from agentgate.simulation.checking import check, is_question, score
from agentgate.simulation.task import Task

ACCEPTS = "Thanks, that is just what I needed."
KNOWS_NO_MORE = "I have nothing to add. Please go ahead."


def user_reply(task: Task, visible_messages: Sequence[Message]) -> str:
    """The reply to the last message, which is the assistant's. It reveals at most one requirement."""
    text = visible_messages[-1].text
    told = [one.text for one in visible_messages if one.role == "user"]
    untold = [one for one in task.hidden if not any(one.says in said for said in told)]
    if is_question(task, text):
        return untold[0].says if untold else KNOWS_NO_MORE
    if not (failed := [one for one in check(task, text) if one.complaint]):
        return ACCEPTS
    if task.domain == "math" and untold:
        return f"Sorry, I left something out. {untold[0].says} Could you redo it?"
    # A complaint about a requirement that is still untold would give it away twice.
    known = [one.complaint for one in failed if one.complaint and one.part not in untold]
    missed = [f"But I forgot: {one.says}" for one in untold if any(fault.part is one for fault in failed)]
    return " ".join([*known[:1], *missed[:1]])


def is_finished(task: Task, visible_messages: Sequence[Message], rounds: int | None = None) -> bool:
    """After the assistant's message: whether it is right, or the user has sent all that they will."""
    sent = sum(one.role == "user" for one in visible_messages)
    return sent >= (rounds or PATIENCE[task.domain].messages) or score(task, visible_messages[-1].text) == 1


def final_score(task: Task, visible_messages: Sequence[Message]) -> float:
    """The score of the last attempt that the user saw. A question after it takes nothing away."""
    shown = (one.text for one in reversed(visible_messages) if one.role == "assistant")
    return next((score(task, text) for text in shown if not is_question(task, text)), 0.0)
