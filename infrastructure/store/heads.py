"""How far many campaigns have got, in one query."""

from collections.abc import Sequence

from sqlalchemy import ClauseElement, bindparam, func, select

from infrastructure.db.schema import campaigns, events
from infrastructure.db.sql import Sql

# Statements are compiled once, so the list has a fixed length and is padded.
_SLOTS = [f"c{number}" for number in range(128)]


def _heads() -> ClauseElement:
    campaign = campaigns.c.campaign
    last = select(func.max(events.c.position)).where(events.c.campaign == campaign).scalar_subquery()
    return select(campaign, last).where(campaign.in_([bindparam(slot) for slot in _SLOTS]))


def heads(sql: Sql, watched: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for start in range(0, len(watched), len(_SLOTS)):
        values = dict.fromkeys(_SLOTS, "") | dict(zip(_SLOTS, watched[start:], strict=False))
        found.update(sql.run(_heads, **values))
    return found
