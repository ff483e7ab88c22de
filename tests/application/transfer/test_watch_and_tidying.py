"""A running watch, while the GM restores a backup, undoes, merges or erases."""

import pytest

from application.transfer.imports import Import
from application.transfer.watch import Watch
from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone
from tests.answers import as_json
from tests.application.transfer.watch.evenings import WEEK, NeDb, rolled, rolls, sessions, totals


class Evening:
    def __init__(self, game, folder):
        self.game, self.folder, self.foundry = game, folder, NeDb(folder / "messages.db")

    def start(self, **asked):
        self.watch = Watch(self.game.scope(), self.foundry.file, Import(**asked))
        self.watch.start()

    def post(self, *messages):
        """Gives the watch's last report."""
        self.foundry.post(*messages)
        reports = [self.watch.look() for _ in range(4)]
        return as_json(next(filter(None, reversed(reports)), None))

    def backup(self):
        self.game(f"backup {self.folder / 'backup.db'}")

    def restore(self, file="backup.db"):
        return self.game(f"restore {self.folder / file} --yes")

    def record(self, view="gm"):
        return [(each["character"], each["total"]) for each in rolls(self.game, f"--view {view}")]


@pytest.fixture
def evening(game, tmp_path):
    game("new Crypt Mira")
    yield Evening(game, tmp_path)
    assert game("verify")["ok"] and game("verify --view players")["ok"]


@pytest.mark.parametrize("meanwhile", [(), ("character add Cy",), ("character add Cy", "dice Cy d6 --dice 6")])
@pytest.mark.parametrize("in_play", [False, True])
def test_a_new_speakers_roll_comes_back_after_a_restore_and_stays_theirs(game, evening, in_play, meanwhile):
    game("session start" if in_play else "state")
    evening.start()
    evening.post(message("a", roll(1)))
    evening.backup()
    evening.post(message("b", roll(2), who="Bo", minute=1))
    evening.restore()
    game("state", *meanwhile)
    evening.post(message("c", roll(3), who="Bo", minute=2))
    assert [each for each in evening.record() if each != ("Cy", 6)] == [("Mira", 1), ("Bo", 2), ("Bo", 3)]


def test_lost_rolls_come_back_at_once_though_the_chat_was_cleared(game, evening):
    evening.foundry.post(rolled("gone", 20), tombstone("gone"))
    evening.backup()
    evening.start()
    evening.post(rolled("a", 1, minute=1), rolled("b", 2, minute=2), rolled("c", 3, minute=3, whisper=["gm"]))
    evening.post(rolled("b", 2, minute=2, whisper=["gm"]), rolled("d", 4, minute=4), tombstone("d"))
    evening.post(*map(tombstone, "abc"))
    evening.foundry.compact()
    evening.restore()
    evening.post()
    assert (totals(game), totals(game, "--view players"), game("luck")["d20"]["count"]) == ([1, 2, 3, 4], [1, 4], 4)


def test_what_was_deleted_before_the_watch_is_still_the_gms_after_a_restore(game, evening):
    evening.foundry.post(rolled("gone", 20), tombstone("gone"), rolled("a", 1, minute=1))
    evening.backup()
    evening.start()
    evening.restore()
    evening.post()
    assert (totals(game), totals(game, "--view players")) == ([20, 1], [1])


def test_a_die_that_a_module_added_to_a_lost_roll_counts_once(game, evening):
    evening.backup()
    evening.start()
    evening.post(rolled("a", 4))
    evening.post(rolled("a", 4) | {"rolls": message("a", roll(4, 17))["rolls"]})
    evening.restore()
    evening.post()
    assert game("luck")["d20"]["count"] == 2


def test_a_restore_adds_nothing_twice_when_another_import_comes_first(game, evening):
    evening.backup()
    evening.start()
    evening.post(rolled("a", 1), rolled("b", 2, minute=1))
    evening.post(tombstone("a"))
    evening.foundry.compact()
    evening.restore()
    game(f"import {evening.foundry.file}")
    evening.post(rolled("c", 3, minute=2))
    assert sorted(totals(game)) == [1, 2, 3]


def test_going_back_to_before_the_restore_adds_nothing_twice(game, evening):
    evening.start()
    evening.backup()
    evening.post(rolled("a", 1, who="Bo"))
    kept = evening.restore()["kept"]
    game("character add Cy")
    evening.post(rolled("b", 2, who="Bo", minute=1))
    evening.restore(kept)
    evening.post(rolled("c", 3, who="Bo", minute=2))
    assert evening.record() == [("Bo", 1), ("Bo", 2), ("Bo", 3)]


def test_earlier_evenings_wait_again_if_the_backup_is_in_the_middle_of_a_session(game, evening):
    game("session start")
    evening.foundry.post(rolled("old", 1, minute=-WEEK))
    evening.start()
    evening.backup()
    evening.post(rolled("a", 2))
    game("session end")
    evening.post()
    evening.restore()
    assert (evening.post()["waiting"], sessions(game)) == (1, [[2]])


def test_an_undone_batch_stays_out_after_a_restore_unless_the_backup_has_it(game, evening):
    evening.start()
    first, second = (evening.post(rolled(name, face, who="Bo"))["event"] for name, face in (("a", 1), ("b", 2)))
    game(f"undo {first} --yes")
    evening.backup()
    game(f"undo {second} --yes")
    evening.post(rolled("c", 3, who="Bo"))
    evening.restore()
    evening.post(rolled("d", 4, who="Bo"))
    assert evening.record() == [("Bo", 2), ("Bo", 3), ("Bo", 4)]


def test_a_speaker_who_went_with_an_undone_batch_gets_a_character_of_their_own(game, evening):
    evening.start()
    game(f"undo {evening.post(rolled('a', 1, who='Bo'))['event']} --yes", "character add Cy")
    evening.post(rolled("b", 2, who="Bo"))
    assert evening.record() == [("Bo", 2)]


@pytest.mark.parametrize("loss", ["restore", "undo"])
def test_an_erased_name_stays_out_when_its_character_is_lost(game, evening, loss):
    evening.start()
    evening.backup()
    batch = evening.post(rolled("a", 1, who="Zqxbo"))["event"]
    game("erase --character Zqxbo --why left --yes")
    evening.post()
    evening.restore() if loss == "restore" else game(f"undo {batch} --yes")
    evening.post(rolled("b", 2, who="Zqxbo"))
    evening.post(rolled("c", 3, who="Zqxbo"))
    [name] = {name for name, _ in evening.record()}
    assert name.startswith("Erased character") and b"Zqx" not in game.database.path.read_bytes()


def test_a_speaker_follows_a_merge_and_its_undo(game, evening):
    evening.start()
    evening.post(rolled("a", 1, who="Bo"))
    merge = game("character merge Bo Mira", "log")["entries"][-1]["position"]
    evening.foundry.compact()
    evening.post(rolled("b", 2, who="Cy"))
    game(f"undo {merge}")
    evening.post(rolled("c", 3, who="Bo"))
    assert evening.record() == [("Bo", 1), ("Cy", 2), ("Bo", 3)]
    game("character merge Bo Mira")
    evening.post(rolled("d", 4, who="Bo"))
    assert evening.record() == [("Mira", 1), ("Cy", 2), ("Mira", 3), ("Mira", 4)]


def test_a_sheets_lost_rows_come_back_after_a_restore(game, evening, tmp_path):
    (sheet := tmp_path / "tally.csv").write_text("Character,Total\nMira,5\n")
    evening.watch = Watch(game.scope(), sheet)
    evening.watch.start()
    evening.backup()
    for row, then in (("Bo,6\n", evening.restore), ("Bo,7\n", list)):
        sheet.write_text(sheet.read_text() + row)
        evening.post()
        then()
    assert evening.record() == [("Mira", 5), ("Bo", 6), ("Bo", 7)]


def test_a_waiting_row_that_is_mended_comes_in_once(game, evening, tmp_path):
    game("session start")
    (sheet := tmp_path / "tally.csv").write_text("Session,Character,Total\n1,Mira,4\n1,Mira,5\n2,Mira,6\n")
    evening.watch = Watch(game.scope(), sheet)
    evening.watch.start()
    sheet.write_text(sheet.read_text().replace("Mira,5", "Mira,15"))
    evening.post()
    game("session end")
    evening.post()
    assert sessions(game) == [[6], [4, 15]]
