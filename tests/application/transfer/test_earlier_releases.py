"""Importing into a campaign whose marks have no key, and whose imports didn't say which sheet they were of.

Commit 9c5a7a2 wrote unkeyed.jsonl, after importing ONE in two saves, then TWO, RESULTS and CHAT.
"""

from pathlib import Path

import pytest

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from tests.application.transfer.spreadsheets import Desk

ONE = ["Mira,Stealth,12,", "Bo,Climb,4,", "Ida,Lore,20,", "Bo,Swim,7,"]
TWO = ["Ida,Swim,3,", "Bo,Climb,4,", "Mira,Lore,9,", "Ida,Climb,15,"]
RESULTS = ["Ash,Ride,12", "Ash,Ride,20", "Ash,Row,17"]
CHAT = [foundry_message("a", foundry_roll(3))]


@pytest.fixture
def desk(game, tmp_path):
    game(f"import '{Path(__file__).with_name('unkeyed.jsonl')}'")
    yield (desk := Desk(game, tmp_path))
    assert desk.verifies()


def test_a_later_save_adds_only_what_is_new_or_mended(desk):
    assert desk.take(ONE)["imported"] == 0
    assert desk.take([*ONE, "Ida,Swim,3,"])["imported"] == 1
    assert desk.take([*ONE[:2], "Ida,Lore,2,yes", ONE[3], "Ida,Swim,3,"])["mended"] == [{"id": 3, "by": 13}]
    assert ("Ida", "Lore", "20") not in desk.counting() | desk.counting("players")


def test_a_row_that_was_lost_to_a_like_row_of_another_sheet_comes_in_once(desk):
    assert [desk.take(rows)["imported"] for rows in (TWO, TWO, ONE)] == [1, 0, 0]
    assert desk.counting()["Bo", "Climb", "4"] == 2


def test_a_new_sheet_brings_all_its_rows(desk):
    assert desk.take(["Ida,Ride,1,", "Bo,Swim,7,", "Mira,Ride,2,", "Bo,Lore,8,"])["imported"] == 4


def test_a_column_keeps_the_meaning_that_was_guessed_then(desk):
    assert desk.refusal([*RESULTS, "Ash,Row,23"], header="Name,Skill,Result")["reason"] == "sheet_read_otherwise"


def test_a_chat_matches_its_old_marks_and_its_new_ones(desk, game, tmp_path):
    chat = write_nedb(tmp_path / "messages.db", [*CHAT, foundry_message("b", foundry_roll(4), minute=1)])
    reports = [game(f"import '{chat}'") for _ in range(2)]
    assert [(each["imported"], each["superseded"]) for each in reports] == [(1, []), (0, [])]
