"""How far a request's wording, before any model reads it, moves the odds that it is open.

The factors are round choices. They grade the uncertainty and can tip a hesitant verdict, but never ask alone.
"""

import re

from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, clip, words_of
from agentgate.sensors.goals.vocabulary import LEAD_INS, QUESTION_WORDS

USUAL_TERMS = 4
"""A request with this many content words is no evidence either way."""
WITH_MATERIAL = 0.25
WITH_YEAR = 0.5
PERSONAL = 2.0

_REQUEST_CHARS = 1200
_MATERIAL = re.compile(r'[:：\n]\s*[^\s\d/]|["“«「`][^"“«「`]+["”»」`]')
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_YES_OR_NO = Phrases("is, are, was, were, does, did, has")
_THE_SPEAKER = frozenset({"i", "im", "my", "our"})


def odds_factor(request: str) -> float:
    text = request[:_REQUEST_CHARS].strip()
    words = LEAD_INS.stripped_from(words_of(text))
    # Each content word rules readings out.
    factor = ((1 + USUAL_TERMS) / (1 + len(terms_of(clip(text, _REQUEST_CHARS))))) ** 2
    if _MATERIAL.search(text):
        factor *= WITH_MATERIAL
    elif not _THE_SPEAKER.isdisjoint(words):
        # What suits a person depends on circumstances that they seldom give.
        factor = max(factor, PERSONAL)
    elif not QUESTION_WORDS.opens(words) and not _YES_OR_NO.opens(words):
        # A longer task has more parts to leave open, so its length is no comfort.
        factor = max(factor, 1.0)
    return factor * (WITH_YEAR if _YEAR.search(text) else 1.0)
