"""How fast the log verifies, and in how much memory: `python benchmarks/log.py [ENTRIES]`.

The logs are synthetic. Rates are in CPU time, beside a baseline that only reads and hashes each row.
"""

import multiprocessing
import re
import sqlite3
import sys
import tempfile
import time
from functools import partial
from hashlib import sha256
from pathlib import Path

from agentgate.audit.export import export_lines
from agentgate.audit.lines import write_lines
from agentgate.audit.verify import verify_export, verify_store
from agentgate.beliefs.ledger import Ledger
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.conversation.beliefs import Claim
from agentgate.conversation.turn import Identity
from agentgate.store import LogFilter, Store

TURN = {"request": "When does my refund arrive? " * 10, "reply": {"text": "Within five days. " * 40}}
SHAPES = {"one chain": lambda n: "ann", "a chain each": lambda n: f"user-{n}"}


def fill(records, numbers, user):
    """Nine turns of 1 KB to each belief."""
    for n in numbers:
        who = Identity(user=user(n))
        if n % 10:
            records.append(who, "turn", TURN, turn=f"{n:032x}")
        else:
            Ledger(records, who, BeliefPolicy()).hold(Claim(f"order {n}", "status", "sent", confidence=0.9))


def baseline(db):
    for row in sqlite3.connect(db).execute("SELECT * FROM entries"):
        sha256(repr(row).encode()).digest()


def database(db):
    with Store(db, create=False) as store:
        assert verify_store(store).ok


def export(db):
    assert verify_export(db.with_suffix(".jsonl")).ok


def measure(work, db):
    start = time.process_time()
    work(db)
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return time.process_time() - start, int(peak[1]) / 1024


def main(largest):
    for shape, user in SHAPES.items():
        with tempfile.TemporaryDirectory() as folder, Store(db := Path(folder, "log.db")) as store:
            for start, size in ((0, largest // 4), (largest // 4, largest)):
                store.write(partial(fill, numbers=range(start, size), user=user))
                began = time.monotonic()
                store.scrub()
                print(f"{shape}, {size:,} entries, {db.stat().st_size / 2**20:.0f} MB")
                print(f"  rewritten after an erasure in {time.monotonic() - began:.1f} s")
                with db.with_suffix(".jsonl").open("w") as file:
                    write_lines(export_lines(store, LogFilter()), file)
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    base, _ = pool.apply(measure, (baseline, db))
                    for work in (database, export):
                        seconds, peak = pool.apply(measure, (work, db))
                        rate, ratio = size / seconds, seconds / base
                        print(
                            f"  {work.__name__}: {rate:,.0f}/s, {ratio:.1f}x the baseline, peak {peak:.0f} MB"
                        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 80_000)
