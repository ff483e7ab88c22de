"""Copying a SQLite database while others write to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from infrastructure.db.sql import PATIENCE
from infrastructure.faults import explain
from infrastructure.files import replacing


def copy_database(source: Path, target: Path) -> None:
    with replacing(target, mode=0o600) as partial:
        try:
            with closing(sqlite3.connect(source, timeout=PATIENCE)) as old, closing(sqlite3.connect(partial)) as new:
                # In one step: a copy made in parts starts over at every write, and might never end.
                old.backup(new)
        except sqlite3.Error as error:
            raise explain(error, str(target)) from error
