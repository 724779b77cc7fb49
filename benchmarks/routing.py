"""What a workflow adds to a turn: CPU time beside a turn without one, and the encoder's memory.

    python benchmarks/routing.py [ESTIMATOR_FOLDER]

Simulated customers of an example workflow talk to an instant model through ``Gate``, with the log in memory.
Every message is made unique, so that no reading is reused from another conversation.
"""

import statistics
import sys
import time
from pathlib import Path
from typing import Any

import psutil

from agentgate import Gate
from agentgate.cli.logs import configure_logs
from agentgate.learn.voi.dialogues import Case, generate, load_wording
from agentgate.workflows import load_workflow

WORKFLOW = Path(__file__).parent.parent / "examples" / "workflows" / "train" / "broadband.yaml"
CUSTOMERS = 200
WARM_UP = 10


def unique(text: str, number: int) -> str:
    return " ".join(f"{sentence.rstrip('.')} {number}." for sentence in text.split(". "))


def converse(gate: Gate, case: Case, number: int) -> list[float]:
    """The milliseconds of each turn, over all threads."""
    history: list[dict[str, Any]] = []
    text, times = f"My broadband has a fault. {case.opening}", []
    while True:
        history.append({"role": "user", "content": unique(text, number)})
        start = time.process_time()
        answer = gate.chat(history)
        times.append(1000 * (time.process_time() - start))
        if answer.agentgate.question is None:
            return times
        history.append(answer.message)
        text = case.replies[answer.agentgate.question.about[0]].text


def main() -> None:
    configure_logs()
    workflow = load_workflow(WORKFLOW)
    cases = generate(workflow, load_wording(workflow, WORKFLOW), "train", CUSTOMERS + WARM_UP, seed=0)
    arms: dict[str, dict[str, Any]] = {
        "no workflow": {},
        "workflow": {"workflow": WORKFLOW},
        "workflow, encoder": {"workflow": WORKFLOW, "encoder": True},
    }
    if sys.argv[1:]:
        arms["workflow, estimator"] = {"workflow": WORKFLOW, "estimator": sys.argv[1]}
    plain, process = None, psutil.Process()
    for name, settings in arms.items():
        before = process.memory_info().rss
        with Gate(lambda messages: "OK.", db=":memory:", effort="local", **settings) as gate:
            talks = [converse(gate, case, 1000 + number) for number, case in enumerate(cases)]
            grown = (process.memory_info().rss - before) / 1e6
        times = [one for talk in talks[WARM_UP:] for one in talk]
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        plain = plain or median
        print(
            f"{name:20} {len(times):4} turns  median {median:5.1f} ms ({median / plain:4.1f}x)  "
            f"95th percentile {slow:5.1f} ms  memory +{grown:.0f} MB"
        )


if __name__ == "__main__":
    main()
