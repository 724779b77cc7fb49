"""Typed readers: the numbers, dates, times and names that a text states, with every legitimate reading."""

from agentgate.sensors.tools.mentions.dates import dates_in
from agentgate.sensors.tools.mentions.mention import Mention
from agentgate.sensors.tools.mentions.moments import Moment, as_moment
from agentgate.sensors.tools.mentions.names import names_for
from agentgate.sensors.tools.mentions.numbers import numbers_in
from agentgate.sensors.tools.mentions.spoken import spoken_forms_resolved
from agentgate.sensors.tools.mentions.times import durations_in, times_in
from agentgate.sensors.tools.mentions.units import conversions

__all__ = [
    "Mention",
    "Moment",
    "as_moment",
    "conversions",
    "dates_in",
    "durations_in",
    "names_for",
    "numbers_in",
    "spoken_forms_resolved",
    "times_in",
]
