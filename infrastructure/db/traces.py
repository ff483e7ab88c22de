"""Where erased words linger around a SQLite database: its free space, the shell's history, and earlier copies."""

import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from glob import escape
from itertools import count
from pathlib import Path
from secrets import randbelow

from domain.refusals import Refusal
from domain.text import says
from infrastructure.db.sql import Sql
from infrastructure.files import replacing


def history_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.history")


def name_for_a_copy(database: Path, before: str, suffix: str = "") -> Path:
    stem = f"{database.resolve()}.before-{before}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (Path(f"{stem}-{number}{suffix}" if number > 1 else stem + suffix) for number in count(1))
    return next(name for name in names if not name.exists())


def copies_of(database: Path) -> list[Path]:
    """The backups that letitroll made by itself, before an upgrade, a restore or a deletion."""
    places = {database, database.resolve()}
    return sorted({copy for each in places for copy in each.parent.glob(f"{escape(each.name)}.before-*")})


def _forget_commands(history: Path, phrases: Sequence[str]) -> None:
    if phrases and history.is_file():
        # prompt_toolkit starts each command with a line that holds the time.
        commands = re.split(r"(?=\n# )", history.read_bytes().decode(errors="replace"))
        kept = [each for each in commands if not any(says(each, phrase) for phrase in set(phrases))]
        with replacing(history, mode=0o600) as partial:
            partial.write_bytes("".join(kept).encode())


def begin_wipe(sql: Sql, phrases: Sequence[str]) -> None:
    """Note inside an erasure's transaction that a wipe is due, since the process may be killed before `wipe` runs.

    The note is a random number in SQLite's user_version. Any process that finds one there vacuums the file.
    """
    if not sql.file:
        return
    sql.erased = [*(sql.erased or ()), *phrases]
    sql.execute("PRAGMA secure_delete=ON")
    sql.execute(f"PRAGMA user_version={1 + randbelow(2**30)}")
    # The history is cleaned now, since after the commit nothing holds the text to look for. `wipe` reports a failure.
    with suppress(OSError, Refusal):
        _forget_commands(history_of(sql.file), phrases)


def write_anew(sql: Sql) -> None:
    """Vacuum the file. secure_delete alone misses the copies that rows left behind when they moved between pages."""
    due = sql.user_version()
    sql.execute("VACUUM")
    with sql.transaction():
        # A different number belongs to an erasure that came after this VACUUM, and still needs its own.
        if sql.user_version() == due:
            sql.execute("PRAGMA user_version=0")


def wipe(sql: Sql, database: Path, phrases: Sequence[str]) -> None:
    """Remove erased text from the file and from the shell's history, once the erasure is committed."""
    try:
        try:
            _forget_commands(history_of(database), phrases)
        finally:
            write_anew(sql)
    except (sqlite3.Error, OSError, Refusal) as error:
        raise Refusal(
            "unavailable",
            "erased_but_not_wiped",
            f"the words are erased, but traces may be left in {database} or beside it ({error}).",
            "make room on the disk. The next command clears the file of them",
        ) from error
