"""A table: blocks of sorted entries, an index of the blocks, and a footer that points to the index."""

from collections.abc import Iterator

import cramjam

from infrastructure.readers.leveldb.encoding import DELETION, ENTRY_OVERHEAD, VALUE, Allowance, Entry, checksum, number
from infrastructure.readers.leveldb.recognition import TABLE_END

_FOOTER = 48
_TRAILER = 5
"""After a block: one byte for its compression, and the checksum of both."""
_PLAIN, _SNAPPY = 0, 1
_TAG = 8
"""After a key: the kind of write in one byte, and its number in seven."""


def entries(table: bytes, allowance: Allowance, prefix: bytes = b"") -> Iterator[Entry]:
    """In the order of their keys, up to the last that starts with `prefix`."""
    if len(table) < _FOOTER or not table.endswith(TABLE_END):
        raise ValueError("no footer")
    *_, after_filters = _place(table, len(table) - _FOOTER)
    start, size, _ = _place(table, after_filters)
    end = 0
    for _key, place in _pairs(_block(table, start, size, allowance), allowance):
        start, size, _ = _place(place, 0)
        if start < end:
            raise ValueError("blocks overlap")
        end = start + size + _TRAILER
        for key, value in _pairs(_block(table, start, size, allowance), allowance):
            if prefix and key[: len(prefix)] > prefix:
                return
            if (kind := key[-_TAG]) not in (VALUE, DELETION):
                raise ValueError("an unknown kind of write")
            yield Entry(int.from_bytes(key[1 - _TAG :], "little"), key[:-_TAG], value if kind == VALUE else None)


def _place(data: bytes, at: int) -> tuple[int, int, int]:
    """A block's start and size, and where those two numbers end."""
    start, at = number(data, at)
    size, at = number(data, at)
    return start, size, at


def _block(table: bytes, start: int, size: int, allowance: Allowance) -> bytes:
    end = start + size
    compression = table[end]
    if checksum(table[start : end + 1]) != table[end + 1 : end + _TRAILER]:
        raise ValueError("wrong checksum")
    if compression == _PLAIN:
        allowance.spend(size)
        return table[start:end]
    if compression != _SNAPPY:
        raise ValueError("an unknown compression")
    unpacked_size, _ = number(table, start)
    allowance.spend(unpacked_size)
    try:
        return bytes(cramjam.snappy.decompress_raw(table[start:end]))
    except cramjam.DecompressionError as error:
        raise ValueError(error) from None


def _pairs(block: bytes, allowance: Allowance) -> Iterator[tuple[bytes, bytes]]:
    """A key leaves out the start that it shares with the one before. The block ends with a list that aids searches."""
    at, end, key = 0, len(block) - 4 * (int.from_bytes(block[-4:], "little") + 1), b""
    while at < end:
        shared, own = block[at], block[at + 1]
        if shared | own < 0x80:  # each fits in a byte, as nearly always
            size, at = number(block, at + 2)
        else:
            shared, at = number(block, at)
            own, at = number(block, at)
            size, at = number(block, at)
        if shared > len(key):
            raise ValueError("a key shares more than there is")
        key, at = key[:shared] + block[at : at + own], at + own + size
        allowance.spend(ENTRY_OVERHEAD + shared)
        yield key, block[at - size : at]
    if at != end:
        raise ValueError("an entry runs past its block")
