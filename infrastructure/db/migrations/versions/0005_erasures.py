"""A table of the words that were erased, by their hash, so that a restore can erase them again.
Two more hold the invitations to a table, and the newcomers who wait for its GM.

The projections change too, and every upgrade makes them again: see env.py. That also mends a campaign whose sound
events the release before this one took for damage, such as a roll of d66.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    for table, key in (("erasures", "words_hash"), ("invitations", "digest"), ("newcomers", "digest")):
        op.create_table(
            table,
            sa.Column("campaign", KEY, primary_key=True),
            sa.Column(key, KEY, primary_key=True),
            sa.Column("state", sa.LargeBinary, nullable=False),
            sqlite_with_rowid=False,
        )
