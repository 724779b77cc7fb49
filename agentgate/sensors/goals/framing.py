"""From an interpretation of the request to the problem that the gate solves."""

from collections.abc import Sequence

from agentgate.conversation.language import language_of
from agentgate.conversation.records import Asked
from agentgate.conversation.report import Question, Reading
from agentgate.conversation.text import quote
from agentgate.decision.problem import Inquiry, Problem
from agentgate.sensors.goals.interpretation import Interpretation, Meaning
from agentgate.sensors.goals.questions import SENSOR, was_asked
from agentgate.sensors.goals.stakes import ORDINARY, Stakes, stakes_of
from agentgate.sensors.goals.wording import note_to_assume, note_to_cover, put_question, state_assumption
from agentgate.sensors.sensed import Ask, Move, Sensed, Situation

HALVING_WORDS = 300
"""Reading this many words meant for other readings halves the worth of an answer."""

_COVER_ALL = "cover all"
_WHICH = "which"


def settled(move: Move, readings: tuple[Reading, ...] = (), doubt: float = 0.0) -> Sensed:
    """A problem with one answer. ``doubt`` goes to a goal that nobody has named, so nothing can be asked."""
    goals = {"request": 1 - doubt, "something else": doubt} if doubt else {"request": 1.0}
    problem = Problem(goals=goals, answers={"answer": {"request": 1.0}})
    return Sensed(SENSOR, problem, {"answer": move}, readings=readings)


def answer_cost(meanings: Sequence[Meaning]) -> float:
    """The share of its worth that an answer loses by covering every reading, from 0 to under 1."""
    unwanted = sum(meaning.words * (1 - meaning.probability) for meaning in meanings)
    return unwanted / (unwanted + HALVING_WORDS)


def frame(interpretation: Interpretation, situation: Situation) -> Sensed:
    meanings = interpretation.meanings
    if not meanings:
        return settled(Move("the request is clear"), doubt=interpretation.doubt)
    pending = situation.pending
    already_asked = pending.number if pending and not interpretation.new_topic else 0
    weight = _stakes(situation, already_asked)
    stakes = situation.turn.stakes * weight.factor
    goals = {meaning.text: meaning.probability for meaning in meanings}
    readings = tuple(Reading(text=text, probability=odds) for text, odds in goals.items())
    if interpretation.answers == "same":
        problem = Problem(goals=goals, answers={"answer": dict.fromkeys(goals, stakes)})
        moves = {"answer": Move("one answer suits every reading")}
        return Sensed(SENSOR, problem, moves, answer_cost=0.0, readings=readings)

    language = language_of(situation.turn.messages)
    question = put_question(interpretation.question, [*goals], language)
    barred = _why_barred(question, situation, already_asked)
    cost = None if interpretation.answers == "exclusive" or weight.exclusive else answer_cost(meanings)
    at_risk = stakes * min(1 - meanings[0].probability, 1 if cost is None else cost)
    # A guess that stands in for a question is one answer, stated as an assumption.
    forced = barred is not None and at_risk > situation.base_price
    hurried = situation.base_price < at_risk <= situation.price(0)

    answers = {f"answer {text}": {text: stakes} for text in goals}
    if why := _why_assume(
        interpretation, barred if forced or already_asked else None, already_asked, hurried
    ):
        moves = {f"answer {text}": assume(text, why, language) for text in goals}
    else:
        moves = {f"answer {reading.text}": _answer(reading, readings[0]) for reading in readings}
    if cost is not None and not forced:
        answers[_COVER_ALL] = dict.fromkeys(goals, stakes * (1 - cost))
        moves[_COVER_ALL] = Move("one answer can cover every reading", note=note_to_cover([*goals]))
    if barred:
        return Sensed(SENSOR, Problem(goals, answers), moves, answer_cost=cost, readings=readings)

    inquiry = Inquiry(price=situation.price(already_asked), replies={text: {text: 1.0} for text in goals})
    ask = Ask(
        f"the request has {len(goals)} readings that need different answers"
        + (f", and it {weight.why}" if weight.why else ""),
        Asked(SENSOR, question, number=already_asked + 1, memo={"language": language}),
    )
    problem = Problem(goals, answers, questions={_WHICH: inquiry}, max_questions=1)
    return Sensed(SENSOR, problem, moves, {_WHICH: ask}, answer_cost=cost, readings=readings)


def _stakes(situation: Situation, already_asked: int) -> Stakes:
    """A reply to our question carries the stakes of the request that led to it."""
    said = [message.text for message in situation.turn.messages if message.role == "user"]
    return max(map(stakes_of, said[-1 - already_asked :]), default=ORDINARY)


def _why_assume(
    interpretation: Interpretation, barred: str | None, already_asked: int, hurried: bool
) -> str | None:
    """Why a guess is stated to the user, if it is."""
    if interpretation.remembered:
        return "the answer to the question is on record"
    if already_asked:
        return barred or "another question is not worth its price"
    return barred or ("the user is too impatient for a question" if hurried else None)


def _why_barred(question: Question, situation: Situation, already_asked: int) -> str | None:
    if already_asked >= situation.max_questions:
        return "no more questions are allowed"
    return "the question was asked before" if was_asked(question, situation, already_asked) else None


def assume(reading: str, why: str, language: str) -> Move:
    """Answer one reading, and tell the user which."""
    return Move(
        f"{why}; assuming {quote(reading)}",
        note=note_to_assume(reading),
        say=state_assumption(reading, language),
    )


def _answer(reading: Reading, likeliest: Reading) -> Move:
    # The model would take the likeliest reading unprompted, so a main call that is under way can stand.
    note = None if reading is likeliest else note_to_assume(reading.text)
    return Move(f"a question is not worth its price; {quote(reading.text)} is the best guess", note=note)
