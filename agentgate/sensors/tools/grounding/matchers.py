"""Choosing how to look for a value, from its schema, its name and its shape."""

import re
from datetime import UTC, datetime, time

from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding.choices import Flag, Member
from agentgate.sensors.tools.grounding.clocks import Clock
from agentgate.sensors.tools.grounding.days import Day
from agentgate.sensors.tools.grounding.exact import Exact
from agentgate.sensors.tools.grounding.moments import moment_of
from agentgate.sensors.tools.grounding.names import Name
from agentgate.sensors.tools.grounding.number_slots import as_number
from agentgate.sensors.tools.grounding.quantities import Quantity
from agentgate.sensors.tools.grounding.scene import Matcher, Scene
from agentgate.sensors.tools.kinds import Kind, words_of
from agentgate.sensors.tools.mentions import Moment

_FLAGS = {"true": True, "false": False, "yes": True, "no": False}
_TIMESTAMPS = {"time", "timestamp", "at", "date", "epoch", "since", "until", "start", "end"}
_LISTED = re.compile(r"""(['"`])[\w -]{1,30}\1(?:(?:,? or |, ?)\1[\w -]{1,30}\1)+|\(\w+(?:/\w+)+\)""")
_OR = re.compile(" or ")
_OPEN_ENDED = re.compile(r"e\.g|example|instance|such as|\blike\b|\betc\b|format", re.IGNORECASE)
_CRON = re.compile(r"(\d\d?) (\d\d?)(?: [\w*/,?-]+){3}")
_CALENDAR_WORDS = re.compile(
    r"(?i:[\d\W]|t|z|[ap]\.?m|st|nd|rd|th|of|at|utc|gmt|[a-z]{3,6}day|"
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})++"
)


def matchers_for(argument: Argument, kind: Kind | None, scene: Scene) -> list[Matcher]:
    """One for each part of the value that needs a source, such as the day and the hour of a meeting."""
    value, members = argument.value, argument.schema.get("enum")
    text = str(value).strip()
    if isinstance(value, bool) or (text.lower() in _FLAGS and text != "NO"):
        return [Flag(argument, scene, _FLAGS[text.lower()])]
    if kind in ("email", "phone"):
        return [Exact(argument, scene, kind)]
    if kind == "id" and not members:
        return [(Name if " " in text else Exact)(argument, scene, kind)]
    if moment := _moment(argument, text):
        day = [Day(argument, scene, moment, moment.date)] if moment.date else []
        return [*day, *([] if moment.time is None else [Clock(argument, scene, moment, moment.time)])]
    number = None if kind == "address" else as_number(value)
    if number is None and kind in ("amount", "quantity"):
        number = next((mention.values[0] for mention in scene.read(text).numbers), None)  # Such as "$1,200".
    if number is not None and not (isinstance(value, str) and re.match(r"0\d|\d{7}", text) and not kind):
        return [Quantity(argument, scene, number)]
    if isinstance(members, list) or (members := _described_members(argument.description, text)):
        return [Member(argument, scene, members)]
    return [(Exact if number is not None else Name)(argument, scene, kind)]


def _described_members(description: str, text: str) -> list[str]:
    """The options of an enum that is only written out in words: "One of 'on' or 'off'", "(Buy/Sell)"."""
    if text not in description or _OPEN_ENDED.search(description):
        return []
    lists = (
        re.findall(r"\w(?:[\w -]*\w)?", _OR.sub(",", found[0]))
        for found in _LISTED.finditer(description[:1000])
    )
    return next((members for members in lists if text in members), [])


def _moment(argument: Argument, text: str) -> Moment | None:
    if text.isdecimal():
        if len(text) in (10, 13) and text[0] == "1" and _TIMESTAMPS.intersection(words_of(argument.name)):
            instant = datetime.fromtimestamp(int(text[:10]), UTC)
            return Moment(instant.date(), instant.time(), UTC)
        return None
    if cron := _CRON.fullmatch(text):
        return Moment(time=time(int(cron[2]) % 24, int(cron[1]) % 60))
    if (
        len(text) > 64
        or not _CALENDAR_WORDS.fullmatch(text)
        or re.fullmatch(r"\d{1,3}(?:\.\d{1,3}){1,3}", text)
    ):
        return None
    return moment_of(text)
