"""Foundry's files and folders, and the old versions left in them."""

import json
import shutil

import pytest

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone, write_leveldb, write_nedb
from domain.refusals import Refusal
from infrastructure.readers.followers.sources import Source
from infrastructure.readers.formats import read
from infrastructure.readers.found_log import Options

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
HIDING_NAMES = {"_id": "s", "key": "pf2e.metagame_tokenSetsNameVisibility", "value": "true"}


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


@pytest.mark.parametrize(
    ("chat", "named"),
    [
        *(("messages", named) for named in ("", "data", "data/messages", "data/messages/000003.log")),
        *(("messages.db", named) for named in ("", "data", "data/messages.db")),
    ],
)
def test_a_world_hides_the_same_by_whichever_path_its_chat_is_named(tmp_path, chat, named):
    (write_nedb if chat.endswith(".db") else write_leveldb)(tmp_path / "data" / chat, [message("a", roll(5))])
    write_nedb(tmp_path / "data" / "settings.db", [HIDING_NAMES])
    source = Source(tmp_path / named, Options())
    for log in (read(tmp_path / named), source.read()):
        assert [find.unseen_if_gms for find in log.finds] == [True]


def test_a_loose_chat_log_does_not_take_the_settings_that_lie_beside_it(tmp_path):
    write_nedb(tmp_path / "settings.db", [HIDING_NAMES])
    for write, name in ((write_nedb, "messages.db"), (write_leveldb, "messages")):
        [find] = read(write(tmp_path / name, [message("a", roll(5))])).finds
        assert not find.unseen_if_gms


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


def test_other_json_and_other_folders_are_refused(tmp_path, refusal):
    assert "no Foundry chat messages" in refusal('{"_id": "a", "name": "Goblin"}\n')
    with pytest.raises(Refusal, match="no Foundry chat log"):
        read(tmp_path)


def test_zeros_after_a_leveldb_log_are_only_room(tmp_path):
    log = write_leveldb(tmp_path, [message("a", roll(5))]) / "000003.log"
    log.write_bytes(log.read_bytes() + bytes(100))
    assert fates(read(tmp_path)) == [(5, "live")]
