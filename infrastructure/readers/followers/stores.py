"""Foundry's two kinds of database, each read whole once and then from where the last read stopped."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from infrastructure.readers.bookmark import Bookmark
from infrastructure.readers.followers.changes import Stamp, Stillness, stamp_of
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.foundry.files import NEDB, is_finished, messages_on
from infrastructure.readers.foundry.leveldb import LEVELDB, all_messages, messages_in
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.leveldb.folder import Folder
from infrastructure.readers.limits import text_of


class Written(NamedTuple):
    messages: Iterable[Message]
    extent: Literal["news", "all", "some"]
    """Only what is new, all that the database holds, or what is there of one that is incomplete."""


class LevelDbStore:
    format = LEVELDB

    def __init__(self, path: Path) -> None:
        self._folder = Folder(path, growing=True)

    def read(self, log: FoundLog, afresh: bool) -> Written | None:
        if afresh or (news := self._folder.news()) is None:
            return Written(all_messages(self._folder, log), "some" if self._folder.missing_log else "all")
        return Written(messages_in(news, log), "news") if news else None


class NeDbStore:
    """NeDB appends a line for each write, and now and then puts a compacted file in the old one's place."""

    format = NEDB

    def __init__(self, file: Path, encoding: str) -> None:
        self._file, self._encoding = file, encoding
        self._stamp: Stamp | None = None
        self._stillness = Stillness()
        self._bookmark = Bookmark()
        self._line = 1

    def read(self, log: FoundLog, afresh: bool) -> Written | None:
        stamp, before = stamp_of(self._file), None if afresh else self._stamp
        if stamp == before:
            return None
        has_grown = before and stamp.inode == before.inode and stamp.size > before.size
        if has_grown and (rest := self._bookmark.rest_of(self._file)) is not None:
            return Written(self._take(rest, stamp, log), "news")
        if self._stamp and not self._stillness.has_come(stamp):
            return None
        self._bookmark, self._line = Bookmark(), 1
        data = self._bookmark.rest_of(self._file) or b""
        messages = self._take(data, stamp, log)
        if data[self._bookmark.offset :].strip():
            log.notice(f"Line {self._line}, the last, is not a whole message yet.")
        return Written(messages, "all" if 0 < len(data) == self._bookmark.offset else "some")

    def _take(self, rest: bytes, stamp: Stamp, log: FoundLog) -> Iterable[Message]:
        end = rest.rfind(b"\n") + 1
        end = len(rest) if is_finished(rest[end:]) else end
        lines, first = text_of(rest[:end], self._encoding).split("\n"), self._line
        self._stamp, self._bookmark, self._line = stamp, self._bookmark.after(rest, end), first + len(lines) - 1
        return messages_on(lines, first, log)
