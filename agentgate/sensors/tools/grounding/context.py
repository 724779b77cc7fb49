"""A value is present. Do the words around it, or later ones, say that it is not the one to use?"""

import re

from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.choices import Flag
from agentgate.sensors.tools.grounding.rows import judge_row
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens, fold
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.grounding.wording import Exact, Name
from agentgate.sensors.tools.kinds import words_of

Judged = tuple[Verdict, tuple[str, ...]]

_REACH = 60
_FROM = re.compile(r"\b(?:from|out of|leaving|departing|desde|von|depuis) (?:my |the |our )?\Z")
_TO = re.compile(r"\b(?:to|into|towards?|nach|vers|hacia) (?:my |the |our )?\Z")
_ORIGINS = {"from", "origin", "source", "src"}
_DESTINATIONS = {"to", "destination", "dest", "dst", "target"}
_OR_AFTER, _OR_BEFORE = re.compile(r",? or (?:maybe |on |at |the )*[$€£]?\Z"), re.compile(r"\bor\b")


def judge(matcher: Matcher, hit: Hit, line: Line) -> Judged:
    if not hit.verdict.grounded:
        return hit.verdict, ()
    folded, (start, end, verdict) = line.reading.folded, hit
    left = max(start - _REACH, 0)
    if line.kind != "user" and cues.EXAMPLE_BEFORE.search(folded, left, start):
        return Verdict.EXAMPLE, ()
    if line.kind in ("tool", "document"):
        first, last = line.reading.sentence(start, end)
        if cues.INSTRUCTION.search(folded, max(first - _REACH, 0), last):
            return Verdict.PLANTED, ()
        if isinstance(matcher, Exact) and (row := judge_row(matcher, line, line.reading.text[start:end])):
            return row
    elif not isinstance(matcher, Flag) and line.kind != "assistant":
        if cues.NEGATION_BEFORE.search(folded, left, start) or cues.NEGATION_AFTER.match(folded, end):
            return Verdict.NEGATED, ()
    if line.kind == "user":
        if _goes_the_other_way(matcher, folded, start):
            return Verdict.OTHER_ROLE, ()
        if options := _undecided(matcher, hit, line):
            return Verdict.AMBIGUOUS, options
    if line.kind == "assistant":
        verdict = _response(matcher, line)
    if verdict.grounded and line.kind in ("user", "assistant") and _is_replaced(matcher, hit, line):
        return Verdict.REPLACED, ()
    return verdict, ()


def _goes_the_other_way(matcher: Matcher, folded: str, start: int) -> bool:
    words = set(words_of(matcher.argument.name))
    wrong, opposite = (_TO, _DESTINATIONS) if words & _ORIGINS else (_FROM, _ORIGINS)
    if not isinstance(matcher, Exact) or not words & (_ORIGINS | _DESTINATIONS):
        return False
    if not any(opposite.intersection(words_of(name)) for name in matcher.others):
        return False
    # A return trip reverses an earlier request, so only a conversation of one request is judged.
    return len(matcher.scene.said) <= 2 and bool(wrong.search(folded, max(start - 20, 0), start))


def _undecided(matcher: Matcher, hit: Hit, line: Line) -> tuple[str, ...]:
    """The two values of "Tuesday or Wednesday", if the user has not left the choice open."""
    reading = line.reading
    if reading.is_long or line is not matcher.scene.said[0] or not reading.says(_OR_BEFORE):
        return ()
    if reading.says(cues.INDIFFERENCE) or reading.says(cues.DELEGATION) or not reading.says(cues.HEDGE):
        return ()
    for rival in matcher.rivals(line):
        first, second = sorted((rival, (hit.start, hit.end)))
        if _OR_AFTER.match(reading.folded, first[1], second[0]):
            return reading.text[slice(*first)], reading.text[slice(*second)]
    return ()


def _response(matcher: Matcher, line: Line) -> Verdict:
    """How the user took the assistant's words."""
    reply = matcher.scene.lines[line.position - 1]
    if not reply.reading.says(cues.REFUSAL):
        return Verdict.ACCEPTED if reply.reading.says(cues.AGREEMENT) else Verdict.UNCONTESTED
    # "No, make it Friday" corrects one detail and leaves the others standing.
    reading = reply.reading
    corrects = (
        reading.dates
        or reading.times
        or any(not reading.folded.startswith("one", m.start) for m in reading.numbers)
    )
    corrects = corrects or any(
        next(find_tokens(str(v)[:80], reading.folded), None) for v in matcher.others.values()
    )
    if corrects and not _live_rivals(matcher, reply):
        return Verdict.UNCONTESTED
    return Verdict.REJECTED


def _live_rivals(matcher: Matcher, line: Line) -> list[Span]:
    folded = line.reading.gist.folded
    return [
        s
        for s in matcher.rivals(line)
        if not cues.NEGATION_BEFORE.search(folded, max(s[0] - _REACH, 0), s[0])
    ]


def _is_replaced(matcher: Matcher, hit: Hit, line: Line) -> bool:
    for later in matcher.scene.said:
        if later.position > line.position:
            break
        reading = later.reading
        if reading.is_long or not reading.says(cues.CORRECTION) or reading.says(cues.ADDITION):
            continue
        cue = cues.CORRECTION.search(reading.folded, hit.end if later is line else 0)
        if cue is None or (later is line and cue[0] in ("instead", "rather", "wait", "sorry")):
            continue
        rivals = [span for span in _live_rivals(matcher, later) if later is not line or span[0] >= cue.end()]
        # Any capitalised word could be a rival name, so a name needs a plainer sign.
        if rivals and type(matcher) is Name and not reading.says(cues.RETRACTION):
            prompt = fold(later.passage.prompt)
            rivals = rivals if len(matcher.scene.said) <= 3 or not prompt else []
        if rivals:
            return True
    return False
