"""The mark of an imported roll is keyed with a secret, which only the GM's events hold."""

import json
import re

import pytest

from tests.application.transfer.spreadsheets import Desk
from tests.game import Game
from tests.infrastructure.readers.test_spreadsheets import workbook

ROWS = ["Quentin,Stealth,12,", "Bo,Climb,4,", "Ida,Lore,20,"]


@pytest.fixture
def desk(game, tmp_path):
    game("new Crypt")
    return Desk(game, tmp_path)


@pytest.fixture
def elsewhere(tmp_path):
    with Game(tmp_path / "other.db") as game:
        yield Desk(game, tmp_path)


def log(desk, view):
    return desk.game.text(f"export --format jsonl --view {view}")


def marks(desk):
    return set(re.findall(r'"mark":"(\w+)', log(desk, "players")))


def keys(desk):
    events = (json.loads(line)["event"] for line in log(desk, "gm").splitlines()[1:])
    return [event["key"] for event in events if event["type"] == "import.keyed"]


def test_importing_a_guessed_row_confirms_no_erased_name(desk, elsewhere):
    desk.take(ROWS)
    desk.game("erase --character Quentin --why asked --yes")
    elsewhere.take(ROWS)
    assert len(marks(desk)) == len(marks(elsewhere)) == 3 and marks(desk).isdisjoint(marks(elsewhere))
    seen = log(desk, "players") + desk.game.text("replay --view players")
    assert "Quentin" not in seen and keys(desk)[0] not in seen + desk.game.text("replay")


def test_a_tab_that_is_named_after_a_character_leaves_no_name_in_a_rolls_place(desk, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook(**{"Quentin's": [["Session", "Name", "d20"], [1, "Quentin", 7]]}))
    desk.game(f"import '{tmp_path / 'a.xlsx'}'", "erase --character Quentin --why asked --yes")
    assert "Quentin" not in log(desk, "gm") and "tab 1, row 2" in log(desk, "players")


def test_the_gms_export_carries_the_key_and_the_players_cannot_be_imported(desk, elsewhere, tmp_path):
    desk.take(ROWS)
    for view in ("gm", "players"):
        (tmp_path / f"{view}.jsonl").write_text(log(desk, view), encoding="utf-8")
    assert elsewhere.game.why(f"import '{tmp_path / 'players.jsonl'}'") == "not_allowed: players_export"
    elsewhere.game(f"import '{tmp_path / 'gm.jsonl'}'")
    assert elsewhere.take([*ROWS, "Bo,Swim,1,"])["imported"] == 1


@pytest.mark.parametrize("view", ["gm", "players"])
def test_a_csv_export_comes_back_to_its_campaign_and_changes_nothing(desk, tmp_path, view):
    desk.take(ROWS)
    desk.take([*ROWS[:2], "Ida,Lore,2,"])
    before = desk.game("fingerprint")
    (tmp_path / "own.csv").write_text(desk.game.text(f"export --format csv --view {view}"), encoding="utf-8")
    assert desk.game(f"import '{tmp_path / 'own.csv'}'")["already_there"] == 3
    assert desk.game("fingerprint") == before


def test_the_key_outlasts_the_undo_of_the_import_that_made_it(desk):
    first, other = desk.take(ROWS), ["Bo,Ride,1,", "Bo,Ride,2,"]
    desk.take(other)
    desk.game(f"undo {first['event']} --yes")
    assert [desk.take(rows)["imported"] for rows in (other, ROWS, ROWS)] == [0, 3, 0]
    assert len(keys(desk)) == 1 and desk.verifies()


def test_a_backup_from_before_the_key_gets_a_new_one(desk, tmp_path):
    desk.game(f"backup '{tmp_path / 'early.db'}'")
    desk.take(ROWS)
    lost = keys(desk)
    desk.game(f"restore '{tmp_path / 'early.db'}' --yes")
    assert [desk.take(ROWS)["imported"] for _ in range(2)] == [3, 0]
    assert len(keys(desk)) == 1 and keys(desk) != lost


def test_a_request_id_answers_again_only_for_its_own_file(desk):
    first = desk.take(ROWS, "--request-id a")
    desk.game("erase --character Bo --why asked --yes")
    assert desk.take(ROWS, "--request-id a")["event"] == first["event"]
    assert desk.refusal([*ROWS[:2], "Ida,Lore,2,"], "--request-id a")["code"] == "bad_input"
