"""Chooses how a path is followed."""

from pathlib import Path

from msgspec.structs import replace

from domain.refusals import bad_input
from infrastructure.readers.bookmark import Bookmark
from infrastructure.readers.fantasy_grounds.chat_log import ChatLog
from infrastructure.readers.followers.changes import Stamp, Stillness, stamp_of
from infrastructure.readers.followers.chat import ChatFollower
from infrastructure.readers.followers.stores import LevelDbStore, NeDbStore
from infrastructure.readers.formats import START, Kind, explained, kind_of, read, whole_log
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.world import chat_in, data_beside


class FileFollower:
    """A log is read whole when it has changed, since a row's meaning can hang on all the rest."""

    def __init__(self, file: Path, options: Options) -> None:
        self._file, self._options = file, replace(options, growing=True)
        self._stamp: Stamp | None = None
        self._stillness = Stillness()

    def read(self, afresh: bool) -> FoundLog | None:
        stamp = stamp_of(self._file)
        if (stamp == self._stamp and not afresh) or (self._stamp and not self._stillness.has_come(stamp)):
            return None
        log = self._changed(afresh) if stamp.size else FoundLog("an empty file")
        self._stamp = stamp
        return log

    def _changed(self, afresh: bool) -> FoundLog | None:
        return read(self._file, self._options)


class ChatLogFollower(FileFollower):
    """Fantasy Grounds only adds to its log, so each line is parsed once."""

    def __init__(self, file: Path, options: Options) -> None:
        super().__init__(file, options)
        self._chat, self._bookmark = ChatLog(options), Bookmark()

    def _changed(self, afresh: bool) -> FoundLog | None:
        if afresh or (rest := self._bookmark.rest_of(self._file)) is None:
            self._chat, self._bookmark, afresh = ChatLog(self._options), Bookmark(), True
            rest = self._bookmark.rest_of(self._file) or b""
        results = self._chat.results()
        self._bookmark = self._bookmark.after(rest, self._chat.take(rest))
        return self._chat.found() if afresh or self._chat.results() > results else None


class Source:
    """A log that is being written. Its file is chosen once: if that goes missing, a world's older one is not read."""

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
        store = LevelDbStore(chat) if chat.is_dir() else NeDbStore(chat, options.encoding)
        return ChatFollower(store, data_beside(chat, path), options)
    if path.exists() and not path.is_file():
        raise bad_input(
            "unwatchable", f"{path} can be read only once, so it can't be watched.", "name the log's own file"
        )
    with path.open("rb") as file:
        start = file.read(START)
    match kind_of(start, options.encoding) if start else _kind_to_come(path):
        case "fantasy grounds":
            return ChatLogFollower(path, options)
        case "nedb":
            return ChatFollower(NeDbStore(path, options.encoding), data_beside(path, path), options)
    return FileFollower(path, options)


def _kind_to_come(empty: Path) -> Kind:
    """A file with no content yet has only its name to go by."""
    if empty.name == "chatlog.html":
        return "fantasy grounds"
    return "nedb" if empty.suffix == ".db" else "text"
