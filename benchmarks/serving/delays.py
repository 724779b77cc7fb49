"""An "act" turn at ``effort: balanced``, against a mock that takes as long as a hosted model."""

import asyncio
import json
import re
from statistics import median

from serving import servers
from serving.servers import Server
from serving.tables import figure, table
from serving.traffic import Timing, WrongReplyError, call, open_client, request_body

TURNS = 30
_GAP_SECONDS = 0.1
_SCREENED_OUT = "Here are the details of my parcel. " * 40
_OPEN = "Can you fix the thing with my order"


async def delays(direct: Server) -> str:
    with servers.agentgate(direct, "balanced") as gate:
        arms = {
            "Direct call": (direct, _OPEN, None),
            "No side call": (gate, _SCREENED_OUT, 0),
            "One side call": (gate, _OPEN, 1),
        }
        async with open_client() as client:
            started: dict[str, list[asyncio.Task[Timing]]] = {name: [] for name in arms}
            for _ in range(TURNS):
                for name, (server, text, _) in arms.items():
                    body = request_body(text, stream=True, model="paced")
                    started[name].append(asyncio.create_task(call(client, server.url, body)))
                    await asyncio.sleep(_GAP_SECONDS)
            timings = {name: await asyncio.gather(*tasks) for name, tasks in started.items()}
    for name, (_, _, side_calls) in arms.items():
        if side_calls is not None:
            _check(timings[name], side_calls)
    floor = median(one.total_ms for one in timings["Direct call"])
    rows = []
    for name, turns in timings.items():
        first, total = median(one.first_token_ms for one in turns), median(one.total_ms for one in turns)
        over = f"{total / floor - 1:+.1%} ({max(one.total_ms for one in turns) / floor - 1:+.1%})"
        rows.append([name, figure(first, "ms"), figure(total, "ms"), over])
    return table(
        [f"{TURNS} turns each", "First token", "Last byte", "Over direct (slowest); target 5%"], rows
    )


def _check(turns: list[Timing], side_calls: int) -> None:
    for turn in turns:
        report = json.loads(re.findall(rb'data: (.*"agentgate".*)', turn.content)[0])["agentgate"]
        if (report["action"], report["side_calls"]) != ("act", side_calls):
            raise WrongReplyError(f"expected to act after {side_calls} side calls, but got {report}")
