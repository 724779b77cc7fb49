"""The tables of beliefs. Change them only together with a new migration."""

from sqlalchemy import Column, Index, Table, Text, column

from agentgate.store.tables import Ordered, metadata

_INFERRED = column("premise").is_not(None)

beliefs = Table(
    "beliefs",
    metadata,
    Column("owner", Ordered, primary_key=True),
    Column("scope", Ordered, primary_key=True),
    Column("key", Ordered, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("user_id", Text),
    # The key of the belief that this one was inferred from.
    Column("premise", Ordered),
    # The log entry that last changed it, and that entry's time.
    Column("entry", Text, nullable=False),
    Column("at", Ordered, nullable=False),
    Column("body", Text, nullable=False),
    Index(
        "beliefs_by_premise", "owner", "scope", "premise", sqlite_where=_INFERRED, postgresql_where=_INFERRED
    ),
)

belief_terms = Table(
    "belief_terms",
    metadata,
    Column("owner", Ordered, primary_key=True),
    Column("scope", Ordered, primary_key=True),
    Column("term", Ordered, primary_key=True),
    Column("at", Ordered, primary_key=True),
    Column("key", Ordered, primary_key=True),
    Index("belief_terms_by_key", "key", "owner", "scope"),
    sqlite_with_rowid=False,
)

# What an operation returned, for its retry; and acknowledgments, with whether each was delivered.
belief_outcomes = Table(
    "belief_outcomes",
    metadata,
    Column("owner", Ordered, primary_key=True),
    Column("name", Ordered, primary_key=True),
    Column("at", Ordered, nullable=False),
    Column("body", Text, nullable=False),
)
