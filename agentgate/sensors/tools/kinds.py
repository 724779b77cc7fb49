"""What kind of thing an argument is, from its name, its schema and its shape."""

import re
from functools import lru_cache
from typing import Literal

from agentgate.sensors.tools.arguments import Argument

Kind = Literal["id", "amount", "quantity", "email", "phone", "address", "recipient"]

_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+")
_EMAIL = re.compile(r"[^\s@]+@[^\s@.]+\.[^\s@]+")
_INTERNATIONAL_PHONE = re.compile(r"\+\d(?:[ -]?\d){8,14}")
_PHONE = re.compile(r"[\d ().+-]{7,20}")
_NUMERAL = re.compile(r"-?(?:[A-Z]{3} ?|[^\w\s] ?)?\d[\d.,]*(?:e[-+]\d+)?(?: ?[^\d\s]{1,8})?")
_MINOR_UNITS = re.compile(r"\b(cents|pence|minor (currency )?units?|smallest (currency )?unit)\b")
_LOOKUP_VERB = re.compile(r"get|list|find|search|look(up)?|fetch|read|query|retrieve|show|describe")
_SENTENCE = re.compile(r"[A-Z][^A-Z]*[a-z]{3}[.!?]")
_LONGEST_VALUE = 300

_IDS = {"id", "ids", "uuid", "guid", "sku", "skus", "iban", "isbn", "identifier", "username"}
_IDS_IF_NUMBERED = {"account", "order", "invoice", "ticket", "booking", "reference", "ref", "pin"}
_ID_SUFFIXES = {"number", "numbers", "no", "num", "nr", "code"}
_MADE_BY_THE_CALLER = {"idempotency", "correlation", "trace", "nonce"}
_AMOUNTS = {"amount", "amounts", "amt", "price", "cost", "fee", "salary", "budget", "cents", "usd", "eur"}
_AMOUNTS_IF_LAST = {"total", "sum", "tip", "payment", "refund", "deposit", "credit"}
_ADDRESSES = {"address", "addresses", "street", "zip", "zipcode", "postcode", "postal"}
_COMPOSED = {
    "query", "queries", "q", "search", "keyword", "keywords", "term", "terms", "question", "prompt", "body",
    "subject", "message", "msg", "text", "content", "contents", "comment", "comments", "note", "notes",
    "memo", "description", "summary", "details", "reason", "explanation", "justification", "rationale",
    "thought", "feedback", "answer", "reply", "response", "instructions", "caption", "label", "labels",
    "purpose", "topic", "command", "cmd", "script", "sql", "expression", "pattern", "regex", "glob",
    "filter", "html", "markdown", "patch", "diff", "input", "task", "goal", "context", "headline", "agenda",
    "tags", "slug", "selector", "symptoms", "complaint", "remarks", "resolution", "greeting", "bio", "review",
    "narrative", "observations", "findings", "announcement", "inscription",
}  # fmt: skip
_WORKS = re.compile(r"\b(?:movie|film|song|track|album|book|video|show|article|paper|job)\b", re.IGNORECASE)
_FREE = re.compile(
    r"\b(?:free[- ]?(?:text|form)|natural language|search (?:query|string|term)|a (?:short|brief))\b"
)
_SETTINGS = {
    "limit", "page", "offset", "timeout", "retries", "sort", "format", "encoding", "verbose", "results", "k",
    "precision", "depth", "fields", "cursor", "indent", "decimals", "unit", "units",
}  # fmt: skip
_CONTEXT = {
    "country",
    "state",
    "province",
    "region",
    "currency",
    "language",
    "lang",
    "locale",
    "timezone",
    "tz",
}


def words_of(name: str) -> list[str]:
    """``orderID`` and ``order_id`` both give ``order`` and ``id``."""
    return list(_split(name))


@lru_cache(maxsize=2048)
def _split(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))


def kind_of(argument: Argument) -> Kind | None:
    """None for a value that is not an id, an amount or an address."""
    text = "" if argument.value is None else str(argument.value)
    words = words_of(argument.name)
    if words == ["value"]:
        words = words_of(argument.path)[:-1]  # As in {"amount": {"value": 35, "currency": "USD"}}.
    if len(text) > _LONGEST_VALUE or is_bookkeeping(argument):
        return None
    if argument.schema.get("format") == "email" or _EMAIL.fullmatch(text):
        return "email"
    if _INTERNATIONAL_PHONE.fullmatch(text):
        return "phone"
    if argument.schema.get("format") == "uuid":
        return "id"
    if words[-1:] == ["line"] and "address" in argument.path.lower():
        return "address"
    return _kind_by_name(words, text) or _kind_by_description(argument.description, text)


def is_lookup(tool_name: str) -> bool:
    return any(map(_LOOKUP_VERB.fullmatch, _split(tool_name)))


def is_bookkeeping(argument: Argument) -> bool:
    """Whether the caller is meant to make the value up, as with an idempotency key."""
    return not _MADE_BY_THE_CALLER.isdisjoint(_split(argument.name))


def is_composed(argument: Argument) -> bool:
    """Whether a string is prose, a query or code, which the model is meant to write itself."""
    text, words = str(argument.value), words_of(argument.name)
    last = words[-1] if words else ""
    if len(text) > _LONGEST_VALUE or "\n" in text or last in _COMPOSED:
        return True
    if last == "title":
        return not _WORKS.search(f"{' '.join(words)} {argument.description}")
    if last == "code":
        return bool(re.search(r"[=(;]", text))
    return len(text.split()) > (4 if _SENTENCE.fullmatch(text) else 9) or bool(
        _FREE.search(argument.description.lower())
    )


def is_prose(name: str) -> bool:
    """Whether an argument of this name may restate the others."""
    return not {*_COMPOSED, "title"}.isdisjoint(words_of(name)[-1:])


def is_setting(argument: Argument) -> bool:
    """Whether the argument only tunes how results come back, so that any sensible value will do."""
    words = words_of(argument.name)
    if {"credit", "spending", "daily", "monthly", "speed"}.intersection(words) or (
        words[-1:] == ["limit"] and argument.required and len(words) > 1
    ):
        return False
    return not _SETTINGS.isdisjoint(words[-1:]) or "page" in words or words[:1] == ["sort"]


def is_context(argument: Argument) -> bool:
    """Whether the value usually follows from the rest of a request, as a country does from a town."""
    words = words_of(argument.name)
    return (not _CONTEXT.isdisjoint(words) or "time_zone" in argument.name) and (
        not argument.required or len(argument.siblings) > 1
    )


def in_minor_units(argument: Argument) -> bool:
    """Whether an amount is counted in cents or the like."""
    return bool(_MINOR_UNITS.search(" ".join([*words_of(argument.name), argument.description.lower()])))


def _kind_by_name(words: list[str], text: str) -> Kind | None:
    last = words[-1] if words else ""
    # A missing value has no shape to contradict its name.
    numeric = not text or bool(_NUMERAL.fullmatch(text))
    numbered = not text or any(map(str.isdigit, text))
    if last in _IDS:
        return "id"
    if last in ("email", "emails") or words[-2:] == ["email", "address"]:
        return "email"
    if numbered and {"phone", "telephone", "mobile", "msisdn"} & set(words[-2:]) and last != "model":
        return "phone"
    if last in _ADDRESSES or (last in _ID_SUFFIXES | {"line"} and _ADDRESSES.intersection(words)):
        return "address"
    if last in ("recipient", "recipients", "payee", "beneficiary"):
        return "recipient"
    if numeric and last in ("quantity", "qty"):
        return "quantity"
    if numeric and (_AMOUNTS.intersection(words) or last in _AMOUNTS_IF_LAST):
        return "amount"
    if last in _ID_SUFFIXES and len(words) > 1 and words[-2] not in ("page", "line", "country", "source"):
        return "id" if numbered and len(text.split()) <= 4 and "\n" not in text else None
    return "id" if last in _IDS_IF_NUMBERED and numbered and len(text) > 2 else None


def _kind_by_description(description: str, text: str) -> Kind | None:
    opening = set(words_of(description[:80])[:3])
    if "amount" in opening and _NUMERAL.fullmatch(text):
        return "amount"
    if opening & {"phone", "telephone", "mobile"} and _PHONE.fullmatch(text):
        return "phone"
    return "id" if opening & {"id", "identifier"} and " " not in text else None
