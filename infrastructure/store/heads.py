"""The last event of each of many campaigns, in few queries."""

from collections.abc import Sequence

from infrastructure.db import queries
from infrastructure.db.shapes import HEADS_AT_ONCE
from infrastructure.db.sql import Sql


def heads(sql: Sql, watched: Sequence[str]) -> dict[str, tuple[int, bytes]]:
    """The position and the link of each one's last event."""
    found: dict[str, tuple[int, bytes]] = {}
    for start in range(0, len(watched), HEADS_AT_ONCE):
        rows = queries.campaign_heads(sql, ids=[*watched[start : start + HEADS_AT_ONCE], *[""] * HEADS_AT_ONCE])
        found |= {campaign: (position, link) for campaign, position, link in rows if position and link is not None}
    return found
