"""One connection, and running batches of work on it so that each piece is all or nothing.

Work is run again only when its transaction is known not to have committed.
"""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection

from agentgate.store.database import USED, Database
from agentgate.store.locks import Locks, OwnerBusy
from agentgate.store.statements import Statements
from agentgate.store.transaction import Transaction

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.002, 0.1

_REST_AFTER_CONNECTING = 5
"""A server that took t seconds not to answer is left alone for this many times t, so that few turns wait."""


@dataclass(slots=True)
class Job:
    work: Callable[[Transaction], Any]
    writes: bool
    future: Future[Any]
    queued_at: float = field(default_factory=time.monotonic)
    waits_for: str | None = None
    """The owner that it last found busy."""


class Outcome(NamedTuple):
    result: Any = None
    error: BaseException | None = None
    again: bool = False
    """Whether the job is worth another try."""


class _Fault(NamedTuple):
    error: BaseException
    since: float


class Session:
    """Connects on first use, and again after a failure."""

    def __init__(self, database: Database, statements: Statements) -> None:
        self.in_use = threading.RLock()
        """Held for as long as a transaction is open."""
        self.waiting: list[Job] = []
        """Writes that are put aside, for a busy owner or a server that is restarting."""
        self.fault: _Fault | None = None
        """What is wrong with the database itself, until a transaction commits."""
        self._database = database
        self._statements = statements
        self._connection: Connection | None = None
        self._rest_until = 0.0

    @property
    def pause(self) -> float:
        """Seconds until the waiting jobs should be tried again."""
        waited = time.monotonic() - self.waiting[0].queued_at
        return min(max(waited / 10, _SHORTEST_PAUSE), _LONGEST_PAUSE)

    def run(self, jobs: Sequence[Job]) -> None:
        """Run the waiting jobs and then these. A future resolves only after its commit or rollback."""
        jobs, busy, size = [*self.waiting, *jobs], set[str](), self._database.batch
        waiting: list[Job] = []
        outage = None
        for start in range(0, len(jobs), size):
            batch = jobs[start : start + size]
            with self.in_use:
                outcomes = [outage] * len(batch) if outage else self._transact(batch, busy)
            if outcomes[0].again and not isinstance(outcomes[0].error, OwnerBusy):
                # Later jobs must not overtake these, should the server come back just now.
                outage = outcomes[0]
            for job, (result, error, again) in zip(batch, outcomes, strict=True):
                if error is None:
                    job.future.set_result(result)
                elif again and not self._database.is_overdue(job.queued_at):
                    waiting.append(job)
                else:
                    job.future.set_exception(self._explain(error, job))
        self.waiting = waiting

    def disconnect(self) -> None:
        """Close the connection, which rolls back any open transaction."""
        with self.in_use:
            connection, self._connection = self._connection, None
            if connection is not None:
                with suppress(*self._database.errors):
                    connection.close()

    def _explain(self, error: BaseException, job: Job) -> BaseException:
        if isinstance(error, OwnerBusy):
            cause = "the user's rows are locked"
            return self._database.refusal("write to", cause, "end the transaction that holds them")
        return self._database.explain(error, "write to" if job.writes else "read")

    def _transact(self, jobs: Sequence[Job], busy: set[str]) -> list[Outcome]:
        if self.fault and self._is_hopeless(jobs):
            return [Outcome(error=self.fault.error)] * len(jobs)
        if all(job.waits_for in busy for job in jobs):
            return [Outcome(error=OwnerBusy(job.waits_for or ""), again=True) for job in jobs]
        began = committing = False
        try:
            connection = self._begin(writes=any(job.writes for job in jobs))
            began, locks = True, Locks(busy)
            outcomes = [self._attempt(job, connection, locks) for job in jobs]
            committing = True
            connection.commit()
        except OwnerBusy:
            # The job had already written. This time it is passed over.
            self._roll_back()
            return self._transact(jobs, busy)
        except BaseException as error:  # It belongs to the jobs' callers; this thread must live on.
            if not began or committing or self._database.is_at_fault(error):
                return self._fail_all(jobs, error, committing=committing)
            self._roll_back()
            if len(jobs) == 1:
                return [Outcome(error=error)]
        else:
            self.fault = None
            return outcomes
        # Running the halves again isolates the culprit, and spares every healthy batch a savepoint a job.
        middle = len(jobs) // 2
        return self._transact(jobs[:middle], busy) + self._transact(jobs[middle:], busy)

    def _attempt(self, job: Job, connection: Connection, locks: Locks) -> Outcome:
        if job.waits_for in locks.busy:
            return Outcome(error=OwnerBusy(job.waits_for), again=True)
        transaction = Transaction(connection, self._statements, locks, writes=job.writes)
        connection.info[USED] = False
        try:
            return Outcome(job.work(transaction))
        except OwnerBusy as refusal:
            job.waits_for = refusal.owner
            if transaction.has_written or connection.info[USED]:
                raise
            return Outcome(error=OwnerBusy(refusal.owner), again=True)

    def _is_hopeless(self, jobs: Sequence[Job]) -> bool:
        """Without this, each batch of a long queue would sit out a time-out of its own."""
        return time.monotonic() < self._rest_until or self._database.is_overdue(jobs[-1].queued_at)

    def _fail_all(self, jobs: Sequence[Job], error: BaseException, *, committing: bool) -> list[Outcome]:
        self.disconnect()
        self.fault = _Fault(error, self.fault.since if self.fault else time.monotonic())
        # A commit whose answer was lost may have happened, and must not happen twice.
        again = (
            not committing
            and self._database.is_unreachable(error)
            and not self._database.is_overdue(self.fault.since)
        )
        return [Outcome(error=error, again=again and job.writes) for job in jobs]

    def _roll_back(self) -> None:
        if self._database.location.server and self._connection is not None:
            # Connecting again would cost the server a new process.
            with suppress(*self._database.errors):
                self._connection.rollback()
                return
        self.disconnect()

    def _begin(self, *, writes: bool) -> Connection:
        # Every turn waits for its record. Once a lock has been waited out in vain, later turns are spared.
        patient = self.fault is None
        if self._connection is not None:
            try:
                self._database.begin(self._connection, writes=writes, patient=patient)
                return self._connection
            except self._database.errors:
                if not self._database.location.server:
                    raise
                # The server may have restarted, or dropped an idle connection.
                self.disconnect()
        started = time.monotonic()
        try:
            self._connection = self._database.connect()
        except self._database.errors:
            if (took := time.monotonic() - started) > 1:
                self._rest_until = time.monotonic() + _REST_AFTER_CONNECTING * took
            raise
        self._database.begin(self._connection, writes=writes, patient=patient)
        return self._connection
