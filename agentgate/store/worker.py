"""The threads that do the store's work, through garbage collection, forks and exit.

A worker never refers to its ``Store``, so a store that nobody holds can be collected. Its thread is a
daemon, so it keeps no process alive; an exit hook waits for whatever is still queued.
"""

import atexit
import os
import queue
import threading
import time
import weakref

from agentgate.errors import StoreError
from agentgate.store.session import Job, Session

MAX_QUEUED = 10_000
"""Past this many waiting jobs, a worker refuses more rather than fill memory."""


class Worker:
    """A queue of jobs and the thread that runs them, up to ``batch`` in one transaction."""

    def __init__(self, name: str, session: Session, *, batch: int) -> None:
        self.session = session
        self._name = name
        self._batch = batch
        self._closed = False
        self.start_afresh()
        with _registry_lock:
            _workers.add(self)

    def start_afresh(self) -> None:
        """Have no thread and no jobs, as when new or in a forked child: queued jobs are the parent's."""
        # An event asks to be told when all before it is done; None ends the thread.
        self._queue: queue.SimpleQueue[Job | threading.Event | None] = queue.SimpleQueue()
        self.session.waiting = []
        self._admission = threading.Lock()
        self._thread: threading.Thread | None = None

    @property
    def depth(self) -> int:
        """How many jobs wait their turn."""
        return self._queue.qsize() + len(self.session.waiting)

    @property
    def is_full(self) -> bool:
        return self.depth >= MAX_QUEUED

    def put(self, job: Job) -> None:
        """Queue a job without waiting, or raise ``StoreError``."""
        with self._admission:
            if self._closed:
                raise StoreError("the store is closed; open a new one")
            if self.is_full:
                raise StoreError(
                    f"the database has fallen {MAX_QUEUED:,} requests behind; check its disk and its locks"
                )
            if self._thread is None:
                self._start()
            self._queue.put(job)

    def retire(self) -> None:
        """End the thread once the queue is empty. It takes no lock, so the garbage collector may call it."""
        self._closed = True
        self._queue.put(None)

    def close(self) -> None:
        with self._admission:
            self.retire()
        if self._thread not in (None, threading.current_thread()):
            self._thread.join()

    def flush(self) -> None:
        """Wait for what is queued and release the connection. The worker stays usable."""
        thread, done = self._thread, threading.Event()
        if thread is not None:
            self._queue.put(done)
            # A retired thread ends without seeing the event.
            while thread.is_alive() and not done.wait(0.01):
                pass
            self.session.disconnect()

    def _start(self) -> None:
        thread = threading.Thread(target=self._serve, name=self._name, daemon=True)
        try:
            thread.start()
        except RuntimeError as error:
            raise StoreError(f"the store cannot start its thread: {error}") from error
        self._thread = thread
        if os.getpid() != _FIRST_PROCESS:
            from multiprocessing.util import Finalize

            # A child of multiprocessing ends without running atexit hooks, but does run these.
            Finalize(self, _flush_all, exitpriority=0)

    def _serve(self) -> None:
        while self._serve_batch():
            pass
        self.session.disconnect()

    def _serve_batch(self) -> bool:
        """False once retired. A call of its own, so that no finished job stays referenced while idle."""
        jobs = []
        try:
            item = self._queue.get(timeout=self.session.pause if self.session.waiting else None)
        except queue.Empty:
            self.session.run([])
            return True
        while isinstance(item, Job):
            jobs.append(item)
            if len(jobs) == self._batch or self._queue.empty():
                break
            item = self._queue.get()
        if jobs:
            self.session.run(jobs)
        while self.session.waiting and not isinstance(item, Job):
            time.sleep(self.session.pause)
            self.session.run([])
        if isinstance(item, threading.Event):
            item.set()
        return item is not None


_FIRST_PROCESS = os.getpid()
_workers: weakref.WeakSet[Worker] = weakref.WeakSet()
_registry_lock = threading.RLock()
_paused: list[Worker] = []


def _flush_all() -> None:
    with _registry_lock:
        workers = list(_workers)
    for worker in workers:
        worker.flush()


def _pause_for_fork() -> None:
    # A child inherits SQLite's record of its file locks but not the locks, even for connections
    # that it opens later, and would lose writes. So no connection may be open during a fork.
    _registry_lock.acquire()
    for worker in list(_workers):
        worker.session.in_use.acquire()
        _paused.append(worker)
        worker.session.disconnect()


def _resume() -> None:
    while _paused:
        _paused.pop().session.in_use.release()
    _registry_lock.release()


def _resume_in_child() -> None:
    for worker in _paused:
        worker.start_afresh()
    _resume()


atexit.register(_flush_all)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_pause_for_fork, after_in_parent=_resume, after_in_child=_resume_in_child)
