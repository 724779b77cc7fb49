"""Keep the operator's documents, and an index of their passages."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text

revision = "0003_documents"
down_revision = "0002_beliefs"


def upgrade() -> None:
    op.create_table(
        "documents",
        Column("tenant", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("version", Text, primary_key=True),
        Column("in_force", Boolean, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "passages",
        Column("tenant", Text, primary_key=True),
        Column("document", Text, primary_key=True),
        Column("position", Integer, primary_key=True, autoincrement=False),
        Column("version", Text, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "passage_terms",
        Column("tenant", Text, primary_key=True),
        Column("term", Text, primary_key=True),
        Column("document", Text, primary_key=True),
        Column("position", Integer, primary_key=True, autoincrement=False),
        sqlite_with_rowid=False,
    )
    op.create_index("passage_terms_by_document", "passage_terms", ["tenant", "document"])
