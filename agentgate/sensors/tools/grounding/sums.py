"""Whether a number is a simple sum, share or product of those in the conversation.

Enough operations on enough numbers reach any value, so each operation needs a word that asks for it.
"""

import re
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import combinations, pairwise, product

from agentgate.sensors.tools.grounding import cues
from agentgate.sensors.tools.grounding.reading import Reading
from agentgate.sensors.tools.grounding.scene import Scene
from agentgate.sensors.tools.grounding.tokens import Span

_MOST_NUMBERS = 14
_PASSAGES = 8
_SMALL = 12
_ADDS = re.compile(
    r"\b(?:plus|more|extra|another|add\w*|raise|increase|bump|up|total|together|sum|both|all|combined|"
    r"including|"
    r"(?:warm|high|loud|bright|long|lat|bigg|hott)er|mas|mehr)\b|[+加]"
)
_JOINS = re.compile(r"\b(?:and|und|y|et|e|en|и)\b|[和と]")
_SUBTRACTS = re.compile(
    r"\b(?:minus|less|fewer|decrease|reduce|down|off|rest|remain\w*|difference|balance|except|but|keep\w*|"
    r"leav\w+|"
    r"deduct\w*|overcharg\w+|owe[ds]?|left|(?:cool|cold|low|quiet|dimm|short|earli|small)er|menos|moins|"
    r"weniger)\b|减"
)
_MULTIPLIES = re.compile(
    r"\b(?:each|apiece|per|times|x|an? (?:case|box|pack|hour|day|night|week|month|head|piece)|"
    r"(?:cases|boxes|packs) of|at|cada|chacun\w?|je|jeweils|pro)\b|[×*每各]|\dx"
)
_DIVIDES = re.compile(
    r"\b(?:split|share[ds]?|divide\w*|between|among|evenly|equally|ways|entre|teilen?)\b|平分"
)
_STEP = re.compile(r"\b(?:more|extra|another|fewer|less|double|half)\b")
_ALONE = re.compile(
    r"\b(?:(?:just|only) (?:for )?(?:me|myself)\b(?!,| and)|for myself\b(?! and)|alone|solo|by myself|"
    r"on my own)"
)
_PEOPLE = re.compile(
    r" (?:other |of my |more )?(?:adults?|child|children|kids?|friends?|colleagues?|guests?|others|"
    r"infants?)\b"
)
_COMPANION = re.compile(
    r"\b(?:my|a) (?:wife|husband|partner|(?:girl|boy|best )?friend|m[ou]m|dad|mother|father|son|daughter|"
    r"sister|brother|colleague|boss|client|date)\b"
)
_WITH_ME = re.compile(
    r"\b(?:(?:me|myself)(?:,| and| plus| \+)|and (?:i|me|myself)\b|with (?:my|a|\w+ (?:friends|others|"
    r"colleagues))\b)"
)
_FACTOR = re.compile(
    r"half|halve|double|twice|triple|quarter|a third|two thirds|mitad|moitie|halfte|metade|doble|doppel|半|倍"
)


def follows_from(number: Decimal, unit: str | None, scene: Scene) -> bool:
    if not any(
        line.reading.says(cue) for line in scene.said[:3] for cue in (cues.ARITHMETIC, _SUBTRACTS, _ADDS)
    ):
        return False
    targets = (abs(number), abs(number) / 100) if unit == "cent" else (abs(number),)
    slack = Decimal("0.0051")
    return any(
        abs(result - target) <= slack
        for result in _results(scene, narrow=abs(number) <= _SMALL)
        for target in targets
    )


def headcounts(reading: Reading) -> list[tuple[Decimal, Span]]:
    """How many people a message lists: "just me", "my wife and I", "2 adults and 3 children"."""
    folded = reading.folded
    if alone := _ALONE.search(folded):
        return [(Decimal(1), alone.span())]
    groups = [(m.values[0], (m.start, m.end)) for m in reading.numbers if _PEOPLE.match(folded, m.end)]
    couples = [
        (m.values[0] * 2, (m.start, m.end)) for m in reading.numbers if folded.startswith(" couples", m.end)
    ]
    if couples and not groups:
        return couples
    groups += [(Decimal(1), companion.span()) for companion in _COMPANION.finditer(folded)]
    joins = bool(_WITH_ME.search(folded))
    if len(groups) + joins < 2 or not groups:
        return []
    spans = sorted(span for _, span in groups)
    return [(sum((size for size, _ in groups), Decimal(joins)), (spans[0][0], spans[-1][1]))]


def intervals(reading: Reading, unit: str | None) -> Iterator[tuple[timedelta, Span]]:
    """The lengths of "from 2 till 3:30" and "May 3 to 6". Days are counted with and without the last."""
    for first, last in pairwise(reading.dates):
        length = last.values[0] - first.values[0]
        if length.days > 0:
            yield length, (first.start, last.end)
            if unit == "day":
                yield length + timedelta(1), (first.start, last.end)
    for start, end in pairwise(reading.times):
        minutes = ((b.hour - a.hour) * 60 + b.minute - a.minute for a in start.values for b in end.values)
        yield timedelta(minutes=min(gap % 1440 for gap in minutes)), (start.start, end.end)


def _results(scene: Scene, *, narrow: bool) -> Iterator[Decimal]:
    # Small numbers come about by chance, so only the latest request may supply their parts.
    requests = scene.said[: 1 if narrow else 3]
    words = " ".join(line.reading.gist.folded for line in requests)
    said: list[Decimal] = []
    known: list[Decimal] = []
    shares: list[Decimal] = []
    for line in scene.lines[:_PASSAGES]:
        if narrow and line.kind == "user" and line not in requests and not _STEP.search(words):
            continue
        for mention in line.reading.numbers:
            if mention.unit == "percent":
                shares.append(mention.values[0] / 100)
            elif mention.unit != "ordinal" and line.kind != "assistant":
                (said if line.kind == "user" else known).append(mention.values[0])
    said, known = said[:_MOST_NUMBERS], known[:_MOST_NUMBERS]
    every = said + known
    for share, base in product(shares[:4], every):
        yield from (base * share, base * (1 + share), base * (1 - share))
    if factor := _FACTOR.search(words):
        sizes = {"triple": (3,), "quarter": (0.25, 0.75), "a third": (1 / 3,), "two thirds": (2 / 3,)}.get(
            factor[0], (2,) if factor[0][0] in "dt倍" else (0.5,)
        )
        yield from (base * Decimal(size) for base in every for size in sizes)
    adds = _ADDS.search(words)
    if adds or _JOINS.search(words):
        # A bare "and" joins items whose prices a tool gave, or sums large enough not to be a coincidence.
        parts = every if adds else [part for part in every if part in known or part > 12]
        yield from (
            sum(some, Decimal()) for size in (2, 3) for some in combinations(parts[:_MOST_NUMBERS], size)
        )
        yield from (sum(some, Decimal()) for some in (known, said) if len(some) > 3)
    if _SUBTRACTS.search(words):
        yield from (abs(a - b) for a, b in combinations(every, 2))
    if _MULTIPLIES.search(words) or known:
        factors = every if _MULTIPLIES.search(words) else known
        products = [
            a * b
            for i, a in enumerate(said)
            for j, b in enumerate(factors)
            if (i != j or factors is known) and 1 not in (a, b)
        ]
        yield from (result for result in products if result > 12 or " each" in words)
        if adds and len(every) <= 6:
            yield from (a + b for a in products for b in (*every, *products))
    if " out of " in words:
        yield from (a / b * scale for a, b in combinations(said, 2) if b for scale in (1, 100))
    if _DIVIDES.search(words):
        yield from (a / b for a in every for b in said if b > 1)
