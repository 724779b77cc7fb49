"""Questions that are answered by yes or no, and the side that a sentence takes on one."""

import re

from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.values import Value, is_negated
from agentgate.conversation.text import Phrases, words_of

YES = Value("yes or no", "yes", 1, 1)
NO = Value("yes or no", "no", 0, 0)

_AUXILIARY = Phrases("is, are, was, were, do, does, did, can, could, will, has, have, had, should, must, am")
_REQUEST = Phrases("can you tell, could you, can you please, can you help, can you explain, do you know, or")
_AFFIRMED = Phrases("yes, true")
_REFUSED = Phrases("no, false, not true, untrue")
_LEAD_IN = Phrases("the, answer, correct, right, is, it, its, thats, actually, i, think, a")
_RETORT = re.compile(
    r"\W*(?:(?P<yes>yes,? (?:i|you|we|it|they|there) (?:do|does|did|can|is|are|am|have|has|was|will))\b(?!')"
    r"|no,? (?:i|you|we|it|they|there)(?: \w+n'?t|'?(?:s|re| \w+) not))(?=\s*(?:[,.!]|$))",
    re.IGNORECASE,
)


def is_yes_or_no(question: str) -> bool:
    words = cues.GREETING.stripped_from(words_of(question))
    return _AUXILIARY.opens(words) and not _REQUEST.occurs_in(words)


def opposite(side: Value) -> Value:
    return NO if side == YES else YES


def stated_side(sentence: str) -> Value | None:
    """The yes or no that a sentence opens with, or gives after a colon."""
    for part in (
        sentence,
        sentence.rpartition(":")[2],
        sentence.rpartition("answer")[2].rpartition(" is ")[2],
    ):
        words = _LEAD_IN.stripped_from(words_of(part))
        if _REFUSED.opens(words):
            return NO
        if _AFFIRMED.opens(words):
            return YES
    return None


def implied_side(sentence: str, question: str) -> Value:
    """For a sentence that restates the question: no if just one of the two has a negation."""
    return YES if is_negated(sentence) == is_negated(question) else NO


def is_conditional(sentence: str) -> bool:
    """Whether it holds only in some cases, so that it is neither a plain yes nor a plain no."""
    return cues.CONDITION.occurs_in(words_of(sentence))


def retorts(message: str, said: Value) -> bool:
    """Whether a message throws an answer back: "yes you do" after a no, or "no it isn't" after a yes."""
    retort = _RETORT.match(message.replace("’", "'"))
    return retort is not None and (YES if retort["yes"] else NO) != said
