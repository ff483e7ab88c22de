"""The reader, held against the real LevelDB."""

import shutil
from pathlib import Path
from random import Random
from threading import Thread

import pytest

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone
from domain.refusals import Refusal
from infrastructure.readers.formats import read
from infrastructure.readers.leveldb.folder import Folder
from tests.chance import seeds

KEYS = [b"", *(b"!messages!%d" % number * (1 + number % 3) for number in range(120))]


def random_writes(chance):
    def value():
        size = chance.choices([0, 30, 900, 33_000, 70_000], [1, 20, 20, 1, 1])[0] + chance.randrange(20)
        return chance.choice([None, chance.randbytes(size), bytes(size), b"dice" * (size // 4)])

    return [(chance.choice(KEYS), value()) for _ in range(chance.choice([1, 1, 1, 2, 30]))]


def fates(path):
    return [(find.roll.total, find.roll.fate) for find in read(path).finds]


@pytest.mark.parametrize("seed", seeds(8, soak=200))
def test_random_writes_deletes_compactions_and_restarts_read_as_leveldb_reads_them(leveldb, tmp_path, seed):
    chance = Random(seed)
    real = leveldb(tmp_path, write_buffer=chance.choice([2**16, 2**19]), compressed=seed % 4 > 0)
    follower = Folder(tmp_path, growing=True)
    written, followed, followed_on = follower.history(), {}, 0
    for step in range(250):
        action = chance.choices(["write", "compact", "restart"], [50, 1, 1])[0]
        if action == "write":
            written += (writes := random_writes(chance))
            real.write(writes)
        else:
            getattr(real, action)()
        if chance.random() < 0.3 or step == 249:
            try:
                news = follower.news()
            except FileNotFoundError:
                news = None
            if news is None:
                followed, news = {}, follower.history()
            else:
                followed_on += 1
            followed |= {entry.key: entry.value for entry in news}
            assert [followed.get(key) for key in KEYS] == [real.get(key) for key in KEYS]
    real.close()
    history = Folder(tmp_path).history()
    assert all(written[entry.sequence - 1] == (entry.key, entry.value) for entry in history if entry.sequence)
    latest = {entry.key: entry.value for entry in history}
    real.open()
    assert [latest.get(key) for key in KEYS] == [real.get(key) for key in KEYS]
    assert followed_on > 10


def test_a_folder_that_is_being_written_reads_as_it_was_at_one_moment(leveldb, tmp_path):
    real = leveldb(tmp_path, write_buffer=2**16)

    def write():
        for number in range(1500):
            real.write([(b"%d" % number, Random(number).randbytes(500))])

    writer = Thread(target=write)
    writer.start()
    keys = set()
    while len(keys) < 1500:
        try:
            keys = {int(entry.key) for entry in Folder(tmp_path, growing=True).history() if entry.value}
        except Refusal as refusal:
            assert "kept rearranging" in refusal.message
        assert keys == set(range(len(keys)))
    writer.join()


@pytest.fixture
def saves(leveldb, tmp_path):
    """One world at two times. In between, a roll was deleted, one overwritten and one added."""
    real = leveldb(tmp_path / "later")
    real.post(message("a", roll(5), minute=1), message("b", roll(20), minute=2), message("c", roll(9), minute=3))
    real.close()
    shutil.copytree(tmp_path / "later", tmp_path / "earlier")
    real.open()
    real.post(tombstone("b"), message("c", roll(10), minute=3), message("d", roll(11), minute=4))
    real.compact()
    real.close()
    return tmp_path / "earlier", tmp_path / "later"


def test_a_save_copied_over_an_earlier_one_brings_nothing_back_to_life(saves):
    earlier, later = saves
    assert fates(later) == [(5, "live"), (10, "live"), (11, "live")]
    shutil.copytree(later, earlier, dirs_exist_ok=True)
    assert fates(earlier) == [(5, "live"), (20, "deleted"), (9, "overwritten"), (10, "live"), (11, "live")]


def test_a_backup_copied_over_a_later_save_is_the_chat_again(saves):
    earlier, later = saves
    shutil.copytree(earlier, later, dirs_exist_ok=True)
    assert fates(later) == [(5, "live"), (20, "live"), (10, "overwritten"), (9, "live"), (11, "deleted")]


def test_a_follower_notices_a_backup_being_restored(saves):
    earlier, later = saves
    follower = Folder(later, growing=True)
    follower.history()
    assert follower.news() == []
    shutil.rmtree(later)
    shutil.copytree(earlier, later)
    assert follower.news() is None


@pytest.mark.parametrize("pattern", ["*.ldb", "MANIFEST-*", "CURRENT"])
def test_a_folder_that_lacks_a_file_is_refused(saves, pattern):
    [file] = saves[1].glob(pattern)
    file.unlink()
    with pytest.raises(Refusal, match=f"lacks its file {file.name}"):
        read(saves[1])


def test_a_missing_log_is_reported_and_proves_no_deletion(saves):
    [log] = saves[1].glob("*.log")
    log.unlink()
    found = read(saves[1])
    assert (len(found.finds), found.save.whole) == (3, False)
    assert log.name in found.notices[0]


def test_a_half_written_table_that_is_not_named_yet_does_no_harm(saves):
    [table] = saves[1].glob("*.ldb")
    table.with_name("000099.ldb").write_bytes(table.read_bytes()[:100])
    assert fates(saves[1]) == [(5, "live"), (10, "live"), (11, "live")]


def test_a_zipped_world_keeps_its_manifest(saves, tmp_path):
    shutil.copytree(saves[1], tmp_path / "world" / "data" / "messages")
    zipped = shutil.make_archive(tmp_path / "backup", "zip", tmp_path, "world")
    assert fates(tmp_path / zipped) == fates(saves[1])


def test_any_changed_byte_or_cut_is_refused_or_changes_nothing(saves):
    for folder in saves:
        right = Folder(folder).history()
        for file in [each for each in folder.iterdir() if not each.name.startswith("LO")]:
            whole, refused = file.read_bytes(), 0
            for at in range(len(whole)):
                file.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
                try:
                    assert Folder(folder).history() == right
                except Refusal as refusal:
                    assert refusal.code == "bad_input"
                    refused += 1
            # A table ends with its footer's padding and a list of filters, which no reader of entries needs.
            assert refused >= len(whole) - (60 if file.suffix == ".ldb" else 1)
            if len(whole) > 20:
                file.write_bytes(whole[:-3])
                with pytest.raises(Refusal, match=f"{file.name} is cut off"):
                    read(folder)
            file.write_bytes(whole)


def test_one_file_of_the_folder_is_answered_with_the_folder(saves, refusal):
    files = [file for folder in saves for file in folder.iterdir() if file.stat().st_size]
    assert {file.suffix or file.name[:3] for file in files} == {".ldb", ".log", ".old", "CUR", "MAN", "LOG"}
    for file in files:
        assert "import the world's folder" in refusal(file.read_bytes()), file
        assert fates(file) == fates(file.parent)


def test_current_is_opened_only_when_it_has_changed(leveldb, tmp_path, monkeypatch):
    real, follower, opened, open_file = leveldb(tmp_path), Folder(tmp_path, growing=True), [], Path.open
    monkeypatch.setattr(
        Path, "open", lambda file, *how, **more: opened.append(file.name) or open_file(file, *how, **more)
    )
    follower.history()
    for restarts in range(3):
        for key in (b"a", b"b", b"c"):
            real.write([(key, b"%d" % restarts)])
            last = (follower.news() or follower.history())[-1]
            assert (last.key, last.value) == (key, b"%d" % restarts)
        assert opened.count("CURRENT") == restarts + 1
        real.restart()
