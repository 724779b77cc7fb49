"""Recall among a million beliefs, as a ratio to recall among a thousand.

    python benchmarks/beliefs.py [BELIEFS]

A third of them belong to one user, a third are shared, and the rest are spread over many users. Words
follow a Zipf law, so every message has terms that a large part of the beliefs share. The rows are written
in bulk, without their log entries.
"""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from agentgate.beliefs.ledger import Ledger
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.beliefs.values import belief_key
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.store import Store
from agentgate.store.beliefs import owner_of

VOCABULARY = 50_000
TERMS_IN_A_MESSAGE = 12
RECALLS = 300


def word(chance: random.Random) -> str:
    return f"w{int(VOCABULARY ** chance.random())}"


def fill(path: Path, count: int) -> None:
    Store(path).close()
    chance = random.Random(0)
    owners = [("heavy", "own", count // 3), (None, "shared", count // 3)]
    owners += [(f"user{number}", "own", 33) for number in range(count // 99)]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("PRAGMA cache_size = -500000")
        [(index,)] = database.execute("SELECT sql FROM sqlite_master WHERE name = 'belief_terms_by_key'")
        database.execute("DROP INDEX belief_terms_by_key")
        for user, scope, share in owners:
            owner, rows, terms = owner_of("default", user, scope), [], []
            for number in range(share):
                subject, attribute, at = word(chance), f"a{number}", f"2026-01-01T00:00:00.{number:06}Z"
                key = belief_key(subject, attribute)
                body = f'{{"subject":"{subject}","attribute":"{attribute}","value":"30 days"}}'
                rows.append((owner, scope, key, "default", user, None, "", at, body))
                terms += [(owner, scope, term, at, key) for term in {subject, word(chance), "day"}]
            database.executemany("INSERT INTO beliefs VALUES (?,?,?,?,?,?,?,?,?)", sorted(rows))
            database.executemany("INSERT INTO belief_terms VALUES (?,?,?,?,?)", sorted(terms))
        database.execute(index)


def milliseconds(store: Store, user: str, *, resolved: bool) -> list[float]:
    """Processor time inside the transaction, which other programs on the machine do not inflate."""
    chance, who = random.Random(1), Identity(user=user)

    def recall(records):
        terms = {"day", *(word(chance) for _ in range(TERMS_IN_A_MESSAGE - 1))}
        start = time.thread_time()
        found = (
            Ledger(records, who, BeliefPolicy()).recall(terms, 8)
            if resolved
            else records.recall(who, terms, 8)
        )
        elapsed = time.thread_time() - start
        assert found
        return elapsed * 1000

    return sorted(store.run(UseStore(recall)) for _ in range(RECALLS))


def main() -> None:
    baseline = {}
    for count in (1000, int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            fill(Path(folder, "beliefs.db"), count)
            with Store(Path(folder, "beliefs.db")) as store:
                for user, resolved in (("user0", False), ("heavy", False), ("heavy", True)):
                    times = milliseconds(store, user, resolved=resolved)
                    median = statistics.median(times)
                    ratio = median / baseline.setdefault((user, resolved), median)
                    print(
                        f"{count:>9,} beliefs  {user:<5}  {'Ledger' if resolved else 'Records':<7}"
                        f"  median {median:.2f} ms  p95 {times[RECALLS * 95 // 100]:.2f} ms  {ratio:.1f}x"
                    )


if __name__ == "__main__":
    main()
