import json
import uuid

import openai

from tests.conformance.kit import ORDER_SCHEMA, SIGNATURE, TOOL, Said, words_of
from tests.conformance.kits.chat import Chat


def frame(event):
    return f"event: {event['type']}\ndata: {json.dumps(event, ensure_ascii=False)}\n\n".encode()


def text_part(text):
    return {"type": "output_text", "text": text, "annotations": [], "logprobs": []}


def new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex.translate(str.maketrans('0123456789', 'ghijklmnop'))}"


class Responses(Chat):
    path = "/responses"
    sdk = openai
    final = "get_final_response"

    def resource(self, client):
        return client.responses

    def request(self, text, tools=False, forced=False):
        request = {"model": "m", "input": [{"role": "user", "content": text}]}
        if tools:
            request["tools"] = [{"type": "function", "name": TOOL, "parameters": ORDER_SCHEMA}]
        return request | ({"tool_choice": "required"} if forced else {})

    def answer(self, reply, text):
        """The user's text, or the result of the reply's call."""
        calls = [item for item in reply.output if item.type == "function_call"]
        if calls:
            return {"type": "function_call_output", "call_id": calls[0].call_id, "output": text}
        return {"role": "user", "content": text}

    def followed(self, request, reply, text):
        output = [item.model_dump(exclude_none=True) for item in reply.output]
        return request | {"input": [*request["input"], *output, self.answer(reply, text)]}

    def read(self, reply):
        calls = [json.loads(item.arguments) for item in reply.output if item.type == "function_call"]
        reasoned = any(getattr(item, "encrypted_content", None) == SIGNATURE for item in reply.output)
        return Said(reply.output_text, calls, reasoned, reply.agentgate)

    def read_events(self, events):
        def of(kind):
            return [event for event in events if event.type == f"response.{kind}"]

        assert [event.sequence_number for event in events] == list(range(len(events)))
        assert (of("created"), of("completed")) == (events[:1], events[-1:])
        final = events[-1].response
        assert events[0].response.id == final.id
        places = [(index, item.id) for index, item in enumerate(final.output)]
        assert [(event.output_index, event.item.id) for event in of("output_item.added")] == places
        done = sorted(of("output_item.done"), key=lambda event: event.output_index)
        assert [event.item for event in done] == final.output
        assert {(one.output_index, one.item_id) for one in events if hasattr(one, "item_id")} <= set(places)
        said = self.read(final)
        assert "".join(event.delta for event in of("output_text.delta")) == said.text
        assert "".join(event.text for event in of("output_text.done")) == said.text
        assert "".join(event.part.text for event in of("content_part.done")) == said.text
        assert [json.loads(event.delta) for event in of("function_call_arguments.delta")] == said.calls
        return said

    def body(self, said):
        reasoning = {"id": new_id("rs"), "type": "reasoning", "summary": [], "encrypted_content": SIGNATURE}
        message = {"id": new_id("msg"), "type": "message", "role": "assistant", "status": "completed"}
        output = [reasoning] if said.reasoning else []
        output += [message | {"content": [text_part(said.text)]}] if said.text else []
        for arguments in said.calls:
            call = {"id": new_id("fc"), "type": "function_call", "call_id": new_id("call"), "name": TOOL}
            output.append(call | {"arguments": json.dumps(arguments), "status": "completed"})
        return {
            "id": new_id("resp"),
            "object": "response",
            "created_at": 1,
            "model": "m",
            "status": "completed",
            "output": output,
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
        }

    def events(self, said):
        return self.framed(self.events_of(self.body(said)))

    def framed(self, events):
        return [frame(event | {"sequence_number": number}) for number, event in enumerate(events)]

    def events_of(self, body):
        begun = body | {"status": "in_progress", "output": []}
        events = [{"type": f"response.{kind}", "response": begun} for kind in ("created", "in_progress")]
        for index, item in enumerate(body["output"]):
            empty = {"message": {"content": []}, "function_call": {"arguments": ""}}.get(item["type"], {})
            events += [
                {"type": f"response.{kind}", "output_index": index, **fields}
                for kind, fields in [
                    ("output_item.added", {"item": item | empty}),
                    *self._filling(item),
                    ("output_item.done", {"item": item}),
                ]
            ]
        return [*events, {"type": "response.completed", "response": body}]

    def is_side(self, request):
        return request.get("store") is False and "text" in request

    def _filling(self, item):
        where = {"item_id": item["id"]}
        if item["type"] == "function_call":
            yield "function_call_arguments.delta", where | {"delta": item["arguments"]}
            yield "function_call_arguments.done", where | {"arguments": item["arguments"], "name": TOOL}
        for position, part in enumerate(item["content"] if item["type"] == "message" else ()):
            where = where | {"content_index": position}
            yield "content_part.added", where | {"part": text_part("")}
            for word in words_of(part["text"]):
                yield "output_text.delta", where | {"delta": word, "logprobs": []}
            yield "output_text.done", where | {"text": part["text"], "logprobs": []}
            yield "content_part.done", where | {"part": part}


KIT = Responses()
