"""The proxy as a real process, and an upstream on blocking sockets, which resets and feels back-pressure."""

import os
import re
import socket
import struct
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil

from tests.support.upstream import eventually

RESET = object()
"""End the connection with a TCP reset."""


@contextmanager
def proxy_process(upstream_url, folder, *options):
    """Gives the process and its base URL. Its database is ``log.db`` in the folder."""
    command = [sys.executable, "-m", "agentgate", "serve", "--port", "0", "--upstream", upstream_url]
    command += ["--db", str(folder / "log.db"), "--effort", "local", *options]
    said = folder / "stderr.txt"
    # A killed proxy leaves its temporary folder behind.
    environment = os.environ | {"TMPDIR": str(folder)}
    with said.open("w") as stderr, psutil.Popen(command, stderr=stderr, env=environment) as process:
        try:
            yield process, eventually(lambda: re.search(r"serving (\S+)\s", said.read_text()), 60)[1]
        finally:
            with suppress(psutil.NoSuchProcess):
                for one in [process, *process.children(recursive=True)]:
                    one.kill()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class SocketUpstream(ThreadingHTTPServer):
    """Plays ``script`` to each request: bytes to write, an event to wait for, or ``RESET``."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.play([])
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def play(self, script):
        self.script, self.calls, self.written, self.abandoned = script, [], 0, threading.Event()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def shutdown_request(self, request):
        # The usual shutdown would send a FIN ahead of the reset.
        request.close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        upstream, abandoned = self.server, self.server.abandoned
        upstream.calls.append(self.rfile.read(int(self.headers["content-length"])))
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
        try:
            for step in upstream.script:
                if step is RESET:
                    self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                    return
                if isinstance(step, threading.Event):
                    step.wait(60)
                else:
                    self.connection.sendall(step)
                    upstream.written += len(step)
        except ConnectionError:
            abandoned.set()
