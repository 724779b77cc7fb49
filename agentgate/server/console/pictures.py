"""The geometry of charts and highlights. Templates draw them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from agentgate.server.console.conversation import Origin, Side, TurnView, text_on
from agentgate.server.console.overview import Interval

_CONTEXT = 40


class Columns(NamedTuple):
    """Two stacked series, as paths in a box 100 high in which each interval is 1 wide."""

    lower: str
    upper: str
    top: float
    """The value that the full height stands for."""


class Piece(NamedTuple):
    text: str
    marked: bool


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0


_SERIES: dict[str, Callable[[Interval], tuple[float, float]]] = {
    "asks": lambda one: (_share(one.asked, one.turns), _share(one.would_ask, one.turns)),
    "held": lambda one: (one.held, one.would_hold),
    "corrections": lambda one: (one.accepted, one.resisted),
    "tokens": lambda one: (one.side_tokens, 0),
    "calls": lambda one: (one.side_calls, 0),
}


def columns(intervals: Sequence[Interval], series: str) -> Columns:
    values = [*map(_SERIES[series], intervals)]
    top = max(map(sum, values))

    def bar(place: int, base: float, value: float) -> str:
        return f"M{place}.1 {100 - 100 * base / top:.1f}v-{100 * value / top:.1f}h.8v{100 * value / top:.1f}z"

    lower = (bar(place, 0, value) for place, (value, _) in enumerate(values) if value)
    upper = (bar(place, base, value) for place, (base, value) in enumerate(values) if value)
    return Columns("".join(lower), "".join(upper), top)


def curve(values: Sequence[int]) -> str:
    """The points of a line in a box 100 high, which stands for the first and largest value."""
    top = max(values[0], 1)
    return " ".join(f"{step},{100 - 100 * value / top:.1f}" for step, value in enumerate(values))


def highlighted(turn: TurnView, side: Side, turns: Sequence[TurnView], most: int) -> list[Piece]:
    """The first ``most`` characters of a message, cut where any turn's arguments were found in it."""
    text = text_on(turn.entry.logged_turn, side)[:most] if turn.entry.logged_turn else ""
    origins = (origin for one in turns for origin in one.origins)
    spans = {(one.start, one.end) for one in origins if (one.turn, one.side) == (turn.entry.turn, side)}
    cuts = sorted({0, len(text), *(min(edge, len(text)) for span in spans for edge in span)})
    return [Piece(text[a:b], any(start <= a < end for start, end in spans)) for a, b in pairwise(cuts)]


def excerpt(origin: Origin, turns: Sequence[TurnView]) -> list[Piece]:
    """The words that an argument came from, with a little on each side."""
    logged = next(one.entry.logged_turn for one in turns if one.entry.turn == origin.turn)
    text = text_on(logged, origin.side) if logged else ""
    end = min(origin.end, origin.start + 5 * _CONTEXT)
    before, after = text[: origin.start], text[end:]
    # Cut between words, where there are any.
    if before[_CONTEXT:]:
        before = "…" + before[-_CONTEXT:].split(" ", 1)[-1]
    if after[_CONTEXT:]:
        after = after[:_CONTEXT].rsplit(" ", 1)[0] + "…"
    return [Piece(before, False), Piece(text[origin.start : end], True), Piece(after, False)]
