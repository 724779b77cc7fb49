"""The assistant listed several things, and the user's reply may not say which: "cancel it"."""

import re
from itertools import pairwise

from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.exact import CODE, Exact
from agentgate.sensors.tools.grounding.names import PROPER
from agentgate.sensors.tools.grounding.scene import Hit, Line
from agentgate.sensors.tools.grounding.tokens import Span
from agentgate.sensors.tools.grounding.verdicts import Judged, Verdict

ITEM = re.compile(r"^\s*(?:\d[.)]|[-*•]) .*", re.MULTILINE)

_AND = rf"(?:and|und|y|et|e|en|i|и|{cues.OR})"
_BREAKS = re.compile(rf"[;\n]|\. | {_AND} |[和と或、]"), re.compile(", ")
_JOINED = re.compile(rf"(?: \([^)]*\))?,? {_AND} (?:the )?")
_LABEL = re.compile(r"([a-z]+) #?\Z")
_WHICH = re.compile(rf"\b(?:which|cual|quel\w*|welche\w?|qual\w?|{cues.OR})\b|哪|どちら|どれ")
_CHATTER = terms_of("ok okay yeah right well now thanks thank go ahead one want like need actually let get")
_MOST_OPTIONS = 12


def judge_listing(matcher: Exact, hit: Hit, line: Line, reply: Line) -> Judged | None:
    """What is wrong with taking this one of the things listed, and their names. None if nothing is."""
    reading, words = line.reading, reply.reading
    if reading.is_long or any(map(words.says, (cues.SELECTION, cues.ORDINAL, cues.DELEGATION))):
        return None
    options = _options(matcher, hit, line)
    if not 1 < len(options) <= _MOST_OPTIONS:
        return None
    if words.says(cues.AGREEMENT) and reading.says(cues.PROPOSAL) and not reading.says(_WHICH):
        return None
    names = tuple(reading.text[slice(*span)].strip() for span in options)
    own = next(index for index, (start, end) in enumerate(options) if start <= hit.start < end)
    described = [terms_of(reading.text[slice(*span)]) for span in _descriptions(reading.folded, options)]
    general = matcher.name_terms | matcher.scene.tool_terms
    said = [spoken.reading.terms - general for spoken in matcher.scene.said[:3]]
    scores = [[len(terms & spoken) for spoken in said] for terms in described]
    best = max(scores)
    if not scores[own][0] and best[0]:
        return Verdict.OTHER_ROW, names
    if scores[own] == best and scores.count(best) == 1:
        return None
    # Words that fit no option may still describe one, as "the one for cooking" does a stove.
    spare = 2 if reading.language != "en" else int(reading.says(_WHICH))
    if words.says(cues.ONE_THING) or len(said[0] - _CHATTER) <= spare:
        return Verdict.AMBIGUOUS, names
    return None


def _options(matcher: Exact, hit: Hit, line: Line) -> list[Span]:
    reading, own = line.reading, (hit.start, hit.end)
    rivals = [span for span in matcher.rivals(line) if span[1] <= hit.start or span[0] >= hit.end]
    if any(map(str.isdigit, matcher.text)):
        # In "order 5512, invoice 5587" there is one order.
        label = _label(reading.folded, hit.start) & matcher.name_terms
        rivals = [span for span in rivals if not label or _label(reading.folded, span[0]) <= label]
        rivals += _joined([code.span() for code in CODE.finditer(reading.folded)], own, reading.folded)
        distinct = {reading.folded[slice(*span)]: span for span in reversed(rivals)}
        return sorted([own, *distinct.values()])
    items = [item for item in ITEM.finditer(reading.text) if ": " not in item[0]]
    if any(item.start() <= hit.start < item.end() for item in items):
        return [item.span() for item in items]
    # Any capitalised word could be a rival name, so it must be joined to this one.
    names = [name.span() for name in PROPER.finditer(reading.text)]
    return sorted([own, *_joined(names, own, reading.folded)])


def _joined(spans: list[Span], own: Span, folded: str) -> list[Span]:
    return [span for span in spans if _JOINED.fullmatch(folded, min(span, own)[1], max(span, own)[0])]


def _label(folded: str, start: int) -> frozenset[str]:
    label = _LABEL.search(folded, max(start - 20, 0), start)
    return terms_of(label[1]) if label else frozenset()


def _descriptions(folded: str, options: list[Span]) -> list[Span]:
    """The text cut into one piece for each option, whether its description leads or follows."""
    cuts = [0]
    for (_, end), (start, _) in pairwise(options):
        breaks = next(filter(None, (list(kind.finditer(folded, end, start)) for kind in _BREAKS)), None)
        cuts.append(breaks[-1].start() if breaks else start)
    stop = re.compile(r"[.?!]\s|\n").search(folded, options[-1][1])
    return list(pairwise([*cuts, stop.start() if stop else len(folded)]))
