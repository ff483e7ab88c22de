"""Files that no LevelDB would write, with checksums that are right all the same."""

import struct
import time
import tracemalloc
from random import Random

import cramjam
import pytest

from benchmarks.logs import FIRST_EDIT, leveldb_log, sized, varint, write_leveldb
from domain.refusals import Refusal
from infrastructure.readers.leveldb.encoding import Entry, checksum
from infrastructure.readers.leveldb.folder import Folder
from infrastructure.readers.leveldb.recognition import TABLE_END

RESTARTS = struct.pack("<II", 0, 1)
TAG = struct.pack("<Q", 1 << 8 | 1)


def pair(key, value, shared=0):
    return varint(shared) + varint(len(key)) + varint(len(value)) + key + value


def block(content, compression=0):
    return content + bytes([compression]) + checksum(content + bytes([compression]))


def packed(content):
    return block(bytes(cramjam.snappy.compress_raw(content + RESTARTS)), 1)


def table(data, times=1):
    index = block(pair(b"k", varint(0) + varint(len(data) - 5)) * times + RESTARTS)
    return data + index + (bytes(2) + varint(len(data)) + varint(len(index) - 5)).ljust(40, b"\0") + TABLE_END


def folder_of(path, table_bytes):
    write_leveldb(path, [])
    (path / "000005.ldb").write_bytes(table_bytes)
    new_table = b"\7\0\5" + varint(len(table_bytes)) + sized(b"k" + TAG) * 2
    (path / "MANIFEST-000002").write_bytes(leveldb_log([FIRST_EDIT, new_table]))
    return Folder(path)


def test_the_checksum_is_leveldbs():
    # RFC 3720 gives 0x8a9136aa for 32 zeros, and LevelDB rotates that and adds a constant.
    assert checksum(bytes(32)).hex() == "faffd70f"


def test_a_sound_table_of_this_making_is_read(tmp_path):
    assert folder_of(tmp_path, table(packed(pair(b"k" + TAG, b"v")))).history() == [Entry(1, b"k", b"v")]


HOSTILE = {
    "claims to unpack to 4 GB": (lambda: table(block(varint(2**32 - 1) + b"\0x", 1)), "more than"),
    "one block, many times": (lambda: table(packed(pair(b"k" + TAG, bytes(10**6))), 10_000), "damaged"),
    "keys that share a megabyte": (
        lambda: table(packed(pair(bytes(10**6) + TAG, b"") + pair(b"", b"", 10**6 + 8) * 100_000)),
        "more than",
    ),
    "a million empty entries": (lambda: table(packed(pair(TAG, b"") + pair(b"", b"", 8) * 10**6)), "more than"),
    "an endless number": (lambda: table(packed(b"\xff" * 10**6)), "damaged"),
    "a key with no number": (lambda: table(packed(pair(b"k", b"v"))), "damaged"),
    "another compression": (lambda: table(block(b"zstd", 2)), "damaged"),
    "only a footer's end": (lambda: TABLE_END, "damaged"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_table_is_refused_in_little_time_and_memory(tmp_path, name):
    make, reason = HOSTILE[name]
    folder = folder_of(tmp_path, make())
    start = time.process_time()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=reason):
            folder.history()
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()
    assert time.process_time() - start < 5


@pytest.mark.parametrize("current", [b"", b"../MANIFEST-000002\n", b"MANIFEST-" + b"9" * 5000, b"\xff\xfe"])
def test_current_names_only_a_manifest_beside_it(tmp_path, current):
    (write_leveldb(tmp_path, []) / "CURRENT").write_bytes(current)
    with pytest.raises(Refusal, match="CURRENT is cut off"):
        Folder(tmp_path).history()


def test_current_may_have_the_line_end_of_windows(tmp_path):
    (write_leveldb(tmp_path, [{"_id": "a"}]) / "CURRENT").write_bytes(b"MANIFEST-000002\r\n")
    assert [entry.key for entry in Folder(tmp_path).history()] == [b"!messages!a"]


def test_garbled_contents_are_read_or_refused_and_never_crash(tmp_path):
    chance = Random(1)
    batch = struct.pack("<QI", 1, 2) + b"\1" + sized(b"key") + sized(b"value") + b"\0" + sized(b"key")

    def garbled(data):
        at = chance.randrange(len(data))
        return data[:at] + chance.randbytes(chance.randrange(3)) + data[at + chance.randrange(3) :]

    refused = 0
    for turn in range(600):
        entries = pair(b"k" + TAG, b"v") * 3 + RESTARTS
        folder = folder_of(tmp_path, table(block(garbled(entries) if turn % 3 == 0 else entries)))
        if turn % 3 == 1:
            (tmp_path / "000003.log").write_bytes(leveldb_log([garbled(batch)]))
        elif turn % 3 == 2:
            (tmp_path / "MANIFEST-000002").write_bytes(leveldb_log([garbled(FIRST_EDIT)]))
        try:
            folder.history()
        except Refusal as refusal:
            assert "is cut off or damaged" in refusal.message
            refused += 1
    assert 300 < refused < 600
