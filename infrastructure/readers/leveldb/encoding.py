"""What all of LevelDB's files are made of. Bytes that make no sense raise one of DAMAGE."""

from fastcrc import crc32
from msgspec import Struct

from infrastructure.readers.limits import check_growth, room_for

DAMAGE = (ValueError, IndexError)

DELETION, VALUE = 0, 1

ENTRY_OVERHEAD = 200
"""About the memory that an entry takes beside its key and value."""


class Entry(Struct, frozen=True, gc=False):
    """One write. LevelDB numbers them from 1, with no gaps."""

    sequence: int
    key: bytes
    value: bytes | None
    """None for a deletion."""


class Allowance:
    """Counts what is unpacked, since a small file can stand for any amount."""

    def __init__(self, packed: int) -> None:
        self.packed, self.spent, self._room = packed, 0, room_for(packed)

    def spend(self, size: int) -> None:
        self.spent += size
        if self.spent > self._room:
            check_growth(self.spent, self.packed, "unpacked, the chat log", "check that it is the right folder")


def checksum(data: bytes) -> bytes:
    """CRC-32C, which is also named after iSCSI, masked as LevelDB stores it."""
    crc = crc32.iscsi(data)
    return (((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF).to_bytes(4, "little")


def number(data: bytes, at: int) -> tuple[int, int]:
    """A varint, and where it ends."""
    if (value := data[at]) < 128:
        return value, at + 1
    value &= 127
    for shift in range(7, 70, 7):
        at += 1
        value |= (data[at] & 127) << shift
        if data[at] < 128:
            return value, at + 1
    raise ValueError("a number of more than 64 bits")


def sized(data: bytes, at: int) -> tuple[bytes, int]:
    """Bytes that follow their length, and where they end."""
    size, at = number(data, at)
    if at + size > len(data):
        raise ValueError("a length that runs past the end")
    return data[at : at + size], at + size
