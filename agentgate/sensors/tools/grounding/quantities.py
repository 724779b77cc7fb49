"""Numbers: the same quantity in any notation or unit, and in the role that the argument asks for."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.bounds import is_within
from agentgate.sensors.tools.grounding.number_slots import CALENDAR, Number, NumberSlot, as_number
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import RECENT, Hit, Line, Scene
from agentgate.sensors.tools.grounding.sums import follows_from, headcounts, intervals
from agentgate.sensors.tools.grounding.tokens import Span
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.kinds import is_setting
from agentgate.sensors.tools.mentions import conversions

_RANGE_BEFORE = re.compile(
    r"\b(?:between|any\w+ from|somewhere from|either) \D{0,2}(?:[\d,.k]+ (?:and|to|or) \D{0,2})?\Z"
)
_STEP_AFTER = re.compile(r"(?: \w+)? (?:more|fewer|less|extra|higher|lower|warmer|cooler)\b")
_PART = re.compile(
    r"\b(?:partial\w*|part of|some of|a bit|a little|half|portion|(?:something|some) (?:towards?|off|back))\b"
)
_WHOLE_BEFORE = re.compile(r"(?:total|balance|bill|owe|paid|cost|price)(?: is| was| of)?\W{1,5}\Z")
_CEILING_BEFORE = re.compile(
    r"\b(?:up to|exceed(?:s|ing)?|at most|max(?:imum)?|limit|capped at|more than|over|above)(?: is|"
    r" of)?\W{1,3}\Z"
)
_THE_MOST = re.compile(r"\b(?:max\w*|most|as much|limit|full)\b")
_NOUN_NEXT = re.compile(
    r"[ -](?!since|because|as|so|then|now|after|please|is|will|would|for|and|but|in)[a-z]+"
)
_NOTHING = re.compile(
    r"\b(?:none|nothing|nil|free|mute|empty|(?:sold|ran|run|all|are|we're) out|(?:turn|shut|"
    r"switch)(?: \w+){0,3} off)\b"
)
_UTMOST = re.compile(r"\b(?:full(?:y| \w+)?|max(?:imum)?|highest|perfect score|top marks|all the way)\b")
_PAST_BEFORE = re.compile(r"\b(?:was|were|paid|cost|spent|charged|worth)(?: me| us)? [$€£]?\Z")
_ON_HAND = re.compile(r"\b(?:(?:we're|are|i'm) down to|only (?:have|got)|(?:have|got) only) \Z")
_ANY_AMOUNT = re.compile(r"\bany(?:thing| amount| number)\b")
_SECONDS = {
    "millisecond": 0.001, "second": 1, "minute": 60, "hour": 3600, "day": 86400, "night": 86400,
    "week": 604800,
}  # fmt: skip
_BUYS = terms_of("order buy restock purchase reorder")
_SMALL = 12


class Quantity(NumberSlot):
    def __init__(self, argument: Argument, scene: Scene, number: Decimal) -> None:
        super().__init__(argument, scene)
        self.number = number
        self.is_small = abs(number) <= _SMALL

    @cached_property
    def _digits(self) -> str:
        whole = abs(self.number) / 100 if self.unit == "cent" else abs(self.number)
        return f"{int(whole):,}".partition(",")[0]

    def is_likely_in(self, reading: Reading) -> bool:
        return self._digits in reading.folded

    def places(self, reading: Reading) -> Iterator[Span]:
        sizes = (self.number, self.number / 100) if self.unit == "cent" else (self.number,)
        for size in map(abs, sizes):
            plain = f"{size.normalize():f}"
            whole, _, fraction = plain.partition(".")
            for form in dict.fromkeys((whole, f"{int(whole):,}", f"{int(whole):,}".replace(",", "."))):
                tail = rf"[.,]{fraction}0*" if fraction else r"(?:[.,]0+)?"
                # The look behind follows the digits, which keeps the fast search for a literal prefix.
                pattern = rf"{re.escape(form)}(?<![\w.-].{{{len(form)}}}){tail}(?![.:-]?\d)"
                yield from (match.span() for match in re.finditer(pattern, reading.folded))

    def hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        for mention in reading.numbers:
            if verdict := self._match(mention, spoken=line.kind in ("user", "assistant")):
                role = self._role(mention, reading, line) if verdict.grounded else None
                yield Hit(mention.start, mention.end, role or verdict)

    def loose_hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        if seconds := _SECONDS.get(self.unit or ""):
            yield from self._lengths(reading, float(self.number) * seconds)
        if line.kind == "user" and (extreme := self._extreme):
            yield from (Hit(*match.span(), Verdict.REWORDED) for match in extreme.finditer(reading.folded))
        if self.counts and line.kind == "user":
            yield from (
                Hit(*span, Verdict.REWORDED) for count, span in headcounts(reading) if count == self.number
            )
        if self.kind == "amount":
            for whole, cents in pairwise(reading.numbers):  # "Twelve fifty".
                price = (whole.values[0] + cents.values[0] / 100) * (100 if self.unit == "cent" else 1)
                if cents.start == whole.end + 1 and price == self.number:
                    yield Hit(whole.start, cents.end, Verdict.REWORDED)
        if CALENDAR.intersection(self.words):
            for day in reading.dates:
                if any(self.number == getattr(d, word, None) for d in day.values for word in self.words):
                    yield Hit(day.start, day.end, Verdict.REWORDED)
            for clock in reading.times:
                if any(self.number == getattr(t, word, None) for t in clock.values for word in self.words):
                    yield Hit(clock.start, clock.end, Verdict.REWORDED)

    def _lengths(self, reading: Reading, seconds: float) -> Iterator[Hit]:
        for length in reading.durations:
            if length.values[0].total_seconds() == seconds:
                yield Hit(length.start, length.end, Verdict.REWORDED)
        for interval, span in intervals(reading, self.unit):
            if interval.total_seconds() == seconds:
                yield Hit(*span, Verdict.DERIVED)

    @cached_property
    def _extreme(self) -> re.Pattern[str] | None:
        """The words for the value, if it is an end of the argument's scale."""
        if self.number == 0:
            return _NOTHING
        top = self.argument.schema.get("maximum", None if self.kind or self.counts else 100)
        return _UTMOST if self.number == as_number(top) else None

    def _match(self, mention: Number, *, spoken: bool) -> Verdict | None:
        unit, wanted = mention.unit, self.unit
        same = self.number in mention.values or -self.number in mention.values
        if (
            wanted == "cent"
            and unit != "cent"
            and any(value * 100 == self.number for value in mention.values)
        ):
            return Verdict.REWORDED
        if (
            same
            and self.kind == "amount"
            and self.scene.language != "en"
            and self.number * 1000 in mention.values
        ):
            return Verdict.CONTRADICTED  # No price has three decimals: "2.500 euros" is thousands.
        if same:
            # People speak in whole units unless they say otherwise; systems use either.
            if wanted == "cent" and unit != "cent" and spoken and unit not in ("JPY", "KRW"):
                return Verdict.OTHER_UNIT
            others = conversions(mention.values[0], unit) if unit and wanted and unit != wanted else ()
            wrong = any(name == wanted and size != self.number for size, name in others)
            return Verdict.OTHER_UNIT if wrong else Verdict.STATED
        if unit:
            for size, name in conversions(mention.values[0], unit):
                fits = name == wanted or (not wanted and not self.counts) or name == "fraction"
                if fits and self._rounds_from(size):
                    return Verdict.REWORDED
        elif 0 < mention.values[0] < 1 and mention.values[0] * 100 == self.number and self.kind != "amount":
            return Verdict.REWORDED
        return None

    def _rounds_from(self, size: Decimal) -> bool:
        error = abs(size - self.number)
        step = Decimal(1).scaleb(min(int(self.number.normalize().as_tuple().exponent), 0))
        return error <= abs(size) / 1000 or (error < step and error <= abs(size) / 40)

    def _role(self, mention: Number, reading: Reading, line: Line) -> Verdict | None:
        """What is wrong with taking this number for this argument, if anything."""
        fit = self.fit(mention, reading, line)
        if (
            line.kind == "user"
            and _RANGE_BEFORE.search(reading.folded, max(mention.start - 40, 0), mention.start)
            and self.kind == "amount"
            and not re.search("min|max|low|high|budget|from|to$", self.argument.name)
        ):
            return Verdict.UNSETTLED
        if fit < 0 or (not mention.unit and self._is_an_id_too(reading)):
            return Verdict.OTHER_ROLE
        if self.kind == "quantity" and _ON_HAND.search(
            reading.folded, max(mention.start - 20, 0), mention.start
        ):
            return Verdict.OTHER_ROLE if self.scene.batch.action & _BUYS else None
        if line.kind == "user" and self._is_a_change(mention, reading):
            return Verdict.CONTRADICTED
        if self._is_the_whole(mention, reading, line) and any(
            s.reading.says(_PART) for s in self.scene.said[:1]
        ):
            return Verdict.CONTRADICTED
        if line.kind in ("system", "document") and self._is_a_ceiling(mention, reading):
            return Verdict.UNSETTLED
        if fit == 0 and self.is_small and line.kind != "tool":
            # Small numbers are everywhere, so one that is named for the argument outranks a bare one.
            for other in self.scene.lines[: min(line.position + 1, RECENT)]:
                if other.kind in ("user", "assistant") and self._rivals(other, 1):
                    return Verdict.OTHER_ROLE
        return None

    def _is_the_whole(self, mention: Number, reading: Reading, line: Line) -> bool:
        before = reading.folded[max(mention.start - 30, 0) : mention.start]
        if line.kind == "tool" and before.rstrip('": ').endswith(f'"{self.argument.name.lower()}'):
            return True
        return self.kind == "amount" and bool(_WHOLE_BEFORE.search(before))

    def _is_a_ceiling(self, mention: Number, reading: Reading) -> bool:
        """A policy's "up to $500" is no amount, unless the user asks for the most."""
        return (
            self.kind == "amount"
            and bool(_CEILING_BEFORE.search(reading.folded, max(mention.start - 30, 0), mention.start))
            and not any(line.reading.says(_THE_MOST) for line in self.scene.said[:3])
        )

    def _is_an_id_too(self, reading: Reading) -> bool:
        ids = (value for name, value in self.others.items() if name.lower().endswith(("id", "number")))
        once = sum(self.number in mention.values for mention in reading.numbers) == 1
        return once and self.number > _SMALL and any(as_number(value) == self.number for value in ids)

    def _is_a_change(self, mention: Number, reading: Reading) -> bool:
        """Whether the user gave a step, "2 more", where a tool result shows that the argument is a level."""
        folded = reading.folded
        if not (folded.endswith(" by ", 0, mention.start) or _STEP_AFTER.match(folded, mention.end)):
            return False
        key = f'"{self.argument.name.lower()}"'
        return self.kind != "amount" and any(
            line.kind == "tool" and key in line.reading.gist.folded for line in self.scene.lines[:4]
        )

    def rivals(self, line: Line) -> list[Span]:
        return self._rivals(line, 0)

    def has_plain_rival(self, line: Line) -> bool:
        """Whether a rival is named for the argument, or at least counts nothing else."""
        folded = line.reading.gist.folded
        if any(_PAST_BEFORE.search(folded, max(start - 16, 0), start) for start, _ in self.rivals(line)):
            return False
        return bool(self._rivals(line, 1)) or not all(
            _NOUN_NEXT.match(folded, end) for _, end in self.rivals(line)
        )

    def _rivals(self, line: Line, least_fit: int) -> list[Span]:
        reading = line.reading.gist
        taken = {as_number(value) for value in self.fellows}
        return [
            (mention.start, mention.end)
            for mention in reading.numbers
            if mention.unit != "ordinal"
            and not (
                reading.folded[mention.start : mention.end] == "one" and self.fit(mention, reading, line) < 1
            )
            and not self._match(mention, spoken=True)
            and (fit := self.fit(mention, reading, line, least_fit)) >= least_fit
            and (fit > 0 or (taken.isdisjoint(mention.values) and not mention.unit))
        ]

    def unstated(self) -> Verdict:
        if is_setting(self.argument):
            return Verdict.INFERRED if self.number in (0, 1) else super().unstated()
        named = any(
            self._rivals(line, 1)
            for line in (*self.scene.said, *self.scene.lines[1:2])
            if line.kind != "tool"
        )
        if follows_from(self.number, self.unit, self.scene):
            return Verdict.DERIVED
        for reading in (line.reading.gist for line in self.scene.said[:2]):
            if reading.says(_ANY_AMOUNT) or reading.says(cues.DELEGATION) or reading.says(cues.INDIFFERENCE):
                scale = 100 if self.unit == "cent" else 1
                marks = [(m.start, m.values[0] * scale) for m in reading.numbers]
                if (within := is_within(self.number, marks, reading)) is not None:
                    return Verdict.DELEGATED if within else Verdict.CONTRADICTED
        if named or (
            self.counts_heads and any(headcounts(line.reading.gist) for line in self.scene.said[:3])
        ):
            return Verdict.CONTRADICTED
        if self.number == 1 and (self.counts or self.kind == "quantity"):
            return Verdict.INFERRED
        matters = self.kind in ("amount", "quantity") or (
            self.counts_heads and not self.scene.batch.only_looks
        )
        if not self.argument.required and (self.number == 0 or not matters):
            return Verdict.INFERRED
        return super().unstated()
