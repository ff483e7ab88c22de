"""How far many campaigns have got, in one query."""

from collections.abc import Sequence

from infrastructure.db.shapes import HEAD_SLOTS
from infrastructure.db.sql import Sql


def heads(sql: Sql, watched: Sequence[str]) -> dict[str, tuple[int, bytes]]:
    """The position and the link of each one's last event."""
    found: dict[str, tuple[int, bytes]] = {}
    for start in range(0, len(watched), len(HEAD_SLOTS)):
        values = dict.fromkeys(HEAD_SLOTS, "") | dict(zip(HEAD_SLOTS, watched[start:], strict=False))
        found |= {campaign: (position, link) for campaign, position, link in sql.run("campaigns.heads", **values)}
    return found
