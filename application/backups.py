"""Backing up a SQLite database, and restoring a backup."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from application import returned_words, upkeep
from application.access.carried_links import carry_links_over
from application.request_ids import Once, check_request
from application.scope import Progress, Scope, quietly
from application.upkeep import ListedCampaign
from application.verification import records
from domain.hints import FILE, retry, run
from domain.refusals import Refusal, bad_input, not_allowed
from infrastructure.db.backups import copy_database, replace_database
from infrastructure.db.database import Database
from infrastructure.db.sql import Sql
from infrastructure.db.traces import name_for_a_copy
from infrastructure.files import is_database
from infrastructure.store import catalogue
from infrastructure.store.stream import Stream

_UNREAD = (
    "The replaced database can't be read in full, so words that were erased and links that were revoked since the "
    "backup may be back. Erase or revoke them again."
)


class Backup(Struct):
    file: str
    bytes: int


class Restoration(Struct, kw_only=True):
    """A backup's campaigns, and those that it replaces, if they can be read."""

    database: str
    file: str
    kept: str | None
    campaigns: list[ListedCampaign]
    replaced: list[ListedCampaign] | None
    notices: list[str] = []


def backup(scope: Scope, target: Path) -> Backup:
    if not (source := scope.database.path):
        raise not_allowed(
            "backup_of_postgresql",
            "backup copies a SQLite file, and this database is PostgreSQL.",
            "use pg_dump",
            run("for one campaign", "export", format="jsonl", view="gm", output=FILE),
        )
    with scope.database.connect() as sql:
        if (once := Once(scope, sql, "backup", Backup, os.fsencode(target))).earlier:
            return once.earlier
        if target.exists():
            raise bad_input(
                "file_exists", f"{target} exists already, and a backup overwrites nothing.", "choose a new name"
            )
        copy_database(source, target)
        return once.keep("", Backup(str(target), target.stat().st_size))


def restore(
    scope: Scope, file: Path, confirm: Callable[[Restoration], None], progress: Progress = quietly
) -> Restoration:
    """Put a backup in the database's place. `confirm` is told what would be replaced, and may refuse."""
    check_request(scope)
    target = _target(scope.database, file)
    present: list[ListedCampaign] | None = None
    # A database that can't be read is the one most in need of restoring.
    with _unless_unreadable(), scope.database.connect() as sql:
        if earlier := Once(scope, sql, "restore", Restoration, os.fsencode(file)).earlier:
            return earlier
        present = upkeep.campaigns(scope).campaigns
    target.parent.mkdir(parents=True, exist_ok=True)
    # The backup itself is never changed: a copy is upgraded and checked. That is made beside the database,
    # since a rename works only within one disk.
    with TemporaryDirectory(prefix=".letitroll-", dir=target.resolve().parent) as folder:
        staged, kept = Path(folder, "backup.db"), name_for_a_copy(target, "restore")
        copy_database(file, staged)
        with closing(Database(str(staged))) as copy:
            report = Restoration(
                database=str(target),
                file=str(file),
                kept=str(kept) if target.exists() else None,
                campaigns=_checked(Scope(copy), file, progress),
                replaced=present,
            )
            if report.kept:
                confirm(report)
            with copy.connect() as sql, sql.transaction():
                if report.kept:
                    report.notices += _carry_over(scope.database, sql)
                for each in report.campaigns:
                    stream = Stream(sql, each.id)
                    report.notices += returned_words.erase_returned(replace(scope, database=copy), stream, each.name)
                # The restored database is the one that a repeat of this request will ask.
                once = Once(replace(scope, database=copy), sql, "restore", Restoration, os.fsencode(file))
                if not once.earlier:
                    once.keep("", report)
        # Windows refuses to rename a file that is open, as a damaged database must be.
        scope.database.close()
        replace_database(target, staged, kept)
    return report


@contextmanager
def _unless_unreadable() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "busy" or refusal.reason == "request_id_reused":
            raise


def _target(database: Database, file: Path) -> Path:
    if not (target := database.path):
        raise not_allowed(
            "restore_of_postgresql",
            "restore replaces a SQLite file, and this database is PostgreSQL.",
            "use pg_restore",
            run("for one campaign's jsonl export", "import", path=FILE),
        )
    if not file.is_file():
        raise bad_input("no_file", f"there is no file {file}.", "name a backup")
    if not is_database(file):
        raise bad_input(
            "not_a_backup", f"{file} is not a backup of a database.", run("import a jsonl export", "import", path=FILE)
        )
    if target.exists() and not target.is_file():
        raise bad_input("not_a_file", f"{target} is not a file.", retry("name the database", db=FILE))
    if target.exists() and target.samefile(file):
        raise bad_input("backup_is_the_database", f"{file} is the database itself.", "name a backup")
    return target


def _checked(copy: Scope, file: Path, progress: Progress) -> list[ListedCampaign]:
    """The campaigns of a backup in which every page is whole and every campaign verifies."""
    try:
        if not (campaigns := upkeep.campaigns(copy).campaigns):
            raise bad_input("empty_backup", f"{file} holds no campaign.", "name another backup")
        with copy.database.connect() as sql:
            sql.execute("PRAGMA integrity_check")
            if sql.cursor.fetchall() != [("ok",)]:
                raise Refusal("damaged", "damaged_backup", f"{file} is damaged.")
        for each in campaigns:
            for problem in records.verify(replace(copy, campaign=each.id), progress=progress).problems:
                where = f"{each.name} in {file} fails verification at event {problem.position}"
                raise Refusal("damaged", "damaged_backup", f"{where}: {problem.message.rstrip('.')}.")
    except Refusal as refusal:
        reworded = refusal.reworded(f"{refusal.message.replace(copy.database.name, str(file))} Nothing was restored.")
        if refusal.code == "damaged":
            look = run("or see how much of this one is sound, and export that", "verify", db=str(file))
            reworded = reworded.with_steps("name another backup", look)
        raise reworded from refusal
    return campaigns


def _carry_over(live: Database, restored: Sql) -> list[str]:
    """Give a backup's copy what must outlast the restore, as far as the live database can be read. Gives notices."""
    is_whole = False
    with _unless_unreadable(), live.connect() as sql:
        steps = [partial(carry_links_over, sql, restored), partial(returned_words.pass_on, sql, restored)]
        steps += [partial(returned_words.remember, Stream(sql, each.id), restored) for each in catalogue.listings(sql)]
        done = 0
        # Damage to one table or campaign must not cost what the others hold.
        for step in steps:
            with _unless_unreadable(), live.explained():
                step()
                done += 1
        is_whole = done == len(steps)
    return [] if is_whole else [_UNREAD]
