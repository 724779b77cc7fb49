"""A real HTTP server on loopback that plays back scripts, byte for byte.

    with MockUpstream() as upstream:
        upstream.main = whole(completion("Paris"))
        upstream.side = ambiguous({"Python": 0.5, "Java": 0.5}, "Which language?")
        client = OpenAI(base_url=upstream.url, api_key="k")

A script is a list of steps: bytes to write, a ``threading.Event`` to wait for, ``HANG`` or ``CLOSE``.
``main`` and ``side`` each hold a script, or a function from a ``Request`` to one.
"""

import asyncio
import json
import threading
import time
from dataclasses import dataclass, field

import httptools

from tests.support.replies import CLOSE, HANG, answer, clear


def eventually(condition, seconds=20):
    """Wait until the condition holds, and give its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return value


@dataclass
class Request:
    connection: int
    method: str = ""
    target: str = ""
    header_list: list = field(default_factory=list)
    body: bytes = b""
    finished: bool = False
    """Whether its script ran to the end."""
    abandoned: bool = False
    """Whether the client closed the connection before that."""

    @property
    def headers(self):
        return dict(self.header_list)

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def is_side(self):
        try:
            return self.json["response_format"]["json_schema"]["name"] == "readings"
        except (ValueError, KeyError, TypeError):
            return False


class MockUpstream:
    def __init__(self):
        self.reset()
        self._connections = []
        self._loop = asyncio.new_event_loop()
        listening = self._loop.create_server(lambda: _Connection(self), "127.0.0.1", 0, backlog=1024)
        self._server = self._loop.run_until_complete(listening)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/v1"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def reset(self):
        self.main = answer("Hello there.")
        self.side = clear()
        self.requests = []

    @property
    def main_calls(self):
        return [request for request in self.requests if not request.is_side]

    @property
    def side_calls(self):
        return [request for request in self.requests if request.is_side]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _stop(self):
        self._server.close()
        for connection in self._connections:
            connection.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)


class _Connection(asyncio.Protocol):
    def __init__(self, upstream):
        self._upstream = upstream
        self._parser = httptools.HttpRequestParser(self)
        self._request = self._playing = None

    def connection_made(self, transport):
        self.transport = transport
        self._number = len(self._upstream._connections)
        self._upstream._connections.append(self)

    def data_received(self, data):
        self._parser.feed_data(data)

    def connection_lost(self, error):
        if self._playing:
            self._request.abandoned = not self._request.finished
            self._playing.cancel()

    def on_message_begin(self):
        self._request, self._body = Request(self._number), []

    def on_url(self, url):
        self._request.target += url.decode()

    def on_header(self, name, value):
        self._request.header_list.append((name.decode().lower(), value.decode()))

    def on_body(self, body):
        self._body.append(body)

    def on_message_complete(self):
        request = self._request
        request.method, request.body = self._parser.get_method().decode(), b"".join(self._body)
        self._upstream.requests.append(request)
        script = self._upstream.side if request.is_side else self._upstream.main
        self._playing = asyncio.create_task(
            self._play(request, script(request) if callable(script) else script)
        )

    async def _play(self, request, script):
        for step in script:
            if step is HANG:
                await asyncio.Future()
            elif step is CLOSE:
                self.transport.close()
            elif isinstance(step, threading.Event):
                while not step.is_set():  # noqa: ASYNC110 - it is set from another thread
                    await asyncio.sleep(0.01)
            else:
                self.transport.write(step)
        request.finished = True
