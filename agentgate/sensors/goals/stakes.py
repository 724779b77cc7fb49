"""What a wrong guess would cost, judged from the request's own words.

The factors multiply the caller's stakes. They are choices, and the cues are English.
"""

from typing import NamedTuple

from agentgate.conversation.text import Phrases, Words, clip, words_of
from agentgate.sensors.goals.vocabulary import LEAD_INS

_REQUEST_CHARS = 1200
_OBJECT_WORDS = 8


class Stakes(NamedTuple):
    factor: float
    why: str = ""
    exclusive: bool = False
    """Whether it can be done only one way, so that no answer covers every reading."""


ORDINARY = Stakes(1.0)
IRREVERSIBLE = Stakes(3.0, "cannot be undone", exclusive=True)
COSTLY = Stakes(2.0, "spends money", exclusive=True)
LONG = Stakes(1.5, "is long work")

_ASKING = Phrases(
    "can you, could you, would you, will you, i want you to, i need you to, id like you to, i want to, "
    "i need to, id like to, i would like to, help me, help me to, go ahead and, lets, kindly, permanently"
)
_JOINS = frozenset({"and", "then", "please"})
_ENQUIRIES = Phrases("how, what, whats, why, when, where, who, which, is, are, does, do i, should, explain")
_DESTROYS = Phrases(
    "delete, erase, wipe, purge, destroy, drop, truncate, overwrite, cancel, terminate, revoke, deactivate, "
    "uninstall, close my, shut down, send, publish, deploy, submit, force push"
)
_SPENDS = Phrases("buy, purchase, pay, transfer, refund, sell, book, reserve, order, subscribe, renew")
_HARMLESS = Phrases(
    "send me, drop me, order of, order these, order the following, book recommendations, book about, "
    "transfer learning, pay attention"
)
_TEXT_EDITS = Phrases("word, words, sentence, sentences, paragraph, comma, commas, letter, letters, string")
_MAKES = Phrases(
    "write, draft, build, create, design, develop, implement, prepare, make, plan, compose, generate, "
    "rewrite, refactor, migrate"
)
_LARGE = Phrases(
    "essay, report, thesis, dissertation, novel, screenplay, proposal, contract, business plan, "
    "marketing plan, strategy, curriculum, course, itinerary, presentation, website, app, application, "
    "codebase, database, pipeline, comprehensive, detailed, in depth"
)
_SMALL = Phrases("short, brief, quick, one line, one sentence, title, name, slogan, tagline")


def stakes_of(request: str) -> Stakes:
    """Only an order counts: "delete my account" cannot be undone, but "how do I delete it" is a question."""
    words = words_of(clip(request, _REQUEST_CHARS))
    orders = [] if _ENQUIRIES.opens(LEAD_INS.stripped_from(words)) else _orders(words)
    deeds = [one for one in orders if not _HARMLESS.opens(one) and not _TEXT_EDITS.occurs_in(one)]
    if any(map(_DESTROYS.opens, deeds)):
        return IRREVERSIBLE
    if any(map(_SPENDS.opens, deeds)):
        return COSTLY
    if any(_MAKES.opens(one) and _LARGE.occurs_in(one) and not _SMALL.occurs_in(one) for one in orders):
        return LONG
    return ORDINARY


def _orders(words: Words) -> list[Words]:
    """The words at each place where an order's verb could stand. Punctuation plays no part."""
    starts = {len(words) - len(LEAD_INS.stripped_from(words))}
    for index, word in enumerate(words):
        if length := _ASKING.length_at(words, index) or int(word in _JOINS):
            starts.add(index + length)
    return [words[start : start + _OBJECT_WORDS] for start in starts]
