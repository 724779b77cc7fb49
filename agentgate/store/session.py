"""One connection, and running batches of work on it so that each piece is all or nothing."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from agentgate.store.database import Database
from agentgate.store.statements import Statements
from agentgate.store.transaction import Transaction


class Job(NamedTuple):
    work: Callable[[Transaction], Any]
    writes: bool
    future: Future[Any]


class Outcome(NamedTuple):
    result: Any = None
    error: BaseException | None = None


class Session:
    """Connects on first use, and again after a failure."""

    def __init__(self, database: Database, statements: Statements) -> None:
        self.in_use = threading.RLock()
        """Held for as long as a transaction is open."""
        self._database = database
        self._statements = statements
        self._connection: Connection | None = None

    def run(self, jobs: Sequence[Job]) -> None:
        """Resolve every job's future, each only after its work is committed or rolled back."""
        with self.in_use:
            outcomes = self._transact(jobs)
        for job, (result, error) in zip(jobs, outcomes, strict=True):
            if error is None:
                job.future.set_result(result)
            else:
                job.future.set_exception(self._database.explain(error, "write to" if job.writes else "read"))

    def disconnect(self) -> None:
        """Close the connection, which rolls back any open transaction."""
        with self.in_use:
            connection, self._connection = self._connection, None
            if connection is not None:
                with suppress(*self._database.errors):
                    connection.close()

    def _transact(self, jobs: Sequence[Job]) -> list[Outcome]:
        one_job_failed = False
        try:
            connection = self._begin(writes=any(job.writes for job in jobs))
            try:
                results = [
                    job.work(Transaction(connection, self._statements, writes=job.writes)) for job in jobs
                ]
            except BaseException:
                one_job_failed = True
                raise
            connection.commit()
        except BaseException as error:  # It belongs to the jobs' callers; this thread must live on.
            self.disconnect()
            if not one_job_failed or len(jobs) == 1:
                return [Outcome(error=error)] * len(jobs)
        else:
            return [Outcome(result) for result in results]
        # Running the halves again isolates the culprit, and spares every healthy batch a savepoint a job.
        middle = len(jobs) // 2
        return self._transact(jobs[:middle]) + self._transact(jobs[middle:])

    def _begin(self, *, writes: bool) -> Connection:
        if self._connection is not None:
            try:
                self._database.begin(self._connection, writes=writes)
                return self._connection
            except self._database.errors:
                if not self._database.location.server:
                    raise
                # The server may have restarted, or dropped an idle connection.
                self.disconnect()
        self._connection = self._database.connect()
        self._database.begin(self._connection, writes=writes)
        return self._connection
