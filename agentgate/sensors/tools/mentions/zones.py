"""The time zones that a text names."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from agentgate.conversation.brief_cache import brief_cache

_EVERYDAY = {
    "America/Los_Angeles": "PT PST PDT pacific california",
    "America/Denver": "MT MST MDT mountain",
    "America/Chicago": "CT CST CDT central",
    "America/New_York": "ET EST EDT eastern",
    "Europe/London": "BST uk",
    "Europe/Paris": "CET CEST MEZ MESZ",
    "Asia/Kolkata": "IST india",
    "Asia/Tokyo": "JST japan",
    "Asia/Seoul": "KST korea",
    "Asia/Shanghai": "china beijing",
    "Asia/Singapore": "SGT",
    "Australia/Sydney": "AEST AEDT",
}
_ZONE = re.compile(
    r"\b(?:(?:UTC|GMT)(?P<hours>[-+]\d\d?)?(?::(?P<minutes>\d\d))?|(?P<id>[A-Z][a-z]+/[A-Z][\w/]+)"
    r"|(?i:(?:(?<=[\d ][ap]m )|(?<=:\d\d )|(?<=noon ))(?P<after>[a-z]+(?: [a-z]+)?)"
    r"|(?P<before>(?:[a-z]+ )?[a-z]+) time)|(?P<short>[A-Z]{3,4}))\b"
)


@brief_cache(512)
def zones_in(text: str) -> tuple[tzinfo, ...]:
    """Offsets, zone ids, and names that stand beside a time: "9am Pacific", "Tokyo time"."""
    found: list[tzinfo] = []
    for match in _ZONE.finditer(text):
        if name := match["id"] or match["after"] or match["before"] or match["short"]:
            names = (name, *name.split())
            key = next(filter(None, (_keys().get(n) or _keys().get(n.lower()) for n in names)), None)
            found += [ZoneInfo(key)] if key else []
        elif abs(hours := int(match["hours"] or 0)) < 15:
            minutes = int(match["minutes"] or 0) * (-1 if hours < 0 else 1)
            found.append(timezone(timedelta(hours=hours, minutes=minutes)) if hours else UTC)
    return tuple(found)


@cache
def _keys() -> dict[str, str]:
    known = available_timezones()
    places = [key for key in known if "/" in key and not key.startswith(("Etc", "US", "Canada", "Brazil"))]
    keys = {key.rpartition("/")[2].replace("_", " ").lower(): key for key in sorted(places)}
    everyday = {name: key for key, names in _EVERYDAY.items() if key in known for name in names.split()}
    return keys | {key: key for key in known if "/" in key} | everyday
