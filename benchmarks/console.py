"""How long the console's pages take on a large log: `python benchmarks/console.py [ENTRIES]`.

The log is synthetic: entries that the gate really wrote, copied over 90 days among many users, with true
hashes. A million take about 3 GB of the temporary folder. Each page is fetched over loopback from
`agentgate audit serve`, which meanwhile verifies the log. The baseline is the same page on 1,000 entries.
"""

import os
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx

from agentgate import Beliefs, Gate
from agentgate.audit.totals import Totals
from agentgate.conversation.turn import Identity
from agentgate.store import Store, chain
from agentgate.store.encoding import encode_time
from agentgate.testing import ScriptedModel, tool_call

KEY, DAYS, REPEATS, SMALL = "benchmark", 90, 15, 1000
ARGUMENTS = {"type": "object", "properties": {"order_id": {"type": "string"}, "amount": {"type": "number"}}}
REFUND = {"type": "function", "function": {"name": "refund_order", "parameters": ARGUMENTS}}


def samples(db):
    """Rows to copy, and how often each occurs."""
    held = tool_call("refund_order", order_id="A-1042", amount=120)
    for mode in ("enforce", "shadow"):
        with Gate(ScriptedModel("Within five days. " * 20, held), db=db, mode=mode, effort="local") as gate:
            gate.chat("When does my parcel arrive? " * 4)
            gate.chat("Refund order A-1042", tools=[REFUND])
    with Beliefs(db, user="ann") as beliefs:
        beliefs.hold("shipping", "fee", "9 euros", provenance="parametric", confidence=0.95)
        beliefs.correct("shipping", "fee", "5 euros")
    with closing(sqlite3.connect(db)) as connection:
        connection.row_factory = sqlite3.Row
        rows = connection.execute("SELECT * FROM entries WHERE kind IN ('turn', 'revision') ORDER BY at")
        return [dict(row) for row in rows], [60, 8, 20, 4, 8]


def build(db, size, kinds, weights):
    """One entry in ten is the user `heavy`'s, in one conversation. Other users have about fifty."""
    Store(db).close()
    draw, heads, now = random.Random(0), {}, datetime.now(UTC)
    add = f"INSERT INTO entries ({', '.join(kinds[0])}) VALUES (:{', :'.join(kinds[0])})"
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
        for n, sample in enumerate(draw.choices(kinds, weights, k=size)):
            user = "heavy" if n % 10 == 0 else f"user-{draw.randrange(size // 50)}"
            name, length, head = heads.get(user) or (f"{len(heads):032x}", 0, chain.FIRST_HEAD)
            at = encode_time(now - timedelta(days=DAYS) * (1 - n / size))
            conversation = "long" if user == "heavy" else f"{user}-{length // 10}"
            row = sample | {"id": f"e{n:031x}", "turn": f"{n:032x}", "at": at, "user_id": user}
            row |= {"chain": name, "position": length + 1, "conversation": conversation}
            commitment = chain.commitment(row)
            heads[user] = name, length + 1, chain.link_hash(head, commitment)
            connection.execute(add, row)
            connection.execute(
                "INSERT INTO links VALUES (?, ?, ?, ?)", (*heads[user][:2], commitment, heads[user][2])
            )
        owners = ((chain.owner(Identity(user=user)), *head) for user, head in heads.items())
        connection.executemany("INSERT INTO chains (owner, id, length, head) VALUES (?, ?, ?, ?)", owners)
        connection.commit()
        turns = "SELECT turn FROM entries WHERE user_id = 'heavy' AND kind || '' = 'turn' ORDER BY at"
        [turn] = connection.execute(f"{turns} LIMIT 1 OFFSET {size // 40}").fetchone()
    with Store(db) as store:
        began = time.process_time()
        Totals(store).catch_up()
        seconds = time.process_time() - began
    print(f"{size:,} entries, {db.stat().st_size / 2**20:,.0f} MB; first count {seconds:.0f} CPU s")
    return turn


@contextmanager
def console(db):
    command = [sys.executable, "-m", "agentgate", "audit", "serve", "--db", db, "--port", "0"]
    environment = os.environ | {"AGENTGATE_AUDIT_KEY": KEY}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stderr.readline())[0]
            with httpx.Client(
                base_url=url, headers={"authorization": f"Bearer {KEY}"}, trust_env=False, timeout=60
            ) as http:
                yield http
        finally:
            server.terminate()


def pages(turn):
    day = (datetime.now(UTC) - timedelta(days=DAYS // 2)).date()
    return {
        "overview, a year": "overview?period=365d",
        "overview, the heaviest user": "overview?user=heavy",
        "search, a user": "search?user=user-7",
        "search, one day": f"search?since={day}&until={day}",
        "search, held calls": "search?show=held",
        "search, a common word": "search?text=refund",
        "search, an absent word": "search?text=zanzibar",
        "conversation, 21 turns of the longest": f"conversation?turn={turn}",
        "beliefs, the heaviest user": "beliefs?user=heavy",
        "shadow mode": "shadow?period=90d",
        "erasure preview, a user": "erasure?user=user-7",
        "erasure preview, the heaviest user": "erasure?user=heavy",
    }


def timings(http, address):
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        http.get(address).raise_for_status()
        times.append(1000 * (time.perf_counter() - began))
    return times


def main(size):
    with tempfile.TemporaryDirectory() as folder:
        kinds, weights = samples(Path(folder, "samples.db"))
        small, large = Path(folder, "small.db"), Path(folder, "large.db")
        few, many = pages(build(small, SMALL, kinds, weights)), pages(build(large, size, kinds, weights))
        with console(small) as baseline, console(large) as http:
            for client in (baseline, http):
                client.get("records")  # Waits for the server to start.
            print("| Page | Median, ms | Slowest, ms | Times the baseline |\n|---|---|---|---|")
            for name in many:
                base, times = statistics.median(timings(baseline, few[name])), timings(http, many[name])
                median = statistics.median(times)
                print(f"| {name} | {median:.0f} | {max(times):.0f} | {median / base:.1f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
