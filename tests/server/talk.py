"""Requests that the proxy's tests share, and ways to send and read them."""

import json
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support.replies import ambiguous

HELLO = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}
"""Small talk, which needs no side call."""
VAGUE = {"model": "m", "messages": [{"role": "user", "content": "Tell me about Mercury"}]}
WHICH_MERCURY = ambiguous({"the planet": 0.5, "the metal": 0.5}, "Which Mercury do you mean?")
STREAM = {"stream": True}

ACME, GLOBEX, AUDIT = "key-of-acme-0123456789", "key-of-globex-0123456789", "key-of-auditors-0123456789"

_ORDER = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
REFUND_TOOLS = [{"type": "function", "function": {"name": "refund_order", "parameters": _ORDER}}]


def bearer(key):
    return {"authorization": f"Bearer {key}"}


def saying(content, **fields):
    return {"model": "m", "messages": [{"role": "user", "content": content}], **fields}


def text_of(chunks):
    return "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices)


def reply_text(client, request, stream):
    reply = client.chat.completions.create(**request, stream=stream)
    return text_of(reply) if stream else reply.choices[0].message.content


def data_in(content):
    """The data of each event of a stream that ends its lines with LF."""
    events = [event.removeprefix(b"data: ") for event in content.split(b"\n\n") if event]
    return ["[DONE]" if data == b"[DONE]" else json.loads(data) for data in events]


def send_exactly(base_url, method, path, body=None, headers=None):
    """A request whose path no client library has tidied. Gives the status and the JSON body."""
    connection = HTTPConnection(urlsplit(base_url).netloc, timeout=20)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, json.loads(response.read())
    finally:
        connection.close()


def open_request(base_url, body, path="/v1/chat/completions", length=None):
    """A socket on which the request has been sent."""
    content = json.dumps(body).encode()
    connection = socket.create_connection(("127.0.0.1", urlsplit(base_url).port), timeout=20)
    opening = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length or len(content)}\r\n\r\n"
    connection.sendall(opening.encode() + content)
    return connection
