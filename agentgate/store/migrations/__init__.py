"""Bringing a database up to date. Add a file to ``versions`` and its name to ``REVISIONS``."""

import threading
from pathlib import Path

from sqlalchemy import Connection

VERSION_TABLE = "agentgate_version"

REVISIONS = (
    "0001_log",
    "0002_beliefs",
    "0003_documents",
    "0004_tallies",
    "0005_responses",
)
"""Oldest first. They are listed here so that opening a current database need not import Alembic."""

# Alembic keeps the running migration in module globals.
_ONE_AT_A_TIME = threading.Lock()


def upgrade(connection: Connection) -> None:
    """Run the missing migrations inside the caller's transaction."""
    with _ONE_AT_A_TIME:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(config, "head")
