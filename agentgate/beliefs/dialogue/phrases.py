"""The words that stand in for the model's, and how to see past them in a history."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from agentgate.beliefs.acknowledgment import templates
from agentgate.beliefs.dialogue.facts import Fact
from agentgate.beliefs.reading.values import Value
from agentgate.conversation.text import clip

QUOTED_CHARS = 400
_QUOTED = re.compile(r"^[^“«„「]{0,120}[“«„「]\s?(.{1,400}?)\s?[”»“」]")


@cache
def phrase_table() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))


def phrase(name: str, language: str, **values: str) -> str:
    """English stands in for a language that the table lacks."""
    return phrase_table().get(language, phrase_table()["en"])[name].format(**values)


def citation(fact: Fact, language: str) -> str:
    """Empty unless a document is the source: a system prompt or a tool's raw result is not for the user."""
    if not fact.quotable:
        return ""
    return phrase(
        "cite", language, source=clip(fact.source or "", 80), text=clip(fact.sentence, QUOTED_CHARS)
    )


def statement(fact: Fact, language: str, *, against_the_user: bool = False) -> str:
    cited = citation(fact, language)
    if fact.value is None or (cited and not (against_the_user and _stands_alone(fact.value))):
        return f"{phrase('checked', language)} {cited}" if cited and against_the_user else cited
    return (
        f"{phrase('stand' if against_the_user else 'state', language, value=fact.value.text)} {cited}".strip()
    )


def _stands_alone(value: Value) -> bool:
    """A yes, a whole sentence or the 2 of "Terminal 2" cannot follow the words "it is"."""
    return value.kind not in ("yes or no", "statement") and not value.is_bare


def as_last_stated(text: str) -> str:
    """An earlier reply, with an opening of ours cut down to the value that it stood by."""
    for language in phrase_table().values():
        if text.startswith(language["checked"]):
            return _QUOTED.sub(r"\1", text.removeprefix(language["checked"]), count=1)
    for pattern in _openings():
        if match := pattern.match(text):
            return f"{match['value']}.\n{text[match.end() :]}"
    return text


@cache
def _openings() -> list[re.Pattern[str]]:
    ours = [text for language in templates().values() for text in language.values()]
    ours += [language["stand"] for language in phrase_table().values()]
    patterns = (re.escape(text.replace("{new}", "{value}")).replace(r"\{old\}", ".{1,200}?") for text in ours)
    return [re.compile(one.replace(r"\{value\}", "(?P<value>.{1,200}?)") + r"(?=\s|$)") for one in patterns]
