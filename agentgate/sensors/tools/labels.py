"""Everyday words for an argument and its value."""

import re
from decimal import Decimal

from agentgate.conversation.language import language_of
from agentgate.conversation.messages import Message
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.kinds import in_minor_units, kind_of, words_of
from agentgate.sensors.tools.phrases import Phrases

_LONGEST_LABEL = 48
_LONGEST_VALUE = 120
_CLAUSE_END = re.compile(r"[.,;:(\n。，（]| - | e\.g| such as ")
_CODE = re.compile(r"[_`{}<>\[\]=/|*]|[a-z][A-Z]")
_NOT_A_NAME = re.compile(
    r"(whether|if|how|what|which|who|where|when|must|should|use|set|specif\w+|optional|required|only|do|"
    r"never|always|true|this|one of|in|as)\b",
    re.IGNORECASE,
)
_PLAIN_NUMBER = re.compile(r"-?\d{1,18}(\.\d{1,10})?")
_ARTICLE = re.compile(r"^(the|an?) ", re.IGNORECASE)
_SPELLED_OUT = {"id": "ID", "ids": "IDs", "no": "number", "num": "number", "qty": "quantity", "sku": "SKU"}


def label_of(argument: Argument, phrases: Phrases) -> str:
    """A noun phrase, from the schema's own words if they suit the user, else from the kind of value."""
    if not argument.steps:
        return phrases.things["request"]
    kind = kind_of(argument)
    if kind == "amount" and in_minor_units(argument):
        return phrases.things[kind]  # The value is shown in whole units, so "in cents" would mislead.
    described = _described(argument)
    if phrases.language != "en":
        if described and language_of([Message("user", argument.description)]) == phrases.language:
            return described
        if kind:
            return phrases.things[kind]
    if described:
        noun = _ARTICLE.sub("", described)
        return "the " + " ".join(word.lower() if word.istitle() else word for word in noun.split())
    words = words_of(argument.name)
    if kind and not (kind in ("id", "address") and len(words) > 1):
        return phrases.things[kind]
    if not words:
        return phrases.things["request"]
    return "the " + " ".join(_SPELLED_OUT.get(word, word) for word in words)


def _described(argument: Argument) -> str | None:
    title = argument.schema.get("title")
    # Schema generators make a title out of the name, which says nothing new.
    written = isinstance(title, str) and words_of(title) != words_of(argument.name)
    for text in (str(title) if written else "", argument.description):
        clause = _CLAUSE_END.split(text[: 2 * _LONGEST_LABEL], maxsplit=1)[0].strip()
        plain = clause.isprintable() and not _CODE.search(clause) and not _NOT_A_NAME.match(clause)
        if plain and 0 < len(clause) <= _LONGEST_LABEL:
            return clause
    return None


def shown_value(argument: Argument, language: str) -> str | None:
    """The value as the user would read it, or None if it cannot be shown whole on a line."""
    value = argument.value
    text = str(value)
    if value is None or not text.strip() or len(text) > _LONGEST_VALUE or not text.isprintable():
        return None
    # Markup in a value could make a chat window show something other than what the user confirms.
    if re.search(r"[<>`“”]|\]\(", text):
        return None
    if kind_of(argument) == "amount" and _PLAIN_NUMBER.fullmatch(text):
        return _money(Decimal(text).scaleb(-2 if in_minor_units(argument) else 0), language)
    return f"“{text}”" if isinstance(value, str) else text


def _money(amount: Decimal, language: str) -> str:
    from babel.numbers import get_decimal_symbol

    whole, _, fraction = f"{amount:f}".partition(".")
    fraction = fraction.rstrip("0")
    return whole + get_decimal_symbol(language) + fraction.ljust(2, "0") if fraction else whole
