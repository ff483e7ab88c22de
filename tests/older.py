"""A database of either kind, as the first release left it."""

import json
import sqlite3
from contextlib import closing

from tests.game import ROOT

RELEASED = ROOT / "tests/released/format-1"
REVISION = "0003"


def as_released(game, *names):
    """Fill an empty database with the rows of released campaigns. Gives each one's fingerprint."""
    game.database.upgrade(REVISION)
    mark = "?" if game.database.path else "%s"
    with game.database.unchecked() as sql, sql.transaction():
        for name in names:
            with closing(sqlite3.connect(f"{(RELEASED / name / 'campaign.db').as_uri()}?mode=ro", uri=True)) as old:
                for table in ("campaigns", "events", "snapshots", "mentions", "locks", "entries"):
                    rows = old.execute(f"SELECT * FROM {table}").fetchall()
                    if table == "campaigns":
                        rows = [(campaign, name, name, used) for campaign, _, _, used in rows]
                    if rows:
                        sql.cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(mark for _ in rows[0])})", rows)
    return {name: json.loads((RELEASED / name / "expected.json").read_text())["fingerprint"] for name in names}
