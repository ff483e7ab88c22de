"""Sheets whose headers leave it open which numbers are faces, and of which dice."""

import pytest


def thrown(log):
    return [" ".join(f"{die.face}/{die.sides}" for die in find.roll.dice) for find in log.finds]


@pytest.mark.parametrize(
    ("sheet", "dice", "assumed"),
    [
        ("Die,Result\nd20,11\nd8,2\n2d6,9", ["11/20", "2/8", ""], '"Result" holds faces'),
        ("Die,Result\n20,11\n8,2", ["11/20", "2/8"], '"Die" holds the size'),
        ("Sides,Result\n20,11\n8,2", ["11/20", "2/8"], '"Result" holds faces'),
        ("Who,Result\nIda,11\nBo,20", ["11/20", "20/20"], "a d20"),
        ("Result,Mod,Total\n11,2,13", ["11/20"], '"Result" holds faces'),
        ("Who,Result\nIda,11\nBo,21", ["None/20", "None/20"], '"Result" holds totals'),
        ("Mod,Result\n2,11", ["None/20"], '"Result" holds totals'),
        ("Dice,Mod,Sum\n1 4,1,6\n2 2,,4", ["1/6 4/6", "2/6 2/6"], "d6s"),
        ("Dice,Sum\n1 4,6\n2 2,4\n5 6,11", ["1/6 4/6", "2/6 2/6", "5/6 6/6"], "d6s"),
        (
            "Dice,Total\n18 4,20\n3 4 5,12\n2 9,11\n7 1,9",
            ["18/20 4/20", "3/6 4/6 5/6", "2/20 9/20", "7/20 1/20"],
            "d6s",
        ),
        ("Dice,Total\n1 4 8,13", ["1/8 4/8 8/8"], "d8s"),
        ("Dice\n1 4\n6 2\n3 3\n5 1\n2", ["1/6 4/6", "6/6 2/6", "3/6 3/6", "5/6 1/6", "2/6"], "d6s"),
        ("Dice,Total\n2 5,8\n3 1,4", ["2/20 5/20", "3/20 1/20"], "a d20"),
        ("Formula,Roll\nd10,0\nd%,00\n2d10,0 3", ["10/10", "100/100", "10/10 3/10"], None),
        ("Sides,Natural\n10,0\n20,0", ["10/10", "None/20"], None),
        ("Skill,Roll\nd100,0", ["100/100"], None),
        ("Formula,Dice\nd20+d4,12 3", ["12/20 3/4"], None),
        ("d20\n7", ["7/20"], None),
        ("Name,d100\nIda,00\nIda,45", ["100/100", "45/100"], None),
        ("d4,Total\n3,17", ["None/20"], "a d20"),
        ("Dice Type,Roll Result\nd20,11\nd8,2", ["11/20", "2/8"], '"Roll Result" holds faces'),
        ("Faces,Result\n20,11\n8,2", ["11/20", "2/8"], '"Faces" holds the size'),
        ("Size,Result\n20,11\n8,2", ["11/20", "2/8"], '"Size" holds the size'),
        ("Type,Result\nd20,11\nd8,2", ["11/20", "2/8"], '"Type" holds the size'),
        ("Würfel,Result\nW20,11\nW8,2", ["11/20", "2/8"], '"Würfel" holds the size'),
        ("Die 1,Die 2,Total\n1,4,5\n6,2,8", ["1/6 4/6", "6/6 2/6"], "d6s"),
        ("Who,Die 1,Die 2,Sum\nIda,1.0,4.0,5\nBo,6,2,8\nTotal,7,6,13", ["1/6 4/6", "6/6 2/6"], "d6s"),
        ("Roll 1,Roll 2,Sum\n1,4,5\n6,2,8", ["1/6 4/6", "6/6 2/6"], "d6s"),
        ('Dice,Total\n"[1, 4]",5\n"(6, 2)",8', ["1/6 4/6", "6/6 2/6"], "d6s"),
    ],
)
def test_what_is_assumed_is_reported(reading, sheet, dice, assumed):
    log = reading(sheet)
    assert thrown(log) == dice
    assert any(each.startswith(assumed) for each in log.assumed) if assumed else not log.assumed


def test_one_number_for_several_dice_is_their_total(reading):
    [find] = reading("Formula,Roll\n2d6,5\n").finds
    assert (find.roll.dice, find.roll.total, find.roll.kind) == ((), 5, "dice")


def test_a_named_column_is_not_guessed_at(reading):
    assert thrown(reading("Result\n11\n", columns={"Result": "total"})) == ["None/20"]
    assert thrown(reading("My d6\n3\n", columns={"My d6": "die"})) == ["3/6"]


def test_a_running_sum_is_no_total(reading):
    assert [find.roll.total for find in reading("Roll,Sum\n4,4\n9,13\n").finds] == [None, None]


def test_a_row_keeps_its_key_when_a_later_row_changes_the_guess(reading):
    before, after = reading("Result\n11\n"), reading("Result\n11\n25\n")
    assert thrown(before)[0] != thrown(after)[0]
    assert before.finds[0].key == after.finds[0].key


def test_a_result_that_cant_be_read_is_missing_from_luck(reading):
    log = reading("Name,d20,Secret\nIda,12+3,yes\nName,d20,Secret\nBo,,\nBo,4,\n")
    assert [(each.where, each.secret) for each in log.unread] == [("line 2", True)]
    assert sum(each.count for each in log.skipped.values()) == 3


@pytest.mark.parametrize("day", ["1372-02-30", "1372-03-04", "01/02/1372"])
def test_a_day_in_the_games_calendar_stays_text(reading, day):
    [find] = reading(f"Date,d20\n{day},7\n").finds
    assert (find.roll.clock, find.roll.time, find.session) == (day, None, None)


def test_a_date_in_the_games_first_century_stays_text(reading):
    assert reading("Date,d20\n0012-03-04,7").finds[0].roll.clock == "0012-03-04"


def test_several_columns_can_each_be_a_die(reading):
    rows = "".join(f"{at % 6 + 1},{at % 5 + 1},{at % 4 + 1}\n" for at in range(20))
    log = reading(f"Red,Blue,Green\n{rows}", columns=dict.fromkeys(("Red", "Blue", "Green"), "die"))
    assert [die.sides for find in log.finds for die in find.roll.dice] == [6] * 60
    assert not log.notices


@pytest.mark.parametrize(("header", "rows", "sides"), [("Roll", 60, 6), ("Roll", 12, 20), ("d20", 60, 20)])
def test_a_long_column_of_low_faces_is_of_a_smaller_die(reading, header, rows, sides):
    log = reading(header + "".join(f"\n{at % 6 + 1}" for at in range(rows)))
    assert {die.sides for find in log.finds for die in find.roll.dice} == {sides}


@pytest.mark.parametrize("header", ["Outcome", "Result"])
def test_an_outcome_is_read_whatever_its_case_width_or_closing_mark(reading, header):
    log = reading(f"Natural,Total,{header}\n12,14,SUCCESS!\n3,5,Ｆａｉｌ\n9,11,partial success.\n")
    assert [find.roll.outcome for find in log.finds] == ["success", "failure", "partial"]


@pytest.mark.parametrize("text", ["tam, 1d10 (4)\nivy, 1d20 (17)\n", "1001,tam,d20,4\n1002,ivy,d20,17\n"])
def test_a_roll_is_not_taken_for_a_header(refusal, text):
    assert "It has no header" in refusal(text)
