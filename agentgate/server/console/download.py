"""Sending what a blocking writer writes, as fast as the client takes it, with no copy on disk."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TextIO

from agentgate.server.caller import Caller, CallerLeftError
from agentgate.turn.exchange import Head

_CHUNK_BYTES = 2**16


class _Pipe(io.RawIOBase):
    def __init__(self, caller: Caller, head: Head) -> None:
        self._caller, self._head = caller, head
        self._loop = asyncio.get_running_loop()
        self._abandoned = False
        self._sending: asyncio.Task[Any] | None = None

    def abandon(self) -> None:
        """Release the writer, even if it waits on a client that has stopped reading."""
        self._abandoned = True
        if self._sending:
            self._sending.cancel()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        asyncio.run_coroutine_threadsafe(self._send(bytes(data)), self._loop).result()
        return len(data)

    async def _send(self, chunk: bytes) -> None:
        if self._abandoned:
            raise CallerLeftError
        self._sending = asyncio.current_task()
        # The head waits for the first chunk, so that an early failure can still be an error page.
        if self._caller.status is None:
            await self._caller.write(self._head)
        await self._caller.write(chunk)


async def download(caller: Caller, head: Head, write: Callable[[TextIO], None], threads: Executor) -> None:
    """``write`` must write something. If it fails midway, the response is left unfinished."""
    pipe = _Pipe(caller, head)

    def fill() -> None:
        file = io.TextIOWrapper(io.BufferedWriter(pipe, _CHUNK_BYTES), "utf-8", newline="")
        try:
            write(file)
            file.flush()
        finally:
            # Closing the pipe first drops what a failure left in the buffers.
            pipe.close()

    try:
        await asyncio.get_running_loop().run_in_executor(threads, fill)
    finally:
        pipe.abandon()
    await caller.end()
