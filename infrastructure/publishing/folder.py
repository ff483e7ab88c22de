"""Bringing a published folder up to date, without touching a file that someone else wrote or edited."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from secrets import token_hex
from shutil import rmtree
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.refusals import not_allowed
from domain.text import listed, name_key
from infrastructure.publishing.manifest import NAME, Manifest, digest

Files = Iterable[tuple[str, bytes]]
"""Each file's path in the folder, with slashes, and its content."""
Finder = Callable[[str], bool]
"""Whether a text holds words that were erased since the folder was last published."""
_STAGING = ".letitroll-{}.staging"


class Left(Struct):
    """A file that was not touched."""

    file: str
    why: Literal["edited", "foreign"]
    """Someone has edited it, or it is not letitroll's and lies where one of letitroll's would go."""
    erased_words: bool
    """It holds words that were erased, or did when it was last looked at."""


class Changes(Struct):
    written: list[str]
    removed: list[str]
    unchanged: int
    left: list[Left]


class Folder:
    """All new content is first written aside, so a full disk or a refusal halfway changes nothing."""

    def __init__(self, root: Path, old: Manifest | None, new: Manifest) -> None:
        self.root, self.new = root, new
        self.old = old or Manifest(campaign=new.campaign, format=new.format, view=new.view)
        self.is_first = old is None
        self.is_private = new.view == "gm"
        self.changes_view = self.old.view != new.view
        """Then every file is made again, since each has the permissions of its view."""
        self.staging = root / _STAGING.format(token_hex(4))
        self.wanted: dict[str, str] = {}
        self.staged: dict[str, Path] = {}

    def _is_blocked(self, name: str) -> bool:
        """A link could lead out of the folder, so none is followed."""
        path = self.root / name
        return (
            os.path.realpath(path) != str(path)
            or any((self.root / each).is_file() for each in PurePosixPath(name).parents)
            or (os.path.lexists(path) and not path.is_file())
        )

    def _content(self, name: str) -> bytes | None:
        path = self.root / name
        return path.read_bytes() if path.is_file() and not self._is_blocked(name) else None

    def _is_untouched(self, name: str) -> bool:
        content = self._content(name)
        return content is not None and digest(content) in (*self.old.files.get(name, ()), self.wanted.get(name))

    def _stage(self, name: str, content: bytes) -> Path:
        self.staging.mkdir(0o700, exist_ok=True)
        path = self.staging / name
        path.touch(0o600 if self.is_private else 0o666)
        path.write_bytes(content)
        return path

    def _stage_all(self, files: Files) -> None:
        for number, (name, content) in enumerate(files):
            self.wanted[name], there = digest(content), self._content(name)
            if self.changes_view or there is None or digest(there) != self.wanted[name]:
                self.staged[name] = self._stage(str(number), content)

    def _record(self, manifest: Manifest) -> None:
        staged = self._stage(NAME, manifest.encoded())
        with staged.open("rb+") as file:
            os.fsync(file.fileno())
        staged.replace(self.root / NAME)

    def _twin(self, name: str, gone: Iterable[str]) -> str | None:
        """On a disk that ignores case, the file of "mira" is also that of "Mira", as they are called now."""
        alike = (each for each in gone if name_key(each) == name_key(name))
        return next((each for each in alike if (self.root / each).samefile(self.root / name)), None)

    def _sorted_out(self) -> tuple[list[str], list[str], list[str]]:
        """The files to write, those to remove, and those to leave."""
        gone = [name for name in self.old.files if name not in self.wanted and self._content(name) is not None]
        removed = list(filter(self._is_untouched, gone))
        written, left = [], [name for name in gone if name not in removed]
        for name in self.staged:
            if self._is_blocked(name):
                left.append(name)
            elif not (self.root / name).exists() or self._is_untouched(name):
                written.append(name)
            elif not (twin := self._twin(name, gone)):
                left.append(name)
            elif twin in removed:
                written.append(name)
        return written, removed, left

    def _ensure_no_leak(self, left: list[str]) -> None:
        if left and self.changes_view:
            raise not_allowed(
                "secrets_would_stay",
                f"this folder holds the GM's view, and secrets could stay in {listed(left[:10])}.",
                "move those files out of it, or publish the players' view into a new folder",
            )
        # A copy of a folder often lacks its hidden files, and this one may be the players'.
        if self.is_private and self.is_first and self._content(f"index.{self.new.format}") and left:
            raise not_allowed(
                "players_folder",
                f"this folder already has an index.{self.new.format}, so it may be one that the players read.",
                "publish the GM's view into a new folder",
            )

    def _remove(self, name: str) -> None:
        (self.root / name).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in PurePosixPath(name).parents[:-1]:
                (self.root / folder).rmdir()

    def _place(self, name: str) -> None:
        for folder in PurePosixPath(name).parents[-2::-1]:
            (self.root / folder).mkdir(0o700 if self.is_private else 0o777, exist_ok=True)
        self.staged[name].replace(self.root / name)

    def _left(self, name: str, holds_erased: Finder | None) -> Left:
        content = self._content(name)
        is_found = content is not None and (
            name in self.old.with_erased_words
            or bool(holds_erased and holds_erased(f"{name}\n{content.decode(errors='replace')}"))
        )
        return Left(name, "edited" if name in self.old.files and content is not None else "foreign", is_found)

    def _final(self, left: list[Left], holds_erased: Finder | None) -> Manifest:
        names = {each.file for each in left}
        files = {name: [content] for name, content in self.wanted.items() if name not in names}
        # A file that is called after an erased name is forgotten, since the manifest would go on spelling the name.
        kept = [each for each in left if each.file in self.wanted or not (holds_erased and holds_erased(each.file))]
        files |= {each.file: [] if holds_erased else self.old.files[each.file] for each in kept if each.why == "edited"}
        flagged = sorted(each.file for each in kept if each.erased_words)
        return replace(self.new, files=dict(sorted(files.items())), with_erased_words=flagged)

    def _update(self, files: Files, holds_erased: Finder | None) -> Changes:
        self._stage_all(files)
        written, removed, untouchable = self._sorted_out()
        self._ensure_no_leak(untouchable)
        left = [self._left(name, holds_erased) for name in sorted(untouchable)]
        if written:
            # If this is cut short, each file is the old one or the new, and the next run must know both for its own.
            both = {name: [*self.old.files.get(name, ()), self.wanted[name]] for name in written}
            phrases = sorted({*self.old.phrases, *self.new.phrases})
            self._record(replace(self.old, files=self.old.files | both, phrases=phrases))
        for name in (*removed, *(written if self.changes_view else ())):
            self._remove(name)
        for name in written:
            self._place(name)
        if (final := self._final(left, holds_erased)) != self.old or written:
            self._record(final)
        return Changes(sorted(written), sorted(removed), len(self.wanted) - len(self.staged), left)

    def update(self, files: Files, holds_erased: Finder | None) -> Changes:
        """`holds_erased` is None if nothing was erased since the last time."""
        is_new = not self.root.exists()
        self.root.mkdir(0o700 if self.is_private else 0o777, parents=True, exist_ok=True)
        try:
            return self._update(files, holds_erased)
        finally:
            # Also what a killed run left behind, which may hold words that have been erased since.
            for staging in self.root.glob(_STAGING.format("[0-9a-f]" * 8)):
                rmtree(staging, ignore_errors=True)
            if is_new:
                with suppress(OSError):
                    self.root.rmdir()
