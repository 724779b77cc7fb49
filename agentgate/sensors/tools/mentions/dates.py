"""The days that a text names, absolute or relative to now."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from agentgate.sensors.tools.mentions.mention import Mention
from agentgate.sensors.tools.mentions.symbols import Symbols, symbols_of

_Match = re.Match[str]
_UNIT_CODES = {"day": "d", "week": "w", "fortnight": "w", "month": "m", "year": "Y", "workday": "b"}
"""The grammar below tells these units apart. Any other stays U."""
_MOST_UNITS = 1000


def dates_in(text: str, now: date, language: str = "en") -> list[Mention[date]]:
    """Every day named, in order. A range gives one mention for each end.

    A day of the month with no month has the unit "day". A whole "week", "weekend", "month" or "year" has
    that unit, and its values are its first and last days (for a week, all of them).
    """
    symbols = symbols_of(text, language)
    codes = "".join(
        _UNIT_CODES.get(value, code) if code == "U" else code
        for code, value in zip(symbols.codes, symbols.values, strict=True)
    )
    today = now.date() if isinstance(now, datetime) else now
    reader = _Reader(text, Symbols(codes, symbols.values, symbols.spans), today, language)
    found: list[Mention[date]] = []
    for match in _GRAMMAR.finditer(codes):
        # A day that falls outside the calendar is no mention.
        with suppress(ValueError, OverflowError):
            found.extend(m for m in _RULES[(match.lastindex or 1) - 1][1](reader, match) if m.values)
    return found


def _existing(candidates: Iterable[tuple[int, int, int]]) -> list[date]:
    days = []
    for year, month, day in candidates:
        with suppress(ValueError, OverflowError):
            days.append(date(year, month, day))
    return days


class _Reader:
    def __init__(self, text: str, symbols: Symbols, today: date, language: str) -> None:
        self.text, self.symbols, self.today, self.language = text, symbols, today, language
        self.monday = today - timedelta(today.weekday())

    def mention(self, match: _Match, days: Iterable[date], unit: str | None = None) -> list[Mention[date]]:
        return [Mention(*self.symbols.span(match), tuple(dict.fromkeys(days)), unit)]

    def on(self, year: int | None, month: int, day: int) -> list[date]:
        """With no year: the next such day, then the last one."""
        if year is not None:
            return _existing([(int(year), month, day)])
        this = self.today.year
        if (month, day) == (self.today.month, self.today.day):
            return [self.today]
        years = (this, this - 1) if (month, day) > (self.today.month, self.today.day) else (this + 1, this)
        return _existing((candidate, month, day) for candidate in years)

    def year(self, match: _Match) -> int | None:
        if "XY" in match[0]:
            return self.today.year + int(self.symbols.all(match, "X")[-1])
        return next(map(int, self.symbols.all(match, "y")), None)

    def in_digits(self, match: _Match) -> list[Mention[date]]:
        written = self.symbols.first(match, "D")
        parts = re.findall(r"\d+", written)
        first, second, *rest = map(int, parts)
        if len(parts[0]) == 4:
            return self.mention(match, self.on(first, second, rest[0]))
        orders = [(first, second), (second, first)]
        if self.language not in ("en", "zh", "ja", "ko") or "." in written:
            orders.reverse()
        year = rest[0] if rest else None
        if year is not None and year < 100:
            year += 2000 if year < self.today.year % 100 + 20 else 1900
        return self.mention(match, (day for order in orders for day in self.on(year, *order)))

    def each_day(
        self, match: _Match, resolve: Callable[[int], list[date]], skip: int = 0
    ) -> Iterator[Mention[date]]:
        """One mention for each day number, so that both ends of "April 17 to 19" share the month."""
        start, end = self.symbols.span(match)
        places = [i for i in range(*match.span()) if self.symbols.codes[i] in "no"][skip:]
        for place in places:
            left = start if place == places[0] else self.symbols.spans[place][0]
            right = end if place == places[-1] else self.symbols.spans[place][1]
            yield Mention(left, right, tuple(resolve(int(self.symbols.values[place]))))

    def with_month(self, match: _Match) -> Iterable[Mention[date]]:
        month = self.symbols.first(match, "M")
        return self.each_day(match, lambda day: self.on(self.year(match), month, day))

    def with_numbered_month(self, match: _Match) -> Iterable[Mention[date]]:
        month = int(self.symbols.first(match, "n"))
        return self.each_day(match, lambda day: self.on(self.year(match), month, day), skip=1)

    def in_relative_month(self, match: _Match) -> Iterable[Mention[date]]:
        month = self.today + relativedelta(months=self.symbols.first(match, "X", 0))
        return self.each_day(match, lambda day: self.on(month.year, month.month, day))

    def bare_day(self, match: _Match) -> list[Mention[date]]:
        day = int(self.symbols.first(match, "no"))
        # "The first one" and "second class" pick from a list.
        noun_follows = self.symbols.codes[match.end() : match.end() + 1] in ("_", "n")
        start, end = self.symbols.span(match)
        spelled = self.text[start].isalpha() and self.text[end : end + 1] == " "
        if match[0] == "o" and day <= 3 and spelled and noun_follows:
            return []
        if match[0] == "fn" and not self.is_day_marker(match.start()):
            return []
        if match[0] == "nd" and self.text[end - 1] not in "日号號일":
            return []
        months = (0, 1) if day >= self.today.day else (1, 0)
        firsts = [self.today + relativedelta(months=ahead) for ahead in (*months, *([-1] * (months[0] == 0)))]
        days = _existing((first.year, first.month, day) for first in firsts)
        if (weekday := self.symbols.first(match, "W")) is not None:
            days = [found for found in days if found.weekday() == weekday] or days
        return self.mention(match, days, "day")

    def is_day_marker(self, index: int) -> bool:
        return self.text[slice(*self.symbols.spans[index])].lower() in (
            "el",
            "le",
            "il",
            "dia",
            "día",
            "am",
            "den",
        )

    def weekday(self, match: _Match) -> list[Mention[date]]:
        weekday, shifts = self.symbols.first(match, "W"), self.symbols.all(match, "X")
        shift = sum(shifts) + ("FX" in match[0])
        in_week = self.monday + timedelta(weekday + 7 * shift)
        coming = self.today + timedelta((weekday - self.today.weekday() - 1) % 7 + 1)
        previous = self.today - timedelta((self.today.weekday() - weekday - 1) % 7 + 1)
        if "w" in match[0] or (shifts and self.language == "zh"):
            days = [in_week] if shift or in_week >= self.today else [coming, in_week]
        elif shift:
            days = [in_week, coming] if shift > 0 else [previous, in_week]
        elif weekday == self.today.weekday():
            days = [self.today, coming]
        else:
            days = [coming, in_week] if shifts else [coming, previous]
        return self.mention(match, days)

    def nth_weekday(self, match: _Match) -> list[Mention[date]]:
        """ "The first Monday of July", "the last Friday of next month"."""
        weekday, place = self.symbols.first(match, "W"), int(self.symbols.values[match.start()])
        if match[0][0] == "X" and place != -1:
            return self.weekday(match)
        if month := self.symbols.first(match, "M"):
            firsts = [day.replace(day=1) for day in self.on(self.year(match), month, 28)]
        else:
            shifts = self.symbols.all(match, "X")[match[0][0] == "X" :]
            firsts = [self.today + relativedelta(months=ahead, day=1) for ahead in shifts or (0, 1)]
        days = []
        for first in firsts:
            weeks = (first + timedelta((weekday - first.weekday()) % 7 + 7 * week) for week in range(5))
            of_month = [day for day in weeks if day.month == first.month]
            days += of_month[-1:] if place < 0 else of_month[place - 1 : place]
        if not month and len(days) > 1:
            days = [next(day for day in days if day >= self.today)]
        return self.mention(match, days)

    def relative_day(self, match: _Match) -> list[Mention[date]]:
        return self.mention(match, [self.today + timedelta(self.symbols.first(match, "R"))])

    def offset(self, match: _Match) -> list[Mention[date]]:
        count, unit = self.symbols.first(match, "na", 1), self.symbols.first(match, "dwmYb")
        if count > _MOST_UNITS:
            return []
        day = self.today + timedelta(self.symbols.first(match, "R", 0))
        if (weekday := self.symbols.first(match, "W")) is not None:
            day += timedelta((weekday - day.weekday()) % 7)
        backwards = "G" in match[0] or match[0][0] == "t" or self.symbols.first(match, "X") == -1
        sign = -1 if backwards else 1
        if match[0][0] == "t" and self.text[slice(*self.symbols.spans[match.start()])].lower() != "vor":
            return []
        if unit == "workday":
            days = (day + timedelta(sign * step) for step in range(1, int(count) * 2 + 4))
            return self.mention(match, [d for d in days if d.weekday() < 5][int(count) - 1 : int(count)])
        if unit in ("month", "year"):
            months = int(sign * count * (12 if unit == "year" else 1))
            return self.mention(match, [day + relativedelta(months=months)])
        length = {"day": 1, "week": 7, "fortnight": 14}[unit]
        return self.mention(match, [day + timedelta(int(sign * count * length))])

    def weekend(self, match: _Match) -> list[Mention[date]]:
        shift = self.symbols.first(match, "X", 0)
        weeks = (1, 0) if shift == 1 and self.today.weekday() < 5 else (shift,)
        days = (self.monday + timedelta(7 * week + day) for week in weeks for day in (5, 6))
        return self.mention(match, days, "weekend")

    def period(self, match: _Match) -> list[Mention[date]]:
        """A week, month or year, or its start, middle or end."""
        part, shift = self.symbols.first(match, "B"), self.symbols.first(match, "X", 0)
        if "w" in match[0]:
            weekdays = {1: (0,), 15: (2,), 31: (4, 6)}.get(part, range(7))
            days = (self.monday + timedelta(7 * shift + day) for day in weekdays)
            return self.mention(match, days, None if part else "week")
        if month := self.symbols.first(match, "M"):
            word = self.text[slice(*self.symbols.span(match))]
            if len(match[0]) == 1 and len(word) <= 3:
                return []
            this = self.today.year
            years = (
                [self.year(match)]
                if self.year(match)
                else [this, this + 1 if month < self.today.month else this - 1]
            )
            firsts, unit = [date(year or this, month, 1) for year in years], "month"
        elif "m" in match[0]:
            firsts, unit = [self.today + relativedelta(months=shift, day=1)], "month"
        else:
            firsts, unit = [date(self.today.year + shift, 1, 1)], "year"
        days_of_month = (part,) if part else (1, 31)
        last_month = {1: 0, 15: 5, 31: 11} if unit == "year" else {}
        ends = (f + relativedelta(months=last_month.get(d, 0), day=d) for f in firsts for d in days_of_month)
        return self.mention(match, ends, None if part else unit)


_WEEKDAY = "(?:Ws?f{0,2})?"
_YEAR = "(?:s?f{0,2}(?:y|XY))?"
_NOT_A_DAY = "(?![kPUdwmYb])"
_RULES: list[tuple[str, Callable[[_Reader, _Match], Iterable[Mention[date]]]]] = [
    (f"{_WEEKDAY}D", _Reader.in_digits),
    (f"[oX]W[fI]{{1,2}}(?:M(?![no]){_YEAR}|X?mX?)", _Reader.nth_weekday),
    ("(?:yY|XY)?f?nmnd(?:tnd)?(?:f?Wf?)?", _Reader.with_numbered_month),
    (
        f"{_WEEKDAY}(?:[no]s?[t&]f?)?(?:os?d?|ns?)[ft]{{0,2}}(?<![no]t)M(?!o|n[^kP]?y){_YEAR}",
        _Reader.with_month,
    ),
    (
        f"{_WEEKDAY}Ms?f?(?:o|n{_NOT_A_DAY})(?:[t&]f?[no]{_NOT_A_DAY}(?!f?M))?{_YEAR}",
        _Reader.with_month,
    ),
    ("(?:[no][t&]f?)?(?:od?f{0,2}|nf{1,2})(?:Xm|mX|m)|Xf?mf{0,2}(?:o|nd)", _Reader.in_relative_month),
    ("X?W[fI]{0,2}(?:Xw|wX|wFX)|(?:Xw|wX)f{0,2}W", _Reader.weekday),
    ("Wf{0,2}o(?!f{0,2}[MXm])", _Reader.bare_day),
    ("[na]?[dwmYb]Ff?[RW]|(?<![IX])awf[RW]|[IGXt][na][dwmYb]L?(?!F)|[na]f?[dwmYb][LG]|[IX]b", _Reader.offset),
    ("X{1,2}f?W(?!s?f{0,2}(?:M[no]|[no]s?f?M|D))|WX(?![wm])|W", _Reader.weekday),
    ("R", _Reader.relative_day),
    ("XE|EX?", _Reader.weekend),
    (f"B[ft]{{0,2}}(?:X?[wmY]X?|M{_YEAR})|X?f?mB|Xf?[wmY]|[wmY]X(?![Wwm])|M{_YEAR}", _Reader.period),
    (f"o{_NOT_A_DAY}|nd(?![LG])|fn(?![kPUdwmYb]|s?[t&]?f?[no]?s?f{{0,2}}[MXm])", _Reader.bare_day),
]
_GRAMMAR = re.compile("(?!_)(?:" + "|".join(f"({pattern})" for pattern, _ in _RULES) + ")")
