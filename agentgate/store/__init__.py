"""The database: a chained log of what was decided, and the questions that await a reply."""

from agentgate.store.search import LogFilter
from agentgate.store.store import Store

__all__ = ["LogFilter", "Store"]
