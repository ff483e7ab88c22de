"""Copying a SQLite database, and putting a copy back, while others write to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from domain.refusals import Refusal
from infrastructure.db.sql import PATIENCE
from infrastructure.faults import explain
from infrastructure.files import replacing

_UNREADABLE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


def _opened(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None))


def _write_copy(source: sqlite3.Connection, target: Path) -> None:
    with replacing(target, mode=0o600) as partial, _opened(partial) as copy:
        # In one step: a copy made in parts starts over at every write, and might never end.
        source.backup(copy)


def copy_database(source: Path, target: Path) -> None:
    try:
        with _opened(source) as database:
            _write_copy(database, target)
    except sqlite3.Error as error:
        raise explain(error, str(source if error.sqlite_errorcode in _UNREADABLE else target)) from error


def replace_database(database: Path, new: Path, kept: Path) -> None:
    """Give a database the content of `new`, which may be moved for that. What the database held is then in `kept`."""
    database = database.resolve()
    try:
        try:
            _overwrite(database, new, kept)
        except sqlite3.Error as error:
            if error.sqlite_errorcode not in _UNREADABLE:
                raise
            _move_aside(database, kept)
            new.replace(database)
    except (sqlite3.Error, OSError) as error:
        raise explain(error, str(database)) from error


def _overwrite(database: Path, new: Path, kept: Path) -> None:
    """In one of SQLite's transactions, which waits for writers, rolls back any crashed one, and is all or nothing."""
    if not (existed := database.exists()):
        database.touch(mode=0o600)
    with _opened(database) as live, _opened(new) as source:
        live.execute("PRAGMA synchronous=EXTRA")
        live.execute("BEGIN EXCLUSIVE")
        # This keeps the lock past the commit, so no roll can be recorded between the two copies and end up in neither.
        live.execute("PRAGMA locking_mode=EXCLUSIVE")
        live.execute("COMMIT")
        if existed:
            _write_copy(live, kept)
        source.backup(live)


def _move_aside(database: Path, kept: Path) -> None:
    """For a file that SQLite can't open. Its journal goes with it, or it would be played into the new file."""
    try:
        # It goes first, so that it still has its journal if Windows refuses.
        database.replace(kept)
    except PermissionError as error:
        raise Refusal(
            "busy",
            "database_held_open",
            f"{database} is damaged, and can't be moved aside while another program has it open. Nothing was restored.",
            "stop the server, the bot or any shell that uses it, and restore again",
        ) from error
    for ending in ("-journal", "-wal"):
        if (part := Path(f"{database}{ending}")).exists():
            part.replace(f"{kept}{ending}")
