"""Looking for cost that grows faster than the input: ``python -m fuzz.growth [SECONDS] [SEED]``.

Each reader gets one short pattern repeated, and then eight times as much of it. Exit 1 on a finding.
"""

import json
import logging
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from agentgate.errors import InputError
from agentgate.workflows import parse_workflow
from fuzz import targets
from fuzz.draws import FRAGMENTS, MARKS
from tests.support.replies import completion

SMALL, FACTOR = 2000, 8
# Linear growth gives 8 and quadratic 64. Below the floor, the clock's noise decides the ratio.
WORST_RATIO, FLOOR_SECONDS = 20, 0.1

_ASKED, _ANSWER, _CHALLENGE = "How long is the refund window?", "It is 60 days.", "No, it's 30 days."


def _workflow(text: str) -> None:
    for document in (text, f"name: a\noptions: {{a: {json.dumps(text)}}}"):
        with suppress(InputError):
            parse_workflow(document)


READERS: dict[str, Callable[[str], None]] = {
    "user's message before a call": targets.ground,
    "tool result": lambda text: targets.ground("Yes", result=text),
    "offer": lambda text: targets.ground("Yes", offer=text),
    "argument": lambda text: targets.ground("Yes", dict.fromkeys(("city", "date", "email", "note"), text)),
    "document": lambda text: targets.dispute(text, _ASKED, _ANSWER, _CHALLENGE),
    "question": lambda text: targets.dispute(targets.POLICY, text, _ANSWER, _CHALLENGE, "ann"),
    "answer": lambda text: targets.dispute(targets.POLICY, _ASKED, text, _CHALLENGE, "bob"),
    "challenge": lambda text: targets.dispute(targets.POLICY, _ASKED, _ANSWER, f"No, {text}"),
    "routing": targets.route,
    "side reply": lambda text: targets.side_turn("readings", completion("{" + text)),
    "workflow": _workflow,
}


def _cost(reader: Callable[[str], None], pattern: str, size: int) -> float:
    # The ending is new each time, so that no cache answers.
    text = pattern * (size // len(pattern)) + str(random.randrange(10**6))
    started = time.process_time()
    reader(text)
    return time.process_time() - started


def _fault(reader: Callable[[str], None], pattern: str) -> str | None:
    if _cost(reader, pattern, SMALL * FACTOR) < FLOOR_SECONDS:
        return None
    small, large = _cost(reader, pattern, SMALL), _cost(reader, pattern, SMALL * FACTOR)
    return f"{small:.3f} s, then {large:.3f} s" if large > max(FLOOR_SECONDS, WORST_RATIO * small) else None


def main(seconds: float = 60, seed: float = 0) -> int:
    chance, trials, findings = random.Random(seed), 0, 0
    while time.process_time() < seconds:
        for name, reader in READERS.items():
            pieces = [chance.choice(chance.choice((FRAGMENTS, MARKS))) for _ in range(chance.randint(1, 3))]
            pattern = chance.choice(("", " ")).join([*pieces, ""])
            try:
                fault = _fault(reader, pattern)
            except Exception as error:
                fault = ascii(error)[:120]
            trials += 1
            if fault:
                findings += 1
                print(f"{name}, {pattern!a}: {fault}", flush=True)
    print(f"{trials} patterns, {findings} findings")
    return bool(findings)


if __name__ == "__main__":
    logging.disable()
    sys.exit(main(*map(float, sys.argv[1:])))
