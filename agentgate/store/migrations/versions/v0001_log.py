"""Create the chained log and the questions that await a reply."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text, column

revision = "0001_log"
down_revision = None


def upgrade() -> None:
    ordered = Text().with_variant(Text(collation="C"), "postgresql")
    op.create_table(
        "chains",
        Column("id", ordered, primary_key=True),
        Column("owner", ordered),
        Column("length", BigInteger, nullable=False),
        Column("head", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("chains_by_owner", "chains", ["owner"], unique=True)
    op.create_table(
        "links",
        Column("chain", ordered, primary_key=True),
        Column("position", BigInteger, primary_key=True, autoincrement=False),
        Column("commitment", Text, nullable=False),
        Column("hash", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "entries",
        Column("id", ordered, nullable=False),
        Column("chain", ordered, primary_key=True),
        Column("position", BigInteger, primary_key=True, autoincrement=False),
        Column("format", Integer, nullable=False),
        Column("at", ordered, nullable=False),
        Column("kind", Text, nullable=False),
        Column("tenant", Text, nullable=False),
        Column("user_id", Text),
        Column("conversation", Text),
        Column("turn", ordered),
        Column("subject", Text),
        Column("body", Text, nullable=False),
        Column("salt", Text, nullable=False),
    )
    op.create_index("entries_by_id", "entries", ["id"], unique=True)
    op.create_index("entries_by_time", "entries", ["at"])
    op.create_index("entries_by_kind", "entries", ["kind", "at"])
    for name, columns in {
        "entries_by_user": ["user_id", "at"],
        "entries_by_conversation": ["conversation", "at"],
        "entries_by_subject": ["subject", "at"],
        "entries_by_turn": ["turn"],
    }.items():
        present = column(columns[0]).is_not(None)
        op.create_index(name, "entries", columns, sqlite_where=present, postgresql_where=present)
    op.create_table(
        "questions",
        Column("owner", ordered, primary_key=True),
        Column("history", ordered, primary_key=True),
        Column("at", ordered, nullable=False),
        Column("body", Text, nullable=False),
    )
