"""A cache of model calls on disk, so that a stopped run resumes and a repeated one is free."""

import hashlib
import json
import tempfile
import threading
import time
from collections.abc import Generator
from pathlib import Path
from weakref import WeakValueDictionary

from agentgate.adapters.endpoint import Endpoint
from agentgate.errors import ConfigError
from agentgate.turn.exchange import Head, Part


class CachedEndpoint(Endpoint):
    """Stands in for an endpoint, with one file for each successful call.

    A file is named by a hash of ``origin`` and the request, and holds only the response's content type,
    duration and body: no key, URL or other header. ``origin`` tells apart servers whose models share a name.
    """

    def __init__(self, endpoint: Endpoint, folder: Path, *, origin: str = "") -> None:
        self.model = endpoint.model
        self._endpoint = endpoint
        self._folder = folder
        self._origin = origin
        self._lock = threading.Lock()
        self._under_way: WeakValueDictionary[Path, threading.Semaphore] = WeakValueDictionary()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise self._unusable(error) from error

    def __call__(self, body: bytes) -> Generator[Part, None, None]:
        yield from self.timed(body)[0]

    def timed(self, body: bytes) -> tuple[list[Part], float]:
        """The response, and the seconds that it took when the model made it."""
        request = json.dumps([self._origin, json.loads(body)], sort_keys=True)
        path = self._folder / hashlib.sha256(request.encode()).hexdigest()
        # Equal calls made at once wait for the first, so that they are paid for once and agree.
        with self._lock:
            turn = self._under_way.setdefault(path, threading.Semaphore())
        with turn:
            return _read(path) or self._call(body, path)

    def _call(self, body: bytes, path: Path) -> tuple[list[Part], float]:
        started = time.monotonic()
        parts = list(self._endpoint(body))
        seconds = round(time.monotonic() - started, 4)
        if isinstance(head := parts[0], Head) and head.status == 200:
            content = b"".join(part for part in parts if isinstance(part, bytes))
            self._save(path, f"{head.header('content-type')}\t{seconds}\n".encode() + content)
        return parts, seconds

    def models(self) -> list[str]:
        return self._endpoint.models()

    def close(self) -> None:
        """Leaves the endpoint open for its owner, since several gates share it in one run."""

    def _save(self, path: Path, content: bytes) -> None:
        try:
            # Renamed once whole, so that an interrupted run leaves no half of a reply.
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(content)
            Path(file.name).replace(path)
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: OSError) -> ConfigError:
        return ConfigError(
            f"cannot write to {self._folder}: {error.strerror}; pass --cache with another folder"
        )


def _read(path: Path) -> tuple[list[Part], float] | None:
    """None for a file that is absent, or that a crash left empty or damaged. The call is then made again."""
    try:
        heading, _, content = path.read_bytes().partition(b"\n")
        content_type, _, seconds = heading.decode().partition("\t")
        head = Head(200, (("content-type", content_type),))
        return ([head, content], float(seconds or 0)) if content else None
    except (OSError, ValueError):
        return None
