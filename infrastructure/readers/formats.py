"""Tells a log's format from its content, and hands it to that format's reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Literal

from domain.hints import run
from domain.patterns import regex
from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.leveldb.recognition import is_of_leveldb, only_one_file
from infrastructure.readers.limits import check_size, text_of, too_deep

EXPECTED = (
    "a Foundry VTT world folder or chat database, a saved Roll20 chat archive, Fantasy Grounds' chatlog.html, "
    "a CSV, TSV or xlsx sheet of rolls, or a letitroll export"
)
Kind = Literal["part of leveldb", "zip", "database", "no log", "fantasy grounds", "nedb", "json", "html", "text"]
START = 2**16
_PIECE = 2**20
_FIRST_LINES = 4096
_NO_LOG = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
"""How an old Office file, a PDF, a PNG, a JPEG and a gzip file start."""
_JSON = regex(r'\s*(\{\s*"|\[\s*[\[{\]])')
_HTML = regex(r"\s*<[!?a-zA-Z]")
LEVELDB_FILE = regex(r"\d+\.(ldb|log|sst)|CURRENT|LOCK|LOG(\.old)?|MANIFEST-\d+")
_FANTASY_GROUNDS = regex(rb"<b>(Session|Chat log) started at \d|\A\W*(br ?/>\W*)*font color=")


def read(path: Path, options: Options | None = None) -> FoundLog:
    """Every roll in a file or folder, which is left exactly as it was."""
    options = options or Options()
    with explained(path):
        log = _read(path, options)
    log.name_sessions(options.gap)
    return log


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise too_deep() from None
    except FileNotFoundError:
        raise bad_input("no_file", f"there is nothing at {path}.", f"name {EXPECTED}") from None
    except OSError as error:
        raise bad_input(
            "unreadable_file", f"can't read {path}: {error.strerror}.", "check the path and its permissions"
        ) from None


def whole_log(path: Path) -> Path:
    """The folder of one of LevelDB's files, or the log in a Fantasy Grounds campaign's folder."""
    if LEVELDB_FILE.fullmatch(path.name) and path.with_name("CURRENT").is_file():
        return path.parent
    return path / "chatlog.html" if (path / "chatlog.html").is_file() else path


def kind_of(data: bytes, encoding: str) -> Kind:
    """What a file holds. Its first `START` bytes are enough to tell a log that can be read on as it grows."""
    if is_of_leveldb(data):
        return "part of leveldb"
    if data.startswith(b"PK\x03\x04"):
        return "zip"
    if data.startswith(b"SQLite format"):
        return "database"
    if data.startswith(_NO_LOG):
        return "no log"
    if _FANTASY_GROUNDS.search(data[:_FIRST_LINES]):
        return "fantasy grounds"
    text = text_of(data[:START], encoding, errors="replace")
    if _JSON.match(text):
        from infrastructure.readers.foundry.files import starts_with_a_document

        # NeDB writes UTF-8. A copy in another encoding is read whole, like any JSON.
        return "nedb" if starts_with_a_document(data[:START].decode("utf-8-sig", "replace")) else "json"
    return "html" if _HTML.match(text) else "text"


# Each reader is imported where it is needed, so that one format doesn't pay for another's library.
def _read(path: Path, options: Options) -> FoundLog:
    path = whole_log(path)
    if path.is_dir():
        from infrastructure.readers.foundry.world import read_world

        return read_world(path, options)

    pieces = _pieces_of(path)
    data = next(pieces, b"")
    if not _FANTASY_GROUNDS.search(data[:_FIRST_LINES]):
        data = b"".join([data, *pieces])
    match kind_of(data, options.encoding):
        case "part of leveldb":
            raise only_one_file(path.name)
        case "database":
            raise bad_input(
                "database_as_a_log",
                f"{path.name} is a whole database, not a log of rolls. "
                "If it is a backup of letitroll, the restore command brings it back.",
                run("put it in the place of all campaigns here", "restore", file=str(path)),
                "to add just one of its campaigns, export that one as jsonl in the GM's view, and import the export",
            )
        case "no log":
            raise bad_input(
                "unknown_format", f"{path.name} is not a log of rolls that letitroll reads.", f"name {EXPECTED}"
            )
        case "zip":
            from infrastructure.readers.zip_files import read_zip

            return read_zip(data, options)
        case "fantasy grounds":
            from infrastructure.readers.fantasy_grounds.chat_log import read_chat_log

            return read_chat_log(chain([data], pieces), options)
        case "nedb" | "json":
            from infrastructure.readers.foundry.files import read_json
            from infrastructure.readers.foundry.world import data_beside, world_in

            return read_json(text_of(data, options.encoding), options, world_in(data_beside(path, path)))
        case "html":
            from infrastructure.readers.roll20.archive import read_archive

            return read_archive(text_of(data, options.encoding), options.chat)
        case "text":
            from infrastructure.readers.chat_text import refuse_chat_text
            from infrastructure.readers.spreadsheet.csv_file import read_delimited

            text = text_of(data, options.encoding)
            if not text or text.isspace():
                raise bad_input("empty_file", f"{path.name} is empty.", f"name {EXPECTED}")
            refuse_chat_text(text)
            return read_delimited(text, options)


def _pieces_of(path: Path) -> Iterator[bytes]:
    check_size(path.stat().st_size, path.name)
    size = 0
    with path.open("rb") as file:
        # A pipe has no size to ask for beforehand.
        while piece := file.read(_PIECE):
            check_size(size := size + len(piece), path.name)
            yield piece
