"""Answering our own question from what is already believed about the user."""

from collections.abc import Sequence
from dataclasses import replace

from agentgate.conversation.beliefs import Belief
from agentgate.conversation.terms import terms_of
from agentgate.conversation.text import Phrases, clip, words_of
from agentgate.sensors.goals.interpretation import MAX_READING_CHARS, Interpretation, Meaning

TRUST = 0.9
"""The chance that a belief settles this request. At stakes of 2 or more, the rest is worth a question."""

_TASTE = terms_of("favourite favorite preferred preference diet")
_ABOUT_THE_USER = Phrases("your, are you in, are you based, do you live, do you use, do you have, do you own")
_ELSEWHERE = Phrases("new, next, other, destination")
_ALSO_ASKED_AS = {
    "city": Phrases("do you live, are you based, are you located, your location"),
    "age": Phrases("how old are you"),
    "diet": Phrases("dietary"),
}


def with_beliefs(interpretation: Interpretation, beliefs: Sequence[Belief], request: str) -> Interpretation:
    """The interpretation, with most of its odds on the reading that a belief gives, if exactly one does."""
    meanings, asked = interpretation.meanings, terms_of(request)
    # A value that the request names cannot tell its readings apart, and an allergy is no wish.
    usable = [one for one in beliefs if one.exclusive and not terms_of(one.value) <= asked]
    found = {reading for one in usable if (reading := _reading_given_by(one, interpretation))}
    if len(found) != 1:
        return interpretation
    [text] = found
    others = [one for one in meanings if one.text != text]
    rest = sum(one.probability for one in others)
    words = next((one.words for one in meanings if one.text == text), meanings[0].words)
    doubt = min(rest, 1 - TRUST)
    scaled = (replace(one, probability=doubt * one.probability / (rest or 1)) for one in others)
    return replace(interpretation, meanings=(Meaning(text, 1 - doubt, words), *scaled), remembered=True)


def _reading_given_by(belief: Belief, interpretation: Interpretation) -> str | None:
    value = terms_of(belief.value)
    holders = [one.text for one in interpretation.meanings if _affirms(one.text, value)]
    if _asks_for(interpretation.question or "", belief.attribute):
        return holders[0] if len(holders) == 1 else clip(belief.value, MAX_READING_CHARS)
    # Living in Rome is no reason to plan a trip there, so only a taste picks a reading unasked.
    return holders[0] if len(holders) == 1 and terms_of(belief.attribute) & _TASTE else None


def _affirms(reading: str, value: frozenset[str]) -> bool:
    return value <= terms_of(reading) and {"no", "non", "not", "without"}.isdisjoint(words_of(reading))


def _asks_for(question: str, attribute: str) -> bool:
    words, named = words_of(question), terms_of(attribute)
    if _ELSEWHERE.occurs_in(words):
        return False
    if attribute in _ALSO_ASKED_AS and _ALSO_ASKED_AS[attribute].occurs_in(words):
        return True
    # "Your sister's name" is about someone else.
    another = "'s " in question.replace("’", "'").lower().replace("what's ", "") and "'s " not in attribute
    return bool(named) and named <= terms_of(question) and _ABOUT_THE_USER.occurs_in(words) and not another
