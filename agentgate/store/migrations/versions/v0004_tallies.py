"""Keep totals by hour and by day, for the console."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0004_tallies"
down_revision = "0003_documents"


def upgrade() -> None:
    op.create_table(
        "tallies",
        Column("span", Text, primary_key=True),
        Column("tenant", Text, primary_key=True),
        Column("start", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
        Column("body", Text, nullable=False),
    )
