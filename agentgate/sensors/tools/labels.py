"""Everyday words for an argument."""

import re

from agentgate.conversation.language import language_of
from agentgate.conversation.messages import Message
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.display import CLOCK, DAY
from agentgate.sensors.tools.kinds import in_minor_units, kind_of, words_of
from agentgate.sensors.tools.phrases import Phrases

_LONGEST_LABEL = 48
_LONGEST_CLAUSE = 120
_CLAUSE_END = re.compile(r"[.,;:(\n。，（]| - | e\.g| such as ")
_CODE = re.compile(r"[_`{}<>\[\]=/|*]|[a-z][A-Z]")
_NOT_A_NAME = re.compile(
    r"(whether|if|how|what|which|who|where|when|must|should|use|set|specif\w+|optional|required|only|do|"
    r"never|always|true|this|one of|in|as)\b",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(the|an?) ", re.IGNORECASE)
_SPELLED_OUT = {
    "id": "ID", "ids": "IDs", "sku": "SKU", "url": "link", "no": "number", "num": "number", "nr": "number",
    "qty": "quantity", "amt": "amount", "dt": "date", "ts": "time", "tz": "time zone", "addr": "address",
    "src": "source", "dst": "destination", "dest": "destination", "acct": "account", "msg": "message",
    "loc": "location", "pct": "percentage", "dob": "date of birth", "lang": "language", "cnt": "count",
    "dep": "departure", "arr": "arrival", "cust": "customer", "ref": "reference",
}  # fmt: skip
_SAYS_NOTHING = {"arg", "param", "val", "what", "which", "why", "how", "who", "where", "when"}
_UNIT = re.compile(r"\b(in )?(cents|pence|minor( units)?|usd|eur|gbp)\b")
_ENDS = {"from": "starting point", "to": "destination"}
_WHETHER = re.compile(
    r"(?:(?:set (?:to )?)?true if|(?:indicates |specifies )?whether(?: or not)?) ", re.IGNORECASE
)
_KIND_BY_WORD = {
    **dict.fromkeys(("date", "day", "deadline", "when"), "date"),
    **dict.fromkeys(("time", "hour"), "time"),
    **dict.fromkeys(("city", "location", "place", "destination", "origin", "airport", "where"), "place"),
    **dict.fromkeys(("count", "seats", "guests", "people", "passengers", "tickets"), "quantity"),
    "name": "name",
}


def label_of(argument: Argument, phrases: Phrases) -> str:
    """A noun phrase, from the schema's own words if they suit the user, else from the kind of value."""
    if not argument.steps:
        return phrases.things["request"]
    if isinstance(argument.value, bool) or argument.schema.get("type") == "boolean":
        return _flag_label(argument, phrases)
    kind = _kind(argument, phrases)
    described, named = _described(argument), _name_in_words(argument)
    if kind == "amount":
        named = _UNIT.sub("", named).strip()
        # The value is shown in whole units, so "in cents" would mislead.
        described = None if in_minor_units(argument) else described
    if described and phrases.language != "en" and _language_of(argument) == phrases.language:
        return described
    noun = _lowered(_ARTICLE.sub("", described)) if described else named
    if phrases.language != "en":
        # We cannot translate the schema's words, but without them the user would not know what is meant.
        return phrases.things[kind] if kind else phrases.things["detail"] + (f" “{noun}”" if noun else "")
    if not described and named in _ENDS:
        return phrases.things[kind] if kind in ("email", "phone", "date", "time") else f"the {_ENDS[named]}"
    if not described and (kind in ("email", "phone") or (kind == "id" and " " not in named)):
        noun = ""
    elif not described and kind in ("date", "time") and named and not {"date", "time"} & set(named.split()):
        noun = f"{named} {kind}"
    return f"the {noun}" if noun else phrases.things[kind or "detail"]


def _kind(argument: Argument, phrases: Phrases) -> str | None:
    """A key of ``phrases.things``."""
    text, form = str(argument.value), argument.schema.get("format")
    if DAY.fullmatch(text) or form in ("date", "date-time"):
        return "date"
    if CLOCK.fullmatch(text) or form == "time":
        return "time"
    if "enum" in argument.schema:
        return "choice"
    if (kind := kind_of(argument)) in phrases.things:
        return kind
    return next(filter(None, map(_KIND_BY_WORD.get, reversed(_name_in_words(argument).split()))), None)


def _name_in_words(argument: Argument) -> str:
    """Empty if the name means nothing to a reader, as with ``p1`` or ``xfr_cd``."""
    words = words_of(argument.name) if argument.name.isascii() else argument.name.split("_")
    if words == ["value"]:
        words = words_of(argument.path)[-2:-1]
    cryptic = (w for w in words if w.isascii() and w not in _SPELLED_OUT and not re.search("[aeiouy]", w))
    name = " ".join(_SPELLED_OUT.get(word, word) for word in words)
    readable = name.replace(" ", "").isalpha() and 1 < len(name) <= _LONGEST_LABEL
    return name if readable and not any(cryptic) and name not in _SAYS_NOTHING else ""


def _flag_label(argument: Argument, phrases: Phrases) -> str:
    """What a boolean decides, to go in ``phrases.flag``."""
    if opening := _WHETHER.match(argument.description):
        clause = _CLAUSE_END.split(argument.description[opening.end() :][:_LONGEST_CLAUSE], maxsplit=1)[0]
        if clause.isprintable() and not _CODE.search(clause) and len(clause) < _LONGEST_CLAUSE:
            return f"whether {clause.strip()}"
    named = re.sub(r"^(is|has|should) | flag$", "", _name_in_words(argument))
    label = _lowered(_described(argument) or named)
    if not label:
        return phrases.things["detail"]
    return f"“{label}”" if phrases.language == "en" else label


def _language_of(argument: Argument) -> str:
    return language_of([Message("user", argument.description)])


def _lowered(text: str) -> str:
    return " ".join(word.lower() if word.istitle() else word for word in text.split())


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
