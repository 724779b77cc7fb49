"""The names of days that fall on the same date wherever they are kept."""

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
_FROM_EASTER = {-2: ("good friday", "karfreitag"), 0: ("easter", "ostern", "pâques"), 1: ("easter monday",)}


def feasts_on(day: date) -> tuple[str, ...]:
    return _FIXED.get((day.month, day.day)) or _FROM_EASTER.get((day - easter(day.year)).days, ())
