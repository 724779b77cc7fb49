"""The time and memory of `audit predictions --out` as the log grows: `python benchmarks/predictions.py`.

The log is synthetic: one entry that the gate really wrote, copied into conversations of ten turns.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from agentgate import Gate
from agentgate.conversation.turn import Identity
from agentgate.store import LogFilter, Store

SIZES, BATCH = (10_000, 100_000), 1000


def sample(db):
    with Gate(lambda messages, **_: "It is on its way. " * 10, db=db, lookahead={"revisions": 1}) as gate:
        gate.chat("When does my parcel arrive?")
    with Store(db) as store:
        return next(store.entries(LogFilter(kind="turn"))).body


def append(transaction, body, numbers):
    for n in numbers:
        keys = {"history_key": f"{n:064x}", "follows": f"{n - 1:064x}"}
        transaction.append(Identity(user=f"user-{n // 10}"), "turn", {**body, **keys}, turn=f"{n:032x}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        body, db, written = sample(Path(folder, "sample.db")), Path(folder, "log.db"), 0
        for size in SIZES:
            with Store(db) as store:
                for start in range(written, size, BATCH):
                    store.write(partial(append, body=body, numbers=range(start, start + BATCH)))
            written = size
            command = [sys.executable, "-m", "agentgate", "audit", "predictions", "--db", db]
            with subprocess.Popen([*command, "--out", f"{folder}/pairs"], stdout=subprocess.DEVNULL) as run:
                usage = os.wait4(run.pid, 0)[2]
            seconds = usage.ru_utime + usage.ru_stime
            print(f"{size:,} turns: {seconds:.1f} CPU s, {usage.ru_maxrss / 1024:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
