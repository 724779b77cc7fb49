"""Times of day, stated or worked out from now, from a length of time or from a time zone."""

import re
from collections.abc import Iterable, Iterator
from datetime import time

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.bounds import is_within
from agentgate.sensors.tools.grounding.moments import NOW, PASSAGES, Part
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Hit, Line, Scene
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens, fold
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.mentions import Moment

_MORNING = re.compile(r"\b(?:breakfast|wake me)\b")
_EVENING = re.compile(r"\b(?:dinner|supper|tonight|after work)\b")
_ISH = re.compile(r"(\w+?)-?ish\b")
_DAY_EDGES = (time(0), time(23, 59), time(23, 59, 59))


class Clock(Part):
    also_called = terms_of("time anytime slot whenever morning afternoon evening")

    def __init__(self, argument: Argument, scene: Scene, moment: Moment, clock: time) -> None:
        super().__init__(argument, scene, moment)
        self.clock = clock

    @cached_property
    def minutes(self) -> set[int]:
        """The spoken times, in minutes from midnight, that would give the value."""
        return {(_minutes(self.clock) - int(shift.total_seconds()) // 60) % 1440 for shift in self.shifts}

    def is_likely_in(self, reading: Reading) -> bool:
        return str(self.clock.hour) in reading.folded or str(self.clock.hour % 12) in reading.folded

    def places(self, reading: Reading) -> Iterator[Span]:
        for hour in dict.fromkeys((self.clock.hour, self.clock.hour % 12 or 12)):
            yield from (match.span() for match in re.finditer(f"{hour}:{self.clock:%M}", reading.folded))

    def find(self, reading: Reading, line: Line) -> Iterator[Hit]:
        if self.moment.date and fold(str(self.argument.value)) in reading.folded:
            yield from (Hit(*span) for span in find_tokens(str(self.argument.value), reading.folded))
        yield from super().find(reading, line)

    def hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        for mention in reading.times:
            if meant := [value for value in mention.values if _minutes(value) in self.minutes]:
                is_wrong = len(mention.values) > 1 and _is_the_other_half_of_day(meant[0], reading)
                yield Hit(mention.start, mention.end, Verdict.CONTRADICTED if is_wrong else Verdict.STATED)

    def loose_hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        for about in _ISH.finditer(reading.folded) if line.kind == "user" else ():
            if any(self.hits(self.scene.read(f"at {about[1]}"), line)):
                yield Hit(*about.span(), Verdict.APPROXIMATE)
        question = self.scene.question_before(line)
        if question and question.terms & {"time"} and not reading.times:
            for mention in reading.numbers:
                if not mention.unit and any(mention.values[0] % 12 * 60 == m % 720 for m in self.minutes):
                    yield Hit(mention.start, mention.end, Verdict.REWORDED)

    def rivals(self, line: Line) -> list[Span]:
        taken = {_minutes(moment.time) for moment in self.beside if moment.time} | self.minutes
        return [(m.start, m.end) for m in line.reading.times if taken.isdisjoint(map(_minutes, m.values))]

    def unstated(self) -> Verdict:
        now, own = self.scene.now, _minutes(self.clock)
        if self.moment.date and self.clock.replace(microsecond=0) in _DAY_EDGES:
            return Verdict.INFERRED
        if self.moment.zone and now.tzinfo:
            now = now.astimezone(self.moment.zone)
        others = [_minutes(moment.time) for moment in self.beside if moment.time]
        stated = [
            _minutes(v) for line in self.scene.lines[:PASSAGES] for m in line.reading.times for v in m.values
        ]
        for length in self.lengths:
            step = int(length.values[0].total_seconds()) // 60
            bases = [_minutes(now.time()), *others, *(stated if step % 1440 else ())]
            if any((base + way * step) % 1440 == own for base in bases for way in (1, -1)):
                return Verdict.DERIVED
        for reading in (line.reading.gist for line in self.scene.said[:2]):
            is_open = "between" in reading.folded or any(
                map(reading.says, (cues.INDIFFERENCE, cues.DELEGATION))
            )
            if is_open and not self.beside:
                marks = [
                    (m.start, min(map(_minutes, m.values), key=lambda at: abs(at - own)))
                    for m in reading.times
                ]
                if is_within(own, marks, reading):
                    return Verdict.DELEGATED
        if any(self.rivals(line) for line in self.scene.said[:2]):
            return Verdict.CONTRADICTED
        usual_length = self.is_end and not self.lengths and any(own - other in (30, 60) for other in others)
        if usual_length or (
            abs(own - _minutes(now.time())) <= 1
            and any(line.reading.says(NOW) for line in self.scene.said[:2])
        ):
            return Verdict.INFERRED
        return super().unstated()


def _minutes(clock: time) -> int:
    return clock.hour * 60 + clock.minute


def _is_the_other_half_of_day(clock: time, reading: Reading) -> bool:
    """ "Dinner at 7" is not at seven in the morning."""
    own, other = (_EVENING, _MORNING) if clock.hour > 12 else (_MORNING, _EVENING)
    return clock.hour != 12 and reading.says(other) and not reading.says(own)
