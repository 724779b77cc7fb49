"""The log that a console looks at."""

from agentgate.api.settings import Settings
from agentgate.audit.totals import Totals
from agentgate.audit.watch import Watch
from agentgate.store import Store


class Audited:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.totals = Totals(store)
        self.watch = Watch(store, settings.db)

    def close(self) -> None:
        """The store stays open."""
        self.watch.stop()
        self.totals.close()
