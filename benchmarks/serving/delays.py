"""An "act" turn at ``effort: balanced``, against a mock that takes as long as a hosted model."""

import asyncio
import json
import re
from statistics import median

from serving import servers
from serving.mock import CHUNKS
from serving.servers import Server
from serving.tables import figure, table
from serving.traffic import Timing, WrongReplyError, call, open_client, request_body

TURNS = 20
_GAP_SECONDS = 0.07
_REQUESTS = {0: "Here are the details of my parcel. " * 40, 1: "Can you fix the thing with my order"}
"""By the number of side calls that each brings about."""
_REPLIES = {f"{CHUNKS} streamed tokens": True, "a tool call": False}
_ROUTES = {"direct": None, "no side call": 0, "one side call": 1}


async def delays(direct: Server) -> str:
    started: dict[tuple[str, str], list[asyncio.Task[Timing]]] = {
        (reply, route): [] for reply in _REPLIES for route in _ROUTES
    }
    with servers.agentgate(direct, "balanced") as gate:
        async with open_client() as client:
            for _ in range(TURNS):
                for (reply, route), tasks in started.items():
                    body = request_body(_REQUESTS[_ROUTES[route] or 0], stream=_REPLIES[reply], model="paced")
                    server = direct if route == "direct" else gate
                    tasks.append(asyncio.create_task(call(client, server.url, body)))
                    await asyncio.sleep(_GAP_SECONDS)
            timings = {arm: await asyncio.gather(*tasks) for arm, tasks in started.items()}
    rows = []
    for (reply, route), turns in timings.items():
        first, total = median(one.first_token_ms for one in turns), median(one.total_ms for one in turns)
        over = ""
        if route != "direct":
            _check(turns, _ROUTES[route])
            floor = median(one.total_ms for one in timings[reply, "direct"])
            over = f"{total / floor - 1:+.1%} ({max(one.total_ms for one in turns) / floor - 1:+.1%})"
        rows.append([f"{reply}, {route}", figure(first, "ms"), figure(total, "ms"), over])
    return table(
        [f"{TURNS} turns each", "First token", "Last byte", "Over direct (slowest); target 5%"], rows
    )


def _check(turns: list[Timing], side_calls: int | None) -> None:
    for turn in turns:
        report = json.loads(re.findall(rb'{.*"agentgate".*', turn.content)[0])["agentgate"]
        if (report["action"], report["side_calls"]) != ("act", side_calls):
            raise WrongReplyError(f"expected to act after {side_calls} side calls, but got {report}")
