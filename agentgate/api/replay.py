"""Gating recorded traffic, where the recorded reply stands in for the main call."""

import json
from typing import Any

from agentgate.adapters.chat.messages import read_message
from agentgate.adapters.endpoint import Endpoint
from agentgate.adapters.function_model import FunctionModel, as_completion
from agentgate.adapters.json_fields import expect, optional
from agentgate.api.answer import TextStream
from agentgate.api.engine import Engine
from agentgate.api.settings import Settings
from agentgate.conversation.report import Report
from agentgate.errors import CallHeldError
from agentgate.turn.exchange import Upstream


class Replayer:
    def __init__(self, settings: Settings, endpoint: Endpoint | None = None) -> None:
        """The endpoint, if any, serves the side calls, and the main call of a line that has no reply."""
        changed: dict[str, Any] = {"verdict_wait": None, "overlap": False}
        if endpoint is None:
            changed["effort"] = "local"
        if "breaker_failures" not in settings.model_fields_set:
            changed["breaker_failures"] = 0  # Nobody is waiting, and a pause would skip many lines.
        if "db" not in settings.model_fields_set:
            changed["db"] = ":memory:"
        self._engine = Engine(settings.model_copy(update=changed))
        self._endpoint = endpoint

    def replay(self, line: Any) -> Report:
        request = dict(expect(expect(line, dict, "the line").get("request"), dict, "request"))
        if line.get("now") is not None:
            request["agentgate"] = optional(request.get("agentgate"), dict, "agentgate") | {
                "now": line["now"]
            }
        # Nobody is waiting for the text, and a recording has no stream to replay.
        request = {name: value for name, value in request.items() if name not in ("stream", "stream_options")}
        main = self._main_call(line.get("reply"))
        stream = TextStream(
            self._engine.respond(json.dumps(request).encode(), main, side_upstream=self._endpoint)
        )
        try:
            return stream.read_to_end().agentgate
        except CallHeldError as held:
            return Report(**held.report)

    def close(self) -> None:
        self._engine.close()
        if self._endpoint:
            self._endpoint.close()

    def _main_call(self, reply: Any) -> Upstream:
        if reply is None and self._endpoint:
            return self._endpoint
        if not isinstance(reply, str | None):
            expect(reply, dict, "reply")
        completion = as_completion(reply or "")
        for choice in expect(completion["choices"], list, "reply.choices"):
            read_message(expect(choice, dict, "reply.choices").get("message"), "reply")
        return FunctionModel(lambda messages: completion)
