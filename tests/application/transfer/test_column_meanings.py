"""A column means in a later save of a sheet what it meant at that sheet's first import."""

import pytest

from tests.application.transfer.spreadsheets import Desk

LOW, HIGH = ["Mira,Stealth,12", "Bo,Climb,20", "Ida,Lore,17"], "Bo,Swim,23"
FILE = {"header": "Name,Skill,Result"}


@pytest.fixture
def desk(game, tmp_path):
    game("new Crypt")
    yield (desk := Desk(game, tmp_path))
    assert desk.verifies()


def read(desk):
    return [(row["dice"], row["total"]) for row in desk.exported() if row["status"] == "resolved"]


def test_a_value_that_contradicts_faces_is_refused_until_the_sheet_is_read_afresh(desk):
    desk.take(LOW, **FILE)
    error = desk.refusal([*LOW, HIGH], name="later.csv", **FILE)
    assert error["reason"] == "sheet_read_otherwise" and '"Result" holds totals' in error["message"]
    assert "--sheet afresh" in error["hint"] and "--column Result=die" in error["hint"]
    assert len(desk.take([*LOW, HIGH], "--sheet afresh", **FILE)["mended"]) == 3
    assert read(desk) == [("?", total) for total in ("12", "20", "17", "23")]
    assert [desk.take(rows, **FILE)["imported"] for rows in (LOW, [*LOW, HIGH], [*LOW, HIGH, "Bo,Swim,3"])] == [0, 0, 1]


def test_the_gm_may_keep_the_faces_and_need_not_say_so_again(desk):
    desk.take(LOW, **FILE)
    assert desk.take([*LOW, HIGH], "--column Result=die", **FILE)["imported"] == 1
    assert desk.take([*LOW, HIGH, "Bo,Swim,3"], **FILE)["imported"] == 1
    assert [face for face, _ in read(desk)] == ["12", "20", "17", "?", "3"]


def test_totals_stay_totals_when_the_high_value_is_mended(desk):
    desk.take([*LOW, HIGH], **FILE)
    report = desk.take([*LOW, "Bo,Swim,13", "Ida,Swim,20"], **FILE)
    assert (report["imported"], len(report["mended"])) == (2, 1)
    assert read(desk) == [("?", total) for total in ("12", "20", "17", "13", "20")]


@pytest.mark.parametrize(
    ("first", "then"),
    [("", "Result=total"), ("Result=total", "Result=die"), ("Result=die", "result=total"), ("", "Name=ignore")],
)
def test_a_column_option_that_contradicts_the_sheet_is_refused(desk, first, then):
    desk.take(LOW, first and f"--column {first}", **FILE)
    error = desk.refusal(LOW, f"--column {then}", **FILE)
    assert error["reason"] == "sheet_read_otherwise" and "leave out --column" in error["hint"]
    assert len(desk.take(LOW, f"--column {then} --sheet afresh", **FILE)["mended"]) == 3
    assert (desk.take(LOW, **FILE)["imported"], len(read(desk))) == (0, 3)


def test_what_the_gm_said_holds_for_that_sheet_alone(desk):
    file = {"header": "Held,Skill,Result"}
    desk.take(LOW, "--column Held=character --column Result=total", **file)
    later = desk.take([*LOW, "Ash,Swim,5"], **file)
    assert (later["imported"], later["characters"][0]["name"], read(desk)[-1]) == (1, "Ash", ("?", "5"))
    assert '"Held" as character' in later["notices"][-1]
    desk.take(["Bo,Ride,8", "Bo,Ride,9"], **FILE)
    assert read(desk)[-1][0] == "9"


def test_a_guessed_size_of_die_may_not_flip_either(desk):
    file, rows = {"header": "Name,Dice,Total"}, ["Mira,3 4,7", "Bo,6 1,7", "Ida,2 2,4"]
    desk.take(rows, **file)
    assert "3 on a d6" in desk.refusal([*rows, "Bo,8 1,9"], **file)["message"]
    desk.take([*rows, "Bo,8 1,9"], "--sheet afresh", **file)
    assert [row["sides"] for row in desk.exported() if row["status"] == "resolved"] == ["8 8"] * 4


def test_an_undone_import_leaves_no_meaning_behind(desk, game):
    game(f"undo {desk.take(LOW, '--column Result=total', **FILE)['event']} --yes")
    desk.take(LOW, **FILE)
    assert [face for face, _ in read(desk)] == ["12", "20", "17"]
