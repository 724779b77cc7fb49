"""Numbers as people write them: in words, in Chinese numerals, and with either decimal mark."""

import re
import unicodedata

from text_to_num import alpha2digit  # type: ignore[import-untyped]

NUMBER = r"(?>\d{1,3}(?:[ ']\d{3}(?!\d)){1,5}|\d{1,18}(?:[.,]\d{1,12}){0,6})"

_LANGUAGE_HINTS = {
    language: re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for language, words in {
        "es": "d[ií]as|semanas|meses|años|horas|dólares|por ciento",
        "pt": "dias|anos|reais|por cento",
        "fr": "jours|semaines|mois|ans|heures|pour cent",
        "de": "tagen?|werktagen?|wochen|monaten?|jahren?|stunden|prozent",
        "it": "giorni|settimane|mesi|anni|per cento",
        "nl": "dagen|weken|maanden|jaar|procent",
    }.items()
}
_SMALL = {
    **dict.fromkeys(("a", "an", "one", "un", "una", "une", "um", "uma", "ein", "eine", "einem"), "1"),
    **dict.fromkeys(("two", "dos", "deux", "zwei", "due", "dois", "duas", "twee"), "2"),
    "half a": "0.5",
    "half an": "0.5",
    "a dozen": "12",
    "a hundred": "100",
    "a thousand": "1000",
}
_SMALL_BEFORE_UNIT = re.compile(
    rf"(?<![\d$€£])(?<!\d )(?<!times )(?<!once )(?<!twice )(?<!hours )(?<!days )(?<!dollars )(?<!euros )"
    rf"\b({'|'.join(sorted(_SMALL, key=len, reverse=True))})"
    r"(?=[ -](?:full |whole |business |working )?(?:day|week|fortnight|month|year|hour|minute|dollar|euro"
    r"|pound|percent|semana|mes|año|ano|semaine|mois|an|woche|monat|jahr|settiman|ann)(?:s|es|en|e|i)?\b)",
    re.IGNORECASE,
)
_SMALL_ALONE = re.compile(r"\btwo\b|(?:^|(?<=is )|(?<='s )|(?<=only ))one(?=\W*$)", re.IGNORECASE)
_HAN_DIGITS = dict(zip("零一二三四五六七八九两兩", (*range(10), 2, 2), strict=True))
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}
_HAN_NUMBER = re.compile(
    r"(?<!\d)[零一二三四五六七八九两兩十百千]{1,9}(?=天|日|周|週|个|個|か月|年|小时|時間|元|円)"
)
_MARKUP = re.compile("[*`\ud800-\udfff]|(?<!\\w)_+|_+(?!\\w)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}")


def with_digits(sentence: str) -> str:
    """The sentence without emphasis marks or full-width forms, and with its numbers in digits."""
    text = _MARKUP.sub("", unicodedata.normalize("NFKC", sentence)).replace("’", "'")
    text = alpha2digit(text, "en")
    for language, hint in _LANGUAGE_HINTS.items():
        if hint.search(text):
            text = alpha2digit(text, language)
    text = _SMALL_BEFORE_UNIT.sub(lambda small: _SMALL.get(small[1].lower(), small[1]), text)
    text = _SMALL_ALONE.sub(lambda small: _SMALL.get(small[0].lower(), small[0]), text)
    return text if text.isascii() else _HAN_NUMBER.sub(lambda han: str(_han_value(han[0])), text)


def number_from(digits: str) -> float | None:
    """``1,200``, ``1.200,50`` and ``0,5`` are all read as meant. A version such as ``1.2.3`` is None."""
    digits = digits.replace(" ", "").replace("'", "")
    if _GROUPED.fullmatch(digits):
        return float(re.sub("[.,]", "", digits))
    whole, fraction = re.split(r"[.,](?=\d+$)", digits) if not digits.isdecimal() else (digits, "0")
    if not whole.isdecimal() and not _GROUPED.fullmatch(whole):
        return None
    return float(f"{re.sub('[.,]', '', whole)}.{fraction}")


def _han_value(numeral: str) -> int:
    total = digit = 0
    for character in numeral:
        if character in _HAN_POWERS:
            total, digit = total + (digit or 1) * _HAN_POWERS[character], 0
        else:
            digit = digit * 10 + _HAN_DIGITS[character]
    return total + digit
