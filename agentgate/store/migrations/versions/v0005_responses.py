"""Keep responses as they were delivered, for requests that name them by id."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0005_responses"
down_revision = "0004_tallies"


def upgrade() -> None:
    ordered = Text().with_variant(Text(collation="C"), "postgresql")
    op.create_table(
        "responses",
        Column("owner", ordered, primary_key=True),
        Column("id", ordered, primary_key=True),
        Column("tenant", Text, nullable=False),
        Column("previous", ordered),
        Column("at", ordered, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_index("responses_by_id", "responses", ["id"])
