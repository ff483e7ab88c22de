"""Spellings with two meanings are refused wherever dice are typed or loaded, and nowhere else."""

import pytest

from domain.refusals import Refusal
from domain.rulebooks import rulebook_of
from domain.rulebooks.reader import read_rulebook


@pytest.mark.parametrize(
    "line",
    [
        "dice Ann -d20+5 --secret",
        "dice Ann -- -d20+5",
        "dice Ann +d20+5",
        "dice Ann 'gold=3d6x5'",
        "check Ann str --mod 1d10x10",
        "check Ann str --mod 'd4 ! bless'",
    ],
)
def test_a_command_refuses_them_with_both_spellings(game, line):
    game("new Keep Ann")
    error = game.answer(line)["error"]
    assert error["reason"] == "bad_notation"
    assert error["hint"].startswith("write ") and ", or " in error["hint"]


def test_a_sign_that_can_only_add_or_subtract_is_taken(game):
    assert game("new Keep Ann", "check Ann str --mod=-d4 --mod +d6 --dice 12,3,1")["total"] == 10
    assert game("boost 1 -d4 --dice 2")["total"] == 8
    assert game("dice Ann -1d20+5 --dice 3")["total"] == 2


def test_signed_dice_are_no_skill(game):
    game("new Keep Ann")
    assert game.why("check Ann +d20+5") == "bad_input: dice_for_skill"


@pytest.mark.parametrize(
    ("check", "dice"),
    [
        ('dice = "1d10x10"', "d10!10"),
        ('dice = "d10x(skill)"', "d10!(skill)"),
        ('dice = "d66"', "d66"),
        ('dice = "(skill)d10cs>=8"', "(skill)d10cs>=8"),
    ],
)
def test_a_rulebook_that_is_refused_as_a_new_file_is_read_where_it_is_stored(check, dice):
    text = f'name = "mine"\n[check]\n{check}'
    with pytest.raises(Refusal):
        read_rulebook(text)
    assert rulebook_of(text).check.dice == dice


def test_another_tools_log_keeps_its_formulas(game, tmp_path):
    formulas = ["1d10x10", "+d20+5", "2d6 ! fire damage", "d66"]
    (file := tmp_path / "rolls.csv").write_text(
        "Character,Formula,Total\n" + "".join(f"Ann,{each},7\n" for each in formulas)
    )
    assert game(f"import '{file}' --new Keep")["imported"] == len(formulas)
    exported = game.text("export --view gm")
    assert [each for each in formulas if f'"formula":"{each}"' in exported] == formulas
    assert game("verify")["ok"]
