from datetime import date, time, timedelta
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.sensors.tools import mentions

FRIDAY = date(2019, 3, 1)
LANGUAGES = st.sampled_from(["en", "de", "fr", "es", "it", "pt", "nl", "ru", "pl", "tr", "zh", "ja", "ko"])
quick = settings(derandomize=True, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("thirty-seven dollars and fifty cents", "en", [("37.5", "USD")]),
        ("1.2k, a dozen, 15%", "en", [("1200", None), ("12", None), ("15", "percent")]),
        ("a hundred and five, a thousand", "en", [("105", None), ("1000", None)]),
        ("ORD-1234 on 2019-03-01 at 7:30", "en", []),
        ("1.049 € zweiundzwanzig Kilometer", "de", [("1049", "EUR"), ("22", "kilometer")]),
        ("两百五十元", "zh", [("250", "CNY")]),
        ("1万5千円", "ja", [("15000", "JPY")]),
    ],
)
def test_numbers(text, language, expected):
    found = [(m.values[0], m.unit) for m in mentions.numbers_in(text, language)]
    assert found == [(Decimal(value), unit) for value, unit in expected]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("day after tomorrow", "en", ["03-03"]),
        ("Friday next week", "en", ["03-08"]),
        ("in two weeks", "en", ["03-15"]),
        ("11th of this month", "en", ["03-11"]),
        ("end of the month", "en", ["03-31"]),
        ("April 17 to 19", "en", ["04-17", "04-19"]),
        ("I may have sat for 3 days", "en", []),
        ("the first one", "en", []),
        ("18 sept. 2019", "fr", ["09-18"]),
        ("24 de dez. de 2019", "pt", ["12-24"]),
        ("übermorgen", "de", ["03-03"]),
        ("el próximo martes", "es", ["03-05"]),
        ("下周三", "zh", ["03-06"]),
    ],
)
def test_dates(text, language, expected):
    found = [m.values[0].isoformat() for m in mentions.dates_in(text, FRIDAY, language)]
    assert found == [f"2019-{day}" for day in expected]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("quarter to 5 in the afternoon", "en", [time(16, 45)]),
        ("evening 6:15", "en", [time(18, 15)]),
        ("at 3", "en", [time(15), time(3)]),
        ("Mar 5 3pm", "en", [time(15)]),
        ("19:30 2 people", "en", [time(19, 30)]),
        ("at 18 and 4 people", "en", [time(18)]),
        ("at 123 Main St", "en", []),
        ("a table for 4", "en", []),
        ("19h30", "fr", [time(19, 30)]),
        ("晚上七点", "zh", [time(19)]),
        ("halb acht", "de", [time(7, 30), time(19, 30)]),
    ],
)
def test_times(text, language, expected):
    assert [value for m in mentions.times_in(text, language) for value in m.values] == expected


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("45 min", 45), ("an hour and a half", 90), ("half an hour", 30), ("3 nights", 4320)],
)
def test_durations(text, minutes):
    assert [m.values for m in mentions.durations_in(text)] == [(timedelta(minutes=minutes),)]


def test_conversions():
    assert (3750, "cent") in mentions.conversions(Decimal("37.5"), "USD")
    assert (212, "fahrenheit") in mentions.conversions(Decimal(100), "celsius")


def test_moments():
    moment = mentions.as_moment("2019-03-01T19:30:00+02:00")
    assert (moment.date, moment.time) == (FRIDAY, time(19, 30))
    assert moment.zone.utcoffset(None) == timedelta(hours=2)
    assert mentions.as_moment("7 pm") == mentions.Moment(time=time(19))
    assert mentions.as_moment("12 Main Street") is None


@pytest.mark.parametrize(
    ("one", "other"), [("NYC", "New York"), ("München", "Munich"), ("JFK", "New York"), ("DE", "Germany")]
)
def test_names_go_both_ways(one, other):
    assert other.lower() in mentions.names_for(one)
    assert one.lower() in mentions.names_for(other)


def test_one_airport_is_not_another():
    assert "lga" not in mentions.names_for("JFK")


def test_dictation():
    found = mentions.spoken_forms_resolved("maya dot chen at example dot com four one five")
    assert [m.values[0] for m in found] == ["maya.chen@example.com", "415"]


@quick
@given(st.decimals(0, 10**9, places=2), LANGUAGES)
def test_local_numbers_round_trip(number, language):
    [found] = mentions.numbers_in(format_decimal(number, locale=language), language)
    assert found.values[0] == number


@quick
@given(st.dates(date(2000, 1, 1), date(2035, 1, 1)), LANGUAGES, st.sampled_from(["medium", "long", "full"]))
def test_local_dates_round_trip(day, language, style):
    found = mentions.dates_in(format_date(day, style, locale=language), FRIDAY, language)
    assert day in found[0].values


WORDS = (
    "0 7 31 1.5 2020 99:99 7:30 1/2 - . , at to of half past next May Friday week hour pm the 3rd 十 月 $ İ"
)


@quick
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=10).map(" ".join), LANGUAGES)
def test_any_text_gives_spans_inside_it(text, language):
    readers = (mentions.numbers_in, mentions.times_in, mentions.durations_in)
    for found in (*(read(text, language) for read in readers), mentions.dates_in(text, FRIDAY, language)):
        assert all(0 <= m.start < m.end <= len(text) and m.values for m in found)
