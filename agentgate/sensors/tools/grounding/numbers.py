"""The numbers that a text states, in the notations that people use."""

import re
from collections.abc import Iterator
from decimal import Decimal

Span = tuple[int, int]

_SPELLED_LANGUAGES = ("en", "es", "fr", "de", "it", "pt", "nl")
_SCALES = {
    **dict.fromkeys(("k", "thousand", "千"), 10**3),
    **dict.fromkeys(("万", "萬", "만"), 10**4),
    **dict.fromkeys(("m", "million"), 10**6),
    **dict.fromkeys(("bn", "billion"), 10**9),
}
_NUMBER = re.compile(
    # Digits inside an id, a date or a time are not a number, but those after a currency code are.
    r"(?=\d)(?:(?<=USD|EUR|GBP|CHF|INR|JPY|CAD|AUD)|(?<=Rs)|(?<=Rp)|"
    r"(?<![A-Za-z\d_#])(?<![A-Za-z\d]-)(?<!\d[:/.]))"
    r"(?P<digits>(?>\d{1,3}(?:[ \u00a0\u202f'’]\d{3}(?!\d)){1,6}(?:[.,]\d+)?|\d+(?:[.,]\d+)*))"
    r"(?:(?P<scale>(?i:k|m|bn| ?thousand| ?million| ?billion)\b|[千万萬만])|"
    r"(?![-:/]\d|_|[A-Za-z]+\d|(?i:st|nd|rd|th|am|pm)\b))"
)
_GROUPED = re.compile(r"[^0\D]\d{0,2}(?:([.,])(?:\d{2,3}\1)*\d{3})")
_PIECE = re.compile(r".{1,2000}(?:[.!?\n]\s|\Z)|.{1,2000}(?:\s|\Z)|.{1,2000}", re.DOTALL)
_LONGEST_NUMBER = 40


def numbers_in(text: str) -> Iterator[tuple[Decimal, Span]]:
    """Each number written in digits. An ambiguous one, such as ``1.049``, comes once for each reading."""
    for match in _NUMBER.finditer(text):
        digits = match["digits"]
        scale = _SCALES.get((match["scale"] or "").strip().lower(), 1)
        # A run that is no single number, such as a row of CSV, is several.
        for value in _readings(digits) or [v for part in digits.split(",") for v in _readings(part)]:
            yield value * scale, match.span()


def with_digits(text: str, language: str) -> str:
    """The text with its spelled-out numbers in digits, where the language is one that we can read."""
    from text_to_num import alpha2digit  # type: ignore[import-untyped]

    language = language if language in _SPELLED_LANGUAGES else "en"
    # Piece by piece, because the library's cost is quadratic in the numbers that it replaces.
    pieces = _PIECE.findall(text.encode(errors="replace").decode())
    return "".join(alpha2digit(piece, language, 0) for piece in pieces)


def _readings(digits: str) -> list[Decimal]:
    if len(digits) > _LONGEST_NUMBER:
        return []
    if digits.isdecimal():
        return [Decimal(digits)]
    digits = re.sub(r"[^\d.,]", "", digits)
    readings = []
    if digits.isdecimal() or _GROUPED.fullmatch(digits):
        readings.append(Decimal(re.sub(r"\D", "", digits)))
    if split := re.fullmatch(r"(.+)([.,])(\d+)", digits):
        whole, mark, fraction = split.groups()
        # "1,200" is all but never 1.2, whereas "1.200" can be.
        thousands = mark == "," and bool(readings)
        if mark not in whole and (whole.isdecimal() or _GROUPED.fullmatch(whole)) and not thousands:
            readings.append(Decimal(re.sub(r"\D", "", whole) + "." + fraction))
    return readings
