"""What is particular to PostgreSQL: connection options, SQL, and the meaning of its errors."""

from math import ceil

from sqlalchemy import URL

# Without the last four, a server that vanishes would hold a thread for the quarter hour that TCP allows.
_DEFAULTS = {
    "application_name": "agentgate",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 5,
    "tcp_user_timeout": 10_000,
}

# Locking the row gives its latest version, even one committed since the statement began. A row that
# exists but cannot be locked is held by another program, or has just lost its owner.
LOCK_CHAIN = """
WITH turn AS MATERIALIZED (SELECT pg_try_advisory_xact_lock(%(lock)s) AS taken)
SELECT taken AND (id IS NOT NULL OR NOT EXISTS (SELECT FROM chains WHERE owner = %(owner)s)), id, length, head
FROM turn LEFT JOIN LATERAL (
    SELECT id, length, head FROM chains WHERE taken AND owner = %(owner)s FOR UPDATE SKIP LOCKED
) AS found ON true
"""

_FIXES = {
    "25006": "point the URL at the primary server, and let it accept writes",
    "42501": "grant the role the right to create, read and write tables in its schema",
    "3F000": "create the schema that the URL's search_path names",
    "53100": "free some disk space on the server",
    "54000": "use a shorter id or subject",
    "55P03": "end the transaction that another program holds open on it",
}
_UNREACHABLE = ("08", "57P")
_FAULTS = (*_UNREACHABLE, "25006", "42501", "53", "55P03", "58")


def options(url: URL) -> dict[str, object]:
    """The URL's own options win, except the encoding, on which the log's hashes depend."""
    defaults = {name: value for name, value in _DEFAULTS.items() if name not in url.query}
    return {**defaults, "client_encoding": "utf8"}


def opening(lock_wait: float, *, writes: bool) -> str:
    """What starts each transaction. Nothing is set for the session, which a pooler may share."""
    sql = f"SET LOCAL lock_timeout = {ceil(lock_wait * 1000)}"
    if writes:
        # The locks need each statement to see the latest commits, whatever the server's default.
        # The time-out frees the locks of a machine that froze.
        sql += "; SET TRANSACTION ISOLATION LEVEL READ COMMITTED"
        sql += "; SET LOCAL idle_in_transaction_session_timeout = '60s'"
    return sql


def fix_for(error: BaseException) -> str:
    return _FIXES.get(_state(error), "check the URL, that the server is running, and the role's rights")


def is_unreachable(error: BaseException) -> bool:
    return _state(error).startswith(_UNREACHABLE)


def is_at_fault(error: BaseException) -> bool:
    return _state(error).startswith(_FAULTS)


def _state(error: BaseException) -> str:
    from psycopg import OperationalError

    # The driver gives no state when the server did not answer.
    return getattr(error, "sqlstate", None) or ("08000" if isinstance(error, OperationalError) else "")
