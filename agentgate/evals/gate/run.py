"""Playing every case in every arm."""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from agentgate.evals.cache import CachedEndpoint
from agentgate.evals.gate.arms import Conversation, Player, Rating, Setup
from agentgate.evals.gate.cases import Case
from agentgate.evals.gate.threshold import by_threshold
from agentgate.evals.progress import in_parallel

T = TypeVar("T")

NEVER, ALWAYS, PROMPT, THRESHOLD, GATE = ARMS = ("never", "always", "prompt", "threshold", "agentgate")


class Point(NamedTuple):
    price: float
    stakes: float

    def utility(self, conversation: Conversation) -> float:
        return self.stakes * conversation.success - self.price * conversation.questions


@dataclass
class Played:
    cases: Sequence[Case]
    at: dict[Point, dict[str, list[Conversation]]] = field(default_factory=dict)
    """Each arm's conversations, in the cases' order, at each point of the sweep."""
    ratings: Sequence[Rating] = ()


def play_all(
    cases: Sequence[Case],
    endpoint: CachedEndpoint,
    setup: Setup,
    arms: Collection[str],
    points: Sequence[Point],
    concurrency: int = 1,
) -> Played:
    """One arm after another, so that the upstream's cache of each arm's prompt stays warm."""
    prices = sorted({point.price for point in points}) if GATE in arms else []
    players: SimpleQueue[Player] = SimpleQueue()

    def each(label: str, play: Callable[[Player, Case], T]) -> list[T]:
        def work(case: Case) -> T:
            player = players.get()
            try:
                return play(player, case)
            finally:
                players.put(player)

        return list(in_parallel(work, cases, label, concurrency))

    with ExitStack() as stack:
        for _ in range(min(concurrency, len(cases))):
            players.put(stack.enter_context(closing(Player(endpoint, setup, prices))))
        needed = {*arms, NEVER, ALWAYS} if THRESHOLD in arms else arms
        plays = {NEVER: Player.never, ALWAYS: Player.always, PROMPT: Player.prompted}
        fixed = {arm: each(arm, play) for arm, play in plays.items() if arm in needed}
        ratings = each(THRESHOLD, Player.rate) if THRESHOLD in arms else []
        swept = each(GATE, partial(_sweep, points)) if GATE in arms else []

    played = Played(cases, ratings=ratings)
    for number, point in enumerate(points):
        found = fixed | {GATE: [conversations[number] for conversations in swept]}
        if ratings:
            found[THRESHOLD] = by_threshold(fixed[NEVER], fixed[ALWAYS], ratings, point.utility)
        played.at[point] = {arm: found[arm] for arm in ARMS if arm in arms}
    return played


def _sweep(points: Sequence[Point], player: Player, case: Case) -> list[Conversation]:
    return [player.gated(case, *point) for point in points]
