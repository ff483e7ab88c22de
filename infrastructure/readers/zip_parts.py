"""Opening a zip file, and unpacking no more of it than its size can justify."""

import io
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from infrastructure.readers.limits import check_growth, cut_off


@contextmanager
def opened(data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except RecursionError:
        raise
    # zipfile raises RuntimeError for a password.
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise cut_off(
            "the file", "a whole xlsx workbook or zip file, packed in the usual way, with no password"
        ) from None


def is_workbook(archive: ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def check_parts(parts: Collection[ZipInfo], file_size: int, what: str, hint: str) -> None:
    check_growth(sum(part.file_size for part in parts), file_size, f"unpacked, {what}", hint)


def unpacked(archive: ZipFile, part: ZipInfo) -> bytes:
    """No more than the part claims to hold. With any other compression, zipfile can't stop there."""
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    with archive.open(part) as file:
        return file.read(part.file_size + 1)
