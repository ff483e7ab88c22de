"""Foundry's files and folders, and the old versions left in them."""

import json
import shutil
import struct

import cramjam
import pytest

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone, write_leveldb, write_nedb
from domain.refusals import Refusal
from infrastructure.readers.formats import read
from infrastructure.readers.foundry.checksums import checksum

HISTORY = [
    message("late", roll(20), minute=9),
    message("gone", roll(1), minute=1),
    message("edited", roll(3), minute=2),
    message("grown", roll(12), minute=3),
    message("talk", content="x" * 70_000),
    message("edited", roll(18), minute=2),
    message("grown", roll(12), roll(4, sides=8), minute=3),
    message("constant", {"terms": [5], "total": 5}),
    tombstone("gone"),
]


def fates(reading):
    return [(find.roll.total, find.roll.fate) for find in reading.finds]


@pytest.mark.parametrize("write", [write_nedb, write_leveldb])
def test_old_versions_are_told_from_live_ones(tmp_path, write):
    reading = read(write(tmp_path / "log", HISTORY))
    live = [(total, "live") for total in (18, 12, 4, 20)]
    assert fates(reading) == [(1, "deleted"), (3, "overwritten"), *live]
    assert reading.chat == 1
    assert [(s.reason, s.example) for s in reading.skipped.values()] == [("a roll with no dice", "message constant")]


def test_a_roll_has_one_identity_in_every_store(tmp_path, reading):
    messages = [message("a", roll(5)), message("b", roll(5))]
    stores = [
        read(write_nedb(tmp_path / "chat.db", messages)),
        read(write_leveldb(tmp_path / "messages", messages)),
        reading(json.dumps(messages, indent=2)),
        reading(json.dumps({"messages": messages})),
    ]
    [keys] = {tuple(find.key for find in store.finds) for store in stores}
    assert len(set(keys)) == 2


def test_a_world_is_read_from_its_newest_store_and_left_as_it_was(tmp_path):
    world = tmp_path / "world"
    write_nedb(world / "data" / "messages.db", [message("stale", roll(1))])
    assert fates(read(world)) == [(1, "live")]
    store = write_leveldb(world / "data" / "messages", [message("new", roll(2))])
    write_leveldb(store / "lost", [message("lost", roll(3))])

    def files():
        return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in world.rglob("*")}

    before = files()
    zipped = shutil.make_archive(tmp_path / "backup", "zip", tmp_path, "world")
    for path in (world, store, store / "000003.log", tmp_path / zipped):
        assert fates(read(path)) == [(2, "live")]
    assert files() == before


def test_a_damaged_line_is_reported_and_the_rest_is_read(reading):
    lines = [json.dumps(message("a", roll(5))), "{oops", json.dumps(message("b", rolls=["{"]))]
    found = reading("\n".join(lines))
    assert fates(found) == [(5, "live")]
    assert [skipped.example for skipped in found.skipped.values()] == ["line 2", "message b"]
    assert not found.save.whole


def test_cut_off_json_is_refused(refusal):
    whole = json.dumps(message("a", roll(5)))
    assert "line 2" in refusal(f"{whole}\n{whole[:40]}")
    assert "whole JSON list" in refusal(f"[{whole}, {whole[:40]}")


@pytest.mark.parametrize("size", [3, 100, 32768, 40_000])
def test_a_cut_off_leveldb_log_is_refused(tmp_path, size):
    log = write_leveldb(tmp_path, HISTORY) / "000003.log"
    log.write_bytes(log.read_bytes()[:size])
    with pytest.raises(Refusal, match=r"000003\.log is cut off"):
        read(tmp_path)


def test_a_cut_off_leveldb_table_is_refused(tmp_path):
    (write_leveldb(tmp_path, HISTORY) / "000005.ldb").write_bytes(b"half a table")
    with pytest.raises(Refusal, match=r"000005\.ldb is cut off"):
        read(tmp_path)


def test_other_json_and_other_folders_are_refused(tmp_path, refusal):
    assert "no Foundry chat messages" in refusal('{"_id": "a", "name": "Goblin"}\n')
    with pytest.raises(Refusal, match="no Foundry chat log"):
        read(tmp_path)


def test_the_checksum_is_leveldbs():
    # RFC 3720 gives 0x8a9136aa for 32 zeros, and LevelDB rotates that and adds a constant.
    assert checksum(bytes(32)).hex() == "faffd70f"


def table_of(said):
    """A table of one message, small enough for each size and offset to take one byte."""

    def block(key, value):
        packed = bytes(cramjam.snappy.compress_raw(bytes([0, len(key), len(value)]) + key + value + restarts))
        return packed + b"\1" + checksum(packed + b"\1")

    restarts = struct.pack("<II", 0, 1)
    key = b"!messages!t" + struct.pack("<Q", 1 << 8 | 1)
    records = block(key, json.dumps(said).encode())
    index = block(key, bytes([0, len(records) - 5]))
    return records + index + bytes([0, 0, len(records), len(index) - 5]).ljust(40, b"\0") + b"W\xfb\x80\x8b$uG\xdb"


@pytest.mark.parametrize("name", ["000003.log", "000005.ldb"])
def test_one_changed_byte_in_leveldb_is_refused_quietly(tmp_path, name, capfd):
    write_leveldb(tmp_path, [message("a", roll(5))])
    (tmp_path / "000005.ldb").write_bytes(table_of({"_id": "t", "timestamp": 1}))
    assert (fates(read(tmp_path)), read(tmp_path).chat) == ([(5, "live")], 1)
    whole = (tmp_path / name).read_bytes()
    for at in range(len(whole) - 48):
        (tmp_path / name).write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises(Refusal, match=f"{name} is cut off"):
            read(tmp_path)
    assert capfd.readouterr().err == ""


def test_zeros_after_a_leveldb_log_are_only_room(tmp_path):
    log = write_leveldb(tmp_path, [message("a", roll(5))]) / "000003.log"
    log.write_bytes(log.read_bytes() + bytes(100))
    assert fates(read(tmp_path)) == [(5, "live")]
