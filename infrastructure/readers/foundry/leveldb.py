"""Foundry's messages in a LevelDB folder (v11 on), with every version and deletion still in its files."""

from collections.abc import Iterator
from pathlib import Path

from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.settings import World
from infrastructure.readers.foundry.speakers import Speakers
from infrastructure.readers.foundry.versions import decoded, read_versions
from infrastructure.readers.leveldb.encoding import Entry
from infrastructure.readers.leveldb.folder import Folder

LEVELDB = "Foundry VTT chat database (LevelDB)"
_PREFIX = b"!messages!"


def read_leveldb(path: Path, options: Options, world: World) -> FoundLog:
    folder, reading = Folder(path), FoundLog(LEVELDB)
    messages = all_messages(folder, reading)
    return read_versions(messages, reading, Speakers(world), whole=not folder.missing_log, chat=options.chat)


def all_messages(folder: Folder, reading: FoundLog) -> Iterator[Message]:
    entries = folder.history()
    if entries and not any(entry.key.startswith(_PREFIX) for entry in entries):
        raise bad_input(
            "no_chat_log",
            f"{folder.path} is a LevelDB folder, but holds no Foundry chat messages.",
            "name the world's folder, or data/messages inside it",
        )
    if folder.missing_log:
        reading.notice(f"The folder lacks {folder.missing_log}, which held its latest messages, if there were any.")
    return messages_in(entries, reading)


def messages_in(entries: list[Entry], reading: FoundLog) -> Iterator[Message]:
    for entry in entries:
        if entry.key.startswith(_PREFIX):
            name = entry.key.removeprefix(_PREFIX).decode(errors="replace")
            if entry.value is None:
                yield Message(id=name, deleted=True)
            elif message := decoded(entry.value, name, reading):
                yield message


def current_values(path: Path) -> list[bytes]:
    """A folder's own documents, less those inside them, such as an actor's items."""
    history = Folder(path, prefix=f"!{path.name}!".encode()).history()
    latest = {entry.key: entry.value for entry in history if b"." not in entry.key}
    return [value for value in latest.values() if value is not None]
