import json

import openai

from tests.conformance.kit import ORDER_SCHEMA, SIGNATURE, TOOL, Kit, Said, words_of
from tests.support.replies import DONE, chunk, completion, event, tool_call

REASONING = {"reasoning_details": [{"type": "reasoning.encrypted", "index": 0, "data": SIGNATURE}]}


class Chat(Kit):
    path = "/chat/completions"
    sdk = openai
    final = "get_final_completion"

    def connect(self, base_url, asynchronous=False):
        make = openai.AsyncOpenAI if asynchronous else openai.OpenAI
        return make(base_url=base_url, api_key="sk-caller", max_retries=0, timeout=20)

    def resource(self, client):
        return client.chat.completions

    def request(self, text, tools=False, forced=False):
        request = {"model": "m", "messages": [{"role": "user", "content": text}]}
        if tools:
            request["tools"] = [{"type": "function", "function": {"name": TOOL, "parameters": ORDER_SCHEMA}}]
        return request | ({"tool_choice": "required"} if forced else {})

    def followed(self, request, reply, text):
        message = reply.choices[0].message
        role = {"role": "tool", "tool_call_id": message.tool_calls[0].id} if message.tool_calls else {}
        later = [message.model_dump(exclude_none=True), {"role": "user", "content": text} | role]
        return request | {"messages": [*request["messages"], *later]}

    def read(self, reply):
        message = reply.choices[0].message
        calls = [json.loads(call.function.arguments) for call in message.tool_calls or ()]
        return Said(message.content or "", calls, SIGNATURE in message.to_json(), reply.agentgate)

    def read_events(self, events):
        deltas = [choice.delta for one in events for choice in one.choices]
        [last] = [one for one in events if one.choices and one.choices[0].finish_reason]
        assert [delta.role for delta in deltas if delta.role] == ["assistant"]
        assert len({one.id for one in events}) == 1
        return Said(
            "".join(delta.content or "" for delta in deltas),
            [json.loads(call.function.arguments) for delta in deltas for call in delta.tool_calls or ()],
            any(SIGNATURE in delta.to_json() for delta in deltas),
            last.agentgate,
        )

    def body(self, said):
        body = completion(said.text or None, self._calls(said))
        body["choices"][0]["message"] |= REASONING if said.reasoning else {}
        return body

    def events(self, said):
        deltas = [{"role": "assistant"} | (REASONING if said.reasoning else {})]
        deltas += [{"content": word} for word in words_of(said.text)]
        deltas += [{"tool_calls": [call | {"index": at}]} for at, call in enumerate(self._calls(said))]
        last = chunk({}, "tool_calls" if said.calls else "stop")
        return [*(event(chunk(delta)) for delta in deltas), event(last), DONE]

    def error(self, message):
        return {"error": {"message": message, "type": "rate_limit_error", "param": None, "code": None}}

    def is_side(self, request):
        return "response_format" in request

    def _calls(self, said):
        return [tool_call(TOOL, arguments, f"call_{at}") for at, arguments in enumerate(said.calls)]


KIT = Chat()
