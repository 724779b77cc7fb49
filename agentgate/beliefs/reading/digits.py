"""A sentence with its numbers in digits, so that one set of patterns reads them all."""

import re
import unicodedata

from agentgate.conversation.numerals import HAN, han_value, spelled_in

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
}
_SMALL_BEFORE_UNIT = re.compile(
    rf"(?<![\d$€£])(?<!\d )(?<!times )(?<!once )(?<!twice )(?<!hours )(?<!days )(?<!dollars )(?<!euros )"
    rf"\b({'|'.join(sorted(_SMALL, key=len, reverse=True))})"
    r"(?=[ -](?:full |whole |business |working )?(?:day|week|fortnight|month|year|hour|minute|dollar|euro"
    r"|pound|percent|semana|mes|año|ano|semaine|mois|an|woche|monat|jahr|settiman|ann)(?:s|es|en|e|i)?\b)",
    re.IGNORECASE,
)
_SMALL_ALONE = re.compile(r"\btwo\b|(?:^|(?<=is )|(?<='s )|(?<=only ))one(?=\W*$)", re.IGNORECASE)
_HAN_NUMBER = re.compile(rf"(?<!\d){HAN.pattern}(?=天|日|周|週|个|個|か月|年|小时|時間|元|円)")
_MARKUP = re.compile("[*`\ud800-\udfff]|(?<!\\w)_+|_+(?!\\w)")
_AFTER_DIGIT = re.compile(r"\d\s")


def with_digits(sentence: str) -> str:
    """The sentence without emphasis marks or full-width forms, and with its numbers in digits."""
    text = _MARKUP.sub("", unicodedata.normalize("NFKC", sentence)).replace("’", "'")
    for language in ("en", *(code for code, hint in _LANGUAGE_HINTS.items() if hint.search(text))):
        text = _in_digits(text, language)
    text = _SMALL_BEFORE_UNIT.sub(lambda small: _SMALL.get(small[1].lower(), small[1]), text)
    text = _SMALL_ALONE.sub(lambda small: _SMALL.get(small[0].lower(), small[0]), text)
    return text if text.isascii() else _HAN_NUMBER.sub(lambda han: str(han_value(han[0])), text)


def _in_digits(text: str, language: str) -> str:
    """The smallest numbers are left, being mostly grammar: "no one", "a second", "un retour"."""
    for numeral in reversed([*spelled_in(text, language)]):
        words = text[numeral.start : numeral.end]
        is_scale = words.lower() in ("thousand", "million", "billion") and _AFTER_DIGIT.search(
            text[: numeral.start][-2:]
        )
        if (numeral.value < 3 and numeral.value == int(numeral.value)) or is_scale:
            continue
        if language == "en" or not numeral.ordinal:
            ending = words[-2:].lower() if numeral.ordinal else ""
            before = text[: numeral.start]
            if words.lower().startswith(("hundred", "thousand", "million")):
                before = re.sub(r"\b[Aa] $", "", before)
            text = f"{before}{numeral.value}{ending}{text[numeral.end :]}"
    return text
