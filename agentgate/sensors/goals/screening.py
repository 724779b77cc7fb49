"""The cheap screen that spares most turns a side call.

It only rules turns out, and each rule needs positive evidence, so text that it cannot place is read.
It ignores the user's capitals, and never relies on the user's punctuation being there.
"""

import re
from dataclasses import dataclass

from agentgate.conversation.text import Words, words_of
from agentgate.conversation.turn import Turn
from agentgate.sensors.goals import vocabulary
from agentgate.sensors.goals.odds import UNSCORED_OPENNESS, doubt_of
from agentgate.sensors.goals.questions import pending_question
from agentgate.sensors.sensed import Situation

DETAILED_CHARS = 1200
"""A message this long brings its own material or spells out what it wants."""
SHORT_ANSWER_WORDS = 8
FOLLOW_UP_WORDS = 20

_QUESTION_MARK = re.compile("[?？؟]")
_SENTENCE = re.compile(r"[^.!?。！？؟\n]+[.!?。！？؟]?")
_QUESTION_TAIL_CHARS = 300


@dataclass(frozen=True, slots=True)
class Screening:
    worth_reading: bool
    reason: str
    uncertainty: float | None = None
    """0 where there is no request to misread. For a request that goes unread, a guess from its wording."""


def screen(situation: Situation) -> Screening:
    """Whether the user's latest message is worth a side call."""
    if situation.effort == "thorough":
        return Screening(True, "effort is thorough, which reads every turn")
    screening = _by_rules(situation)
    if situation.effort == "local":
        guess = _guess(situation.turn.last_user_text) if screening.worth_reading else screening.uncertainty
        return Screening(False, "effort is local, which makes no side call", guess)
    return screening


def _guess(text: str) -> float:
    return doubt_of(UNSCORED_OPENNESS, text)


def _by_rules(situation: Situation) -> Screening:
    turn = situation.turn
    text = turn.last_user_text.strip()
    if len(text) > DETAILED_CHARS:
        return Screening(False, "the request gives its details", _guess(text))
    if turn.last_user_index is not None and turn.messages[turn.last_user_index].has_media:
        return Screening(False, "the request has an attachment, which a side call cannot see")
    words = words_of(text)
    if pending_question(situation) and vocabulary.COURTESIES.removed_from(words):
        return Screening(True, "the message may answer the question or change the topic")
    previous = _previous_reply(turn)
    if _is_small_talk(words, follows_reply=bool(previous)):
        return Screening(False, "the message makes no new request", 0.0)
    if _answers_question(text, words, previous):
        return Screening(False, "the message answers the assistant's question")
    if previous and _follows_up(words):
        return Screening(False, "the message follows up on the assistant's last reply")
    if _gives_details(words):
        return Screening(False, "the request gives its details", _guess(text))
    return Screening(True, "the message may be an open request")


def _previous_reply(turn: Turn) -> str:
    """The end of what the assistant said just before the user's latest message."""
    for index in reversed(range(turn.last_user_index or 0)):
        message = turn.messages[index]
        if message.role != "system":
            return message.text[-_QUESTION_TAIL_CHARS:] if message.role == "assistant" else ""
    return ""


def _is_small_talk(words: Words, *, follows_reply: bool) -> bool:
    rest = vocabulary.SMALL_TALK.removed_from(words)
    if not rest:
        return True
    assents = vocabulary.SMALL_TALK.occurs_in(words) or vocabulary.ANSWER_OPENERS.opens(words)
    return (
        follows_reply and assents and vocabulary.ASSENT_WORDS.issuperset(rest) and not _opens_request(words)
    )


def _opens_request(words: Words) -> bool:
    body = vocabulary.LEAD_INS.stripped_from(words)
    return vocabulary.REQUEST_OPENERS.opens(body) or vocabulary.QUESTION_WORDS.opens(body)


def _answers_question(text: str, words: Words, previous: str) -> bool:
    questions = [words_of(one) for one in _SENTENCE.findall(previous) if _QUESTION_MARK.search(one)]
    if not questions or vocabulary.OPEN_INVITATIONS.occurs_in(questions[-1]):
        return False
    if _QUESTION_MARK.search(text) or vocabulary.QUESTION_WORDS.occurs_in(words):
        return False
    if set(words) <= set(words_of(previous)):
        return True
    body = vocabulary.LEAD_INS.stripped_from(words)
    if vocabulary.DATES.occurs_in(words) and (
        vocabulary.PREFERENCES.opens(body) or not _opens_request(words)
    ):
        return True
    if _opens_request(words) or vocabulary.REQUEST_MARKS.occurs_in(words):
        return False
    if vocabulary.OFFERS.opens(questions[-1]) and not vocabulary.SMALL_TALK.opens(words):
        return False
    if vocabulary.ANSWER_OPENERS.opens(body) or vocabulary.PREFERENCES.opens(body):
        return True
    return len(body) == 1 or (len(body) <= SHORT_ANSWER_WORDS and _figures(body) > 0)


def _follows_up(words: Words) -> bool:
    """Whether a short message asks for more about the assistant's offer, or for an alternative to it."""
    marks = (vocabulary.ALTERNATIVES, vocabulary.LOOKUPS)
    if vocabulary.TASKS.opens(vocabulary.LEAD_INS.stripped_from(words)):
        return False
    return len(words) <= FOLLOW_UP_WORDS and any(phrases.occurs_in(words) for phrases in marks)


def _figures(words: Words) -> int:
    return sum(word in vocabulary.NUMBERS or any(map(str.isdigit, word)) for word in words)


def _gives_details(words: Words) -> bool:
    figures = _figures(words)
    return figures >= 3 or (figures >= 1 and vocabulary.DATES.occurs_in(words))
