"""Carries out a turn's steps for a blocking caller.

Threads are used only while a side call is under way; otherwise the main call runs in the caller's
thread. A blocked read cannot be interrupted, so a cancelled call is closed when that read returns.
"""

import asyncio
import contextvars
import math
import threading
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar, cast

from agentgate.conversation.requests import Flow, RunHook, SideCall, SideResult, UseStore
from agentgate.turn.conductor import Conductor
from agentgate.turn.exchange import Part, Upstream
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


class SyncDriver:
    def __init__(
        self,
        upstream: Upstream,
        side_model: Callable[[SideCall], SideResult],
        store: Storage,
        *,
        side_timeout: float,
        unfinished: set[Future[Any]],
    ) -> None:
        """``unfinished`` gathers work that outlives the turn, for its owner to wait for."""
        self._upstream = upstream
        self._side_model = side_model
        self._store = store
        self._side_timeout = side_timeout
        self._unfinished = unfinished
        self._main: Generator[Part, None, None] | None = None
        self._reading: Future[Part | None] | None = None
        self._sensing: Future[Any] | None = None

    def drive(self, conductor: Conductor) -> Generator[Part, None, None]:
        stepper = Stepper(conductor.steps())
        try:
            for step in stepper:
                if isinstance(step, Send):
                    yield from step.parts
                else:
                    self._perform(step, stepper)
        finally:
            self._close_main()
            if write := conductor.interruption():
                self._store.submit(write)

    def _run(self, flow: Flow[T]) -> T:
        stepper = Stepper(flow)
        for step in stepper:
            self._perform(step, stepper)
        return cast(T, stepper.value)

    def _perform(self, step: Step, stepper: Stepper[Any]) -> None:
        try:
            match step:
                case ReadMain():
                    if step.seconds is not None and not wait([self._read_aside()], step.seconds).done:
                        raise timed_out(step.seconds)
                    reading, self._reading = self._reading, None
                    stepper.result = reading.result() if reading else self._next_part(self._main)
                case UseStore():
                    stepper.result = self._store.submit(step).result()
                case SideCall():
                    stepper.result = self._in_time(lambda: self._side_model(step), step.seconds)
                case RunHook():
                    stepper.result = self._in_time(lambda: _run_hook(step))
                case OpenMain(body):
                    self._close_main()
                    self._main = self._upstream(body)
                case CloseMain():
                    self._close_main()
                case StartSensing(flow):
                    self._sensing = _in_thread(lambda: self._run(flow))
                case WaitForSensing():
                    stepper.result = self._wait_for_sensing(step)
                case Afterwards():
                    self._run_afterwards(step)
        except Exception as error:
            stepper.error = error

    def _in_time(self, work: Callable[[], T], seconds: float = math.inf) -> T:
        calling, seconds = _in_thread(work), min(seconds, self._side_timeout)
        if not wait([calling], seconds).done:
            raise timed_out(seconds)
        return calling.result()

    def _read_aside(self) -> Future[Part | None]:
        main = self._main
        self._reading = self._reading or _in_thread(lambda: self._next_part(main))
        return self._reading

    def _wait_for_sensing(self, step: WaitForSensing) -> Any:
        assert self._sensing
        awaited = [self._sensing]
        if step.or_main:
            awaited.append(self._read_aside())
        wait(awaited, step.seconds, FIRST_COMPLETED)
        return self._sensing.result() if self._sensing.done() else None

    def _run_afterwards(self, step: Afterwards) -> None:
        sensing = self._sensing
        # Not a daemon, so that a script which ends here still logs its last turn.
        work = _in_thread(lambda: self._run(step.flow(sensing.result() if sensing else None)), daemon=False)
        self._unfinished.add(work)
        work.add_done_callback(self._unfinished.discard)

    def _close_main(self) -> None:
        main, reading = self._main, self._reading
        self._main = self._reading = None
        if main and reading:
            reading.add_done_callback(lambda _: main.close())
        elif main:
            main.close()

    @staticmethod
    def _next_part(main: Generator[Part, None, None] | None) -> Part | None:
        assert main
        return next(main, None)


def _run_hook(hook: RunHook) -> Any:
    result = hook.function(hook.argument)
    return asyncio.run(result) if asyncio.iscoroutine(result) else result


def _in_thread(work: Callable[[], T], *, daemon: bool = True) -> Future[T]:
    """A thread of its own, since a pool would queue turns behind calls that nobody waits for."""
    future: Future[T] = Future()
    context = contextvars.copy_context()

    def run() -> None:
        try:
            future.set_result(context.run(work))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="agentgate", daemon=daemon).start()
    return future
