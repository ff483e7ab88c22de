"""A LevelDB folder: every write that its files still hold, and then the writes since."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from pathlib import Path

from domain.patterns import regex
from domain.refusals import Refusal, bad_input
from infrastructure.readers.bookmark import Bookmark
from infrastructure.readers.followers.changes import Stamp, stamp_of
from infrastructure.readers.leveldb import log_file, table_file
from infrastructure.readers.leveldb.encoding import DAMAGE, Allowance, Entry
from infrastructure.readers.leveldb.manifest import Manifest
from infrastructure.readers.leveldb.recognition import lacks
from infrastructure.readers.limits import check_size, cut_off

_DATA_FILE = regex(r"([0-9]{1,20})\.(log|ldb|sst)")
_CURRENT = re.compile(rb"MANIFEST-[0-9]{1,20}")
_TRIES = 5
_IN_ORDER = attrgetter("sequence")


class Folder:
    def __init__(self, path: Path, growing: bool = False, prefix: bytes = b"") -> None:
        """In a folder that is `growing`, half a record at the end of a file is yet to be finished, and no damage.

        With a `prefix`, the writes to keys that sort after all those that have it may be passed over.
        """
        self.path, self.prefix = path, prefix
        self.growing = growing
        self.missing_log: str | None = None
        """The log that the MANIFEST names, if it is not there. LevelDB does without, and loses the latest writes."""
        self._sequence = 0
        self._bookmarks: dict[Path, Bookmark] = {}
        self._parsed: tuple[bytes, Manifest] | None = None
        self._current: tuple[Stamp, str] | None = None
        """The state of CURRENT when it was last opened, and the MANIFEST that it named."""

    def history(self) -> list[Entry]:
        """The writes, of which the last to each key is what LevelDB itself would answer."""
        for _ in range(_TRIES):
            # A compaction or a restart changes the MANIFEST before it removes a file.
            before = self._manifest_bytes()
            try:
                entries = self._history(self._manifest(*before))
            except FileNotFoundError:
                continue
            except Refusal:
                if self._manifest_bytes() == before:
                    raise
            else:
                if self._manifest_bytes() == before:
                    return entries
        raise bad_input(
            "log_kept_changing",
            "Foundry kept rearranging the chat log while it was being read.",
            "run the import again",
        )

    def news(self) -> list[Entry] | None:
        """The writes since the last read, or None if the logs no longer hold just those."""
        manifest, (logs, _) = self._manifest(*self._manifest_bytes()), self._files()
        bookmarks: dict[Path, Bookmark] = {}
        entries: list[Entry] = []
        for file in [file for log, file in logs.items() if manifest.has_log(log)]:
            bookmark = self._bookmarks.get(file, Bookmark())
            if (rest := bookmark.rest_of(file)) is None:
                return None
            bookmarks[file] = self._read_log(file, rest, bookmark, entries, Allowance(len(rest)))
        last = self._sequence + len(entries)
        if [each.sequence for each in entries] != list(range(self._sequence + 1, last + 1)):
            return None
        is_behind = manifest.last_sequence > last
        is_set_back = manifest.last_sequence < last and not any(each.offset for each in bookmarks.values())
        if is_behind or is_set_back:
            return None
        self._sequence, self._bookmarks = last, bookmarks
        return entries

    def _history(self, manifest: Manifest) -> list[Entry]:
        logs, tables = self._files()
        allowance = Allowance(sum(file.stat().st_size for file in (*logs.values(), *tables.values())))
        check_size(allowance.packed, str(self.path))
        live: list[Entry] = []
        for (_, table), size in manifest.tables.items():
            if not (file := tables.pop(table, None)):
                raise lacks(f"{table:06}.ldb")
            if file.stat().st_size != size:
                raise _damaged(file.name)
            with _reading(file.name):
                live += table_file.entries(file.read_bytes(), allowance, self.prefix)
        self.missing_log = f"{manifest.log:06}.log" if manifest.log and manifest.log not in logs else None
        self._bookmarks = {
            file: self._read_log(file, file.read_bytes(), Bookmark(), live, allowance)
            for log, file in logs.items()
            if manifest.has_log(log)
        }
        live.sort(key=_IN_ORDER)
        self._sequence = max(manifest.last_sequence, live[-1].sequence if live else 0)
        stale = [*tables.values(), *(file for file in logs.values() if file not in self._bookmarks)]
        return _with_old_versions(live, [entry for file in stale for entry in _salvaged(file, allowance)])

    def _read_log(self, file: Path, rest: bytes, start: Bookmark, into: list[Entry], allowance: Allowance) -> Bookmark:
        taken = 0
        for batch, end in self._records(file.name, rest, start.offset):
            try:
                into += log_file.writes(batch, allowance)
            except DAMAGE:
                raise _damaged(file.name) from None
            taken = end - start.offset
        return start.after(rest, taken)

    def _records(self, name: str, log: bytes, start: int = 0) -> Iterator[tuple[bytes, int]]:
        with _reading(name):
            try:
                yield from log_file.records(log, start)
            except log_file.Unfinished:
                if not self.growing:
                    raise

    def _files(self) -> tuple[dict[int, Path], dict[int, Path]]:
        """The logs and the tables, by their numbers and in their order."""
        found = [(int(named[1]), file) for file in self.path.iterdir() if (named := _DATA_FILE.fullmatch(file.name))]
        logs = {number: file for number, file in sorted(found) if file.suffix == ".log" and file.is_file()}
        return logs, {number: file for number, file in found if file.suffix != ".log" and file.is_file()}

    def _manifest_bytes(self) -> tuple[str, bytes]:
        for _ in range(_TRIES):
            file = self.path / self._manifest_name()
            # A restart may replace it just now.
            with suppress(FileNotFoundError):
                if file.is_file():
                    check_size(file.stat().st_size, file.name)
                    return file.name, file.read_bytes()
            # A coarse clock and a reused inode can leave the new CURRENT with the old one's stamp.
            self._current = None
        raise lacks(file.name)

    def _manifest_name(self) -> str:
        """Foundry can't replace CURRENT on Windows while it is open here, so it is opened only when it has changed."""
        stamp = stamp_of(current := self.path / "CURRENT")
        if not self._current or self._current[0] != stamp:
            with current.open("rb") as opened:
                named = _CURRENT.fullmatch(opened.read(100).strip())
            self._current = stamp, named[0].decode() if named else ""
        if not self._current[1]:
            raise _damaged("CURRENT")
        return self._current[1]

    def _manifest(self, name: str, data: bytes) -> Manifest:
        if self._parsed and self._parsed[0] == data:
            return self._parsed[1]
        manifest, allowance = Manifest(), Allowance(len(data))
        with _reading(name):
            for edit, _ in self._records(name, data):
                manifest.apply(edit, allowance)
        if not manifest.is_complete:
            raise _damaged(name)
        self._parsed = data, manifest
        return manifest


def _salvaged(file: Path, allowance: Allowance) -> Iterator[Entry]:
    """A file that the MANIFEST doesn't name may be half written, or about to go."""
    with suppress(FileNotFoundError, *DAMAGE):
        if file.suffix == ".log":
            for batch, _ in log_file.records(file.read_bytes()):
                yield from log_file.writes(batch, allowance)
        else:
            yield from table_file.entries(file.read_bytes(), allowance)


def _with_old_versions(live: list[Entry], stale: list[Entry]) -> list[Entry]:
    """A stale file never has the last word on a key. One that no live file holds has been deleted."""
    if not stale:
        return live
    latest = {entry.key: entry.sequence for entry in live}
    old = set(stale).difference(live)
    # Copying a backup over a folder leaves stale files whose writes are newer than the backup's.
    too_late = {entry for entry in old if entry.sequence >= latest.get(entry.key, 0)}
    deletions = [Entry(0, key, None) for key in sorted({entry.key for entry in too_late} - latest.keys())]
    return [*sorted(too_late, key=_IN_ORDER), *sorted([*(old - too_late), *live], key=_IN_ORDER), *deletions]


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        raise _damaged(name) from None


def _damaged(name: str) -> Refusal:
    return cut_off(
        name,
        "a LevelDB file of whole records that match their checksums",
        "try again if Foundry was writing; otherwise copy the folder again, or open the world once",
    )
