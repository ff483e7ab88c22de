"""A log: records in blocks of 32 KB. A .log file holds batches of writes in them, and a MANIFEST its edits."""

from collections.abc import Iterator
from struct import Struct

from infrastructure.readers.leveldb.encoding import DELETION, ENTRY_OVERHEAD, VALUE, Allowance, Entry, checksum, sized

BLOCK = 32768
HEADER = Struct("<4sHB")
"""Before each part of a record: its checksum, its length and its kind."""
WHOLE, FIRST, MIDDLE, LAST = 1, 2, 3, 4
BATCH = Struct("<QI")
"""Before a batch: the number of its first write, and how many it has."""


class Unfinished(ValueError):
    """The log ends inside a record, as it does while that is being written."""


def records(log: bytes, start: int = 0) -> Iterator[tuple[bytes, int]]:
    """Each record, and where in the file it ends. `log` is the file from `start` on."""
    at = 0
    parts: list[bytes] = []
    # Some systems give a log its room in advance, filled with zeros.
    written = len(log.rstrip(b"\0"))
    while at < written:
        if (room := BLOCK - (start + at) % BLOCK) < HEADER.size:
            at += room
            continue
        if at + HEADER.size > len(log):
            raise Unfinished
        expected, size, kind = HEADER.unpack_from(log, at)
        body, end = at + HEADER.size, at + HEADER.size + size
        if checksum(log[body - 1 : end]) != expected or end > len(log):
            raise Unfinished if end > written else ValueError("wrong checksum")
        if kind not in ((MIDDLE, LAST) if parts else (WHOLE, FIRST)):
            raise ValueError("the parts of a record are out of order")
        parts.append(log[body:end])
        if kind in (WHOLE, LAST):
            yield b"".join(parts), start + end
            parts = []
        elif end - at != room:
            raise ValueError("a record is split before the end of its block")
        at = end
    if parts:
        raise Unfinished


def writes(batch: bytes, allowance: Allowance) -> Iterator[Entry]:
    if len(batch) < BATCH.size:
        raise ValueError("a batch with no header")
    first, count = BATCH.unpack_from(batch)
    # A write takes two bytes at the least.
    if 2 * count > len(batch):
        raise ValueError("a batch with fewer writes than it counts")
    allowance.spend(len(batch) + count * ENTRY_OVERHEAD)
    at = BATCH.size
    for sequence in range(first, first + count):
        kind, value = batch[at], None
        key, at = sized(batch, at + 1)
        if kind == VALUE:
            value, at = sized(batch, at)
        elif kind != DELETION:
            raise ValueError("an unknown kind of write")
        yield Entry(sequence, key, value)
    if at != len(batch):
        raise ValueError("a batch with more writes than it counts")
