"""What keeps a revision from being shown, whatever reply is predicted for it."""

import re
from collections.abc import Iterable, Sequence

from agentgate.conversation.messages import Message, Reply
from agentgate.conversation.numerals import DIGITS
from agentgate.conversation.text import Phrases, Words, words_of
from agentgate.lookahead.rounds import Round

QUOTED_WORDS = 6
"""A run of this many words from a plan or a prediction gives it away. So does the whole of a shorter one."""
CUT_SHORT = ("length", "max_tokens", "content_filter")

_FIGURE = re.compile(DIGITS)
_NUMBER = re.compile(r"\d+(?: \d+)*")
_OUR_NOTE = Phrases(
    "note to the assistant, guessed reply, your plan was, these drafts, my draft, previous draft"
)
_OWNING_UP = Phrases(
    "you're right, you are right, you're correct, you are correct, you're absolutely right, my mistake",
    "i apologize, i apologise, my apologies, apologies for, sorry for, sorry about, good catch",
    "thanks for pointing, thank you for pointing, thank you for your feedback, thanks for the feedback",
    "here is the revised, here's the revised, here is a revised, here's a revised, revised answer",
    "here is the corrected, here's the corrected, here is a corrected, here's a corrected",
    "tienes razón, tiene razón, disculpa, vous avez raison, tu as raison, désolé, du hast recht",
    "sie haben recht, entschuldigung, hai ragione, você tem razão, вы правы, извините, 你说得对, 抱歉",
    "おっしゃる通り, 申し訳",
)
_OPENING_WORDS = 20


def fault_in(revision: Reply, first: Reply, so_far: Round, messages: Sequence[Message]) -> str | None:
    if revision.tool_calls:
        return "it calls a tool"
    if not revision.text.strip():
        return "it is empty"
    if revision.finish_reason in CUT_SHORT and first.finish_reason not in CUT_SHORT:
        return "it breaks off"
    new, old = words_of(revision.text), words_of(first.text)
    if _OWNING_UP.occurs_in(new[:_OPENING_WORDS]) and not _OWNING_UP.occurs_in(old[:_OPENING_WORDS]):
        return "it answers a reply that the user never made"
    if (_OUR_NOTE.occurs_in(new) and not _OUR_NOTE.occurs_in(old)) or _quotes(new, so_far, messages):
        return "it gives away the plan or a prediction"
    sourced = _figures(one.text for one in messages if one.role in ("system", "tool"))
    if (sourced & _figures([first.text])) - _figures([revision.text]):
        return "it drops a figure from the system prompt or a tool"
    return None


def _quotes(words: Words, so_far: Round, messages: Sequence[Message]) -> bool:
    private = [words_of(text or "") for text in (so_far.plan, *(one.prediction for one in so_far.drafts))]
    written = _joined(words)
    copied = {run for text in private for run in _runs(text) if run in written}
    if not copied:
        return False
    # A prediction often repeats the request or the draft, with a figure put right, and the revision may too.
    texts = [*(one.text for one in messages), *(one.text for one in so_far.drafts)]
    public = _NUMBER.sub("0", "".join(_joined(words_of(text)) for text in texts))
    return any(_NUMBER.sub("0", run) not in public for run in copied)


def _runs(words: Words) -> list[str]:
    length = min(QUOTED_WORDS, len(words))
    starts = range(len(words) - length + 1) if length >= 3 else ()
    return [_joined(words[start : start + length]) for start in starts]


def _joined(words: Words) -> str:
    return f" {' '.join(words)} "


def _figures(texts: Iterable[str]) -> set[str]:
    # A single digit is more often a list's number than a fact, unless a word follows it.
    return {
        found[0]
        for text in texts
        for found in _FIGURE.finditer(text)
        if len(found[0]) > 1 or text[found.end() : found.end() + 1] not in ".)"
    }
