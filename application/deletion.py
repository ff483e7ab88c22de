"""Deleting a campaign, once it is backed up."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from application import returned_words
from application.request_ids import Once
from application.scope import Progress, Scope, quietly
from domain.commands import means
from domain.hints import retry
from domain.log.chain import GM
from domain.refusals import Refusal, not_allowed
from domain.text import counted, name_key
from infrastructure.db.database import Database, default_location
from infrastructure.db.traces import begin_wipe, copies_of, name_for_a_copy
from infrastructure.files import writing_file
from infrastructure.jsonl.export_file import write_log
from infrastructure.store import catalogue, removal, tokens
from infrastructure.store.stream import Stream


class Delete(Struct, frozen=True, forbid_unknown_fields=True):
    """Delete a campaign, and revoke its links. A backup is written first, which import can bring back."""

    no_backup: Annotated[bool, means("Write no backup.")] = False
    yes: Annotated[bool, means("Don't ask first.")] = False


class Deleted(Struct):
    """The campaign that is gone, its `backup` on the host's disk, and the campaign that is now `in_use`."""

    campaign: str
    events: int
    backup: str | None
    in_use: str | None
    notices: list[str]


def _beside(database: Database) -> Path:
    """The file beside which backups go. PostgreSQL has none, so they go where a SQLite database would be."""
    return database.path or Path(default_location())


def _question(stream: Stream, name: str, asked: Delete, database: Database) -> Refusal:
    events, links = stream.head()[0], len(tokens.grants(stream.sql, stream.campaign))
    size = counted(events, "event") + (f" and {counted(links, 'link')}" if links else "")
    folder = _beside(database).resolve().parent
    backup = "No backup is written." if asked.no_backup else f"A backup is first written in {folder}."
    message = f"this deletes the campaign {name}, with its {size}. {backup}"
    return not_allowed("unconfirmed", message, retry("if you mean that", yes=True))


def _back_up(stream: Stream, database: Database, progress: Progress) -> Path:
    file = name_for_a_copy(_beside(database), "delete", ".jsonl")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with writing_file(file, private=True) as out:
            write_log(stream, stream.head()[0], GM, out, progress)
    except (Refusal, OSError) as error:
        cause = error.message if isinstance(error, Refusal) else f"{error}."
        raise Refusal(
            error.code if isinstance(error, Refusal) else "unavailable",
            "backup_failed",
            f"nothing was deleted, since no backup could be written: {cause}",
            retry("to delete it all the same", no_backup=True),
        ) from error
    return file


def delete(scope: Scope, name: str, asked: Delete, progress: Progress = quietly) -> Deleted:
    database = scope.database
    with database.connect() as sql, sql.transaction():
        if (once := Once(scope, sql, "delete", Deleted, name_key(name))).earlier:
            return replace(once.earlier, campaign=name)
        stream = Stream(sql, catalogue.choose(sql, name, database.name).id)
        sql.lock(stream.campaign)
        # Another command may have renamed or deleted it while this one waited.
        listing = catalogue.choose(sql, stream.campaign, database.name)
        if not asked.yes:
            raise _question(stream, listing.name, asked, database)
        older = [each.name for each in copies_of(database.path) if each.suffix != ".jsonl"] if database.path else []
        events, backup = stream.head()[0], None if asked.no_backup else _back_up(stream, database, progress)
        begin_wipe(sql, [listing.name])
        # A campaign that is too damaged to say what it erased can be deleted all the same.
        with suppress(Refusal):
            returned_words.remember(stream, sql)
        removal.remove(sql, stream.campaign)
        database.remembered.pop(stream.campaign, None)
        in_use = next((each.name for each in catalogue.listings(sql)), None)
        notices = [f"Backups beside the database may still hold it: {', '.join(older)}."] if older else []
        # The answer that is kept for a repeated request must not keep the name.
        done = once.keep("", Deleted("", events, str(backup) if backup else None, in_use, notices))
    return replace(done, campaign=listing.name)
