"""Starting the proxy. Everything that can be wrong is checked before the first request is taken."""

import contextlib
import os
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from agentgate.api.settings import Settings
from agentgate.errors import ConfigError
from agentgate.server.address import UpstreamAddress
from agentgate.server.app import create_app
from agentgate.server.limits import Limits
from agentgate.server.loopback import is_loopback
from agentgate.server.upgrades import NoUpgrades
from agentgate.store import Store
from agentgate.store.location import locate

DRAIN_SECONDS = 30
_BACKLOG = 2048
# Longer than clients keep an idle connection, so that it is never closed under a new request.
_IDLE_SECONDS = 120
_OPEN_FILES = 65536
_WORKER_START_SECONDS = 60


class _Workers(Multiprocess):
    def terminate_all(self) -> None:
        super().terminate_all()
        # While this copy stays open, new clients queue for workers that will never take them.
        for listener in self.sockets:
            listener.close()


def check_store(settings: Settings, workers: int) -> None:
    """Opens the database once, so that its faults show here and its tables exist before any worker starts."""
    if settings.mode == "off":
        return
    if workers > 1 and locate(settings.db).in_memory:
        raise ConfigError("workers cannot share a database in memory; give --db a path")
    Store(settings.db).close()


def listen(host: str, port: int, upstream: UpstreamAddress) -> socket.socket:
    if not is_loopback(host):
        raise ConfigError(f"--host {host} would let other machines in, and there are no keys; use 127.0.0.1")
    address = host.strip("[]")
    if upstream.base.port == port and upstream.base.host in (address, "localhost"):
        raise ConfigError(f"the upstream is on port {port}, the proxy's own; choose another with --port")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else str(error)
        raise ConfigError(f"cannot listen on {host}:{port} ({cause}); choose another --port") from error


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/v1" if ":" in host else f"http://{host}:{port}/v1"


def server_config(make_app: Callable[[], ASGIApp], workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        make_app,
        factory=True,
        interface="asgi3",
        workers=workers,
        http=NoUpgrades,
        ws="none",
        lifespan="on",
        backlog=_BACKLOG,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=DRAIN_SECONDS,
        timeout_worker_healthcheck=_WORKER_START_SECONDS,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        # The upstream's are relayed.
        server_header=False,
        date_header=False,
    )


def run(
    listener: socket.socket,
    settings: Settings,
    upstream: UpstreamAddress,
    *,
    workers: int,
    prepare_worker: Callable[[], None],
) -> None:
    """Serve until SIGTERM or SIGINT, then drain and flush. ``prepare_worker`` must be picklable."""
    _allow_many_connections()
    config = server_config(partial(_worker_app, prepare_worker, settings, upstream), workers)
    if workers > 1:
        _Workers(config, sockets=[listener]).run()
        return
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has drained, which would turn a clean stop into a failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    server.run([listener])


def _worker_app(prepare: Callable[[], None], settings: Settings, upstream: UpstreamAddress) -> ASGIApp:
    prepare()
    return create_app(settings, upstream, Limits())


def _allow_many_connections() -> None:
    """A turn takes up to three sockets, and the usual allowance is 256 or 1,024 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
