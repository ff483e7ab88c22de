"""Reading on from where the last read of a growing file stopped."""

from pathlib import Path

from msgspec import Struct

from infrastructure.readers.limits import check_size

_REMEMBERED = 1024


class Bookmark(Struct, frozen=True):
    offset: int = 0
    before: bytes = b""
    """The bytes that lead up to it, which show whether the file is still the same one."""

    def rest_of(self, file: Path) -> bytes | None:
        """What follows the bookmark, or None if the file has been rewritten."""
        check_size(file.stat().st_size, file.name)
        with file.open("rb") as opened:
            opened.seek(self.offset - len(self.before))
            return opened.read() if opened.read(len(self.before)) == self.before else None

    def after(self, rest: bytes, taken: int) -> "Bookmark":
        """The bookmark once so many bytes of the rest have been read."""
        before = self.before + rest[max(taken - _REMEMBERED, 0) : taken]
        return Bookmark(self.offset + taken, before[-_REMEMBERED:])
