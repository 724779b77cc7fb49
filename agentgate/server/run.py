"""Starting the proxy. Everything that can be wrong is checked before the first request is taken."""

import contextlib
import gc
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from agentgate.api.engine import Engine
from agentgate.api.keys import MIN_KEY_LENGTH
from agentgate.api.settings import Settings
from agentgate.errors import ConfigError
from agentgate.server.address import UpstreamAddress
from agentgate.server.app import create_app
from agentgate.server.limits import Limits
from agentgate.server.loopback import is_loopback
from agentgate.server.upgrades import NoUpgrades
from agentgate.store.location import locate

DRAIN_SECONDS = 30
_BACKLOG = 2048
# Longer than clients keep an idle connection, so that it is never closed under a new request.
_IDLE_SECONDS = 120
_OPEN_FILES = 65536
_WORKER_START_SECONDS = 60


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        for process in self.processes:
            # While this copy stays open, a worker that dies during a health check is awaited for a minute.
            process.child_conn.close()
        super().keep_subprocess_alive()

    def terminate_all(self) -> None:
        super().terminate_all()
        # While this copy stays open, new clients queue for workers that will never take them.
        for listener in self.sockets:
            listener.close()


def rehearse_start(settings: Settings, workers: int) -> None:
    """Loads once what each worker will, so that a fault is one line here and not a traceback there.

    It also creates the tables before any worker starts. Pruning can be slow, so it is left to the workers.
    """
    if workers > 1 and settings.mode != "off" and locate(settings.db).in_memory:
        raise ConfigError("workers cannot share a database in memory; give --db a path")
    Engine(settings.model_copy(update={"retention": None})).close()


def check_access(host: str, settings: Settings, upstream: UpstreamAddress) -> None:
    if not is_loopback(host):
        if not settings.keys:
            raise ConfigError(
                f"--host {host} would let other machines in, and there are no keys; "
                "use 127.0.0.1, or set one, as in AGENTGATE_KEYS__default=$(openssl rand -hex 24)"
            )
        if settings.audit_key and len(settings.audit_key) < MIN_KEY_LENGTH:
            raise ConfigError(f"beyond loopback, audit_key needs {MIN_KEY_LENGTH} characters or more")
    holds_a_key = settings.upstream_key or any(entry.upstream_key for entry in settings.keys.values())
    if holds_a_key and upstream.authorization:
        raise ConfigError("upstream_key and the password in --upstream both set Authorization; remove one")
    if settings.documents and settings.tenant not in settings.tenants:
        raise ConfigError(
            f"the documents setting loads for the tenant {settings.tenant}, which no key has; "
            "set tenant, or use agentgate documents load --tenant"
        )


def listen(host: str, port: int, upstream: UpstreamAddress) -> socket.socket:
    address = host.strip("[]")
    if upstream.base.port == port and upstream.base.host in _names_of(address):
        raise ConfigError(f"the upstream is on port {port}, the proxy's own; choose another with --port")
    return bind(host, port)


def bind(host: str, port: int) -> socket.socket:
    address = host.strip("[]")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno and error.errno > 0 else str(error)
        raise ConfigError(
            f"cannot listen on {host}:{port} ({cause}); choose another --host or --port"
        ) from error


def _names_of(address: str) -> tuple[str, ...]:
    return (address, "localhost", *{"0.0.0.0": ["127.0.0.1"], "::": ["::1"]}.get(address, ()))


def url_of(listener: socket.socket, path: str = "/v1") -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}{path}" if ":" in host else f"http://{host}:{port}{path}"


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
    drop_stalled_readers(listener, Limits().silence_seconds)
    make_app = partial(_worker_app, prepare_worker, settings, upstream)
    if workers > 1:
        with _shared_folder() as shared:
            _Workers(server_config(partial(make_app, Path(shared)), workers), sockets=[listener]).run()
        return
    serve_here(listener, make_app)


def serve_here(listener: socket.socket, make_app: Callable[[], ASGIApp]) -> None:
    """Serve in this process until SIGTERM or SIGINT."""
    server = uvicorn.Server(server_config(make_app))
    # uvicorn raises the signal again once it has drained, which would turn a clean stop into a failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    server.run([listener])


def _worker_app(
    prepare: Callable[[], None], settings: Settings, upstream: UpstreamAddress, shared: Path | None = None
) -> ASGIApp:
    prepare()
    _collect_less_often()
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    return create_app(settings, upstream, Limits(), shared)


def _collect_less_often() -> None:
    """Turns leave few cycles, and a full collection would walk every imported module while requests wait."""
    gc.freeze()
    gc.set_threshold(10_000)


def _shared_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        return tempfile.TemporaryDirectory(prefix="agentgate-", ignore_cleanup_errors=True)
    except OSError as error:
        raise ConfigError("workers need a folder for their budgets and metrics; set TMPDIR") from error


def _stop_with_the_supervisor() -> None:
    """Workers that outlived a killed supervisor would keep the port from its successor."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)


def drop_stalled_readers(listener: socket.socket, seconds: float) -> None:
    """A client that never reads again would hold its turn for ever. Connections inherit the option."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(seconds * 1000))


def _allow_many_connections() -> None:
    """A turn takes up to three sockets, and the usual allowance is 256 or 1,024 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
