"""Whether a file has changed, and whether it has stopped changing."""

from pathlib import Path

from msgspec import Struct

MOST_LOOKS = 3
"""A log that is never still is read all the same, after so many looks."""


class Stamp(Struct, frozen=True):
    inode: int
    size: int
    modified: int


def stamp_of(file: Path) -> Stamp:
    status = file.stat()
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


class Stillness:
    """A program that saves a file anew leaves it empty or half written for a moment."""

    def __init__(self) -> None:
        self._last: Stamp | None = None
        self._looks = 0

    def has_come(self, stamp: Stamp) -> bool:
        is_still = stamp == self._last or self._looks >= MOST_LOOKS
        self._last, self._looks = stamp, 0 if is_still else self._looks + 1
        return is_still
