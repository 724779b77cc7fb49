"""Many streams at once, many requests in a row, and a database that another program has locked."""

import asyncio
import resource
import sqlite3
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import aiohttp

from serving import servers
from serving.servers import Server
from serving.tables import figure, table
from serving.traffic import CONNECTIONS, Timing, call, flood, open_client, request_body

STREAMS = 1000
REQUESTS = 100_000
LOCKED_SECONDS = 4
_STEPS = 10


async def streams(direct: Server) -> str:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "log.db")
        with servers.agentgate(direct, db=db) as gate:
            async with open_client() as client:
                idle, cpu = gate.resident_mb(), gate.cpu_seconds()
                bodies = [request_body(stream=True, model="slow", named=True) for _ in range(STREAMS)]
                ended = asyncio.gather(
                    *(call(client, gate.url, one) for one in bodies), return_exceptions=True
                )
                peak, most_open = idle, 0
                while not ended.done():
                    peak, most_open = max(peak, gate.resident_mb()), max(most_open, await _open(client, gate))
                    await asyncio.wait([ended], timeout=1)
                cpu = gate.cpu_seconds() - cpu
        errors = sum(not isinstance(one, Timing) for one in ended.result())
        row = [f"{most_open:,}", f"{errors:,}", f"{_turns_in(db) - 1:,}", f"{idle:.0f} → {peak:.0f} MB"]
    header = ["Streams open at once", "Errors", "Turns logged", "Memory", "CPU a stream"]
    return table(header, [[*row, figure(cpu * 1000 / STREAMS, "ms")]])


async def memory(direct: Server) -> str:
    """The database grows with every request, so the CPU column also shows what its size costs."""
    rows, each = [], REQUESTS // _STEPS
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "log.db")
        with servers.agentgate(direct, db=db) as gate:
            async with open_client() as client:
                for step in range(1, _STEPS + 1):
                    cpu = gate.cpu_seconds()
                    await flood(client, gate.url, each, partial(request_body, named=True))
                    cpu = (gate.cpu_seconds() - cpu) * 1000 / each
                    rows.append([f"{step * each:,}", f"{gate.resident_mb():.1f} MB", figure(cpu, "ms")])
        logged = f"{_turns_in(db) - 1:,} turns were logged."
    return f"{table(['After requests', 'Memory', 'CPU a request'], rows)}\n\n{logged}"


async def blocking(direct: Server) -> str:
    """Whatever holds the event loop holds ``/healthz`` too."""
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "log.db")
        with servers.agentgate(direct, db=db) as gate:
            async with open_client() as client:
                rows = [await _health(client, gate, "Idle", asyncio.create_task(asyncio.sleep(1)))]
                with closing(sqlite3.connect(db, isolation_level=None)) as other:
                    other.execute("BEGIN IMMEDIATE")
                    waiting = asyncio.create_task(flood(client, gate.url, CONNECTIONS))
                    await asyncio.sleep(LOCKED_SECONDS / 2)  # By now each turn has reached its write.
                    label = f"{CONNECTIONS} turns wait {LOCKED_SECONDS} s for a locked database"
                    pause = asyncio.create_task(asyncio.sleep(LOCKED_SECONDS / 2))
                    rows.append(await _health(client, gate, label, pause))
                    if waiting.done():
                        raise RuntimeError("turns were answered while the log was locked")
                await waiting
    if servers.has_encoder():
        with servers.agentgate(direct, encoder=True) as gate:
            async with open_client() as client:
                await _route(client, gate, 2)
                routing = asyncio.create_task(_route(client, gate, 40))
                rows.append(await _health(client, gate, "The encoder reads one turn after another", routing))
    return table(["`/healthz` while", "Probes", "Median", "Slowest"], rows)


async def _route(client: aiohttp.ClientSession, gate: Server, turns: int) -> None:
    for turn in range(turns):
        text = " ".join(f"My broadband keeps doing something odd, on day {turn}{day}." for day in range(8))
        async with client.post(f"{gate.url}/chat/completions", data=request_body(text, stream=True)) as reply:
            if b'"degraded":[]' not in await reply.read():
                raise RuntimeError("a turn with the encoder failed")


async def _health(
    client: aiohttp.ClientSession, gate: Server, label: str, work: asyncio.Task[None]
) -> list[str]:
    times = []
    while not work.done():
        began = time.perf_counter()
        async with client.get(gate.url.replace("/v1", "/healthz"), raise_for_status=True) as response:
            await response.read()
        times.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(0.005)
    await work
    return [label, str(len(times)), figure(median(times), "ms"), figure(max(times), "ms")]


async def _open(client: aiohttp.ClientSession, gate: Server) -> int:
    async with client.get(gate.url.replace("/v1", "/metrics")) as response:
        return round(float((await response.text()).partition("\nagentgate_requests_open ")[2].split()[0]))


def _turns_in(db: Path) -> int:
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("SELECT count(*) FROM entries WHERE kind = 'turn'").fetchone()[0]


def allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * STREAMS if hard == resource.RLIM_INFINITY else min(4 * STREAMS, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
