"""What ten times the history costs a turn, and what ten times the database does."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from agentgate.beliefs.ledger import Ledger
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.conversation.beliefs import Claim
from agentgate.conversation.turn import Identity
from agentgate.store import Store
from agentgate.store.transaction import Transaction
from serving import servers
from serving.servers import Server
from serving.tables import figure, table
from serving.traffic import USERS, call, open_client, request_body

HISTORIES = (10, 100, 1000, 10_000)
ENTRIES = (5_000, 50_000)
_ROUNDS = 4
_TURN = {"request": "When does my refund arrive? " * 10, "reply": {"text": "Within five days. " * 40}}

Arm = tuple[str, Server, Callable[[], bytes], int]
"""A label, a server, its requests, and how many of them make a round."""


async def growth(direct: Server) -> str:
    with servers.agentgate(direct) as gate:
        rows = await _rows(
            [
                (f"{size:,} messages", gate, partial(request_body, history=size), max(2, 600 // size))
                for size in HISTORIES
            ]
        )
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        arms: list[Arm] = []
        for size in ENTRIES:
            db = Path(folder, f"{size}.db")
            with Store(db) as store:
                store.write(partial(_fill, size=size))
            gate = stack.enter_context(servers.agentgate(direct, db=db))
            arms.append((f"{size:,} log entries", gate, partial(request_body, named=True), 100))
        rows += await _rows(arms)
    return table(["", "Time a turn", "CPU a turn", "Over a tenth of the size; target 10× at most"], rows)


def _fill(records: Transaction, size: int) -> None:
    """Nine turns to each belief, and every belief shares a word with the requests."""
    for number in range(size):
        who = Identity(user=f"user-{number // 10 % USERS}")
        if number % 10:
            records.append(who, "turn", _TURN, turn=f"{number:032x}")
        else:
            Ledger(records, who, BeliefPolicy()).hold(
                Claim(f"order {number}", "status", "sent", confidence=0.9)
            )


async def _rows(arms: Sequence[Arm]) -> list[list[str]]:
    times: list[list[float]] = [[] for _ in arms]
    cpu = [0.0] * len(arms)
    async with open_client() as client:
        for _ in range(_ROUNDS):
            for index, (_, server, body, count) in enumerate(arms):
                before = server.cpu_seconds()
                times[index] += [(await call(client, server.url, body())).total_ms for _ in range(count)]
                cpu[index] += (server.cpu_seconds() - before) * 1000 / (count * _ROUNDS)
    return [
        [
            label,
            figure(median(times[index]), "ms"),
            figure(cpu[index], "ms"),
            f"{cpu[index] / cpu[index - 1]:.1f}×" if index else "",
        ]
        for index, (label, *_) in enumerate(arms)
    ]
