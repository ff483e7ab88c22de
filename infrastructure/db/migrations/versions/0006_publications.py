"""A table of the folders into which each campaign has been published."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "publications",
        sa.Column("campaign", KEY, primary_key=True),
        sa.Column("place", KEY, primary_key=True),
        sqlite_with_rowid=False,
    )
