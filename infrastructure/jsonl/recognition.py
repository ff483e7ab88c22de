"""Telling an export from any other file."""

from codecs import BOM_UTF8
from pathlib import Path


def is_log(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(64).removeprefix(BOM_UTF8).lstrip().startswith(b'{"letitroll":')
