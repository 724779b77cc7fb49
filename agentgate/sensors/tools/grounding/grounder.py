"""The search for a value's source: newest words first, plain matches before loose ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from agentgate.conversation.messages import ToolCall
from agentgate.conversation.report import ArgumentSource
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.evidence import Evidence, Finding
from agentgate.sensors.tools.grounding.choices import Flag, Member
from agentgate.sensors.tools.grounding.context import judge
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.matchers import matchers_for
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.reading import Reading, reading_of
from agentgate.sensors.tools.grounding.scene import RECENT, Hit, Line, Matcher, Scene
from agentgate.sensors.tools.grounding.stand_ins import (
    has_no_basis,
    is_default,
    is_delegated,
    is_explained,
    is_placeholder,
)
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import is_bookkeeping, is_composed, is_setting, kind_of
from agentgate.sensors.tools.policy import ArgumentPolicy

_UNSET = ArgumentPolicy()
_FINAL = (Verdict.NEGATED, Verdict.REPLACED)
"""Said by the user, these outweigh every older mention."""
_FAR_BACK = 80
"""In older passages than this, only a value that is written much as in the call is found."""
_KINDRED = {
    "pt": ("es",),
    "gl": ("es", "pt"),
    "ca": ("es", "fr"),
    "es": ("pt",),
    "nl": ("de",),
    "af": ("nl",),
}
"""What a short message may really be in, when it is taken for each of these languages."""
_Search = Callable[[Reading, Line], Iterable[Hit]]
_LONGEST_QUOTE = 200


class Grounder:
    """Grounds the arguments of one turn, and reads each passage only once for all of them."""

    def __init__(self, evidence: Evidence, calls: Sequence[ToolCall] = ()) -> None:
        self._scene = Scene(evidence, calls)

    def ground(self, argument: Argument, rules: ArgumentPolicy = _UNSET) -> Finding | None:
        """Where the value came from, or None if it needs no source."""
        value, scene = argument.value, self._scene
        strict = rules.free_text is False or rules.sources is not None
        if value is None or rules.free_text or (value == "" and not argument.required):
            return None
        if is_bookkeeping(argument) and not strict:
            return None
        kind = kind_of(argument)
        if isinstance(value, str) and "enum" not in argument.schema:
            composed = not strict and kind is None and is_composed(argument)
            if is_placeholder(value, scene, composed=composed) and not is_default(argument):
                return Verdict.PLACEHOLDER.finding()
            if composed:
                return Verdict.ABSENT.finding() if has_no_basis(argument, scene) else None
        parts = [self._ground(matcher, rules, strict) for matcher in matchers_for(argument, kind, scene)]
        weakest = min(parts, key=lambda finding: finding.probability)
        if not weakest.grounded and not weakest.candidates and isinstance(argument.schema.get("enum"), list):
            return replace(
                weakest, candidates=tuple(str(m) for m in argument.schema["enum"] if m is not None)
            )
        return weakest

    def _ground(self, matcher: Matcher, rules: ArgumentPolicy, strict: bool) -> Finding:
        fault: tuple[Verdict, Finding] | None = None
        settled: Line | None = None
        for line, search in self._searches(matcher):
            if settled and (line.position >= settled.position or line.kind not in ("user", "assistant")):
                continue
            hits = list(search(line.reading, line))
            if not hits or self._is_echo(matcher, line):
                continue
            verdict, candidates, hit = _weigh(matcher, hits, line)
            if verdict.grounded:
                if rules.sources is None or line.kind in rules.sources:
                    return verdict.finding(_source(line, hit))
                verdict = Verdict.FORBIDDEN
            found = verdict, verdict.finding(_source(line, hit), candidates)
            if verdict in (Verdict.OTHER_ROW, Verdict.AMBIGUOUS):
                return found[1]
            if verdict in _FINAL and line.kind == "user":
                fault, settled = found, line
            fault = fault or found
        if fault and settled:
            return fault[1]
        verdict = _without_source(matcher, rules, strict, fault[0] if fault else None)
        if fault and verdict is fault[0]:
            return fault[1]
        from_schema = ArgumentSource(kind="schema", text=str(matcher.argument.value))
        return verdict.finding(from_schema if verdict is Verdict.DEFAULT else None)

    def _searches(self, matcher: Matcher) -> Iterator[tuple[Line, _Search]]:
        """Cheapest first, so that a value that is plainly there costs little."""
        unlikely = []
        for line in self._scene.by_authority:
            if matcher.is_likely_in(line.reading):
                yield line, matcher.find
            elif line.position < _FAR_BACK or line.kind == "system":
                unlikely.append(line)
        yield from ((line, matcher.find) for line in unlikely)
        for line in self._scene.by_authority:
            if line.position < (_FAR_BACK if line.kind == "user" else RECENT) or line.kind == "system":
                yield line, matcher.find_loosely
        if self._scene.language in _KINDRED and not isinstance(matcher, Exact | Flag):
            yield from ((line, partial(_find_in_kindred, matcher)) for line in self._scene.said[:1])

    def _is_echo(self, matcher: Matcher, line: Line) -> bool:
        echoes = line.passage.echoes
        return bool(echoes) and any(matcher.find(self._scene.read(echoes), line))


def _find_in_kindred(matcher: Matcher, reading: Reading, line: Line) -> Iterator[Hit]:
    taken = matcher.rivals(line)
    for language in _KINDRED[reading.language]:
        hits = matcher.find(reading_of(reading.text, language, reading.today), line)
        # Words that already mean something else keep that meaning.
        yield from (hit for hit in hits if not any(s < hit.end and hit.start < e for s, e in taken))


def _weigh(matcher: Matcher, hits: list[Hit], line: Line) -> tuple[Verdict, tuple[str, ...], Hit]:
    """Within a message the last mention counts, unless it is about something else."""
    faults = []
    for hit in sorted(hits, key=lambda hit: -hit.start):
        verdict, candidates = judge(matcher, hit, line)
        if verdict.grounded or verdict is Verdict.REPLACED:
            return verdict, candidates, hit
        faults.append((verdict, candidates, hit))
    return faults[0]


def _without_source(matcher: Matcher, rules: ArgumentPolicy, strict: bool, fault: Verdict | None) -> Verdict:
    """The verdict when no mention counts. ``fault`` is what was wrong with the first one."""
    argument = matcher.argument
    default = (rules.sources is None or "schema" in rules.sources) and is_default(argument)
    if default and not isinstance(matcher, Member | Flag):
        return Verdict.DEFAULT
    verdict = matcher.unstated()
    if default and Verdict.CONTRADICTED not in (verdict, fault) and fault is not Verdict.NEGATED:
        return Verdict.DEFAULT
    if rules.sources is not None or (strict and verdict is Verdict.INFERRED):
        return fault or (Verdict.ABSENT if verdict.grounded else verdict)
    if verdict is Verdict.DERIVED or is_explained(argument, matcher.scene):
        return Verdict.DERIVED
    if verdict is not Verdict.CONTRADICTED and fault is not Verdict.REJECTED and is_delegated(matcher):
        return Verdict.DELEGATED
    # That a number also occurs as something else does not count against it.
    incidental = fault is Verdict.OTHER_ROLE and verdict.grounded and not isinstance(matcher, Exact)
    if isinstance(matcher, Quantity) and verdict is Verdict.INFERRED and not is_setting(argument):
        incidental = incidental and matcher.is_small
    return verdict if fault is None or incidental else fault


def _source(line: Line, hit: Hit) -> ArgumentSource:
    text = line.passage.text[hit.start : min(hit.end, hit.start + _LONGEST_QUOTE)]
    return ArgumentSource(kind=line.kind, message=line.passage.message, span=(hit.start, hit.end), text=text)
