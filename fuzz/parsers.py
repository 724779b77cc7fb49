"""Coverage-guided fuzzing: ``python -m fuzz.parsers TARGET [SECONDS]``.

It carries on past a finding, and prints each kind once, with the input in hex. Exit 1 if there was any.
"""

import logging
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import atheris

HANG_SECONDS = 3


class Hang(BaseException):
    """Not an ``Exception``, so that no sensor's guard can swallow it."""


def _hang(*_: object) -> None:
    raise Hang


def _kind_of(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "agentgate" in Path(frame.filename).parent.parts] or frames
    place = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in ours[:-3:-1])
    return f"{type(error).__name__} at {place}"


def fuzz(target: Callable[[bytes], None], seconds: float) -> None:
    found: set[str] = set()
    runs = 0
    target(b"")
    deadline = time.process_time() + seconds
    signal.signal(signal.SIGVTALRM, _hang)

    def run(data: bytes) -> None:
        nonlocal runs
        runs += 1
        # Processor time, so that a busy machine is not taken for a hang.
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            target(data)
        except (Exception, Hang) as error:
            if (kind := _kind_of(error)) not in found:
                found.add(kind)
                print(f"{kind}: {ascii(str(error))[:160]}\n  {data.hex()}", flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() > deadline:
            print(f"{target.__name__}: {runs} inputs, {len(found)} kinds of finding", flush=True)
            os._exit(bool(found))  # libFuzzer never returns.

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        # A turn takes milliseconds, which is too slow to grow long inputs from an empty one.
        return os.urandom(most) if len(data) < most // 2 or seed % 2 else bytes(atheris.Mutate(data, most))

    atheris.Setup([sys.argv[0], "-max_len=192", "-len_control=0", "-verbosity=0"], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    logging.disable()
    with atheris.instrument_imports(include=["agentgate"], enable_loader_override=False):
        from fuzz.targets import TARGETS
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"name a target: {', '.join(TARGETS)}")
    fuzz(TARGETS[sys.argv[1]], float(sys.argv[2]) if len(sys.argv) > 2 else 60)
