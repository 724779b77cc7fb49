"""Taking turns on PostgreSQL, where many transactions write at once. SQLite has only one writer.

A transaction holds the lock of every owner whose rows it changes, until it ends. It never waits for one:
work that finds its owner busy is put aside and tried again. So writers cannot deadlock, whatever order
their batches are in, and one busy user delays nobody else.
"""


class OwnerBusy(BaseException):
    """Another transaction has this owner. Not an ``Exception``, so that no work mistakes it for a failure."""

    def __init__(self, owner: str) -> None:
        self.owner = owner


class Locks:
    """What the jobs of one transaction have learnt."""

    def __init__(self, busy: set[str]) -> None:
        self.held: set[str] = set()
        self.busy = busy
        """Owners that are not tried again in this round, so that their jobs stay in order."""

    def refusal(self, owner: str) -> OwnerBusy:
        self.busy.add(owner)
        return OwnerBusy(owner)


def lock_number(owner: str) -> int:
    """The advisory lock for an owner, which is a hash in hex."""
    return int(owner[:15], 16)
