"""Fixed options scored by log-probability. The options are the kinds with which every side reply begins."""

import math
import re
from collections.abc import Mapping, Sequence

from agentgate.conversation.messages import Token
from agentgate.sensors.goals.interpretation import CLEAR_KINDS, OPEN_KINDS

_KIND_OPENS = re.compile(rb'"kind"\s*:\s*"')


def scored_openness(tokens: Sequence[Token]) -> float | None:
    """The chance that the model gave to an open kind. None without log-probabilities."""
    written = b"".join(token.data for token in tokens)
    opening = _KIND_OPENS.search(written, max(0, written.rfind(b"</think>")))
    offset = 0
    for token in tokens if opening else ():
        offset += len(token.data)
        if opening and offset > opening.end():
            return option_share(token.alternatives, OPEN_KINDS, CLEAR_KINDS)
    return None


def option_share(
    alternatives: Mapping[str, float], chosen: Sequence[str], others: Sequence[str]
) -> float | None:
    """The share of the options' probability that falls on ``chosen``. None if no token begins any."""
    ours, theirs = _mass(alternatives, chosen), _mass(alternatives, others)
    if not ours + theirs or len(alternatives) < 2:
        return None
    # An option that is not listed is less likely than any that is, which keeps firm verdicts in order.
    unlisted = math.exp(min(0.0, *alternatives.values())) / 2
    return (ours or unlisted) / ((ours or unlisted) + (theirs or unlisted))


def _mass(alternatives: Mapping[str, float], options: Sequence[str]) -> float:
    starts = ((text.strip(' ":').lower(), logprob) for text, logprob in alternatives.items())
    return sum(
        math.exp(min(0.0, logprob))
        for start, logprob in starts
        if start and any(option.startswith(start) for option in options)
    )
