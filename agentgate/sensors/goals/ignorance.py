"""Telling an unclear request from an answer that the model does not know. Only the first earns a question."""

from dataclasses import replace

from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, Words, words_of
from agentgate.sensors.goals.interpretation import Interpretation
from agentgate.sensors.goals.vocabulary import LEAD_INS, QUESTION_WORDS

FACT_WORDS = 20
"""A name, a date or a figure takes no more than this, so that four of them cost less than a question."""

_SHORT_FACTS = Phrases(
    "who, whos, whose, when, where, wheres, how many, how much, how long, how far, how old, how big, "
    "how tall, how high, how deep, how fast, how often, what year, what date, what time"
)
_PERSONAL = frozenset({"i", "im", "me", "my", "we", "our", "should"})
_SPEAKERS = _PERSONAL | {"you", "your"}
_ASKS_FOR_A_FACT = Phrases("what is the, whats the, what was the, which is the, who is the, who was the")
_LINKS = frozenset({"of", "in", "on"})
_ASKS_FOR_THE_THING = Phrases("what is, whats, what are, who are")
_ASKS_FOR_ITS_PURPOSE = frozenset({"for", "about", "on", "to", "in", "from", "with", "called"})
_EMPTY_WORDS = "best good top key main way help"


def less_ignorance(interpretation: Interpretation, request: str) -> Interpretation:
    words = LEAD_INS.stripped_from(words_of(request))
    meanings = interpretation.meanings
    wants_fact = _SHORT_FACTS.opens(words) and _PERSONAL.isdisjoint(words)
    # Figures offered for a time or a quantity are guesses at it.
    guesses = wants_fact and all(one.text[:1].isdigit() for one in meanings)
    if guesses or _hands_back(interpretation.question or "", request, words):
        return replace(interpretation, meanings=(), question=None)
    if wants_fact and interpretation.answers != "same":
        brief = tuple(replace(one, words=min(one.words, FACT_WORDS)) for one in meanings)
        return replace(interpretation, meanings=brief, answers="differ")
    return interpretation


def _hands_back(question: str, request: str, words: Words) -> bool:
    """Whether the question is the user's own. Its readings are then guesses at the answer."""
    echo = words_of(question)
    ours, theirs = terms_of(question), terms_of(request)
    # "Which capital of Peru do you mean?" has the user pick the very thing that they asked for.
    names_a_fact = _ASKS_FOR_A_FACT.opens(words) and not _PERSONAL.intersection(words)
    if names_a_fact and not _LINKS.isdisjoint(words) and len(theirs) >= 2 and theirs <= ours:
        return True
    if not _SPEAKERS.isdisjoint(echo):
        return False
    if QUESTION_WORDS.opens(words) and echo[:1] == words[:1]:
        return 3 * len(ours & theirs) >= 2 * len(ours | theirs)
    # An order, turned into a question: "List the benefits of X" and "What are the benefits of X?".
    adds_nothing = len(ours & theirs) >= 2 and ours <= theirs | terms_of(_EMPTY_WORDS)
    return adds_nothing and _ASKS_FOR_THE_THING.opens(echo) and echo[-1] not in _ASKS_FOR_ITS_PURPOSE
