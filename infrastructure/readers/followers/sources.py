"""Chooses how a path is followed."""

from pathlib import Path

from msgspec.structs import replace

from domain.refusals import bad_input
from infrastructure.readers.followers.changes import Stamp, Stillness, stamp_of
from infrastructure.readers.followers.chat import ChatFollower
from infrastructure.readers.followers.stores import LevelDbStore, NeDbStore
from infrastructure.readers.formats import explained, read, whole_log
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.files import starts_with_a_document
from infrastructure.readers.foundry.world import chat_in


class FileFollower:
    """Any other log is read whole when it has changed, since a row's meaning can hang on all the rest."""

    def __init__(self, file: Path, options: Options) -> None:
        self._file, self._options = file, replace(options, growing=True)
        self._stamp: Stamp | None = None
        self._stillness = Stillness()

    def read(self, afresh: bool) -> FoundLog | None:
        stamp = stamp_of(self._file)
        if (stamp == self._stamp and not afresh) or (self._stamp and not self._stillness.has_come(stamp)):
            return None
        log = read(self._file, self._options) if stamp.size else FoundLog("an empty file")
        self._stamp = stamp
        return log


class Source:
    """A log that is being written. Its place is settled once, so that a stale file never stands in for it."""

    def __init__(self, path: Path, options: Options) -> None:
        self._path = path
        self._afresh = True
        with explained(path):
            self._follower = _follower(whole_log(path), options)

    def start_over(self) -> None:
        self._afresh = True

    def read(self) -> FoundLog | None:
        """All of it at first, and then at least what is new. None if nothing is."""
        # A read that fails halfway has lost its place.
        afresh, self._afresh = self._afresh, True
        with explained(self._path):
            log = self._follower.read(afresh)
        self._afresh = afresh and not log
        return log


def _follower(path: Path, options: Options) -> ChatFollower | FileFollower:
    if path.is_dir():
        chat = chat_in(path)
        return ChatFollower(LevelDbStore(chat) if chat.is_dir() else NeDbStore(chat, options.encoding), path, options)
    if path.exists() and not path.is_file():
        raise bad_input(
            "unwatchable", f"{path} can be read only once, so it can't be watched.", "name the log's own file"
        )
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        start = file.read(1000)
    if starts_with_a_document(start) or (not start and path.suffix == ".db"):
        return ChatFollower(NeDbStore(path, options.encoding), None, options)
    return FileFollower(path, options)
