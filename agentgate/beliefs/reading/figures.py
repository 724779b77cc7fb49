"""Finding the values that are written with digits, and e-mail addresses."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache

from agentgate.beliefs.reading.values import Value
from agentgate.conversation.numerals import DIGITS, readings
from agentgate.conversation.terms import terms_of

MOST_VALUES = 24
"""In one sentence. More than that is a dump of data, not a claim."""

_UNITS_OF_TIME = {
    1 / 86400: "seconds?|secs?|segundos?|secondes?|sekunden?|秒",
    1 / 1440: "minutes?|mins?|minut[oi]s?|minuten|минут[аы]?|分钟|分間|분",
    1 / 24: "hours?|hrs?|h|horas?|heures?|stunden?|ore|uur|час(?:а|ов)?|个?小时|時間|시간|ساع(?:ة|ات)|घंटे",
    1.0: "days?|nights?|d[ií]as?|jours?|(?:werk|arbeits|kalender)?tag(?:en?|es)?|giorn[oi]|(?:werk)"
    "?dag(?:en)?"
    "|dni|gün\\w*|hari|дн(?:я|ей)|день|сут(?:ок|ки)|个?工作日|営業日|天|日間?|일|วัน|يوم(?:ًا|اً|ا)?|أيام|"
    "दिन(?:ों)?",
    7.0: "weeks?|wks?|semanas?|semaines?|wochen?|settiman[ae]|weken|недел[ьиюя]|周|週間?|个?星期|주|सप्ताह",
    14.0: "fortnights?",
    30.4: "months?|mes(?:es|[ei])?|mês|mois|monat(?:en?|s)?|maand(?:en)?|месяц(?:а|ев)?|"
    "[个個かヶカ]月|개월|เดือน",
    365.25: "years?|yrs?|a[ñn]os?|ans?|années?|jahr(?:en?|es)?|ann[oi]|jaar|года?|лет|年間?|년|ปี|साल",
}
_SLACK = {30.4: 2.5, 365.25: 1.0}
_CURRENCIES = {
    "dollar": r"(?:US|CA|AU?)?\$|USD|CAD|AUD|dollars?|bucks|d[oó]lares|美元|ドル",
    "euro": "€|EUR|euros?|евро|欧元",
    "pound": "£|GBP|pounds?|quid",
    "yen": "¥|JPY|CNY|RMB|yen|yuan|円|元|块",
    "rupee": r"₹|INR|Rs\.?|rupees?",
    "franc": "CHF|francs?",
    "rouble": "₽|руб(?:лей|ля|ль)?",
}
_SCALES = {"k": 1e3, "thousand": 1e3, "万": 1e4, "million": 1e6, "亿": 1e8, "bn": 1e9, "billion": 1e9}
_PERIODS = {
    "month": "month(?:ly)?|mo|mes|mois|monat(?:lich)?",
    "year": "year(?:ly)?|yr|annum|annually|año|an|jahr",
    "week": "week(?:ly)?",
    "day": "day|daily|night",
    "hour": "hour(?:ly)?|hr",
}
_ENDS = r"(?![a-zà-ÿа-я])"
_STARTS = r"(?<![a-z\d_#])(?<![a-z\d]-)(?<!\d[.,:/])"


def _choice(table: Mapping[str, str] | Mapping[float, str], name: str) -> str:
    return "|".join(f"(?P<{name}{index}>{pattern})" for index, pattern in enumerate(table.values()))


_SIGN = "|".join(_CURRENCIES.values())
_RANGE = rf"(?P<low>{DIGITS})(?:\s?(?:[-–—~]|to|or|a|à|bis|到|至)\s?(?P<high>{DIGITS}))?"
_SCALE = rf"(?:\s?(?P<scale>{'|'.join(_SCALES)}){_ENDS})?"
_PERIOD = rf"(?:\s?(?:/\s?|(?:per|an?|each|every|al|par|por|pro|im) )?(?:{_choice(_PERIODS, 'p')}){_ENDS})?"
_DURATION = re.compile(
    rf"{_STARTS}{_RANGE}\)?[\s-]?(?:(?:business|working|calendar|full|whole|рабочих)[\s-])?"
    rf"(?:{_choice(_UNITS_OF_TIME, 'u')}){_ENDS}",
    re.IGNORECASE,
)
_AMOUNTS = [
    re.compile(pattern + _PERIOD, re.IGNORECASE)
    for pattern in (
        rf"(?<![a-z\d])(?:{_choice(_CURRENCIES, 'c')})\s?(?P<low>{DIGITS})"
        rf"(?:\s?(?:[-–]|to )(?:{_SIGN})?(?P<high>{DIGITS}))?{_SCALE}",
        rf"{_STARTS}{_RANGE}{_SCALE}\s?(?:{_choice(_CURRENCIES, 'c')}){_ENDS}",
    )
]
_PERCENTAGE = re.compile(
    rf"{_STARTS}{_RANGE}\s?(?:%|per ?cent[o]?|por ci?ento|pour cent|pro[zc]ent|процент\w*)", re.IGNORECASE
)
_TIME = re.compile(
    rf"{_STARTS}(?P<hour>[012]?\d)(?:(?:[:.](?P<minute>[0-5]\d))?\s?(?:(?P<half>[ap])\.?m\b|uhr|"
    rf"o'clock|[点時](?!間))"
    r"|[:h](?P<minutes>[0-5]\d)(?!\d))|\b(?P<named>noon|midnight)\b",
    re.IGNORECASE,
)
_NUMERIC_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\d)(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)",
        r"(?<!\d)(?P<day>\d\d?)[./](?P<month>\d\d?)[./](?P<year>\d{4})(?!\d)",
        r"(?<!\d)(?:(?P<year>\d{4})[年년] ?)?(?P<month>\d\d?)[月월] ?(?:(?P<day>\d\d?)[日号일])?",
        r"(?<!\d)(?P<year>1\d{3}|20\d\d)(?:[年년]| год)",
    )
]
_CONTACT = re.compile(
    r"(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+|(?<![\w-])(?:\+\d{1,3}[ -]|1-)"
    r"?\(?\d{3}\)?[ -]\d{3}-\d{4}\b",
    re.IGNORECASE,
)
_COUNT = re.compile(
    rf"{_STARTS}(?P<low>{DIGITS})(?:[-–](?P<high>{DIGITS}))?{_SCALE}(?:st|nd|rd|th|s\b)?"
    r"(?:(?P<joined>[a-z]{1,3})\b(?!\d)|(?![a-z\d_])(?=[ -](?P<noun>(?-i:[a-z]+|[A-Z]{2}\b))|))",
    re.IGNORECASE,
)
_SAME_UNIT = {"kilogram": "kg", "kilo": "kg", "gigabyt": "gb", "kilomet": "km", "kilometr": "km", "metr": "m"}
_SAME_UNIT |= {"meter": "m", "feet": "ft", "foot": "ft", "peopl": "user", "seat": "user", "member": "user"}
_NOT_UNITS = frozenset({"actually", "though", "really", "now", "instead", "right", "today", "surely", "last"})
_LIST_NUMBER = re.compile(r"\s*\d{1,2}[.)]\s")
_FREE = re.compile(
    r"\b(?:free(?: of charge|(?= (?:\w+ )?(?:shipping|delivery|postage|returns?|parking|cancellation)\b))"
    r"|(?:(?<=\bis )|(?<=\bare )|(?<=\bit's )|(?<=\bits )|(?<=\bwas )|(?<=\bbe )|(?<=\bfor ))"
    r"(?<!he is )(?<!you are )(?<!we are )(?:completely |totally |always )?free(?! to\b| from\b| of\b|-)"
    r"|no (?:monthly |annual )?(?:fees?|charge|cost)|gratis|gratuit[aeo]?s?|kostenlos)\b",
    re.IGNORECASE,
)
_COMMON_YEAR = 2001
_ANY_FIGURE = re.compile(r"[\d@]|noon|midnight|end of|free|no \w|grat[iu]|kostenlos", re.IGNORECASE)


def figures_in(text: str) -> list[Value]:
    """The values of a sentence that ``with_digits`` has prepared, in order."""
    if not _ANY_FIGURE.search(text):
        return []
    found: list[Value] = []
    rest = " " * number.end() + text[number.end() :] if (number := _LIST_NUMBER.match(text)) else text
    for pattern, read in _readers():
        for match in pattern.finditer(rest):
            if len(found) < MOST_VALUES and (value := read(match)):
                found.append(replace(value, start=match.start(), end=match.end()))
                rest = rest[: match.start()] + "\0" * len(match[0]) + rest[match.end() :]
    return sorted(found, key=lambda value: value.start)


@cache
def _readers() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], Value | None]]]:
    """The most particular first, since each takes its text from those after it."""
    return [
        (_CONTACT, _contact),
        *((pattern, _date) for pattern in (*_NUMERIC_DATES, *_worded_dates())),
        *((pattern, _amount) for pattern in _AMOUNTS),
        (_FREE, _free),
        (_PERCENTAGE, _percentage),
        (_TIME, _time),
        (_DURATION, _duration),
        (_COUNT, _count),
    ]


@cache
def _months() -> Mapping[str, int]:
    from babel.dates import get_month_names

    names = [
        get_month_names("wide", locale=code) for code in ("en", "es", "fr", "de", "it", "pt", "nl", "ru")
    ]
    names.append(get_month_names("abbreviated", locale="en"))
    return {name.casefold(): number for year in names for number, name in year.items()} | {"sept": 9}


def _worded_dates() -> Iterator[re.Pattern[str]]:
    month = rf"(?P<month>{'|'.join(_months())})\b\.?"
    day, year = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er)?\b", r",? (?:de |of )?(?P<year>\d{4})\b"
    for pattern in (rf"{day}\.? (?:of |de )?{month}(?:{year})?", rf"{month} {day}(?:{year})?", month + year):
        yield re.compile(rf"\b{pattern}", re.IGNORECASE)
    yield re.compile(rf"\b(?:the )?(?P<last>end) of {month}(?:{year})?", re.IGNORECASE)


def _which(match: re.Match[str], name: str, count: int) -> int | None:
    return next((index for index in range(count) if match[f"{name}{index}"]), None)


def _bounds(match: re.Match[str], choose: Callable[..., Decimal] = max) -> tuple[float, float] | None:
    """``choose`` settles ``1.200``, which is thousands in a price or a count but not in a rate."""
    lows, highs = readings(match["low"]), readings(match["high"] or match["low"])
    if not (lows and highs):
        return None
    low, high = float(choose(lows)), float(choose(highs))
    scale = _SCALES.get((match.groupdict().get("scale") or "").lower(), 1)
    return low * scale, max(low, high) * scale


def _duration(match: re.Match[str]) -> Value | None:
    if not (bounds := _bounds(match)):
        return None
    days = [*_UNITS_OF_TIME][_which(match, "u", len(_UNITS_OF_TIME)) or 0]
    slack = _SLACK.get(days, 0.0)
    text = match[0].replace(")", "")
    return Value("duration", text, bounds[0] * days - slack, bounds[1] * days + slack, figure=bounds[1])


def _amount(match: re.Match[str]) -> Value | None:
    if not (bounds := _bounds(match)):
        return None
    currency = [*_CURRENCIES][_which(match, "c", len(_CURRENCIES)) or 0]
    period = "" if (index := _which(match, "p", len(_PERIODS))) is None else [*_PERIODS][index]
    return Value("amount", match[0], *bounds, unit=currency, period=period, figure=bounds[1])


def _free(match: re.Match[str]) -> Value:
    return Value("amount", match[0], figure=0)


def _percentage(match: re.Match[str]) -> Value | None:
    bounds = _bounds(match, min)
    return Value("percentage", match[0], *bounds, figure=bounds[1]) if bounds else None


def _time(match: re.Match[str]) -> Value | None:
    hour = int(match["hour"] or (12 if match["named"].lower() == "noon" else 0))
    figure = hour
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].lower() == "p" else 0)
    minutes = hour * 60 + int(match["minute"] or match["minutes"] or 0)
    return Value("time", match[0], minutes, minutes, figure=figure) if hour <= 24 else None


def _date(match: re.Match[str]) -> Value | None:
    named = match.groupdict()
    month_text = named.get("month") or "0"
    month = int(month_text) if month_text.isdecimal() else _months().get(month_text.casefold(), 0)
    year, day = int(named.get("year") or 0), int(named.get("day") or 0)
    if month > 12:
        month, day = day, month
    if month > 12 or day > 31:
        return None
    if named.get("last"):
        day = monthrange(year or _COMMON_YEAR, month)[1]
    parts = (year or None, month or None, day or None)
    return Value("date", match[0].rstrip(". "), parts=parts, figure=year if year and not month else None)


def _contact(match: re.Match[str]) -> Value:
    if "@" in match[0]:
        return Value("contact", match[0], unit="email", terms=frozenset({match[0].casefold()}))
    return Value("contact", match[0], unit="phone", terms=frozenset({re.sub(r"\D", "", match[0])[-10:]}))


def _count(match: re.Match[str]) -> Value | None:
    if not (bounds := _bounds(match)):
        return None
    noun = match["joined"] or match["noun"] or ""
    unit = "" if noun in _NOT_UNITS else min(terms_of(noun), default="")
    if re.fullmatch(r"1\d{3}|20\d\d", match["low"]) and not match["scale"] and not match["joined"]:
        year = int(match["low"])
        if not (unit and noun.endswith("s")):
            return Value("date", match[0], parts=(year, None, None), figure=year)
    text = f"{match[0]} {noun}" if unit and not match["joined"] else match[0]
    return Value("number", text, *bounds, unit=_SAME_UNIT.get(unit, unit), figure=bounds[1])
