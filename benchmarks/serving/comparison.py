"""agentgate, the LiteLLM proxy and a bare relay, side by side.

They take turns in short rounds, so that other load on the machine falls on all of them alike.
"""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import mean, median

import aiohttp

from serving import servers
from serving.mock import CHUNKS
from serving.servers import Server
from serving.tables import figure, table
from serving.traffic import CONNECTIONS, call, flood, open_client, request_body

ROUNDS = 5
_SECONDS_EACH = 0.4
_KINDS: dict[str, Callable[[], bytes]] = {
    "call": request_body,
    "named": partial(request_body, named=True),
    "stream": partial(request_body, stream=True),
}
_ROWS = [
    ("Added latency", "call", "ms", "8×"),
    ("Added latency, with a `user`", "named", "ms", "8×"),
    (f"Added over a {CHUNKS}-chunk stream", "stream", "ms", "8×"),
    (f"Requests a second, {CONNECTIONS} connections", "rate", "", "8×"),
    ("CPU a request, one at a time", "call cpu", "ms", ""),
    (f"CPU a request, {CONNECTIONS} connections", "rate cpu", "ms", ""),
    ("CPU a stream", "stream cpu", "ms", ""),
    ("Memory after one request", "idle", "MB", "3×"),
    ("Memory after the run", "loaded", "MB", "3×"),
    ("Launch to first reply", "start", "s", "5×"),
]

Samples = defaultdict[str, list[float]]


async def compare(direct: Server, litellm: Path | None) -> str:
    starters = {"Bare relay": servers.relay, "agentgate": servers.agentgate}
    if litellm:
        starters[f"LiteLLM {servers.litellm_version(litellm)}"] = partial(
            servers.litellm, environment=litellm
        )
    samples: dict[str, Samples] = {name: defaultdict(list) for name in starters}
    with ExitStack() as stack:
        running = {}
        for name, start in starters.items():
            # The first launch compiles bytecode and fills the file cache.
            with start(direct) as first:
                running[name] = server = stack.enter_context(start(direct))
            samples[name]["start"].append(min(first.start_seconds, server.start_seconds))
            samples[name]["idle"].append(server.resident_mb())
        async with open_client() as client:
            for name, server in running.items():
                await _round(client, direct, server, defaultdict(list))
                samples[name]["pace"].append(await flood(client, server.url, 2 * CONNECTIONS))
            for _ in range(ROUNDS):
                for name, server in running.items():
                    await _round(client, direct, server, samples[name])
        for name, server in running.items():
            samples[name]["loaded"].append(server.resident_mb())
    return f"{_table(samples)}\n\n`agentgate --help` takes {_help_seconds():.2f} s (target: under 0.3 s)."


async def _round(client: aiohttp.ClientSession, direct: Server, server: Server, samples: Samples) -> None:
    for kind, body in _KINDS.items():
        times: list[float] = []
        cpu, deadline = server.cpu_seconds(), time.perf_counter() + _SECONDS_EACH
        while len(times) < 3 or time.perf_counter() < deadline:
            times.append((await call(client, server.url, body())).total_ms)
        samples[f"{kind} cpu"].append((server.cpu_seconds() - cpu) * 1000 / len(times))
        floor = [(await call(client, direct.url, body())).total_ms for _ in range(25)]
        samples[kind].append(median(times) - median(floor))
    if samples["pace"]:
        requests, cpu = max(2 * CONNECTIONS, round(samples["pace"][0])), server.cpu_seconds()
        samples["rate"].append(await flood(client, server.url, requests))
        samples["rate cpu"].append((server.cpu_seconds() - cpu) * 1000 / requests)


def _table(samples: dict[str, Samples]) -> str:
    rival = next((name for name in samples if name.startswith("LiteLLM")), None)
    rows = []
    for label, kind, unit, target in _ROWS:
        # The kernel counts CPU time in ticks of 10 ms, which a mean evens out and a median does not.
        middle = mean if kind.endswith("cpu") else median
        row = [label, *(figure(middle(one[kind]), unit) for one in samples.values())]
        if rival:
            ours, theirs = samples["agentgate"][kind], samples[rival][kind]
            low, high = (theirs, ours) if kind == "rate" else (ours, theirs)
            each = [above / below for below, above in zip(low, high, strict=True) if below > 0]
            spread = f" ({min(each):.1f}–{max(each):.1f})" if len(each) > 1 else ""
            row += [f"{middle(high) / middle(low):.1f}×{spread}", target]
        rows.append(row)
    return table(["", *samples, *(["Better by (range of rounds)", "Target"] if rival else [])], rows)


def _help_seconds() -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "agentgate", "--help"], check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return median(times)
