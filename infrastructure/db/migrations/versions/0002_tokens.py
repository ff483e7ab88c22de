"""Who may use the service."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "tokens",
        sa.Column("campaign", KEY, primary_key=True),
        sa.Column("digest", KEY, primary_key=True),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("rights", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
