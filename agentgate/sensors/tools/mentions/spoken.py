"""Addresses and codes that were dictated: "maya dot chen at example dot com", "four one five"."""

import re

from agentgate.sensors.tools.mentions.mention import Mention

_DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGITS = {
    "oh": "0",
    "hundred": "00",
    "thousand": "000",
    **{word: str(digit) for digit, word in enumerate(_DIGIT_WORDS)},
}
_MARKS = {
    "dot": ".", "punto": ".", "punkt": ".", "ponto": ".", "at": "@", "arroba": "@", "arobase": "@",
    "underscore": "_", "dash": "-", "hyphen": "-", "plus": "+", "slash": "/",
}  # fmt: skip
_REPEATS = {"double": 2, "triple": 3}
_NAME = rf"[\w.+-]{{1,64}}+(?: (?:{'|'.join(_DIGITS)})\b){{0,8}}"
_LINK = r" [(\[]?(?:dot|punto|punkt|ponto|underscore|dash|hyphen|plus|slash)[)\]]? "
_CHAIN = rf"{_NAME}(?:{_LINK}{_NAME}){{0,8}}"
_HOST = rf"(?:{_NAME}{_LINK}){{0,8}}[\w.+-]{{1,64}}+"
_ADDRESS = re.compile(
    rf"(?<![\w.+-]){_CHAIN}(?:(?: [(\[]?(?:at|arroba|arobase|@)[)\]]? |@){_HOST})?", re.IGNORECASE
)
_HINT = re.compile(rf"\b(?:{'|'.join(_MARKS)})\b", re.IGNORECASE)
_DOMAIN = re.compile(r"(?:[^@]+@)?[^@]+\.[a-z]{2,}(?:/.*)?")
_CHARACTER = rf"(?:(?:double|triple) )?(?:{'|'.join(_DIGITS)}|\d|(?-i:[A-Z]))\b"
_CODE = re.compile(rf"\b{_CHARACTER}(?:(?:,? |-| dash ){_CHARACTER}){{2,40}}", re.IGNORECASE)


def spoken_forms_resolved(text: str) -> list[Mention[str]]:
    """Each dictated address (unit "address") or run of three or more characters (unit "code"), in order."""
    found = [Mention(*code.span(), (_written(code[0]),), "code") for code in _CODE.finditer(text)]
    if _HINT.search(text):
        for match in _ADDRESS.finditer(text):
            if " " in match[0] and _DOMAIN.fullmatch(address := _written(match[0]).lower().rstrip(".")):
                # "Reach me at maya dot com" may hold only a domain.
                values = dict.fromkeys((address, address.rpartition("@")[2]))
                found.append(Mention(*match.span(), tuple(values), "address"))
    return sorted(found, key=lambda mention: mention.start)


def _written(spoken: str) -> str:
    pieces, repeat = [], 1
    for word in re.findall(r"[^\s,()\[\]]+", spoken):
        if word.lower() in _REPEATS:
            repeat = _REPEATS[word.lower()]
            continue
        parts = word.lower().split("-")
        digits = "".join(_DIGITS[part] for part in parts) if all(p in _DIGITS for p in parts) else word
        pieces.append(_MARKS.get(word.lower(), digits) * repeat)
        repeat = 1
    return "".join(pieces)
