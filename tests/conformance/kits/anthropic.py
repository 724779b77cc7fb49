import json

import anthropic

from tests.conformance.kit import ORDER_SCHEMA, SIGNATURE, TOOL, Kit, Said, words_of

THINKING = {"type": "thinking", "thinking": "Let me think.", "signature": SIGNATURE}


def event(kind, **fields):
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields}, ensure_ascii=False)}\n\n".encode()


def message(content, stop_reason="end_turn"):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": content,
        "stop_reason": stop_reason,
        "stop_sequence": None,
        "usage": {"input_tokens": 11, "output_tokens": 7},
    }


def events_of(body):
    events = [event("message_start", message=body | {"content": [], "stop_reason": None}), event("ping")]
    for index, block in enumerate(body["content"]):
        emptied, deltas = _in_parts(block)
        events.append(event("content_block_start", index=index, content_block=block | emptied))
        events += [event("content_block_delta", index=index, delta=delta) for delta in deltas]
        events.append(event("content_block_stop", index=index))
    ending = {"stop_reason": body["stop_reason"], "stop_sequence": None}
    return [*events, event("message_delta", delta=ending, usage={"output_tokens": 7}), event("message_stop")]


def _in_parts(block):
    match block["type"]:
        case "text":
            cited = [{"type": "citations_delta", "citation": one} for one in block.get("citations", ())]
            words = [{"type": "text_delta", "text": word} for word in words_of(block["text"])]
            return {"text": ""} | ({"citations": []} if cited else {}), cited + words
        case "thinking":
            return {"thinking": "", "signature": ""}, [
                {"type": "thinking_delta", "thinking": block["thinking"]},
                {"type": "signature_delta", "signature": block["signature"]},
            ]
        case "tool_use" | "server_tool_use":
            text = json.dumps(block["input"])
            parts = ("", text[:5], text[5:])
            return {"input": {}}, [{"type": "input_json_delta", "partial_json": part} for part in parts]
    return {}, []


def blocks_in(events):
    """The content of a raw stream, whose blocks must come one at a time and be numbered from 0."""
    first, *middle, ending, stop = [one.to_dict(warnings=False) for one in events]
    assert [one["type"] for one in (first, ending, stop)] == [
        "message_start",
        "message_delta",
        "message_stop",
    ]
    assert first["message"]["content"] == []
    blocks, growing, arguments = [], None, ""
    for one in middle:
        assert one["index"] == len(blocks)
        assert (growing is None) == (one["type"] == "content_block_start")
        if growing is None:
            growing, arguments = one["content_block"], ""
        elif one["type"] == "content_block_stop":
            blocks.append(growing | ({"input": json.loads(arguments)} if arguments else {}))
            growing = None
        elif one["delta"]["type"] == "input_json_delta":
            arguments += one["delta"]["partial_json"]
        elif one["delta"]["type"] == "citations_delta":
            growing["citations"].append(one["delta"]["citation"])
        else:
            name = one["delta"]["type"].removesuffix("_delta")
            growing[name] += one["delta"][name]
    assert growing is None
    return blocks


def _said(blocks, stop_reason, report):
    texts = [block["text"] for block in blocks if block["type"] == "text"]
    calls = [block["input"] for block in blocks if block["type"] == "tool_use"]
    # The API refuses a history that has a blank text block.
    assert all(text.strip() for text in texts)
    assert stop_reason == ("tool_use" if calls else "end_turn")
    return Said("".join(texts), calls, blocks[:1] == [THINKING], report)


class Messages(Kit):
    path = "/messages"
    sdk = anthropic
    final = "get_final_message"

    def connect(self, base_url, asynchronous=False):
        make = anthropic.AsyncAnthropic if asynchronous else anthropic.Anthropic
        return make(base_url=base_url.removesuffix("/v1"), api_key="sk-caller", max_retries=0, timeout=20)

    def resource(self, client):
        return client.messages

    def request(self, text, tools=False, forced=False):
        request = {"model": "m", "max_tokens": 500, "messages": [{"role": "user", "content": text}]}
        if tools:
            request["tools"] = [{"name": TOOL, "input_schema": ORDER_SCHEMA}]
        return request | ({"tool_choice": {"type": "any"}} if forced else {})

    def followed(self, request, reply, text):
        calls = [block.id for block in reply.content if block.type == "tool_use"]
        results = [{"type": "tool_result", "tool_use_id": call, "content": text} for call in calls]
        later = [
            {"role": "assistant", "content": reply.content},
            {"role": "user", "content": results or text},
        ]
        return request | {"messages": [*request["messages"], *later]}

    def read(self, reply):
        return _said([block.to_dict() for block in reply.content], reply.stop_reason, reply.agentgate)

    def read_events(self, events):
        return _said(blocks_in(events), events[-2].delta.stop_reason, events[-2].agentgate)

    def body(self, said):
        content = [THINKING] if said.reasoning else []
        content += [{"type": "text", "text": said.text}] if said.text else []
        content += [
            {"type": "tool_use", "id": f"toolu_{at}", "name": TOOL, "input": arguments}
            for at, arguments in enumerate(said.calls)
        ]
        return message(content, "tool_use" if said.calls else "end_turn")

    def events(self, said):
        return events_of(self.body(said))

    def error(self, message):
        return {"type": "error", "error": {"type": "rate_limit_error", "message": message}, "request_id": "r"}

    def is_side(self, request):
        return "output_config" in request


KIT = Messages()
