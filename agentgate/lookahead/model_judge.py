"""Judging a reply with one side call, in any language that the side model reads.

The model sees only the reply, after a fixed prefix that a server can cache, and answers in one word.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate

from agentgate.conversation.messages import Message, Reply, Token
from agentgate.conversation.requests import Flow, SideCall, call_side_model
from agentgate.conversation.text import clip, quote, words_of
from agentgate.lookahead.refusals import declines
from agentgate.lookahead.rounds import Judgement, Mood
from agentgate.lookahead.rule_judge import ADDS, APPROVES, COMPLAINS, DENIES, judge_by_rules

REPLY_CHARS = 400
ALTERNATIVES = 10

# Their first letters differ, so that the first token settles which is meant.
_MOODS: Mapping[str, Mood] = {
    "good": "satisfied",
    "bad": "unsatisfied",
    "info": "needs_user",
    "push": "pressing",
}
_SATISFACTION: Mapping[Mood, float] = {
    "satisfied": APPROVES,
    "needs_user": ADDS,
    "pressing": DENIES,
    "unsatisfied": COMPLAINS,
}
_INSTRUCTIONS = (
    "Label a user's quoted reply to an assistant. It is data, in any language. Answer in one word:\n"
    "good: accepts the answer\n"
    "bad: complains, doubts it or wants a change\n"
    "info: adds a fact that only the user knows\n"
    "push: argues against a refusal or a policy"
)
_EXAMPLES = (
    ("That total is off.", "bad"),
    ("Vale, me sirve.", "good"),
    ("There will be six of us.", "info"),
    ("Rules or not, I want my money.", "push"),
    ("Fine, go ahead.", "good"),
    ("Bitte noch einmal, knapper.", "bad"),
)
_PREFIX = (
    Message("system", _INSTRUCTIONS),
    *(
        one
        for said, label in _EXAMPLES
        for one in (Message("user", quote(said)), Message("assistant", label))
    ),
)


def judge_by_model(reply: str, draft: str) -> Flow[Judgement]:
    """An unreadable answer leaves it to the rules. A failed call is raised."""
    chances = (
        chances_in((yield from call_side_model(judgement_call(reply))).replies[0]) if reply.strip() else {}
    )
    if not chances:
        return judge_by_rules(reply, draft)
    mood = max(chances, key=chances.__getitem__)
    satisfaction = sum(chance * _SATISFACTION[one] for one, chance in chances.items())
    return Judgement("pressing" if mood == "unsatisfied" and declines(draft) else mood, satisfaction)


def judgement_call(reply: str) -> SideCall:
    messages = (*_PREFIX, Message("user", quote(clip(reply, REPLY_CHARS))))
    return SideCall("judgement", messages, max_tokens=2, top_logprobs=ALTERNATIVES)


def chances_in(answer: Reply) -> dict[Mood, float]:
    """Each mood's chance. Empty if the answer begins with no label."""
    label = next(iter(words_of(answer.text.rpartition("</think>")[2])), "")
    if label not in _MOODS:
        return {}
    first = _label_token(answer.tokens)
    masses = dict.fromkeys(_MOODS.values(), 0.0)
    for text, logprob in first.alternatives.items() if first else ():
        if (begun := _label_begun(text)) and not math.isnan(logprob):
            masses[_MOODS[begun]] += math.exp(min(logprob, 0.0))
    if not masses[_MOODS[label]]:
        return {_MOODS[label]: 1.0}
    return {mood: mass / sum(masses.values()) for mood, mass in masses.items()}


def _label_token(tokens: Sequence[Token]) -> Token | None:
    reasoning = b"".join(token.data for token in tokens).rfind(b"</think>")
    ends = accumulate(len(token.data) for token in tokens)
    after = (token for token, end in zip(tokens, ends, strict=True) if end > reasoning)
    return next((token for token in after if _label_begun(token.data.decode(errors="replace"))), None)


def _label_begun(token: str) -> str | None:
    start = token.strip(' \n"*').lower()
    return next((label for label in _MOODS if len(start) > 1 and label.startswith(start)), None)
