"""How far many campaigns have got, in one query."""

from collections.abc import Sequence

from infrastructure.db.shapes import HEAD_SLOTS
from infrastructure.db.sql import Sql


def heads(sql: Sql, watched: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for start in range(0, len(watched), len(HEAD_SLOTS)):
        values = dict.fromkeys(HEAD_SLOTS, "") | dict(zip(HEAD_SLOTS, watched[start:], strict=False))
        found.update(sql.run("campaigns.heads", **values))
    return found
