"""The tables as they are today. Change them only together with a new migration.

The log is split in two. ``entries`` holds everything readable, with its salt. ``links`` holds only
random ids and hashes, so a chain still verifies once a person's entries have been deleted.
"""

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, Table, Text, column

metadata = MetaData()

# Byte order, so that ranges over times and id prefixes mean the same in every locale.
Ordered = Text().with_variant(Text(collation="C"), "postgresql")

chains = Table(
    "chains",
    metadata,
    Column("id", Ordered, primary_key=True),
    Column("owner", Ordered),
    Column("length", BigInteger, nullable=False),
    Column("head", Text, nullable=False),
    Index("chains_by_owner", "owner", unique=True),
    sqlite_with_rowid=False,
)

links = Table(
    "links",
    metadata,
    Column("chain", Ordered, primary_key=True),
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("commitment", Text, nullable=False),
    Column("hash", Text, nullable=False),
    sqlite_with_rowid=False,
)


def _index_where_present(name: str, first: str, *rest: str) -> Index:
    present = column(first).is_not(None)
    return Index(name, first, *rest, sqlite_where=present, postgresql_where=present)


entries = Table(
    "entries",
    metadata,
    Column("id", Ordered, nullable=False),
    Column("chain", Ordered, primary_key=True),
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("at", Ordered, nullable=False),
    Column("kind", Text, nullable=False),
    Column("tenant", Text, nullable=False),
    Column("user_id", Text),
    Column("conversation", Text),
    Column("turn", Ordered),
    Column("subject", Text),
    # Text rather than a JSON type, which would not keep the bytes that were committed to.
    Column("body", Text, nullable=False),
    Column("salt", Text, nullable=False),
    Index("entries_by_id", "id", unique=True),
    Index("entries_by_time", "at"),
    Index("entries_by_kind", "kind", "at"),
    _index_where_present("entries_by_user", "user_id", "at"),
    _index_where_present("entries_by_conversation", "conversation", "at"),
    _index_where_present("entries_by_subject", "subject", "at"),
    _index_where_present("entries_by_turn", "turn"),
)

questions = Table(
    "questions",
    metadata,
    Column("owner", Ordered, primary_key=True),
    Column("history", Ordered, primary_key=True),
    Column("at", Ordered, nullable=False),
    Column("body", Text, nullable=False),
)

responses = Table(
    "responses",
    metadata,
    Column("owner", Ordered, primary_key=True),
    Column("id", Ordered, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("previous", Ordered),
    Column("at", Ordered, nullable=False),
    Column("body", Text, nullable=False),
    Index("responses_by_id", "id"),
)

tallies = Table(
    "tallies",
    metadata,
    Column("span", Text, primary_key=True),
    Column("tenant", Text, primary_key=True),
    Column("start", Ordered, primary_key=True),
    Column("body", Text, nullable=False),
)
