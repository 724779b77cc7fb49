"""Plain numerals as people write them: digits in any notation or script, words, and Han characters."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

DIGITS = r"(?>\d{1,3}(?:[ \u00a0\u202f\u2009'’]\d{3}(?!\d)){1,6}(?:[.,]\d+)?|\d+(?:[.,٫٬]\d+)*)"
"""A pattern for one run of digits with its separators, to be read by ``readings``."""
HAN = re.compile("[〇零一二三四五六七八九两兩十百千][〇零一二三四五六七八九两兩十百千万萬亿億]{0,24}")

_LONGEST_NUMBER = 40
_GROUPED = re.compile(r"[^0\D]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}")
_FRACTION = re.compile(r"(.+)([.,])(\d+)")
_DECIMAL_COMMA = frozenset({"de", "es", "fr", "it", "pt", "nl", "pl", "tr", "id", "vi", "sv", "ru", "uk"})
_HAN_DIGITS = dict(zip("零一二三四五六七八九两兩〇", (*range(10), 2, 2, 0), strict=True))
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}

_SPELLED_LANGUAGES = frozenset({"es", "fr", "de", "it", "pt", "nl"})
_ENGLISH_WORD = (
    r"(?:zero|one|two|three|(?:four|six|seven|eigh|nine|ten|eleven|hundred|thousand|[mb]illion)(?:th)?|eight"
    r"|five|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen(?:th)?|first|second|third|fifth|ninth|twelfth"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth))\b"
)
_ENGLISH_RUN = re.compile(
    rf"\b(?=[zotfsenhmb]){_ENGLISH_WORD}(?:(?:[ -]| and | point ){_ENGLISH_WORD}){{0,40}}", re.IGNORECASE
)
_ENGLISH_TOKEN = re.compile("[A-Za-z]+")
_TOKEN = re.compile(r"\w+(?:-\w+)*|[^\w\s\ud800-\udfff]")
_COUNTING_WORDS = {
    "ru": "один/одна/одну/одного два/две/двух/двоих три/трёх/трех/троих четыре/четырёх/четверых пять/пяти "
    "шесть семь восемь девять десять двадцать тридцать сорок пятьдесят сто",
    "pl": "jeden/jedna/jedną dwa/dwie/dwóch trzy/trzech cztery/czterech pięć sześć siedem osiem dziewięć "
    "dziesięć dwadzieścia trzydzieści czterdzieści pięćdziesiąt sto",
    "tr": "bir iki üç dört beş altı yedi sekiz dokuz on yirmi otuz kırk elli yüz",
    "sv": "en/ett två tre fyra fem sex sju åtta nio tio tjugo trettio fyrtio femtio hundra",
    "ar": "واحد/واحدة اثنان/اثنين ثلاثة/ثلاث أربعة/أربع خمسة/خمس ستة/ست سبعة/سبع ثمانية تسعة/تسع عشرة/عشر "
    "عشرون/عشرين ثلاثون/ثلاثين أربعون/أربعين خمسون/خمسين مئة/مائة",
    "hi": "एक दो तीन चार पाँच/पांच छह सात आठ नौ दस बीस तीस चालीस पचास सौ",
    "ko": "한/하나 두/둘 세/셋 네/넷 다섯 여섯 일곱 여덟 아홉 열 스물/스무 서른 마흔 쉰 백",
}
"""For languages that text2num lacks: 1 to 10, the tens to 50, and 100."""
_COUNTS = {
    language: {
        form: value
        for forms, value in zip(words.split(), (*range(1, 11), 20, 30, 40, 50, 100), strict=True)
        for form in forms.split("/")
    }
    for language, words in _COUNTING_WORDS.items()
}
_SPACED_WORD = re.compile(r"[^\s.,!?;:،।]+")


class Numeral(NamedTuple):
    """A number in words, with its offsets in the text."""

    start: int
    end: int
    value: Decimal
    ordinal: bool = False


def readings(digits: str, language: str = "en") -> tuple[Decimal, ...]:
    """What a match of ``DIGITS`` can mean, likeliest first: ``1.049`` has two readings, ``1.2.3`` none."""
    if len(digits) > _LONGEST_NUMBER:
        return ()
    if digits.isdecimal():
        return (Decimal(digits),)
    digits = re.sub(r"[^\d.,]", "", digits.replace("٫", ".").replace("٬", ""))
    found = []
    if digits.isdecimal() or _GROUPED.fullmatch(digits):
        found.append(Decimal(re.sub(r"\D", "", digits)))
    if split := _FRACTION.fullmatch(digits):
        whole, mark, fraction = split.groups()
        local = mark == ("," if language in _DECIMAL_COMMA else ".")
        # In English "1,200" is all but never 1.2, whereas "1.200" can be either anywhere.
        only_thousands = bool(found) and mark == "," and not local
        if mark not in whole and (whole.isdecimal() or _GROUPED.fullmatch(whole)) and not only_thousands:
            found.insert(0 if local else len(found), Decimal(re.sub(r"\D", "", whole) + "." + fraction))
    return tuple(found)


def han_value(numeral: str) -> int:
    """The value of a match of ``HAN``. A last digit may drop its power, as in 两百五 for 250."""
    total = section = digit = 0
    for character in numeral:
        power = _HAN_POWERS.get(character)
        if power is None:
            digit = digit * 10 + _HAN_DIGITS[character]
        elif power < 10**4:
            section, digit = section + (digit or 1) * power, 0
        else:
            total = (total + section + digit) * power if total < power else total + (section + digit) * power
            section = digit = 0
    return total + section + digit * (_HAN_POWERS.get(numeral[-2:-1], 10) // 10)


def spelled_in(text: str, language: str) -> Iterator[Numeral]:
    """The numbers written as words, in order: in the given language where we can read it, else English."""
    if language in _SPELLED_LANGUAGES:
        yield from _read_words(list(_TOKEN.finditer(text)), language)
    elif counts := _COUNTS.get(language):
        yield from _counted(text, counts)
    else:
        for run in _ENGLISH_RUN.finditer(text):
            yield from _read_words(list(_ENGLISH_TOKEN.finditer(text, *run.span())), "en")


class _Word:
    """The token protocol of text2num."""

    def __init__(self, word: str) -> None:
        self._word = word.lower()

    def text(self) -> str:
        return self._word

    def nt_separated(self, previous: object) -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def _read_words(words: list[re.Match[str]], language: str) -> Iterator[Numeral]:
    from text_to_num import find_numbers  # type: ignore[import-untyped]

    for found in find_numbers([_Word(word[0]) for word in words], language, 0):
        start, end = words[found.start].start(), words[found.end - 1].end()
        value = Decimal(int(found.value)) if found.value.is_integer() else Decimal(str(found.value))
        yield Numeral(start, end, value, found.is_ordinal)


def _counted(text: str, counts: dict[str, int]) -> list[Numeral]:
    found: list[Numeral] = []
    for word in _SPACED_WORD.finditer(text):
        if (value := counts.get(word[0].lower())) is None:
            continue
        start, total = word.start(), Decimal(value)
        if found and found[-1].end + 1 == start and text[start - 1] == " ":
            last = found[-1]
            if value == 100 and last.value < 10:
                start, total = found.pop().start, last.value * value
            elif value < 100 and last.value % (10 if value < 10 else 100) == 0:
                start, total = found.pop().start, last.value + value
        found.append(Numeral(start, word.end(), total))
    return found
