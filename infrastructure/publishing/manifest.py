"""The file in a published folder that says which files letitroll wrote there, and for whom."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import DecodeError, Struct, json

from domain.refusals import bad_input

NAME = ".letitroll.json"
"""Obsidian, Quartz and MkDocs all pass over a name that starts with a dot."""
_VERSION = 1
_PART = r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*"
_INSIDE = re.compile(f"({_PART}/)*{_PART}")
"""A path that stays in the folder on every system, and out of hidden ones such as .git."""


class Manifest(Struct, kw_only=True):
    """It goes online with the folder, so it holds nothing that the folder's readers may not know."""

    letitroll: int = _VERSION
    campaign: str
    format: Literal["html", "md"]
    view: Literal["gm", "players"]
    erasure: int = 0
    """The position of the latest erasure."""
    files: dict[str, list[str]] = {}
    """Each file's `digest`. It has two while it is being replaced, and none if one could confirm erased words."""
    with_erased_words: list[str] = []
    """The files that were left as they were, though they hold erased words."""
    phrases: list[str] = []
    """A hash of each phrase that can still be erased, by which to find it in an edited file once it has been."""

    def encoded(self) -> bytes:
        return json.format(json.encode(self), indent=1) + b"\n"


class _Version(Struct):
    letitroll: int


def digest(content: bytes) -> str:
    """Git may change a file's line endings, which is nobody's edit."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def manifest_in(folder: Path) -> Manifest | None:
    path = folder / NAME
    if not (path.exists() or path.is_symlink()):
        return None
    try:
        text = path.read_bytes().decode("utf-8-sig") if path.is_file() and not path.is_symlink() else ""
        if json.decode(text, type=_Version).letitroll > _VERSION:
            raise bad_input("newer_folder", f"{folder} was published by a newer letitroll.", "upgrade letitroll")
        manifest = json.decode(text, type=Manifest)
        if all(map(_INSIDE.fullmatch, (*manifest.files, *manifest.with_erased_words))):
            return manifest
    except (DecodeError, UnicodeError, RecursionError):
        pass
    raise bad_input(
        "damaged_manifest",
        f"{path} is damaged, so letitroll can't tell its own files from yours.",
        "put back an earlier copy of that file, or publish into a new folder",
    )
