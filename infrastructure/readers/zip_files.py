"""Zip files: an xlsx workbook, or a Foundry world packed for upload or backup."""

from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from domain.patterns import regex
from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.zip_parts import check_parts, is_workbook, opened, unpacked

_STORE = r"(?:{0})(?:\.db|/(?:CURRENT|MANIFEST-\d+|\d+\.(?:ldb|log|sst)))"
_CHAT_FILE = regex(f"(.*/)??({_STORE.format('chat|messages|users')})")
_WORLD_FILE = regex(f"(.*/)??({_STORE.format('actors|settings')})")


def read_zip(data: bytes, options: Options) -> FoundLog:
    with opened(data) as archive:
        if not is_workbook(archive):
            return _read_world(archive, len(data), options)

        from infrastructure.readers.spreadsheet.workbook import read_workbook
        from infrastructure.readers.spreadsheet.xlsx_file import worksheets

        return read_workbook(worksheets(archive, len(data)), options).rereading(partial(read_zip, data), options)


def _read_world(archive: ZipFile, file_size: int, options: Options) -> FoundLog:
    from infrastructure.readers.foundry.world import read_world

    chat = {part: found for part in archive.infolist() if (found := _CHAT_FILE.fullmatch(part.filename))}
    if len(places := {found[1] for found in chat.values()}) != 1:
        raise bad_input(
            "unknown_format",
            "the zip file is neither an xlsx workbook nor one Foundry world with its chat log.",
            "save a spreadsheet as xlsx or CSV; or unpack the file and name the world's folder",
        )
    # A compendium elsewhere in the world may be called "actors" too.
    others = {part: found for part in archive.infolist() if (found := _WORLD_FILE.fullmatch(part.filename))}
    chat |= {part: found for part, found in others.items() if found[1] in places}
    check_parts(chat, file_size, "the chat log", "unpack the file and name the world's folder")
    with TemporaryDirectory() as folder:
        for part, found in chat.items():
            copy = Path(folder, "data", PurePosixPath(found[2]))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(unpacked(archive, part))
        return read_world(Path(folder), options)
