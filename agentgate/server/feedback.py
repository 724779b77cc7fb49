"""The route that takes feedback on a turn."""

import asyncio

from agentgate.adapters.http import JSON
from agentgate.adapters.sse import json_bytes
from agentgate.api.feedback import record_feedback
from agentgate.files import parse_json
from agentgate.server.access import Grant
from agentgate.server.caller import Caller
from agentgate.server.proxy import Proxy
from agentgate.server.refusals import RefusedError
from agentgate.store.feedback import UnknownTurnError

FEEDBACK = "/v1/agentgate/feedback"
MAX_BODY_BYTES = 2**16


async def take_feedback(proxy: Proxy, caller: Caller, grant: Grant) -> None:
    if caller.method != "POST":
        raise RefusedError(405, "method_not_allowed", f"send feedback with POST {FEEDBACK}")
    fields = parse_json(await caller.body(MAX_BODY_BYTES))
    try:
        entry = await asyncio.to_thread(record_feedback, proxy.store, grant.allowance.tenant, fields)
    except UnknownTurnError as error:
        raise RefusedError(404, "unknown_turn", str(error)) from error
    await caller.write_whole([JSON, json_bytes({"id": entry.id, "turn": entry.turn, **entry.body})])
