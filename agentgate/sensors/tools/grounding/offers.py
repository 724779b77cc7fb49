"""A value that only the assistant has named: did the user take it?"""

import re

from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.rows import position_picked
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens
from agentgate.sensors.tools.grounding.verdicts import Judged, Verdict
from agentgate.sensors.tools.grounding.wording import Exact
from agentgate.sensors.tools.phrases import is_yes

_ITEM = re.compile(r"^\s*(?:\d[.)]|[-*•]) .*", re.MULTILINE)
_BUT = re.compile(r"\b(?:but|though|however|too)\b")
_OR = re.compile(r"\bor\b")


def judge_offer(matcher: Matcher, hit: Hit, line: Line) -> Judged:
    reply = matcher.scene.lines[line.position - 1]
    words = reply.reading
    is_latest = reply is matcher.scene.said[0]
    if (is_latest or words.says(cues.ORDINAL)) and (fault := _among_options(matcher, hit, line, reply)):
        return fault
    if words.says(cues.REFUSAL) and not _opens_with_a_yes(words):
        # "No, make it Friday" corrects one detail and leaves the others standing.
        stands = _gives_a_detail(matcher, reply) and not matcher.live_rivals(reply)
        return Verdict.UNCONTESTED if stands else Verdict.REJECTED, ()
    if words.says(cues.AGREEMENT):
        return Verdict.ACCEPTED, ()
    # A sum or a date that was put as a question needs an answer. A name may just be carried along.
    unanswered = is_latest and not isinstance(matcher, Exact) and line.reading.says(cues.PROPOSAL)
    unanswered = unanswered and not (words.says(cues.ORDINAL) or words.says(cues.SELECTION))
    if unanswered and (matcher.live_rivals(reply) or not _gives_a_detail(matcher, reply)):
        return Verdict.REJECTED, ()
    return Verdict.UNCONTESTED, ()


def _opens_with_a_yes(words: Reading) -> bool:
    """As in "That works. Find me another hotel", but not "Yes, what else is there?"."""
    _, end = words.gist.sentence(0, 0)
    opening = words.gist.folded[:end]
    return (
        len(opening.split()) > 1
        and bool(cues.AGREEMENT.search(opening))
        and not cues.REFUSAL.search(opening)
        and not words.says(_BUT)
    )


def _gives_a_detail(matcher: Matcher, reply: Line) -> bool:
    reading = reply.reading.gist
    numbers = (number for number in reading.numbers if not reading.folded.startswith("one", number.start))
    siblings = (next(find_tokens(str(value)[:80], reading.folded), None) for value in matcher.others.values())
    return any(numbers) or any(siblings) or bool(reading.dates or reading.times)


def _among_options(matcher: Matcher, hit: Hit, line: Line, reply: Line) -> Judged | None:
    reading = line.reading
    picks = reply.reading.says(cues.ORDINAL)
    if reading.is_long or not (picks or reading.says(_OR)):
        return None
    options = _options(matcher, hit, line)
    if len(options) < 2:
        return None
    names = tuple(reading.text[slice(*span)].strip() for span in options)
    if (pick := position_picked(reply, len(options))) is not None:
        start, end = options[pick]
        return None if start < hit.end and hit.start < end else (Verdict.OTHER_ROW, names)
    # A bare yes answers no "this or that".
    if _OR.search(reading.folded, options[0][1], options[-1][0]) and is_yes(
        reply.passage.text, reading.language
    ):
        return Verdict.AMBIGUOUS, names
    return None


def _options(matcher: Matcher, hit: Hit, line: Line) -> list[Span]:
    items = [item.span() for item in _ITEM.finditer(line.reading.text)]
    if any(start <= hit.start < end for start, end in items):
        return items
    first, last = line.reading.sentence(hit.start, hit.end)
    rivals = (span for span in matcher.rivals(line) if first <= span[0] < last)
    return sorted({(hit.start, hit.end), *(s for s in rivals if s[1] <= hit.start or s[0] >= hit.end)})
