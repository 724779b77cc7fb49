"""The problem that lookahead brings to the gate: a draft is ready, but may lack what only the user knows."""

from agentgate.conversation.records import Asked
from agentgate.conversation.report import Question
from agentgate.conversation.text import clip, words_of
from agentgate.decision.problem import Inquiry, Problem
from agentgate.sensors.goals.framing import HALVING_WORDS
from agentgate.sensors.goals.interpretation import MAX_QUESTION_CHARS
from agentgate.sensors.sensed import Ask, Move, Sensed, Situation

SENSOR = "lookahead"

# A prediction is only a guess, so the detail is as likely not to matter.
_GOALS = {"the draft suits": 0.5, "the detail matters": 0.5}


def sense_missing_detail(situation: Situation, draft: str, question: str) -> Sensed:
    """Sending the draft to be corrected costs the user its length, so a short one is cheaper than asking."""
    stakes, words = situation.turn.stakes, len(words_of(draft))
    cost = words / (words + HALVING_WORDS)
    answers = {
        "send": {"the draft suits": stakes},
        "send and correct": dict.fromkeys(_GOALS, stakes * (1 - cost)),
    }
    answers["write for the detail"] = {"the detail matters": stakes}
    moves = dict.fromkeys(answers, Move("a question is not worth its price"))
    already_asked = situation.pending.number if situation.pending else 0
    text = clip(question, MAX_QUESTION_CHARS)
    if already_asked >= situation.max_questions or _was_put(text, situation):
        return Sensed(SENSOR, Problem(_GOALS, answers), moves, answer_cost=cost)
    inquiry = Inquiry(price=situation.price(already_asked), replies={goal: {goal: 1.0} for goal in _GOALS})
    ask = Ask(
        "the answer seems to need something that only the user knows",
        Asked(SENSOR, Question(text=text), number=already_asked + 1),
    )
    problem = Problem(_GOALS, answers, questions={"detail": inquiry}, max_questions=1)
    return Sensed(SENSOR, problem, moves, {"detail": ask}, answer_cost=cost)


def _was_put(question: str, situation: Situation) -> bool:
    """A rewording that shares most of an earlier question's words counts too."""
    words = set(words_of(question))
    earlier = (set(words_of(asked.question.text.partition("\n")[0])) for asked in situation.asked.values())
    return any(3 * len(words & other) >= 2 * len(words | other) for other in earlier)
