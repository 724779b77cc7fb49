"""Whether the unit and the words around a number tie it to an argument, or to something else."""

import re
from decimal import Decimal
from functools import lru_cache

from agentgate.conversation.lazy import cached_property
from agentgate.conversation.terms import terms_of
from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Line, Matcher, Scene, name_terms
from agentgate.sensors.tools.kinds import in_minor_units, kind_of, words_of
from agentgate.sensors.tools.mentions import Mention, conversions
from agentgate.sensors.tools.mentions.units import currency_codes, unit_words

Number = Mention[Decimal]
_HEADS = terms_of(
    "people person persons adult guest passenger traveler traveller rider attendee diner seat ticket party "
    "group pax headcount"
)
_PEOPLE = ("people", "persons", "adults", "guests", "passengers", "tickets", "seats")
_COUNTING = re.compile(r"\b(?:number of|num|count|how many|quantity|qty|size of)\b")
_PLURAL = re.compile(
    r"(?!thanks|towards|always|perhaps|works|sounds|seems|covers|does|goes|needs)[a-z]{2,}[^sui]s"
)
_WORTH = re.compile(r"ings\b|funds|sales|earn|expens|wages|proceeds|dues|credits|degrees|points|[$€£%]")
CALENDAR = {"year", "month", "day", "hour", "minute", "date", "time"}
_NEXT_WORDS = re.compile(r"[ -]?([a-z]+)(?: ([a-z]+))?")
_LAST_WORD = re.compile(r"([a-z_]+)[\"']?(?: (?:is|of|to|at|be|number|no\.))?[\s:=#\"'$€£]{1,4}\Z")
_PRONOUN_BEFORE = re.compile(
    r"\b(?:th(?:at|is|e)|which|another|any|no|other|each|every|an?|some)(?: \w+)? \Z"
)
_LABEL_BEFORE = re.compile(
    r"(?:#|\b(?:order|invoice|ticket|room|dock|gate|floor|flight|route|unit|suite|apt|apartment|account|id|"
    r"no\.|number|version|chapter|platform|terminal|line|bay|aisle|ending(?: in)?|ext|extension|zip|"
    r"size|model|grade|level|type|series|zone|lot|table|seat|pitch|page|age|aged|talla|"
    r"taille|große|taglia) #?)\Z"
)
_AGE_BEFORE = re.compile(r"(?:'s|'m|\bis|\bam|\bbe) turning \Z|\b(?:(?:just|he|she) turn(?:s|ed)) \Z")
_AGE = terms_of("age old year candle")
_ORDERING = re.compile(r"(?:^|[.!?] |\b(?:please|to|you|i|we|and) )order \Z")
_NOT_MONEY = re.compile(
    r"(?:^|_)(?:id|days|count|qty|quantity|zip|year|number|weight|stock|rating|age)(?:_|$)"
)


def as_number(value: object) -> Decimal | None:
    try:
        number = Decimal(str(value))
    except ArithmeticError:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 30 else None


@lru_cache(maxsize=1024)
def _unit_wanted(name: str, description: str) -> str | None:
    known = unit_words("en") | {"c": "celsius", "f": "fahrenheit"}
    words = [word for word in words_of(name) if len(word) > 1 or word in "cfg"]
    described = re.findall(r"(?:\b(?:in|number of|units?:) |\()(?:degrees )?([a-z]+)", description.lower())
    described += re.findall(r"^([a-z]+s)\b", description.lower())  # "Seconds to wait".
    units = [known[word] for word in (*reversed(words), *described) if word in known]
    return units[0] if units else None


def _is_labelled(mention: Number, folded: str) -> bool:
    """As in "order 88231", but not "Order 5 pizzas"."""
    reach = folded, max(mention.start - 14, 0), mention.start
    return bool(_LABEL_BEFORE.search(*reach)) and not (mention.values[0] < 1000 and _ORDERING.search(*reach))


def _is_money(unit: str | None) -> bool:
    return unit in currency_codes() or unit in ("cent", "currency")


class NumberSlot(Matcher):
    """What an argument measures or counts, whatever its value."""

    def __init__(self, argument: Argument, scene: Scene) -> None:
        super().__init__(argument, scene)
        self.kind = kind_of(argument)
        self.unit = "cent" if in_minor_units(argument) else _unit_wanted(argument.name, argument.description)
        self.words = words_of(argument.name)
        self.counts_heads = bool(self.name_terms & _HEADS) or (self.counts and bool(self.topic & _HEADS))

    @cached_property
    def counts(self) -> bool:
        text = self._described
        is_plural = self.argument.schema.get("type") == "integer" and _PLURAL.fullmatch(
            "".join(self.words[-1:])
        )
        things = is_plural and not self.kind and not _WORTH.search(text)
        return not self.unit and bool(things or _COUNTING.search(text) or self.name_terms & _HEADS)

    @cached_property
    def _described(self) -> str:
        return " ".join([*self.words, self.argument.description[:60].lower()])

    def fit(self, mention: Number, reading: Reading, line: Line, least: int = 0) -> int:
        """1 if the words around the number tie it to this argument, -1 if to something else, else 0.

        Fits below ``least`` are not told apart, which often spares reading the text for dates and times.
        """
        folded, unit, start = reading.folded, mention.unit, mention.start
        if unit == "ordinal":
            return -1 if self.counts or self.kind == "amount" else 0
        if unit and (self.counts or self.kind == "amount" or self.unit):
            money = self.kind == "amount" or _is_money(self.unit)
            kin = {unit, *(name for _, name in conversions(Decimal(1), unit))}
            if self.unit in kin or (money and (_is_money(unit) or unit == "pound")):
                return 1
            if not terms_of(unit) & self.topic or f"per {unit}" in self._described:
                return -1
        if folded.startswith(("one way", "one-way", "one time", "one-time", "one-off"), start):
            return -1
        fit = self._fit_by_words(mention, reading, line)
        may_be_a_date = fit >= least and not unit and not CALENDAR.intersection(self.words)
        return -1 if may_be_a_date and self._in_calendar(mention, reading) else fit

    def _fit_by_words(self, mention: Number, reading: Reading, line: Line) -> int:
        folded, unit, start, end = reading.folded, mention.unit, mention.start, mention.end
        following = _NEXT_WORDS.match(folded, end)
        after = (
            terms_of(following[0])
            if following and following[1] not in ("and", "or", "on", "at")
            else frozenset()
        )
        previous = _LAST_WORD.search(folded, max(start - 30, 0), start)
        before = terms_of(previous[1]) if previous else frozenset()
        if before & self.name_terms or after & self.name_terms:
            return 1
        if self.counts_heads and (after & _HEADS or folded.startswith(" of us", end)):
            return 1
        if not unit and (self.unit or self.kind == "amount") and following and following[1] in _PEOPLE:
            return -1
        theirs = {term for name in self.others for term in name_terms(name)} - self.name_terms
        if any(
            (before | after) & name_terms(name) & theirs and as_number(value) is not None
            for name, value in self.others.items()
        ):
            return -1
        if _AGE_BEFORE.search(folded, max(start - 16, 0), start) and self.topic.isdisjoint(_AGE):
            return -1
        if not unit and _is_labelled(mention, folded) and not before & self.topic:
            return -1 if self.counts or self.kind == "amount" or self.unit else 0
        if line.kind == "tool" and self.kind == "amount" and previous and _NOT_MONEY.search(previous[1]):
            return -1
        if folded[start:end] == "one" and _PRONOUN_BEFORE.search(folded, max(start - 24, 0), start):
            return -1
        if self.counts_heads:
            if folded.endswith("for ", 0, start) and not after:
                return 1
            if following and terms_of(following[1]) and (line.kind != "user" or following[1].endswith("s")):
                return 0 if after & self.topic or self.scene.language != "en" else -1
        if after & self.topic:
            # An area or a time is no rate per that area or time.
            return -1 if following and f"per {following[1].rstrip('s')}" in self._described else 1
        if (
            following
            and not unit
            and (self.unit or self.kind == "amount")
            and self.unit != "year"
            and self._counts_a_thing(following[1])
        ):
            return -1
        question = self.scene.question_before(line)
        asked = (
            question
            and "?" in question.text
            and question.terms & (self.name_terms | (_HEADS if self.counts_heads else set()))
        )
        return 1 if asked and not after and len(reading.numbers) == 1 else 0

    def _counts_a_thing(self, noun: str) -> bool:
        """Whether the word after a number is a plural that the call has nothing to do with: "300 flyers"."""
        if self.scene.language != "en" or not _PLURAL.fullmatch(noun) or not (terms := terms_of(noun)):
            return False
        return self.kind != "amount" or terms.isdisjoint(self.scene.tool_terms | self.scene.batch.terms)

    def _in_calendar(self, mention: Number, reading: Reading) -> bool:
        if mention.values[0] > 31 or mention.values[0] % 1:
            return False
        spans = [
            *reading.dates,
            *(clock for clock in reading.times if clock.unit != "hour" or self.counts_heads),
        ]
        return any(span.start <= mention.start and mention.end <= span.end for span in spans)
