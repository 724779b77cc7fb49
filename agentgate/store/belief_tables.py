"""The tables of beliefs. Change them only together with a new migration."""

from sqlalchemy import Column, Index, Table, Text, column

from agentgate.store.tables import metadata

_Ordered = Text().with_variant(Text(collation="C"), "postgresql")
_INFERRED = column("premise").is_not(None)

beliefs = Table(
    "beliefs",
    metadata,
    Column("owner", _Ordered, primary_key=True),
    Column("scope", _Ordered, primary_key=True),
    Column("key", _Ordered, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("user_id", Text),
    # The key of the belief that this one was inferred from.
    Column("premise", _Ordered),
    # The log entry that last changed it, and that entry's time.
    Column("entry", Text, nullable=False),
    Column("at", _Ordered, nullable=False),
    Column("body", Text, nullable=False),
    Index(
        "beliefs_by_premise", "owner", "scope", "premise", sqlite_where=_INFERRED, postgresql_where=_INFERRED
    ),
)

belief_terms = Table(
    "belief_terms",
    metadata,
    Column("owner", _Ordered, primary_key=True),
    Column("scope", _Ordered, primary_key=True),
    Column("term", _Ordered, primary_key=True),
    Column("at", _Ordered, primary_key=True),
    Column("key", _Ordered, primary_key=True),
    Index("belief_terms_by_key", "key", "owner", "scope"),
    sqlite_with_rowid=False,
)

# What an operation returned, for its retry; and acknowledgments, with whether each was delivered.
belief_outcomes = Table(
    "belief_outcomes",
    metadata,
    Column("owner", _Ordered, primary_key=True),
    Column("name", _Ordered, primary_key=True),
    Column("at", _Ordered, nullable=False),
    Column("body", Text, nullable=False),
)
