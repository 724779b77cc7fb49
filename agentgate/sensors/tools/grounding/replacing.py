"""A value was given. Has the user since put another in its place?"""

import re

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.choices import Flag
from agentgate.sensors.tools.grounding.comparing import compared_pick
from agentgate.sensors.tools.grounding.days import Day
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.names import Name
from agentgate.sensors.tools.grounding.offers import opens_with_a_yes
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.rows import position_picked
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher

_CHANGE_FROM = re.compile(
    r"\b(?:chang|mov|switch|swap|rais|lower|bump|push|increas|reduc|cut|drop|updat|reschedul|shift|"
    r"(?:up|down)grad|extend|bring|go|take|scal)\w* [^.;!?]{0,60}\bfrom (?:the )?[$€£]?\Z"
)
_CHANGE_TO = re.compile(r"(?: \w+){0,2} to (?:the )?[$€£]?\Z")
_THE_OTHER = re.compile(r"\b(?:the|my|our|his|her|their) other\b")
_COMPARED = re.compile(
    r"\b(?:(?:bit|little|lot|much|way|slightly|somewhat|something|go|even|be|it) "
    r"(?:more|less|better|worse|lower|higher|smaller|bigger|larger|cheaper)|(?:more|less|\w+er) than that)"
    r"(?: this time| now| please)?(?:[.,!]|\Z)|\b(?:no way|absolutely not|not happening|(?:that|which)(?:'s|"
    r" is) (?:way |far )?too \w+|"
    r"(?:not|n't) (?:going to |gonna )?(?:giv|pay|refund|send|do)\w* (?:\w+ )?that\b)"
)
_SOME_DAYS_OFF = re.compile(
    r"\b(?:(?:few|some|several) days|some ?time) (?:early|earlier|before|after|later|ahead)\b"
)
_WEAK = ("instead", "rather", "wait", "sorry")
_OPEN_QUESTION = re.compile(
    r"\b(?:what|why|which|when|where|who|how(?! about)|cua[ln]\w*|donde|quel\w*|combien|quand|welche\w?|"
    r"wann|wie|"
    r"qua[ln]\w*)\b"
)
_NOES = ("no", "nope")
_SHORT_REPLY = 5
_MOST_OPTIONS = 3
_FRESH = 3
"""How many of the user's messages can be taken to be about one request."""


def is_replaced(matcher: Matcher, hit: Hit, line: Line) -> bool:
    if _is_passed_over(matcher, hit, line):
        return True
    for age, later in enumerate(matcher.scene.said):
        if later.position > line.position:
            break
        reading = later.reading
        if reading.is_long or (line.kind == "assistant" and compared_pick(line.reading, reading) is not None):
            continue
        if (
            later is not line
            and age < _FRESH
            and not isinstance(matcher, Name)
            and _answers_with_another(matcher, later)
        ):
            return True
        if age < _FRESH and (
            (later is not line and _follows_up_with_another(matcher, line, later))
            or ("other" in reading.folded and _turns_to_the_other(matcher, hit, line, later))
        ):
            return True
        if not reading.says(cues.CORRECTION) or reading.says(cues.ADDITION):
            continue
        # "Actually R-3 has no windows, R-8 then" repeats the value that it drops.
        ends = [hit.end, *(other.end for other in matcher.find(reading, line))] if later is line else [0]
        found = cues.CORRECTION.finditer(reading.folded, min(ends))
        cue = next((cue for cue in found if later is not line or cue[0] not in _WEAK), None)
        if cue is None or reading.folded.startswith("no thank"):
            continue
        # Any capitalised word could be a rival name, so the correction must be short and follow at once.
        if type(matcher) is Name and (line.position - later.position > 2 or age >= _FRESH):
            continue
        if type(matcher) is Name and cue[0] in _NOES and not _was_asked_about(matcher, later):
            continue
        if any(
            later is not line or start >= max(cue.end(), hit.end) for start, _ in matcher.live_rivals(later)
        ):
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


def _is_passed_over(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """Whether the message gives the value only as the one to move away from."""
    reading = line.reading
    if line.kind != "user" or reading.is_long:
        return False
    if isinstance(matcher, Quantity) and reading.says(_COMPARED):
        return bool(_COMPARED.search(reading.folded, max(hit.end, reading.numbers[-1].end)))
    if isinstance(matcher, Day) and reading.says(_SOME_DAYS_OFF):
        return len(reading.dates) == 1 and not matcher.beside and not matcher.scene.batch.only_looks
    if " from " not in reading.folded[max(hit.start - 11, 0) : hit.start] or type(matcher) is Name:
        return False
    return bool(_CHANGE_FROM.search(reading.folded, max(hit.start - 90, 0), hit.start)) and any(
        _CHANGE_TO.match(reading.folded, hit.end, start) for start, _ in matcher.rivals(line)
    )


def _turns_to_the_other(matcher: Matcher, hit: Hit, line: Line, later: Line) -> bool:
    """As in "Order 12 is fine. Cancel the other one", but not "Cancel order 12 and keep the other"."""
    reading, action = later.reading, matcher.scene.batch.action - matcher.name_terms
    if not isinstance(matcher, Exact) or not (other := _THE_OTHER.search(reading.folded)):
        return False
    first, last = reading.clause(other.start())
    noun = reading.folded[other.end() : last].split()[:2]
    if noun and not noun[0].startswith("one") and not terms_of(" ".join(noun)) & matcher.name_terms:
        return False
    if later is line and terms_of(reading.text[slice(*reading.clause(hit.start))]) & action:
        return False
    is_named = any(h.start > other.start() for h in matcher.find(reading, later))
    return not is_named and line.kind == "user" and bool(terms_of(reading.text[first:last]) & action)


def _follows_up_with_another(matcher: Matcher, line: Line, later: Line) -> bool:
    """Whether the user's next message, unprompted, gives a value that the call has no other place for."""
    reading, question = later.reading, matcher.scene.question_before(later)
    if line.kind != "user" or line.position - later.position > 2 or type(matcher) is Name or matcher.peers:
        return False
    if isinstance(matcher, Flag) or not matcher.live_rivals(later) or any(matcher.find(reading, later)):
        return False
    if question and question.says(cues.PROPOSAL) and question.says(_OPEN_QUESTION):
        return False
    if reading.says(cues.ORDINAL) and position_picked(later, _MOST_OPTIONS) is not None:
        return False
    if reading.says(cues.ADDITION) or reading.says(cues.ENQUIRY) or opens_with_a_yes(reading):
        return False
    return not isinstance(matcher, Quantity) or matcher.has_plain_rival(later)
