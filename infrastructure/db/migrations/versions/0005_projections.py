"""No table changes. Every upgrade makes the projections again (see env.py), and that is all that this one is for.

The search index holds more words than before. And the release before this one took some sound events for damage, such
as a roll of d66, and left a marker among the snapshots that refuses every later state.
"""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
