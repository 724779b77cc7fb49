"""Judging replies by their words. Every arm gets the same judge, which shares no code with the sensors.

An answer has one unit of credit, and gives it to the goal that it is closest to. Goals that tie share it. So
an answer written without knowing the goal earns 1/k on average over k goals, whatever it says: neither
length nor a list of every option can raise the score.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]

PREAMBLE_WORDS = 30
"""A question that comes after this many words follows an answer, and does not stand in for one."""

_WORD = re.compile(r"[^\W_]+")
_SENTENCE = re.compile(r"[^.!?。！？؟\n]+[.!?。！？؟]?")
_EMPTY_WORDS = frozenset(
    """a about all also am an and any are as at be been but by can could d did do does dont find for from get
    give had has have he her him his how i id if im in info information interested into is it its just know
    learn like ll look looking m may me mean more my need no not of on one or other our please re referring s
    see she should so some specific such sure t tell than that the their them then there these they this those
    to us ve want was we were what when where which who why will with would yes you your""".split()  # noqa: SIM905
)
_WANTS_DETAIL = re.compile(
    r"\b(?:please|(?:could|can|would) you(?: please)?|need you to) "
    r"(?:provide|specify|clarify|tell me|share|give me|let me know (?!if))"
    r"|\bI(?:'ll|'d| will| would)? need (?:to know|(?:a (?:bit|little) |some )?more (?:info|detail|context))",
    re.IGNORECASE,
)
_CLOSING_OFFER = re.compile(
    r"\b(?:anything|something) else\b|\bany other\b|\b(?:know|hear|learn) more\W*$|\bdoes (?:that|this) help",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    words = [word for word in _WORD.findall(text.casefold()) if word not in _EMPTY_WORDS]
    # A stemmer must not be shared between threads.
    return frozenset(Stemmer.Stemmer("english", 0).stemWords(words))


def telling_words(goals: Sequence[str], request: str) -> list[dict[str, float]]:
    """Each goal's words, weighted by how few goals share them.

    Any answer repeats the request, so its words count only if the goals have no others, as when the choice
    is between two people whom it names.
    """
    holders = Counter(word for goal in goals for word in stems(goal))
    telling = {word for word, count in holders.items() if count < len(goals)}
    telling = telling - stems(request) or telling
    return [{word: 1 / holders[word] for word in sorted(stems(goal) & telling)} for goal in goals]


def credits(answer: str, goals: Sequence[str], request: str) -> list[float]:
    """Each goal's share of the answer. The shares sum to 1."""
    said = stems(answer)
    closeness = [
        sum(weight for word, weight in words.items() if word in said) / math.sqrt(sum(words.values()) or 1)
        for words in telling_words(goals, request)
    ]
    closest = [math.isclose(value, max(closeness)) for value in closeness]
    return [is_closest / sum(closest) for is_closest in closest]


def question_in(reply: str, request: str) -> str | None:
    """The sentence with which a reply asks the user for something before it answers, if it does."""
    preamble = 0
    for sentence in map(str.strip, _SENTENCE.findall(reply.replace("’", "'"))):
        if preamble > PREAMBLE_WORDS:
            break
        words = _WORD.findall(sentence.casefold())
        is_echo = words == _WORD.findall(request.casefold())
        asks = sentence.endswith(("?", "？", "؟")) or _WANTS_DETAIL.search(sentence)
        if asks and not is_echo and not (preamble and _CLOSING_OFFER.search(sentence)):
            return sentence
        preamble += len(words)
    return None
