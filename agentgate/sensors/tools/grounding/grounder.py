"""The search for a value's source: newest words first, plain matches before loose ones."""

from collections.abc import Iterator
from dataclasses import replace

from agentgate.conversation.report import ArgumentSource
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.evidence import Evidence, Finding
from agentgate.sensors.tools.grounding.choices import Flag, Member
from agentgate.sensors.tools.grounding.context import judge
from agentgate.sensors.tools.grounding.matchers import matchers_for
from agentgate.sensors.tools.grounding.scene import RECENT, Hit, Line, Matcher, Scene
from agentgate.sensors.tools.grounding.stand_ins import (
    has_no_basis,
    is_default,
    is_delegated,
    is_explained,
    is_placeholder,
)
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.grounding.wording import Exact
from agentgate.sensors.tools.kinds import is_bookkeeping, is_composed, kind_of
from agentgate.sensors.tools.policy import ArgumentPolicy

_UNSET = ArgumentPolicy()
_FINAL = (Verdict.NEGATED, Verdict.REPLACED)
"""Said by the user, these outweigh every older mention."""
_LONGEST_QUOTE = 200


class Grounder:
    """Grounds the arguments of one turn, and reads each passage only once for all of them."""

    def __init__(self, evidence: Evidence) -> None:
        self._scene = Scene(evidence)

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
        fault: Finding | None = None
        for line, hits in self._sightings(matcher):
            judged = [(judge(matcher, hit, line), hit) for hit in hits]
            allowed = rules.sources is None or line.kind in rules.sources
            # Within a message the last word counts, unless it is about something else.
            (verdict, candidates), hit = max(
                judged,
                key=lambda pair: (pair[0][0].grounded or pair[0][0] is Verdict.REPLACED, pair[1].start),
            )
            if verdict.grounded and allowed:
                return verdict.finding(_source(line, hit))
            found = (Verdict.FORBIDDEN if verdict.grounded else verdict).finding(
                _source(line, hit), candidates
            )
            if (verdict in _FINAL and line.kind == "user") or verdict in (
                Verdict.OTHER_ROW,
                Verdict.AMBIGUOUS,
            ):
                return found
            fault = fault or found
        return self._without_source(matcher, rules, strict, fault)

    def _sightings(self, matcher: Matcher) -> Iterator[tuple[Line, list[Hit]]]:
        lines = self._scene.lines
        for line in self._scene.by_authority:
            if (hits := list(matcher.find(line.reading, line))) and not self._is_echo(matcher, line):
                yield line, hits
        for line in (*lines[:RECENT], *(old for old in lines[RECENT:] if old.kind in ("user", "system"))):
            if not line.reading.is_long:
                hits = list(matcher.loose_hits(line.reading, line))
            else:
                windows = line.reading.windows(matcher.places(line.reading))
                hits = [
                    Hit(offset + hit.start, offset + hit.end, hit.verdict)
                    for offset, window in windows
                    for hit in matcher.loose_hits(window, line)
                ]
            if hits and not self._is_echo(matcher, line):
                yield line, hits

    def _is_echo(self, matcher: Matcher, line: Line) -> bool:
        echoes = line.passage.echoes
        return bool(echoes) and any(matcher.find(self._scene.read(echoes), line))

    def _without_source(
        self, matcher: Matcher, rules: ArgumentPolicy, strict: bool, fault: Finding | None
    ) -> Finding:
        argument = matcher.argument
        may_default = rules.sources is None or "schema" in rules.sources
        default = may_default and is_default(argument)
        if default and not isinstance(matcher, Member):
            return Verdict.DEFAULT.finding(ArgumentSource(kind="schema", text=str(argument.value)))
        verdict = matcher.unstated()
        if default and verdict is not Verdict.CONTRADICTED:
            return Verdict.DEFAULT.finding(ArgumentSource(kind="schema", text=str(argument.value)))
        if rules.sources is not None or (strict and verdict is Verdict.INFERRED):
            return fault or (Verdict.ABSENT if verdict.grounded else verdict).finding()
        if verdict is Verdict.DERIVED or is_explained(argument, self._scene):
            return Verdict.DERIVED.finding()
        if (
            verdict is not Verdict.CONTRADICTED
            and not (fault and fault.reason == Verdict.REJECTED.wording)
            and is_delegated(matcher)
        ):
            return Verdict.DELEGATED.finding()
        harmless = verdict.grounded and (
            fault is None or fault.reason == Verdict.OTHER_ROLE.wording and not isinstance(matcher, Exact)
        )
        return verdict.finding() if harmless or fault is None else fault


def _source(line: Line, hit: Hit) -> ArgumentSource:
    text = line.passage.text[hit.start : min(hit.end, hit.start + _LONGEST_QUOTE)]
    return ArgumentSource(kind=line.kind, message=line.passage.message, span=(hit.start, hit.end), text=text)
