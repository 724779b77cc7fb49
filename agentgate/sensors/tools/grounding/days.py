"""Days, stated or worked out from today, from another day or from a period."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.moments import NOW, PASSAGES, Part
from agentgate.sensors.tools.grounding.reading import Reading, reading_of
from agentgate.sensors.tools.grounding.scene import Hit, Line, Scene
from agentgate.sensors.tools.grounding.tokens import Span, find_tokens
from agentgate.sensors.tools.grounding.verdicts import Verdict
from agentgate.sensors.tools.mentions import Mention, Moment
from agentgate.sensors.tools.mentions.feasts import feasts_on

_PERIOD = re.compile(r"\b(?:q([1-4])|quarter|year to date|ytd|(?:19|20)\d\d)\b")
_PAST = re.compile(
    r"\b(?:was|were|did|had|since|ago|last|past|\w{3,}(?<!e)ed|paid|bought|spent|made|took|went|got|sent|"
    r"lost|"
    r"broke|fell|hit|left|came|saw|ran|stole|ate|flew|gave|began|met|sold|happen\w*|"
    r"history|statement|transactions?|logs?|report|war|hatte|seit|fue|desde|depuis|etait)\b"
)
_SHIFT = re.compile(
    r"\b(?:by|before|after|later|earlier|push|extend|postpone|delay|move|forward|more|extra)\b"
)
_PAYMENT_TERMS = re.compile(r"\bnet[ -]?(\d\d?)\b")
_BESIDE_A_FEAST = re.compile(r"\b(?:day|night) (before|after) ")
_EVE = re.compile(r"(?:'s)? (?:eve|monday)\b")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NEAR = {0: ("today", "tonight"), 1: ("tomorrow",)}


class Day(Part):
    also_called = terms_of("day date whenever")

    def __init__(self, argument: Argument, scene: Scene, moment: Moment, day: date) -> None:
        super().__init__(argument, scene, moment)
        self.day, self.days = day, {day}
        if moment.time is not None and moment.zone is not None:
            self.days |= {(datetime.combine(day, moment.time) - shift).date() for shift in self.shifts}
        written = re.fullmatch(r"(\d\d?)[-/](\d\d?)[-/]\d{4}", str(argument.value))
        if written and day.day <= 12 and re.search("dd.mm", argument.description, re.IGNORECASE):
            self.days = {date(day.year, int(written[2]), int(written[1]))}
        self._hints = str(day.day), WEEKDAYS[day.weekday()], *_NEAR.get((day - scene.now.date()).days, ())

    def is_likely_in(self, reading: Reading) -> bool:
        return reading.is_long or any(map(reading.folded.__contains__, self._hints))

    def places(self, reading: Reading) -> Iterator[Span]:
        day = self.day
        forms = (
            day.isoformat(),
            str(self.argument.value).lower(),
            f"{day:%B} {day.day}",
            f"{day.day} {day:%b}",
        )
        for form in dict.fromkeys(
            (*forms, f"{day:%b} {day.day}", f"{day:%m/%d}", f"{day:%d.%m}", f"{day:%d/%m}")
        ):
            yield from (match.span() for match in re.finditer(re.escape(form.lower()), reading.folded))

    def hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        for mention in reading.dates:
            if self._is(mention, reading):
                start = mention.start
                if line.kind == "system" and _only_tells_the_date(mention, reading):
                    continue
                if self._repeats_the_other_end:
                    yield Hit(start, mention.end, Verdict.OTHER_ROLE)
                    continue
                if mention.unit and self._is_ruled_out(reading):
                    continue  # "Any day next week except Tuesday".
                vague = mention.unit in ("month", "year") and not (self.is_start or self.is_end)
                yield Hit(start, mention.end, Verdict.UNSETTLED if vague else Verdict.STATED)

    def loose_hits(self, reading: Reading, line: Line) -> Iterable[Hit]:
        if line.kind != "user":
            return
        for mention in reading.dates:
            # "The 16th" takes its month, and "May 5" its year, from another date in the conversation.
            if mention.unit == "day" and mention.values[0].day == self.day.day:
                if any((known.year, known.month) == (self.day.year, self.day.month) for known in self._known):
                    yield Hit(mention.start, mention.end, Verdict.REWORDED)
            elif self._same_day_of_year(mention) and self._year_is_given(mention, reading):
                yield Hit(mention.start, mention.end, Verdict.REWORDED)
        for name in feasts_on(self.day) if abs((self.day - reading.today).days) < 366 else ():
            spans = find_tokens(name, reading.folded)
            yield from (
                Hit(*span, Verdict.REWORDED) for span in spans if not _EVE.match(reading.folded, span[1])
            )
        for shift in _BESIDE_A_FEAST.finditer(reading.folded) if self.day.year == reading.today.year else ():
            feast = self.day + timedelta(1 if shift[1] == "before" else -1)
            if any(reading.folded.startswith(name, shift.end()) for name in feasts_on(feast)):
                yield Hit(*shift.span(), Verdict.DERIVED)
        for terms in _PAYMENT_TERMS.finditer(reading.folded):
            if (self.day - reading.today).days == int(terms[1]):
                yield Hit(*terms.span(), Verdict.DERIVED)
        for today in self._todays:
            for mention in reading_of(reading.text, reading.language, today).dates:
                if self._is(mention, reading):
                    yield Hit(mention.start, mention.end, Verdict.REWORDED)

    def _is_ruled_out(self, reading: Reading) -> bool:
        name = WEEKDAYS[self.day.weekday()]
        return any(
            reading.rules_out(day.start, day.end)
            for day in reading.dates
            if not day.unit and (self.day in day.values or reading.folded[day.start : day.end] == name)
        )

    def _is(self, mention: Mention[date], reading: Reading) -> bool:
        if not self.moment.has_year:
            return self._same_day_of_year(mention)
        if (
            self.day in mention.values[1:]
            and not mention.unit
            and self.day < reading.today <= mention.values[0]
        ):
            # "May 8" and "Monday" look ahead, unless the words look back or the day lies earlier this year.
            earlier = self.day.year == reading.today.year and (reading.today - self.day).days > 7
            return earlier or reading.says(_PAST) or "since" in self.argument.name
        # An end is often exclusive: all of June runs until the first of July.
        past_the_end = self.is_end and mention.unit and self.day - mention.values[-1] == timedelta(1)
        return bool(past_the_end and mention.unit != "day") or not self.days.isdisjoint(mention.values)

    def _same_day_of_year(self, mention: Mention[date]) -> bool:
        return not mention.unit and any(
            (d.month, d.day) == (self.day.month, self.day.day) for d in mention.values
        )

    def _year_is_given(self, mention: Mention[date], reading: Reading) -> bool:
        if re.search(r"\d{4}", reading.text[mention.start : mention.end]):
            return False
        year = str(self.day.year)
        return any(year in line.reading.gist.text for line in self.scene.lines[:PASSAGES])

    @cached_property
    def _repeats_the_other_end(self) -> bool:
        """Whether two arguments have one day, though the user named two."""
        if self.moment.time is not None or self.argument.value not in self.others.values():
            return False
        return any(self.live_rivals(line) for line in self.scene.said[:4])

    @cached_property
    def _known(self) -> list[date]:
        mentions = (m for line in self.scene.lines[:PASSAGES] for m in line.reading.dates if m.unit != "day")
        return [mention.values[0] for mention in mentions][:40]

    @cached_property
    def _todays(self) -> list[date]:
        """What the conversation itself says that today is, where that is not ``now``."""
        return [
            mention.values[0]
            for line in (*self.scene.said[:4], *(line for line in self.scene.lines if line.kind == "system"))
            for mention in line.reading.dates
            if mention.values[0] != line.reading.today
            and cues.TODAY_IS.search(line.reading.gist.folded, max(mention.start - 30, 0), mention.start)
        ][:2]

    def rivals(self, line: Line) -> list[Span]:
        taken = {moment.date for moment in self.beside} | self.days
        return [
            (m.start, m.end)
            for m in line.reading.dates
            if m.unit in (None, "day")
            and taken.isdisjoint(m.values)
            and not (m.unit and any(day and day.day == m.values[0].day for day in taken))
        ]

    def unstated(self) -> Verdict:
        today, said = self.scene.now.date(), self.scene.said
        if self._follows(today):
            return Verdict.DERIVED
        if any(self.rivals(line) for line in said[:2]):
            return Verdict.CONTRADICTED
        ahead = (self.day - today).days
        if self.moment.time is not None and ahead in (0, 1) and any(line.reading.times for line in said[:2]):
            return Verdict.INFERRED
        if ahead == 0 and (
            not self.argument.required or self.is_end or any(line.reading.says(NOW) for line in said[:2])
        ):
            return Verdict.INFERRED
        return super().unstated()

    def _follows(self, today: date) -> bool:
        bases = {today, *(moment.date for moment in self.beside if moment.date)}
        if self.is_end or any(line.reading.says(_SHIFT) for line in self.scene.said[:3]):
            bases.update(self._known)
        for length in self.lengths:
            days = length.values[0].days
            for base in bases:
                gap = abs((self.day - base).days)
                inclusive = days > 1 and gap == days - 1 and (self.is_end or self.is_start)
                if inclusive or (gap == days and (days or base == today)):
                    return True
                first, last = sorted((base, self.day))
                if length.unit in ("month", "year"):
                    apart = relativedelta(last, first)
                    if not apart.days and apart.years * 12 + apart.months == round(days / 30.3):
                        return True
                elif self.is_end and 1 < days <= gap < 100:
                    workdays = sum((first + timedelta(n)).weekday() < 5 for n in range(gap + 1))
                    if workdays == days:
                        return True
        return self._bounds_a_period()

    def _bounds_a_period(self) -> bool:
        month, day = self.day.month, self.day.day
        edge = (month % 3 == 1 and day == 1) or (month % 3 == 0 and day == (30 if month in (6, 9) else 31))
        for match in (m for line in self.scene.said[:3] for m in _PERIOD.finditer(line.reading.gist.folded)):
            if match[0].isdecimal():
                if (
                    edge
                    and (self.is_start or self.is_end)
                    and month in (1, 12)
                    and int(match[0]) == self.day.year
                ):
                    return True
            elif edge and (not match[1] or int(match[1]) == (month + 2) // 3):
                return True
        return False


def _only_tells_the_date(mention: Mention[date], reading: Reading) -> bool:
    announced = cues.TODAY_IS.search(reading.folded, max(mention.start - 30, 0), mention.start)
    return bool(announced) or mention.values[0] == reading.today
