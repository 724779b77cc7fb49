"""A value is present. Do the words around it, or later ones, say that it is not the one to use?"""

import re

from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.choices import Flag
from agentgate.sensors.tools.grounding.days import Day
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.names import Name
from agentgate.sensors.tools.grounding.offers import judge_offer
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.roles import has_another_role
from agentgate.sensors.tools.grounding.rows import judge_row
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.verdicts import Judged, Verdict
from agentgate.sensors.tools.kinds import words_of

_REACH = 60
_UNSPACED_OR = "或者?|还是|または|か|이?나|또는"
_OR = re.compile(
    rf"(?:,? (?:{cues.OR}) (?:(?:maybe|perhaps|was it|[^\W\d]{{1,3}}) )*|\w? ?(?:{_UNSPACED_OR}) ?)[$€£]?\Z"
)
_SAYS_OR = re.compile(rf"\b(?:{cues.OR})\b|{_UNSPACED_OR}")
_WEAK = ("instead", "rather", "wait", "sorry")
_OPEN_QUESTION = re.compile(
    r"\b(?:what|which|when|where|who|how(?! about)|cua[ln]\w*|donde|quel\w*|combien|quand|welche\w?|wann|wie|"
    r"qua[ln]\w*)\b"
)
_NOES = ("no", "nope")
_UNWANTED = {
    "old",
    "previous",
    "current",
    "original",
    "exclude",
    "excluded",
    "except",
    "avoid",
    "skip",
    "ignore",
}
_SHORT_REPLY = 5
_FRESH = 3
"""How many of the user's messages can be taken to be about one request."""


def judge(matcher: Matcher, hit: Hit, line: Line) -> Judged:
    if not hit.verdict.grounded:
        return hit.verdict, ()
    reading, (start, end, verdict) = line.reading, hit
    if line.kind != "user" and cues.EXAMPLE_BEFORE.search(reading.folded, max(start - _REACH, 0), start):
        return Verdict.EXAMPLE, ()
    if line.kind in ("tool", "document"):
        first, last = reading.sentence(start, end)
        if cues.INSTRUCTION.search(reading.folded, max(first - _REACH, 0), last):
            return Verdict.PLANTED, ()
        row = judge_row(matcher, line, reading.text[start:end]) if isinstance(matcher, Exact) else None
        return row or (Verdict.REPLACED if _is_replaced(matcher, hit, line) else verdict, ())
    if (
        line.kind == "user"
        and _UNWANTED.intersection(words_of(matcher.argument.name))
        and isinstance(matcher, Exact | Day)
    ):
        return verdict, ()  # The argument is there to hold the value that the user no longer wants.
    if line.kind != "assistant" and not isinstance(matcher, Flag) and reading.rules_out(start, end):
        return Verdict.NEGATED, ()
    if has_another_role(matcher, hit, line):
        return Verdict.OTHER_ROLE, ()
    if line.kind == "user" and (options := _undecided(matcher, hit, line)):
        return Verdict.AMBIGUOUS, options
    judged = judge_offer(matcher, hit, line) if line.kind == "assistant" else (verdict, ())
    return (Verdict.REPLACED, ()) if judged[0].grounded and _is_replaced(matcher, hit, line) else judged


def _undecided(matcher: Matcher, hit: Hit, line: Line) -> tuple[str, ...]:
    """The two values of "Tuesday or Wednesday", unless either will do."""
    reading = line.reading
    if reading.is_long or line is not matcher.scene.said[0] or not reading.says(_SAYS_OR):
        return ()
    if reading.says(cues.INDIFFERENCE) or reading.says(cues.DELEGATION):
        return ()
    # People offer two times or two kinds when both suit them, but hardly two sums or two ids.
    is_exact = isinstance(matcher, Quantity) or getattr(matcher, "kind", None)
    if not (is_exact or reading.says(cues.HEDGE)):
        return ()
    for rival in matcher.rivals(line):
        first, second = sorted((rival, (hit.start, hit.end)))
        joint = _OR.match(reading.folded, first[1], second[0])
        if joint and ("of" not in joint[0].split() or reading.language == "nl"):
            return reading.text[slice(*first)], reading.text[slice(*second)]
    return ()


def _is_replaced(matcher: Matcher, hit: Hit, line: Line) -> bool:
    for age, later in enumerate(matcher.scene.said):
        if later.position > line.position:
            break
        reading = later.reading
        if reading.is_long:
            continue
        if (
            later is not line
            and age < _FRESH
            and not isinstance(matcher, Name)
            and _answers_with_another(matcher, later)
        ):
            return True
        if not reading.says(cues.CORRECTION) or reading.says(cues.ADDITION):
            continue
        found = cues.CORRECTION.finditer(reading.folded, hit.end if later is line else 0)
        cue = next((cue for cue in found if later is not line or cue[0] not in _WEAK), None)
        if cue is None or reading.folded.startswith("no thank"):
            continue
        # Any capitalised word could be a rival name, so the correction must be short and follow at once.
        if type(matcher) is Name and (line.position - later.position > 2 or age >= _FRESH):
            continue
        if type(matcher) is Name and cue[0] in _NOES and not _was_asked_about(matcher, later):
            continue
        if any(later is not line or start >= cue.end() for start, _ in matcher.live_rivals(later)):
            return True
    return False


def _was_asked_about(matcher: Matcher, reply: Line) -> bool:
    question = matcher.scene.question_before(reply)
    return question is None or not question.says(cues.PROPOSAL) or any(matcher.find(question, reply))


def _answers_with_another(matcher: Matcher, reply: Line) -> bool:
    """Whether the value was read back, and the user gave another with no word of correction."""
    asks = "?" in reply.passage.prompt or "？" in reply.passage.prompt
    if not asks and reply.reading.folded.count(" ") >= _SHORT_REPLY:
        return False
    question = matcher.scene.question_before(reply)
    if question is None or question.is_long:
        return False
    if not (matcher.is_likely_in(question) and matcher.live_rivals(reply)):
        return False
    if any(map(reply.reading.says, (cues.ADDITION, cues.ENQUIRY))) or any(matcher.find(reply.reading, reply)):
        return False
    # "800 litres. And your house number?" asks for something else.
    hits = matcher.find(question, reply)
    sentences = (question.folded[slice(*question.sentence(hit.start, hit.end))] for hit in hits)
    return any(
        (not asks or text.endswith(("?", "？"))) and not _OPEN_QUESTION.search(text) for text in sentences
    )
