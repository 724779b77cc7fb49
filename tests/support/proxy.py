"""The real proxy, on a loopback port, in a thread of the test's own process."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from agentgate.api.settings import Settings
from agentgate.server.address import UpstreamAddress
from agentgate.server.app import create_app
from agentgate.server.limits import Limits
from agentgate.server.run import drop_stalled_readers, server_config, url_of
from tests.support.upstream import eventually


@contextmanager
def running_proxy(upstream_url, limits=None, settings=None, **keywords):
    """Gives the base URL. On leaving, the proxy has drained and flushed its log."""
    settings = (settings or {}) | keywords
    app = create_app(
        Settings(**{"db": ":memory:"} | settings), UpstreamAddress(upstream_url), limits or Limits()
    )
    server = uvicorn.Server(server_config(lambda: app))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = url_of(listener)
        drop_stalled_readers(listener, (limits or Limits()).silence_seconds)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
