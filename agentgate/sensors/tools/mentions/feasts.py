"""The names of days that are widely kept."""

from datetime import date

from dateutil.easter import easter

_FIXED = {
    (1, 1): ("new year", "neujahr", "jour de l'an", "año nuevo", "元旦"),
    (2, 14): ("valentine", "valentinstag", "saint-valentin", "san valentín"),
    (10, 31): ("halloween",),
    (12, 24): ("christmas eve", "heiligabend", "nochebuena"),
    (12, 25): ("christmas", "xmas", "weihnachten", "noël", "navidad", "natal", "natale", "圣诞节"),
    (12, 26): ("boxing day",),
    (12, 31): ("new year's eve", "new years eve", "silvester", "nochevieja", "大晦日"),
}
_BY_WEEKDAY = {
    (5, 2, 6): ("mother's day", "mothers day"),
    (6, 3, 6): ("father's day", "fathers day"),
    (9, 1, 0): ("labor day",),
    (11, 4, 3): ("thanksgiving",),
}
"""By month, which one of its weekday in the month, and weekday."""
_FROM_EASTER = {-2: ("good friday", "karfreitag"), 0: ("easter", "ostern", "pâques"), 1: ("easter monday",)}


def feasts_on(day: date) -> tuple[str, ...]:
    if named := _BY_WEEKDAY.get((day.month, (day.day + 6) // 7, day.weekday())):
        return named
    return _FIXED.get((day.month, day.day)) or _FROM_EASTER.get((day - easter(day.year)).days, ())
