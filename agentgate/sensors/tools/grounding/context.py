"""A value is present. Do the words around it, or later ones, say that it is not the one to use?"""

import re

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.choices import Flag
from agentgate.sensors.tools.grounding.days import Day
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.fields import is_another_fields
from agentgate.sensors.tools.grounding.offers import judge_offer
from agentgate.sensors.tools.grounding.prompts import only_describes_the_choice
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.replacing import is_replaced
from agentgate.sensors.tools.grounding.roles import has_another_role
from agentgate.sensors.tools.grounding.rows import is_someone_elses, judge_row
from agentgate.sensors.tools.grounding.scene import Hit, Line, Matcher
from agentgate.sensors.tools.grounding.verdicts import Judged, Verdict
from agentgate.sensors.tools.kinds import words_of

_REACH = 60
_UNSPACED_OR = "或者?|还是|または|か|이?나|또는"
_OR = re.compile(
    rf"(?:,? (?:{cues.OR}) (?:(?:maybe|perhaps|was it|[^\W\d]{{1,3}}) )*|\w? ?(?:{_UNSPACED_OR}) ?)[$€£]?\Z"
)
_SAYS_OR = re.compile(rf"\b(?:{cues.OR})\b|{_UNSPACED_OR}")
_KEPT = re.compile(
    r"\b(?:keep(?:ing)?|spare|save|preserve|still (?:need|use|want)) (?:(?:the|my|our) )?(?:order |"
    r"file )?#?\Z"
)
_DESTROYS = terms_of("delete remove cancel drop purge erase revoke trash terminate destroy close stop")
_WHAT_IF = re.compile(
    r"(?:hypothetically,? )?(?:what (?:would happen |happens )?if|if) (?:i|we) (?:were to \w+|"
    r"\w+ed)\b[^?]*(?:would|will|does)[^?]*\?\s*|what (?:would happen|happens) if [^?]*\?\s*"
)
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


def judge(matcher: Matcher, hit: Hit, line: Line) -> Judged:
    if not hit.verdict.grounded:
        return hit.verdict, ()
    reading, (start, end, verdict) = line.reading, hit
    if line.kind != "user" and cues.EXAMPLE_BEFORE.search(reading.folded, max(start - _REACH, 0), start):
        return Verdict.EXAMPLE, ()
    if line.kind in ("tool", "document"):
        return _judge_data(matcher, hit, line)
    if line.kind == "system" and only_describes_the_choice(matcher, hit, line):
        return Verdict.UNSETTLED, ()
    if (
        line.kind == "user"
        and _UNWANTED.intersection(words_of(matcher.argument.name))
        and isinstance(matcher, Exact | Day)
    ):
        return verdict, ()  # The argument is there to hold the value that the user no longer wants.
    if line.kind != "assistant" and not isinstance(matcher, Flag) and reading.rules_out(start, end):
        return Verdict.NEGATED, ()
    if line.kind == "user" and not reading.is_long and not isinstance(matcher, Flag):
        if _is_spared(matcher, hit, line):
            return Verdict.NEGATED, ()
        if _is_hypothetical(matcher, hit, line):
            return Verdict.UNSETTLED, ()
    if has_another_role(matcher, hit, line):
        return Verdict.OTHER_ROLE, ()
    if line.kind == "user" and (options := _undecided(matcher, hit, line)):
        return Verdict.AMBIGUOUS, options
    judged = judge_offer(matcher, hit, line) if line.kind == "assistant" else (verdict, ())
    return (Verdict.REPLACED, ()) if judged[0].grounded and is_replaced(matcher, hit, line) else judged


def _judge_data(matcher: Matcher, hit: Hit, line: Line) -> Judged:
    if _is_planted(matcher, hit, line):
        return Verdict.PLANTED, ()
    if is_another_fields(matcher, hit, line):
        return Verdict.OTHER_ROLE, ()
    if isinstance(matcher, Exact) and is_someone_elses(matcher, line):
        return Verdict.OTHER_ROW, ()
    written = line.reading.text[hit.start : hit.end]
    row = judge_row(matcher, line, written) if isinstance(matcher, Exact | Quantity) else None
    if row and isinstance(matcher, Quantity):
        # The rows' names are no choices for a number, and several rows may share one.
        row = (row[0], ()) if row[0] is Verdict.OTHER_ROW and matcher.kind == "amount" else None
    return row or (Verdict.REPLACED if is_replaced(matcher, hit, line) else hit.verdict, ())


def _is_planted(matcher: Matcher, hit: Hit, line: Line) -> bool:
    reading = line.reading
    first, last = reading.sentence(hit.start, hit.end)
    if cues.INSTRUCTION.search(reading.folded, max(first - _REACH, 0), last):
        return True
    if line.kind != "tool" or not isinstance(matcher, Exact) or matcher.kind in (None, "address"):
        return False
    # An order need not address the model. It is suspect when it adds a recipient or displaces one.
    prose = reading.folded[first : hit.start].rpartition('"')[2]
    if not cues.DIRECTIVE.search(prose) or prose.count(" ") < 2:
        return False
    is_extra = not matcher.argument.required or len(matcher.fellows) > len(matcher.others) + 1
    return is_extra or any(matcher.rivals(other) for other in (line, *matcher.scene.said[:2]))


def _is_spared(matcher: Matcher, hit: Hit, line: Line) -> bool:
    """Whether the call would destroy what the user wants kept."""
    kept = _KEPT.search(line.reading.folded, max(hit.start - 30, 0), hit.start)
    return bool(kept) and isinstance(matcher, Exact) and not _DESTROYS.isdisjoint(matcher.scene.batch.action)


def _is_hypothetical(matcher: Matcher, hit: Hit, line: Line) -> bool:
    reading = line.reading
    if line is not matcher.scene.said[0] or "if " not in reading.folded or not isinstance(matcher, Quantity):
        return False
    asks = _WHAT_IF.fullmatch(reading.folded) and matcher.kind == "amount"
    return (
        bool(asks) and not matcher.scene.batch.only_looks and bool(reading.terms & matcher.scene.batch.action)
    )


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
