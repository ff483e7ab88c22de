"""What to tell a GM when a disk, a file or a database server fails."""

import errno
import sqlite3

from domain.hints import FILE, Blank, Step, retry, run
from domain.refusals import Refusal, not_found

SENSELESS = "it makes no sense after the events before it"
BROKEN_LINK = "it doesn't match its link in the chain"
_BACKUP = ("restore your latest backup or jsonl export", run("see how much is sound", "verify"))
_ADVICE: dict[str, tuple[str, *tuple[Step | str, ...]]] = {
    "busy": ("is held by another command, such as an import or a rebuild", "try again when it has finished"),
    "disk_full": ("can't grow, because the disk is full", "free some space, then try again"),
    "read_only": ("can't be written", "make it and its folder writable, or name another place"),
    "bad_input": (
        "is not a letitroll database",
        retry("name the database", db=FILE),
        run("import a log", "import", path=FILE),
    ),
    "damaged": ("is damaged", *_BACKUP),
    "unavailable": (
        "can't be reached",
        "check that it is there and has room",
        retry("repeat a write with the id that it had", request_id=Blank("ID")),
    ),
}
_SQLITE = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_NOTADB: "bad_input",
    sqlite3.SQLITE_CANTOPEN: "unavailable",
    sqlite3.SQLITE_IOERR: "unavailable",
}
_POSTGRESQL = {"55P03": "busy", "53100": "disk_full", "25006": "read_only", "42501": "read_only", "42P01": "damaged"}
_UNTRANSLATABLE = "22P05"
_SYSTEM = dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "read_only") | {errno.ENOSPC: "disk_full"}


def explain(error: BaseException, name: str) -> Refusal:
    if getattr(error, "sqlstate", None) == _UNTRANSLATABLE:
        hint = "move the campaign to a database whose encoding is UTF8"
        return Refusal(
            "bad_input", "database_encoding", f"{name} has an encoding that can't hold one of those characters.", hint
        )
    if isinstance(error, OSError):
        code = _SYSTEM.get(error.errno or 0, "unavailable")
    elif isinstance(error, sqlite3.Error):
        code = _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "damaged")
    else:
        code = _POSTGRESQL.get(getattr(error, "sqlstate", None) or "", "unavailable")
    fault, *steps = _ADVICE[code]
    cause = (error.strerror if isinstance(error, OSError) else None) or str(error).partition("\n")[0]
    return Refusal(code, "storage_failed", f"{name} {fault} ({cause}).", *steps)


def no_campaign(name: str) -> Refusal:
    return Refusal(
        "no_campaign",
        "no_campaign",
        f"there is no campaign in {name} yet.",
        run("make one", "new", name=Blank("NAME"), characters=Blank("CHARACTER...")),
        run("try a sample", "demo"),
    )


def _before(position: int) -> list[Step]:
    return [retry("read all before it", at=position - 1)] if position > 1 else []


def unreadable(position: int, error: Exception | str) -> Refusal:
    return Refusal(
        "damaged",
        "damaged_event",
        f"event {position} is damaged ({error}).",
        *_before(position),
        *_BACKUP,
        position=position,
    )


def later_event(position: int, error: Exception, in_a_file: bool = False) -> Refusal:
    """An event from a newer release. In a file it is bad input, since nothing is wrong with the database."""
    return Refusal(
        "bad_input" if in_a_file else "newer_database",
        "newer_event",
        f"event {position} was recorded by a newer letitroll ({error}).",
        "upgrade letitroll",
        *([] if in_a_file else _before(position)),
        position=position,
    )


def later_snapshot(error: Exception) -> Refusal:
    return Refusal(
        "newer_database",
        "newer_snapshot",
        f"this campaign was saved by a newer letitroll ({error}).",
        "upgrade letitroll",
        run("if you have the latest, rebuild", "rebuild"),
    )


def senseless(position: int) -> Refusal:
    return unreadable(position, SENSELESS)


def campaign_deleted() -> Refusal:
    return not_found("campaign_deleted", "the campaign was deleted.", run("see the others", "campaigns"))
