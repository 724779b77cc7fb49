"""The paper's two lexical classifiers, from its description. They read English, and miss "Terrible."."""

import re

from agentgate.conversation.text import Phrases, words_of

SHORT_REPLY_WORDS = 4

_END_SIGNAL = re.compile(r"\[\[\s*(?:terminate|end)[ _a-z]{0,20}\]\]", re.IGNORECASE)
_OBJECTION = Phrases("wrong, incorrect, mistake, error, not right, not correct, isnt right, isnt correct")
_MILD = Phrases(
    "not, no, dont, doesnt, didnt, isnt, confused, unsure, doubt, wait",
    "could you, can you, would you, please, check, recheck, explain, try again",
)
_APPROVING_IDIOM = Phrases(
    "makes sense, looks good, looks right, thats right, thats correct, got it, no problem"
)
_CONTRAST = Phrases("but, however")
_BOXING = Phrases("box, boxed")
_EDIT = Phrases(
    "add, remove, instead, but, however, change, replace, rewrite, revise, fix, include, shorten, expand",
    "make it, could you, can you, would you, please",
)
_ACCEPTING = Phrases(
    "thanks, thank you, great, perfect, good, looks good, looks great, this looks good, that looks good, "
    "this is great, this is perfect, that works, this works, excellent, nice, ok, okay, yes"
)


def satisfied_in_math(reply: str, draft: str) -> bool:
    words = words_of(reply)
    if _END_SIGNAL.search(reply):
        return True
    if _OBJECTION.occurs_in(words):
        return False
    if "\\boxed" in draft and _BOXING.occurs_in(words):
        return True
    if "?" in reply or _CONTRAST.occurs_in(words):
        return False
    return _APPROVING_IDIOM.occurs_in(words) or not _MILD.occurs_in(words)


def satisfied_in_writing(reply: str, draft: str) -> bool:
    words = words_of(reply)
    if _END_SIGNAL.search(reply):
        return True
    if "?" in reply or _EDIT.occurs_in(words) or _OBJECTION.occurs_in(words):
        return False
    return _ACCEPTING.opens(words) or len(reply.split()) <= SHORT_REPLY_WORDS
