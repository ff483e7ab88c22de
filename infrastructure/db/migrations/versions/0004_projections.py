"""The projections have new shapes and meanings. Every upgrade ends by making them again: see env.py."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """No table changes."""
