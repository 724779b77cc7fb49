"""Create the beliefs, their search terms, and the outcomes that a retry reuses."""

from alembic import op
from sqlalchemy import Column, Text, column

revision = "0002_beliefs"
down_revision = "0001_log"


def upgrade() -> None:
    ordered = Text().with_variant(Text(collation="C"), "postgresql")
    op.create_table(
        "beliefs",
        *(Column(name, ordered, primary_key=True) for name in ("owner", "scope", "key")),
        Column("tenant", Text, nullable=False),
        Column("user_id", Text),
        Column("premise", ordered),
        Column("entry", Text, nullable=False),
        Column("at", ordered, nullable=False),
        Column("body", Text, nullable=False),
    )
    inferred = column("premise").is_not(None)
    op.create_index(
        "beliefs_by_premise",
        "beliefs",
        ["owner", "scope", "premise"],
        sqlite_where=inferred,
        postgresql_where=inferred,
    )
    op.create_table(
        "belief_terms",
        *(Column(name, ordered, primary_key=True) for name in ("owner", "scope", "term", "at", "key")),
        sqlite_with_rowid=False,
    )
    op.create_index("belief_terms_by_key", "belief_terms", ["key", "owner", "scope"])
    op.create_table(
        "belief_outcomes",
        Column("owner", ordered, primary_key=True),
        Column("name", ordered, primary_key=True),
        Column("at", ordered, nullable=False),
        Column("body", Text, nullable=False),
    )
