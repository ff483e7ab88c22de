"""Foundry's LevelDB folder (v11 on), with every version and deletion still in its files."""

import shutil
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory

import rleveldb

from domain.refusals import Refusal, bad_input
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.foundry.checksums import log_is_whole, table_is_whole
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.versions import decoded, read_versions
from infrastructure.readers.limits import check_size, cut_off

_PREFIX = b"!messages!"


def read_leveldb(folder: Path) -> FoundLog:
    records = _records(folder)
    chat = sorted((record for record in records if record.user_key.startswith(_PREFIX)), key=attrgetter("seq"))
    if records and not chat:
        raise bad_input(
            f"{folder} is a LevelDB folder, but holds no Foundry chat messages.",
            "name the world's folder, or data/messages inside it",
        )
    reading = FoundLog("Foundry VTT chat database (LevelDB)")
    return read_versions(_messages(chat, reading), reading, whole=True)


def _messages(records: list[rleveldb.Record], reading: FoundLog) -> Iterator[Message]:
    for record in records:
        name = record.user_key.removeprefix(_PREFIX).decode(errors="replace")
        if record.state == rleveldb.KeyState.Deleted:
            yield Message(id=name, deleted=True)
        elif message := decoded(record.value, name, reading):
            yield message


def current_values(folder: Path) -> list[bytes]:
    latest = {record.user_key: record for record in sorted(_records(folder), key=attrgetter("seq"))}
    return [record.value for record in latest.values() if record.state != rleveldb.KeyState.Deleted]


def _data_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if file.suffix in (".ldb", ".sst", ".log") and file.stem.isdigit())


def _records(folder: Path) -> list[rleveldb.Record]:
    files = _data_files(folder)
    records: list[rleveldb.Record] = []
    unpacked = 0
    try:
        check_size(sum(file.stat().st_size for file in files), str(folder))
        for file in files:
            found = _records_in(file)
            unpacked += sum([len(record.value) for record in found])
            check_size(unpacked, "unpacked, the chat log")
            records += found
    except FileNotFoundError:
        raise _moving() from None
    if _data_files(folder) != files:
        raise _moving()
    return records


def _records_in(file: Path) -> list[rleveldb.Record]:
    # The library maps files into memory, which on Windows would stop Foundry from replacing them.
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(file, Path(folder, "000001").with_suffix(file.suffix)))
        data = copy.read_bytes()
        if not (log_is_whole if file.suffix == ".log" else table_is_whole)(data):
            raise _damaged(file)
        try:
            with rleveldb.RawLevelDb(folder) as database:
                records: list[rleveldb.Record] = database.iterate_records_raw()
        # A panic in the library's Rust is a BaseException, of a class that can't be imported.
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt | SystemExit):
                raise
            raise _damaged(file) from None
    if any(data) and not records:
        raise _damaged(file)
    return records


def _damaged(file: Path) -> Refusal:
    return cut_off(
        file.name,
        "a LevelDB file of whole records that match their checksums",
        "try again if Foundry was writing; otherwise copy the folder again, or open the world once",
    )


def _moving() -> Refusal:
    return bad_input("Foundry rearranged the chat log while it was being read.", "run the import again")
