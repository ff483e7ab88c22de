"""Whether a LevelDB file is whole. The library that reads it checks nothing, and passes over damage in silence."""

from collections.abc import Iterator

import cramjam
import google_crc32c

_TABLE_END = bytes.fromhex("57fb808b247547db")
_FOOTER = 48
_SNAPPY = 1
_LOG_BLOCK = 32768
_LOG_HEADER = 7
_UNFINISHED = (2, 3)  # the first and the middle part of a record that spans blocks


def checksum(data: bytes) -> bytes:
    """CRC-32C, masked as LevelDB stores it."""
    crc: int = google_crc32c.value(data)
    return (((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF).to_bytes(4, "little")


def log_is_whole(log: bytes) -> bool:
    at = kind = 0
    # Some systems give a log its room in advance, filled with zeros.
    written = len(log.rstrip(b"\0"))
    while at < written:
        if (room := _LOG_BLOCK - at % _LOG_BLOCK) < _LOG_HEADER:
            at += room
            continue
        end = at + _LOG_HEADER + int.from_bytes(log[at + 4 : at + 6], "little")
        if end > len(log) or checksum(log[at + 6 : end]) != log[at : at + 4]:
            return False
        at, kind = end, log[at + 6]
    return kind not in _UNFINISHED


def table_is_whole(table: bytes) -> bool:
    if not table.endswith(_TABLE_END):
        return False
    try:
        (*_, start, size), _ = _numbers(table, len(table) - _FOOTER, 4)
        index = _block(table, start, size)
        if table[start + size] == _SNAPPY:
            index = bytes(cramjam.snappy.decompress_raw(index))
        for start, size in _places(index):
            _block(table, start, size)
    except (ValueError, IndexError, cramjam.DecompressionError):
        return False
    return True


def _block(table: bytes, start: int, size: int) -> bytes:
    """A block is followed by one byte for its compression, and the checksum of both."""
    end = start + size + 1
    if checksum(table[start:end]) != table[end : end + 4]:
        raise ValueError("wrong checksum")
    return table[start : start + size]


def _places(index: bytes) -> Iterator[list[int]]:
    """The start and size of each block of records."""
    at, end = 0, len(index) - 4 * (int.from_bytes(index[-4:], "little") + 1)
    while at < end:
        (_, key, _), at = _numbers(index, at, 3)
        place, at = _numbers(index, at + key, 2)
        yield place


def _numbers(data: bytes, at: int, count: int) -> tuple[list[int], int]:
    """So many varints, and where they end."""
    numbers: list[int] = []
    number = shift = 0
    while len(numbers) < count:
        number, shift = number | (data[at] & 127) << shift, shift + 7
        if data[at] < 128:
            numbers.append(number)
            number = shift = 0
        at += 1
    return numbers, at
