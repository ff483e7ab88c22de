"""Zip files: an xlsx workbook, or a Foundry world packed for upload or backup."""

import io
import re
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.limits import check_size, cut_off

_CHAT_FILE = re.compile(
    r"(.*/)??((?:chat|messages|users)\.db|(?:messages|users)/(?:CURRENT|MANIFEST-\d+|\d+\.(?:ldb|log|sst)))"
)


def read_zip(data: bytes, options: Options) -> FoundLog:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                return _read_world(archive, options)

            from infrastructure.readers.spreadsheet.workbook import read_workbook

            check_size(sum(part.file_size for part in archive.infolist()), "unpacked, the workbook")
            return read_workbook(data, archive, options)
    except RecursionError:
        raise
    # zipfile raises RuntimeError for a password or an unknown compression.
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise cut_off("the file", "a whole xlsx workbook or zip file with no password") from None


def _read_world(archive: ZipFile, options: Options) -> FoundLog:
    from infrastructure.readers.foundry.world import read_world

    chat = {part: found for part in archive.infolist() if (found := _CHAT_FILE.fullmatch(part.filename))}
    if len({found[1] for found in chat.values()}) != 1:
        raise bad_input(
            "the zip file is neither an xlsx workbook nor one Foundry world with its chat log.",
            "save a spreadsheet as xlsx or CSV; or unpack the file and name the world's folder",
        )
    check_size(sum(part.file_size for part in chat), "unpacked, the chat log")
    with TemporaryDirectory() as folder:
        for part, found in chat.items():
            copy = Path(folder, "data", PurePosixPath(found[2]))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(archive.read(part))
        return read_world(Path(folder), options)
