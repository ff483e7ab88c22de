"""Writing a file whole or not at all."""

import os
import re
import secrets
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from domain.refusals import bad_input
from infrastructure.faults import explain


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yield a new file beside `path`, which takes its place only if all goes well."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise bad_input("not_a_file", f"{path} is not a file.", "name a file to write")
    if not path.parent.is_dir():
        raise bad_input("no_folder", f"there is no folder {path.parent}.", "make it first, or name another place")
    partial = path.with_name(f".letitroll-{secrets.token_hex(4)}.part")
    try:
        partial.touch(mode)
        try:
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise explain(error, str(path)) from error


@contextmanager
def writing_file(path: Path, private: bool, is_csv: bool = False) -> Iterator[BinaryIO]:
    """Open a file to take the place of any that is there, unless that belongs to a database."""
    for named in (path.absolute(), path.resolve()):
        owner = Path(re.sub(r"(?i)-(journal|wal|shm)$", "", str(named)))
        if is_database(named) or is_database(owner):
            what = "a database" if is_database(named) else f"the journal of the database {owner.name}"
            raise bad_input(
                "protected_file", f"{path} is {what}, which an export never overwrites.", "choose another name"
            )
    with replacing(path, 0o600 if private else 0o666) as partial, partial.open("wb") as file:
        file.write(opening(is_csv))
        yield file


def opening(is_csv: bool) -> bytes:
    """Excel takes a CSV for UTF-8 only if it opens with this mark."""
    return BOM_UTF8 if is_csv else b""
