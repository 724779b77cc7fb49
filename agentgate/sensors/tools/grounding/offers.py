"""A value that only the assistant has named: did the user take it?"""

import re

from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.comparing import compared_pick
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.listings import ITEM, judge_listing
from agentgate.sensors.tools.grounding.number_slots import as_number
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.rows import position_picked
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens
from agentgate.sensors.tools.grounding.verdicts import Judged, Verdict
from agentgate.sensors.tools.phrases import is_yes

_BUT = re.compile(r"\b(?:but|though|however|too)\b")
_COMMAND = re.compile(
    r"(?:^|[,.!] |\b(?:just|then|so) )(?!forget|leave|skip|drop|stop|scrap|keep|hold|cancel|hate|doubt|"
    r"double|raise|lower|halve|change|screw)"
    r"[a-z]+ (?:it|them|that)(?: (?:in|over|through|anyway|then|now|please))*[.!]*\Z"
)
"""Such as "send it over", which accepts by giving the order."""
_OR = re.compile(r"\b(?:or|ou|oder|oppure|или)\b")


def judge_offer(matcher: Matcher, hit: Hit, line: Line) -> Judged:
    reply = matcher.scene.lines[line.position - 1]
    words = reply.reading
    is_latest = reply is matcher.scene.said[0]
    if (is_latest or words.says(cues.ORDINAL)) and (fault := _among_options(matcher, hit, line, reply)):
        return fault
    if words.says(cues.REFUSAL) and not opens_with_a_yes(words):
        # "No, make it Friday" corrects one detail and leaves the others standing.
        stands = _gives_a_detail(matcher, reply) and not matcher.live_rivals(reply)
        return Verdict.UNCONTESTED if stands else Verdict.REJECTED, ()
    if is_latest and isinstance(matcher, Exact) and (fault := judge_listing(matcher, hit, line, reply)):
        return fault
    if is_latest and _only_asks_about_it(matcher, hit, line, words):
        return Verdict.REJECTED, ()
    if words.says(cues.AGREEMENT) or words.says(_COMMAND) or is_yes(reply.passage.text, words.language):
        return Verdict.ACCEPTED, ()
    # A sum or a date that was put as a question needs an answer. A name may just be carried along.
    unanswered = is_latest and not isinstance(matcher, Exact)
    unanswered = unanswered and (line.reading.says(cues.PROPOSAL) or _is_offered(hit, line))
    unanswered = unanswered and not (words.says(cues.ORDINAL) or words.says(cues.SELECTION))
    if unanswered and (matcher.live_rivals(reply) or not _supplies_another_value(matcher, reply)):
        return Verdict.REJECTED, ()
    return Verdict.UNCONTESTED, ()


def _is_offered(hit: Hit, line: Line) -> bool:
    return bool(cues.OFFER.search(line.reading.folded, *line.reading.sentence(hit.start, hit.end)))


def _only_asks_about_it(matcher: Matcher, hit: Hit, line: Line, words: Reading) -> bool:
    """A question about an offer does not take it, unless a tool is there to answer such questions."""
    return words.says(cues.ENQUIRY) and _is_offered(hit, line) and not words.terms & matcher.scene.tool_terms


def opens_with_a_yes(words: Reading) -> bool:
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
    if not matcher.others:
        return False
    reading = reply.reading.gist
    numbers = (number for number in reading.numbers if not reading.folded.startswith("one", number.start))
    siblings = (next(find_tokens(str(value)[:80], reading.folded), None) for value in matcher.others.values())
    return any(numbers) or any(siblings) or bool(reading.dates or reading.times)


def _supplies_another_value(matcher: Matcher, reply: Line) -> bool:
    """Whether the reply moves the call along by giving a value that it uses."""
    reading = reply.reading.gist
    values = [str(value)[:80] for value in matcher.others.values()]
    numbers = {number for mention in reading.numbers for number in mention.values}
    days = (day.isoformat() for mention in reading.dates for day in mention.values)
    clocks = (f"{clock:%H:%M}" for mention in reading.times for clock in mention.values)
    moments = [*days, *clocks]
    return any(
        any(find_tokens(value, reading.folded))
        or as_number(value) in numbers
        or any(m in value for m in moments)
        for value in values
    )


def _among_options(matcher: Matcher, hit: Hit, line: Line, reply: Line) -> Judged | None:
    reading = line.reading
    picks = reply.reading.says(cues.ORDINAL) or compared_pick(reading, reply.reading) is not None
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
    items = [item.span() for item in ITEM.finditer(line.reading.text)]
    if any(start <= hit.start < end for start, end in items):
        return items
    first, last = line.reading.sentence(hit.start, hit.end)
    every = matcher.rivals(line)
    rivals = [span for span in every if first <= span[0] < last] or (every if len(every) == 1 else [])
    return sorted({(hit.start, hit.end), *(s for s in rivals if s[1] <= hit.start or s[0] >= hit.end)})
