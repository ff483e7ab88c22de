"""Looking at what a campaign holds, and comparing two."""

import json
import re

from application.scope import reading

_TIMES = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:\+00:00|Z)?)?|\b1\d{12}\b"
_HASHES = r"[0-9a-f]{16,}"


def events_of(game):
    with reading(game.scope()) as table:
        return table.stream.events(0, table.position)


def rows_of(game, *tables):
    found = []
    with game.database.connect() as sql:
        for table in tables:
            sql.execute(f"SELECT * FROM {table}")
            found.append(sorted(sql.cursor.fetchall()))
    return found


def hashless(text):
    return re.sub(_HASHES, "", text)


def timeless(document):
    return re.sub(_TIMES, "", hashless(json.dumps(document)))
