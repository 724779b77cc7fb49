"""Whether a reply that does its own arithmetic arrives where the draft did."""

import re
from decimal import Decimal

from agentgate.conversation.numerals import DIGITS, readings

_SUM = re.compile(r"\d[^\n=]{0,40}=[^\n\d]{0,12}\d")
_STEP_NUMBER = re.compile(r"^\W*(?:[^\W\d]+ )?\d+[.:)] ", re.MULTILINE)
_FIGURE = re.compile(DIGITS)
_ENDS = tuple(".!。！}*")
_TAIL_CHARS = 2000


def agrees_with(reply: str, draft: str) -> bool | None:
    """None unless the reply works something out to its end, and the draft is prose with a figure."""
    reply = reply[-_TAIL_CHARS:].rstrip()
    if "```" in draft or not reply.endswith(_ENDS) or not _SUM.search(reply):
        return None
    theirs, ours = _figures(reply), _figures(draft)
    return theirs[-1] in ours if theirs and ours else None


def _figures(text: str) -> list[Decimal]:
    found = _FIGURE.findall(_STEP_NUMBER.sub("", text))
    return [values[0] for digits in found if (values := readings(digits))]
