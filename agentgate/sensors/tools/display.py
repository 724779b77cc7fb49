"""A value as the user would read it."""

import re
from datetime import datetime
from decimal import Decimal

from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.kinds import in_minor_units, kind_of, words_of

_LONGEST_VALUE = 120
_LONGEST_CODE = 4
_PLAIN_NUMBER = re.compile(r"-?\d{1,18}(\.\d{1,10})?")
DAY = re.compile(r"\d{4}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d.*)?")
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?")


def shown_value(argument: Argument, language: str) -> str | None:
    """The value as the user would read it, or None if it cannot be shown whole on a line."""
    value = argument.value
    text = str(value)
    if value is None or isinstance(value, bool | dict | list):
        return None
    if not text.strip() or len(text) > _LONGEST_VALUE or not text.isprintable():
        return None
    # Markup in a value could make a chat window show something other than what the user confirms.
    if re.search(r"[<>`“”]|\]\(", text):
        return None
    if kind_of(argument) == "amount" and _PLAIN_NUMBER.fullmatch(text):
        return _money(argument, language)
    if CLOCK.fullmatch(text):
        return text
    if day := _day(text, language):
        return day
    if not isinstance(value, str):
        return text.removesuffix(".0")
    return f"“{spaced(text) if 'enum' in argument.schema else text}”"


def _day(text: str, language: str) -> str | None:
    """With its weekday, which is how people notice a wrong date."""
    if not (match := DAY.fullmatch(text)):
        return None
    from babel.dates import format_date

    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    day: str = format_date(moment.date(), "full", language)
    if not match["time"]:
        return day
    clock = f"{moment:%H:%M:%S}".removesuffix(":00")
    return " ".join(filter(None, [day, clock, moment.tzname()]))


def _money(argument: Argument, language: str) -> str:
    from babel.numbers import get_currency_precision, get_decimal_symbol

    codes = (value for name, value in argument.siblings.items() if words_of(name)[:1] == ["currency"])
    currency = next((code.upper() for code in codes if re.fullmatch("[A-Za-z]{3}", str(code)) and code), "")
    places = get_currency_precision(currency) if in_minor_units(argument) else 0
    amount = Decimal(str(argument.value)).scaleb(-places)
    whole, _, fraction = f"{amount:f}".partition(".")
    fraction = fraction.rstrip("0")
    figure = whole + get_decimal_symbol(language) + fraction.ljust(2, "0") if fraction else whole
    return f"{figure} {currency}".strip()


def spaced(member: str) -> str:
    """An enum's member in everyday form: ``WRONG_SIZE`` and ``wrongSize`` give ``wrong size``."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|_", " ", member).strip()
    shouted = member.isupper() and member.isalpha() and len(member) > _LONGEST_CODE
    return words.lower() if words != member or shouted else member
