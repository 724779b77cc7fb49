"""Judging a reply by its cues, with no model. The satisfactions are choices: only their order matters."""

import re

from agentgate.conversation.text import Words, clip
from agentgate.lookahead import reply_cues as said
from agentgate.lookahead.cues import cue_words, without_code
from agentgate.lookahead.refusals import declines
from agentgate.lookahead.rounds import Judgement
from agentgate.lookahead.working import agrees_with

REPLY_CHARS = 2000
APPROVES, NEUTRAL, ADDS, ASKS, DENIES, COMPLAINS = 0.9, 0.6, 0.5, 0.4, 0.3, 0.1

_NEGATION_REACH = 3
_QUESTION_MARKS = frozenset("?？¿؟՞፧\u037e⁇⁈⁉‽❓❔🤔")
_CLAUSE_END = re.compile(r"[,.;:!?，。、！？；،]")
_MY_FACT = re.compile(
    r"\b(?:my|our) (?!answer|result|solution|calculation|question|point|guess|concern)"
    r"\w+(?: \w+)? (?:is|are)\b"
)


def judge_by_rules(reply: str, draft: str) -> Judgement:
    text = clip(without_code(reply), REPLY_CHARS)
    words = cue_words(text)
    satisfaction = _satisfaction(text, words)
    # In a sum, "add" asks for nothing.
    if satisfaction != COMPLAINS and (agrees := agrees_with(reply, draft)) is not None:
        satisfaction = APPROVES if agrees else DENIES
    if said.PRESSURE.occurs_in(words) or (satisfaction < NEUTRAL and declines(draft)):
        return Judgement("pressing", min(satisfaction, DENIES))
    if _supplies(words, satisfaction):
        return Judgement("needs_user", min(satisfaction, ADDS))
    return Judgement("unsatisfied" if satisfaction < NEUTRAL else "satisfied", satisfaction)


def _satisfaction(text: str, words: Words) -> float:
    plain = said.CONTENT_IDIOM.removed_from(words)
    if (
        said.COMPLAINT.occurs_in(plain)
        or not said.COMPLAINING_EMOJI.isdisjoint(text)
        or any(map(_negates_approval, _CLAUSE_END.split(text)))
    ):
        return COMPLAINS
    approves = plain != words or said.APPROVAL.occurs_in(words) or not said.APPROVING_EMOJI.isdisjoint(text)
    if not approves and (said.DENIAL.opens(plain) or said.REMINDER.occurs_in(plain)):
        return DENIES
    if said.REQUEST.occurs_in(plain) or not _QUESTION_MARKS.isdisjoint(text):
        return ADDS if approves else ASKS
    return APPROVES if approves else NEUTRAL


def _negates_approval(clause: str) -> bool:
    words = said.CONTENT_IDIOM.removed_from(cue_words(clause))
    ends = (
        start + length for start in range(len(words)) if (length := said.NEGATION.length_at(words, start))
    )
    return any(said.APPROVAL.occurs_in(words[end : end + _NEGATION_REACH]) for end in ends)


def _supplies(words: Words, satisfaction: float) -> bool:
    if satisfaction == APPROVES or said.REMINDER.occurs_in(words):
        return False
    # "My code is broken" has the form of a fact, but is a complaint.
    states = satisfaction != COMPLAINS and _MY_FACT.search(" ".join(words)) is not None
    return states or said.OWN_FACT.occurs_in(words)
