"""The simulated user. It calls no model, and does not know which arm it is talking to."""

import re
from collections.abc import Sequence

from agentgate.evals.gate.cases import Case, Detail
from agentgate.evals.gate.scoring import stems

SAME_QUESTION = 0.5
"""The overlap of words from which a real person's answer is given as it stands, even a bare "no"."""

_LISTED = re.compile(r"^\s*(?:\d+[.)]|[-*•])\s+(.+)$", re.MULTILINE)
_YES_OR_NO = re.compile(r"^(?:yes|yeah|yep|no|nope)\b\W*", re.IGNORECASE)


def reply_to(question: str, case: Case, said: Sequence[str]) -> str:
    """``said`` holds the user's earlier replies. A question that misses gets what matters most instead."""
    if not case.details:
        return f"Just what I asked: {case.request}"
    untold = [
        detail
        for detail in case.details
        if not any(detail.shares(reply, case.request)[0] == 1 for reply in said)
    ] or list(case.details)
    asked = stems(question) - stems(case.request)
    ranked = sorted(untold, key=lambda detail: -len(asked & stems(detail.topic)))
    also_asked = [detail for detail in ranked[1:] if len(asked & stems(detail.topic)) > 1]
    if also_asked:
        return " ".join(detail.statement for detail in (ranked[0], *also_asked))
    detail = ranked[0]
    fitting = [one for one in _LISTED.findall(question) if detail.shares(one, case.request)[0] == 1]
    if len(fitting) == 1:
        return str(fitting[0]).strip()
    return _real_answer(asked, detail, case.request, said) or detail.statement


def _real_answer(asked: frozenset[str], detail: Detail, request: str, said: Sequence[str]) -> str | None:
    def overlap(pair: tuple[str, str]) -> float:
        theirs = stems(pair[0]) - stems(request)
        return len(asked & theirs) / (len(asked | theirs) or 1)

    for pair in sorted(detail.answers, key=overlap, reverse=True):
        # Their yes or no was to another question, so only what they added to it carries over.
        same = overlap(pair) >= SAME_QUESTION
        answer = pair[1] if same else _YES_OR_NO.sub("", pair[1])
        if answer and answer not in said and (same or stems(answer) & stems(detail.wanted) - stems(request)):
            return answer
    return None
