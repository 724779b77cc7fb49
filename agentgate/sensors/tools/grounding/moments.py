"""What days and times of day share: the moments beside them, lengths of time and time zones."""

import re
from datetime import UTC, datetime, time, timedelta

from agentgate.conversation.brief_cache import brief_cache
from agentgate.conversation.lazy import cached_property
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding.scene import Matcher, Scene
from agentgate.sensors.tools.kinds import words_of
from agentgate.sensors.tools.mentions import Mention, Moment, as_moment
from agentgate.sensors.tools.mentions.zones import zones_in

moment_of = brief_cache(1024)(as_moment)
_STARTS = {"start", "from", "since", "begin", "after", "first", "min", "in", "checkin"}
_ENDS = {"end", "to", "until", "till", "before", "last", "max", "out", "checkout", "return", "due", "expires"}
NOW = re.compile(
    r"\b(?:now|right away|immediately|asap|currently|current|ahora|maintenant|jetzt|sofort)\b|现在|今すぐ"
)
PASSAGES = 8


class Part(Matcher):
    """The day or the time of day in a value."""

    def __init__(self, argument: Argument, scene: Scene, moment: Moment) -> None:
        super().__init__(argument, scene)
        self.moment = moment
        words = set(words_of(argument.name))
        self.is_end, self.is_start = bool(words & _ENDS), bool(words & _STARTS)

    @cached_property
    def beside(self) -> list[Moment]:
        own = self.argument.value
        return [
            m for value in self.fellows if isinstance(value, str) and value != own and (m := moment_of(value))
        ]

    @cached_property
    def lengths(self) -> list[Mention[timedelta]]:
        return [length for line in self.scene.lines[:PASSAGES] for length in line.reading.durations][:12]

    @cached_property
    def shifts(self) -> set[timedelta]:
        """What to add to a spoken time to get the value's own clock."""
        moment, now = self.moment, self.scene.now
        local = datetime.combine(moment.date or now.date(), moment.time or time(12))
        if moment.time is None or not 1 < local.year < 9999:
            return {timedelta()}
        zone = moment.zone or (UTC if "utc" in words_of(self.argument.name) else None)
        spoken = [z for line in self.scene.said[:4] for z in zones_in(line.reading.gist.text)]
        if zone is None:
            targets = [z for value in self.others.values() for z in zones_in(str(value)[:60])]
            ends = [z.utcoffset(local) for z in (*targets, *spoken)] + [now.utcoffset()]
        else:
            ends = [zone.utcoffset(local)]
        starts = [z.utcoffset(local) for z in spoken]
        if not starts:
            standing = (line for line in self.scene.lines if line.kind == "system")
            starts = [z.utcoffset(local) for line in standing for z in zones_in(line.reading.gist.text)]
            starts += [now.utcoffset()] if zone else []
        found = {end - start for end in ends for start in starts if end is not None and start is not None}
        return found if spoken and zone else found | {timedelta()}
