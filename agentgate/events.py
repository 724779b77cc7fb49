"""structlog events, which end in the standard ``agentgate`` logger, so the application decides where they go.

Events carry ids, counts and causes; never keys, and never what a user or a model wrote.
"""

import logging

import structlog

_logger = logging.getLogger("agentgate")
log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    _logger,
    processors=[
        structlog.stdlib.filter_by_level,
        structlog.processors.LogfmtRenderer(key_order=["event"]),
    ],
    wrapper_class=structlog.stdlib.BoundLogger,
    cache_logger_on_first_use=True,
)


def logs_info() -> bool:
    """Ask before an event that every turn has, since dropping one costs structlog an exception."""
    return _logger.isEnabledFor(logging.INFO)
