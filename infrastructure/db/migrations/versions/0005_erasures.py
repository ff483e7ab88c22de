"""A table of the words that were erased, by their hash, so that a restore can erase them again.

The projections change too, and every upgrade makes them again: see env.py. That also mends a campaign whose sound
events the release before this one took for damage, such as a roll of d66.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "erasures",
        sa.Column("campaign", KEY, primary_key=True),
        sa.Column("words_hash", KEY, primary_key=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
