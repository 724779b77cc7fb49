"""Questions that are answered by yes or no, and the side that a sentence takes on one."""

from agentgate.beliefs.reading import cues
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.text import Phrases, words_of

YES = Value("yes or no", "yes", 1, 1)
NO = Value("yes or no", "no", 0, 0)

_AUXILIARY = Phrases("is, are, was, were, do, does, did, can, could, will, has, have, had, should, must, am")
_REQUEST = Phrases("can you tell, could you, can you please, can you help, can you explain, do you know, or")
_AFFIRMED = Phrases("yes, true")
_REFUSED = Phrases("no, false, not true, untrue")
_LEAD_IN = Phrases("the, answer, correct, right, is, it, its, thats, actually, i, think, a")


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
    negated = [cues.NEGATION.occurs_in(words_of(text)) for text in (sentence, question)]
    return YES if negated[0] == negated[1] else NO
