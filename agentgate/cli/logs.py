"""Where the commands send log events."""

import logging
import os
import sys

from agentgate.errors import ConfigError


def configure_logs(default_level: str = "warning") -> None:
    """One logfmt line an event, on stderr. ``AGENTGATE_LOG_LEVEL`` overrides the level."""
    level = logging.getLevelNamesMapping().get(
        (os.environ.get("AGENTGATE_LOG_LEVEL") or default_level).upper()
    )
    if level is None:
        raise ConfigError("AGENTGATE_LOG_LEVEL should be debug, info, warning or error")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        logging.Formatter("time=%(asctime)s level=%(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z")
    )
    logger = logging.getLogger("agentgate")
    logger.handlers = [handler]
    logger.setLevel(level)
