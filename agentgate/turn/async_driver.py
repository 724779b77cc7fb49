"""Carries out a turn's steps on asyncio.

Tasks are used only while a side call is under way. Closing or cancelling the turn cancels both calls.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar, cast

from agentgate.conversation.requests import Flow, RunHook, SideCall, SideResult, UseStore
from agentgate.turn.conductor import Conductor
from agentgate.turn.exchange import AsyncUpstream, Head, Part
from agentgate.turn.stepping import Stepper, Storage, timed_out
from agentgate.turn.steps import (
    Afterwards,
    CloseMain,
    OpenMain,
    ReadMain,
    Send,
    StartSensing,
    Step,
    WaitForSensing,
)

T = TypeVar("T")


class AsyncDriver:
    def __init__(
        self,
        upstream: AsyncUpstream,
        side_model: Callable[[SideCall], Awaitable[SideResult]],
        store: Storage,
        *,
        side_timeout: float,
        unfinished: set[asyncio.Task[Any]],
    ) -> None:
        """``unfinished`` gathers work that outlives the turn, for its owner to wait for."""
        self._upstream = upstream
        self._side_model = side_model
        self._store = store
        self._side_timeout = side_timeout
        self._unfinished = unfinished
        self._main: AsyncGenerator[Part, None] | None = None
        self._reading: asyncio.Task[Part | None] | None = None
        self._sensing: asyncio.Task[Any] | None = None

    async def drive(self, conductor: Conductor) -> AsyncGenerator[Part, None]:
        stepper = Stepper(conductor.steps())
        try:
            for step in stepper:
                if isinstance(step, Send):
                    for part in _joined(step.parts):
                        yield part
                else:
                    await self._perform(step, stepper)
        finally:
            if write := conductor.interruption():
                self._store.submit(write)
            if self._sensing:
                self._sensing.cancel()
            await self._close_main()

    async def _run(self, flow: Flow[T]) -> T:
        stepper = Stepper(flow)
        for step in stepper:
            await self._perform(step, stepper)
        return cast(T, stepper.value)

    async def _perform(self, step: Step, stepper: Stepper[Any]) -> None:
        try:
            match step:
                case ReadMain():
                    reading, self._reading = self._reading, None
                    part = reading or self._next_part()
                    stepper.result = await (part if step.seconds is None else _within(step.seconds, part))
                case UseStore():
                    stepper.result = await result_of(self._store.submit(step))
                case SideCall():
                    seconds = min(step.seconds, self._side_timeout)
                    stepper.result = await _within(seconds, self._side_model(step))
                case RunHook():
                    stepper.result = await _within(self._side_timeout, _run_hook(step))
                case OpenMain(body):
                    await self._close_main()
                    self._main = self._upstream(body)
                case CloseMain():
                    await self._close_main()
                case StartSensing(flow):
                    self._sensing = asyncio.create_task(self._run(flow))
                case WaitForSensing():
                    stepper.result = await self._wait_for_sensing(step)
                case Afterwards():
                    self._run_afterwards(step)
        except Exception as error:
            stepper.error = error

    async def _wait_for_sensing(self, step: WaitForSensing) -> Any:
        assert self._sensing
        awaited = [self._sensing]
        if step.or_main:
            self._reading = self._reading or asyncio.create_task(self._next_part())
            awaited.append(self._reading)
        await asyncio.wait(awaited, timeout=step.seconds, return_when=asyncio.FIRST_COMPLETED)
        return self._sensing.result() if self._sensing.done() else None

    def _run_afterwards(self, step: Afterwards) -> None:
        sensing, self._sensing = self._sensing, None

        async def run() -> None:
            result = None
            try:
                result = await sensing if sensing else None
            finally:
                # Also when the loop is shutting down: the turn is then logged without its verdict.
                await self._run(step.flow(result))

        work = asyncio.create_task(run())
        self._unfinished.add(work)
        work.add_done_callback(self._unfinished.discard)

    async def _close_main(self) -> None:
        main, reading = self._main, self._reading
        self._main = self._reading = None
        if reading:
            reading.cancel()
            await asyncio.gather(reading, return_exceptions=True)
        if main:
            await main.aclose()

    async def _next_part(self) -> Part | None:
        assert self._main
        return await anext(self._main, None)


async def result_of(future: Future[T]) -> T:
    """Half the work of ``asyncio.wrap_future``, since the store's futures cannot be cancelled."""
    loop = asyncio.get_running_loop()
    done = loop.create_future()

    def finish() -> None:
        if not done.cancelled():
            done.set_result(None)

    def wake(_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed, so nobody waits.
            loop.call_soon_threadsafe(finish)

    future.add_done_callback(wake)
    await done
    return future.result()


async def _within(seconds: float, work: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await work
    except TimeoutError as error:
        raise timed_out(seconds) from error


async def _run_hook(hook: RunHook) -> Any:
    # In a thread, since it may block. Calling a coroutine function there only makes the coroutine.
    result = await asyncio.to_thread(hook.function, hook.argument)
    return await result if asyncio.iscoroutine(result) else result


def _joined(parts: Sequence[Part]) -> Sequence[Part]:
    """Events that are ready together go out together, since each part costs a server one socket write."""
    if len(parts) == 1 and parts[0]:
        return parts
    heads = [part for part in parts if isinstance(part, Head)]
    body = b"".join(part for part in parts if isinstance(part, bytes))
    return [*heads, body] if body else [*heads]
