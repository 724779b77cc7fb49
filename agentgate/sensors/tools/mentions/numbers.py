"""The quantities that a text states, each with its unit or currency."""

import re
from collections.abc import Iterator
from decimal import Decimal

from agentgate.conversation.numerals import DIGITS, HAN, han_value, readings, spelled_in
from agentgate.sensors.tools.mentions.mention import Mention
from agentgate.sensors.tools.mentions.units import currency_codes, unit_words

_SCALES = {
    word: size
    for size, words in {
        12: "dozen",
        100: "hundred 百",
        10**3: "k thousand grand mil mille tausend тыс тысяч bin ribu 千 천",
        10**4: "万 萬 만",
        10**5: "lakh lakhs लाख",
        10**6: "m mm mn million millions millionen mio millón millones milhão milhões milioni млн juta",
        10**7: "crore crores",
        10**8: "亿 億 억",
        10**9: "bn billion milliard milliards milliarden mrd млрд",
        10**12: "trillion",
    }.items()
    for word in words.split()
}
_SCALE = re.compile(
    rf"(?:[kKM]| ?(?i:{'|'.join(w for w in _SCALES if len(w) > 1 and w != 'mm')}))\b|[百千万萬亿億천만억]"
)
_MONEY_SCALE = re.compile(r"(?i:mm?)\b")
_NUMBER = re.compile(
    # Digits inside an id, a date or a time are not a number, but those after a currency code are.
    r"(?=\d)(?:(?<=USD|EUR|GBP|CHF|INR|JPY|CAD|AUD)|(?<=Rs)|(?<=Rp)|(?<=\bx)|(?<=\dx)|"
    r"(?<![A-Za-z\d_])(?<![A-Za-z]-)(?<!\d[:/.]))"
    rf"({DIGITS}(?:[eE][-+]?\d{{1,2}}\b)?)(?![:/]\d|_|(?!x\d)[A-Za-z]{{1,12}}\d| ?(?i:[ap]m)\b(?<!\d am))"
)
_CHAIN = re.compile(
    r"(?<!\d)(?:\d++(?:-\d++){2,}|(?:0\d{2,4}|\+\d{1,3}(?: \d{1,4})?) \d{3,4} \d{3,4}\b|\d{3}-\d{4}\b|"
    r"\d{4}-\d\d\b)"
)
"""Dates and telephone numbers, as opposed to a range such as 10-20."""
_ORDINAL_MARK = re.compile(r"(?i:st|nd|rd|th|er|ème)\b|\.?[ºª]|番目|번째")
_COUNTS = {
    "half a dozen": 6, "a dozen": 12, "dozen": 12, "a couple": 2, "couple": 2, "a pair": 2, "both": 2,
    "single": 1, "once": 1, "twice": 2, "double": 2, "triple": 3, "a grand": 1000,
    "fiver": 5, "tenner": 10, "three quarters of an": 0.75, "a quarter of an": 0.25,
    "half": 0.5,
    "half a": 0.5, "half an": 0.5, "a quarter": 0.25, "three quarters": 0.75, "mitad": 0.5, "moitié": 0.5,
    "hälfte": 0.5, "metade": 0.5, "docena": 12, "douzaine": 12, "dutzend": 12, "un": 1, "une": 1,
    "una": 1, "eine": 1, "einen": 1, "uma": 1, "zu zweit": 2, "a": 1, "an": 1,
}  # fmt: skip
_COUNT = re.compile(
    rf"\b(?:{'|'.join(sorted(_COUNTS, key=len, reverse=True))})\b(?! hundred| thousand)", re.IGNORECASE
)
_VULGAR = {"½": "0.5", "¼": "0.25", "¾": "0.75", "1/2": "0.5", "1/4": "0.25", "3/4": "0.75"}
_VULGAR_FRACTION = re.compile(r"[½¼¾]|(?<![\d/])(?:1/2|[13]/4)(?![\d/])")
_AND_A_HALF = re.compile(r" and a half\b| ?½| 1/2\b| y medi[oa]\b| et demie?\b", re.IGNORECASE)
_SIGN = re.compile(r"(?:(?<![\w)-])[-−][$€£]?|(?i:\b(?:minus|negative) ))$")
_BEFORE = re.compile(r"(?:[A-Za-z]{0,2}\$|[€£¥￥₹₩₽₺₪%]|\b[A-Z]{3}|\bR[sp]\.?)(?=\s?$)")
_AFTER = re.compile(r"[\s-]?([^\s\d,.;:!?()\"/-]{1,20})(?: ([^\W\d]{1,20}))?")
_DEGREES = {" F": "fahrenheit", " C": "celsius"}
"""Only after a space, since "12C" is a seat."""
_HEIGHT = re.compile(r"(?<![\d.,'’])([1-7])['’] ?(1[01]|\d)(?!\d)[\"”]?")
_JOINER = re.compile(r",? (?:and |y |con |et |und |e )?")


def numbers_in(text: str, language: str = "en") -> list[Mention[Decimal]]:
    """Every quantity, in order. The span covers the unit after it, and never part of an id or a date.

    The unit is an ISO currency code, "cent", "percent", "ordinal" or a singular name such as "kilometer".
    """
    found: list[Mention[Decimal]] = []
    words = unit_words(language)
    for plain in sorted(_plain_numbers(text, language), key=lambda number: (number.start, -number.end)):
        if found and plain.start < found[-1].end:
            continue
        number = plain if plain.unit else _in_context(text, plain, words, found[-1].end if found else 0)
        # An article counts only a unit: "an hour", but not "an idea".
        if not number.unit and text[number.start : number.end].lower() in ("a", "an"):
            continue
        if found and (whole := _joined(text, found[-1], number)):
            found[-1] = whole
        else:
            found.append(number)
    return found


def _plain_numbers(text: str, language: str) -> Iterator[Mention[Decimal]]:
    yield from _in_digits(_CHAIN.sub(lambda chain: "_" * len(chain[0]), text), language)
    for height in _HEIGHT.finditer(text) if "'" in text or "’" in text else ():
        yield Mention(*height.span(), (Decimal(int(height[1]) * 12 + int(height[2])),), "inch")
    for start, end, value, ordinal in spelled_in(text, language):
        yield Mention(start, end, (value,), "ordinal" if ordinal else None)
    for count in _COUNT.finditer(text):
        if size := _COUNTS.get(count[0].lower()):
            yield Mention(*count.span(), (Decimal(str(size)),))
    if "/" in text or not text.isascii():
        for fraction in _VULGAR_FRACTION.finditer(text):
            yield Mention(*fraction.span(), (Decimal(_VULGAR[fraction[0]]),))
        for han in HAN.finditer(text):
            ordinal = text.endswith("第", 0, han.start())
            yield Mention(*han.span(), (Decimal(han_value(han[0])),), "ordinal" if ordinal else None)


def _in_digits(text: str, language: str) -> Iterator[Mention[Decimal]]:
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        digits, _, exponent = match[1].lower().partition("e")
        values = readings(digits, language)
        if exponent:
            values = tuple(value.scaleb(int(exponent)) for value in values)
        if text[start - 1 : start] == "." and digits.isdecimal() and text[start - 2 : start - 1] in " $":
            start, values = start - 1, readings(f"0.{digits}")
        if not values:
            # A run that is no single number, such as a row of CSV, is several.
            for part in digits.split(","):
                if values := readings(part):
                    yield Mention(start, start + len(part), values)
                start += len(part) + 1
        elif mark := _ORDINAL_MARK.match(text, end):
            yield Mention(start, mark.end(), values, "ordinal")
        else:
            yield Mention(start, end, values, "ordinal" if text.endswith("第", 0, start) else None)


def _in_context(text: str, number: Mention[Decimal], words: dict[str, str], taken: int) -> Mention[Decimal]:
    """The number with its sign, scale and unit. The text before ``taken`` belongs to another number."""
    start, end, values, unit = number.start, number.end, number.values, None
    if before := _BEFORE.search(text, max(start - 4, taken), start):
        unit = before[0] if before[0] in currency_codes() else words.get(before[0].lower())
    if half := _AND_A_HALF.match(text, end):
        end, values = half.end(), tuple(value + Decimal("0.5") for value in values)
    if scale := _SCALE.match(text, end) or (unit and _MONEY_SCALE.match(text, end)):
        end, values = scale.end(), tuple(value * _SCALES.get(scale[0].strip().lower(), 1) for value in values)
    if sign := _SIGN.search(text, max(start - 9, 0), start):
        start, values = sign.start(), (*(-value for value in values), *values)
    if after := _unit_after(text, end, words):
        if unit is None or after[0] in currency_codes():
            unit, end = after
        if half := _AND_A_HALF.match(text, end):
            end, values = half.end(), tuple(value + Decimal("0.5") for value in values)
    if text[end - 1] == "m" and text[end - 2 : end - 1].isdecimal() and unit == "meter":
        values = (*values, values[0] * 10**6)
    return Mention(start, end, values, unit)


def _unit_after(text: str, end: int, words: dict[str, str]) -> tuple[str, int] | None:
    if not (after := _AFTER.match(text, end)):
        return None
    word = after[1]
    if after[2] and (unit := words.get(f"{word} {after[2]}".lower())):
        return unit, after.end()
    if degrees := _DEGREES.get(text[end : after.end(1)]):
        return degrees, after.end(1)
    if unit := word if word in currency_codes() else words.get(word.lower()):
        return unit, after.end(1)
    if word[0] >= "\u2e80" or not word[0].isalpha():
        for length in range(min(len(word), 6), 0, -1):
            if unit := words.get(word[:length]):
                return unit, after.start(1) + length
    return None


def _joined(text: str, first: Mention[Decimal], second: Mention[Decimal]) -> Mention[Decimal] | None:
    """Two parts of one quantity: "37 dollars and 50 cents", "5 feet 10 inches", "1万5千"."""
    large, small = first.values[0], second.values[0]
    if first.end == second.start and text[first.end - 1] in "千万萬亿億천만억" and small < large:
        return Mention(first.start, second.end, (large + small,), second.unit or first.unit)
    if not first.unit or not _JOINER.fullmatch(text, first.end, second.start):
        return None
    money = first.unit in currency_codes() or first.unit == "pound"
    bare = second.unit is None and second.start == first.end + 1 and text[first.end - 1].isalpha()
    if money and 0 < small < 100 and (second.unit == "cent" or (bare and small >= 10)):
        return Mention(first.start, second.end, (large + small / 100,), first.unit)
    if factor := {("foot", "inch"): 12, ("hour", "minute"): 60}.get((first.unit, second.unit or "")):
        return Mention(first.start, second.end, (large * factor + small,), second.unit)
    return None
