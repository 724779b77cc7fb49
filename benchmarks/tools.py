"""The tool-argument check: its speed, and how often each kind of finding is right.

    python benchmarks/tools.py speed
    python benchmarks/tools.py rates DATA

Times are CPU time. "New" conversations share no text with earlier ones; a "growing" one has been checked
before, all but its last exchange, as in an agent's loop.
"""

import json
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from agentgate.conversation.messages import Message, Tool, ToolCall
from agentgate.conversation.turn import Turn
from agentgate.evals.tools.judging import judge
from agentgate.evals.tools.run import load_sets
from agentgate.sensors.sensed import Situation
from agentgate.sensors.tools import sense_tool_calls
from agentgate.sensors.tools.grounding.verdicts import ORIGINS, Verdict

NOW = datetime(2026, 3, 10, 9, tzinfo=UTC)
TYPES = {"order_id": "string", "amount": "number", "date": "string", "city": "string"}
TOOL = Tool(
    "reship",
    parameters={"properties": {name: {"type": kind} for name, kind in TYPES.items()}, "required": [*TYPES]},
)
CALLS = {
    "stated": {"order_id": "ORD-88231", "amount": 37.5, "date": "2026-03-13", "city": "Lisbon"},
    "one invented": {"order_id": "ORD-88231", "amount": 61.25, "date": "2026-03-13", "city": "Lisbon"},
    "all invented": {"order_id": "ORD-17", "amount": 61.25, "date": "2026-08-19", "city": "Tallinn"},
}
LETTERS = str.maketrans("0123456789-", "bcdfghjklmn")
REQUEST = "Send order ORD-88231 again to Lisbon this Friday, and refund $37.50 for the trouble."


def conversation(turns: int, seed: int, last: int, result: str = "") -> list[Message]:
    """The request comes in the middle, so that the check has to look back for it."""
    messages = []
    for turn in range(turns):
        tag = f"{last if turn == turns - 1 else seed}x{turn}".translate(LETTERS)
        chat = "I ordered 2 lamps on February 3 and one came broken, so what can you do about it?"
        messages += [
            Message("assistant", f"I am sorry to hear that. Let me look at the options for you. ({tag})"),
            Message("user", f"{REQUEST if turn == turns // 2 else chat} ({tag})"),
        ]
    return [*messages, Message("tool", result)] if result else messages


def milliseconds(messages: Sequence[Message], values: dict[str, Any]) -> float:
    situation = Situation(Turn(tuple(messages), (TOOL,), now=NOW), {}, base_price=0.18, max_questions=3)
    call = ToolCall("c1", TOOL.name, json.dumps(values))
    start = time.process_time()
    sense_tool_calls(situation, [call], {})
    return (time.process_time() - start) * 1000


def show(label: str, runs: int, one: Callable[[int], float]) -> None:
    times = sorted(map(one, range(runs)))
    print(f"{label:44} median {statistics.median(times):7.2f} ms   p99 {times[runs * 99 // 100]:7.2f} ms")


def speed() -> None:
    row = '{{"id": "ord_{0}", "item": "Desk lamp", "total": {1}.99, "placed": "2025-11-{2:02}"}}'
    rows = ", ".join(row.format(n, n % 300, n % 28 + 1) for n in range(13_000))
    for name, values in CALLS.items():
        print(
            f"{name}: first call, which loads data, {milliseconds(conversation(10, -1, -1), values):.0f} ms"
        )
    for number, (name, values) in enumerate(CALLS.items()):
        base = 10_000 * (number + 1)

        def timed(turns: int, seed: int, last: int, result: str = "") -> float:
            return milliseconds(conversation(turns, base + seed, base + last, result), values)  # noqa: B023

        show(f"{name}, 10 turns, growing", 300, lambda n: timed(10, 0, n))
        show(f"{name}, 10 turns, new", 300, lambda n: timed(10, 1000 + n, 1000 + n))
        for turns in (100, 1000):
            show(f"{name}, {turns} turns, new", 5, lambda n: timed(turns, turns * 3 + n, n))  # noqa: B023
        show(f"{name}, {len(rows) / 1e6:.1f} MB result", 10, lambda n: timed(10, 0, n, f"[{rows}, {n}]"))


def rates(data: Path) -> None:
    """On the training splits of the licensed sets that label single arguments, and on our own cases."""
    sets = load_sets(data, ["sgd", "when2call"], "train", None)
    sets |= load_sets(Path(__file__).parents[1] / "tests" / "data", ["grounding_cases"], "train", None)
    verdicts = {v.wording.format(origin=origin): v for v in Verdict for origin in ORIGINS.values()}
    counts: defaultdict[Verdict, defaultdict[str, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
    for name, cases in sets.items():
        for outcome in map(judge, cases):
            for argument, right in outcome.labelled_arguments():
                if argument.reason in verdicts:
                    counts[verdicts[argument.reason]][name][right] += 1
    for verdict in Verdict:
        measured = _pooled(counts[verdict].values())
        seen = "  ".join(f"{name} {c[True]}/{c.total()}" for name, c in counts[verdict].items())
        print(f"{verdict.name:15} set {verdict.probability:.2f}  measured {measured:.2f}  {seen}")


def _pooled(counts: Iterable[Counter[bool]]) -> float:
    """Laplace's rule, so that a finding that was seldom seen stays near a half."""
    total = sum(counts, Counter[bool]())
    return (total[True] + 1) / (total.total() + 2)


if __name__ == "__main__":
    rates(Path(sys.argv[2])) if sys.argv[1:2] == ["rates"] else speed()
