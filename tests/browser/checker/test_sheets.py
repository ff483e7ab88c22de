"""Witnessed dice with effects and critical damage, and the first DC or task of a player's own roll."""

from pathlib import Path

import pytest

from application.commands import play
from domain.catalogue import COMMANDS


def own_roll(game, **terms):
    """The receipt of a check that a player made without the GM's call."""
    game("new Keep Mira --rules 5e")
    play(game.scope(by_player=True), COMMANDS["call"](who="Mira", what="stealth", **terms))
    return game("roll 1 --word plum")["receipt"]


@pytest.mark.parametrize("who", ["Mira", "Ogre"])
def test_the_dice_of_effects_come_before_the_rolls_own(checker, game, tmp_path, who):
    game("new Keep Mira --rules 5e", "character add Ogre --npc")
    game(f"effect add {who} luck --mod 2d6 --mod 1 --advantage", f"effect add {who} jinx --mod=-d4")
    receipt = game(f"call {who} str --dc 10 --mod d12", "roll 1 --word plum")["receipt"]
    assert checker.agrees_in_both_views(game, tmp_path, receipt).verdicts == [(1, "confirmed")]
    [faces] = [line for line in checker.roll(1).splitlines() if line.startswith("d20")]
    assert [die.split()[0] for die in faces.split(", ")] == ["d20", "d20", "d6", "d6", "d4", "d12"]


@pytest.mark.parametrize(("rules", "count"), [("5e", 12), ("pf2e", 6)])
def test_a_critical_hit_doubles_the_dice_where_the_rulebook_says_so(checker, game, tmp_path, rules, count):
    game(f"new Keep Mira --rules {rules}", "character set Mira --attack axe=7 --damage 'axe=d8+3d6kh2+4'")
    game("effect add Mira mark --on damage --mod d4", "attack Mira axe --dc 10 --dice 20")
    receipt = game("call Mira --kind damage --mod d10", "roll 2 --word plum")["receipt"]
    assert checker.agrees_in_both_views(game, tmp_path, receipt).verdicts == [(2, "confirmed")]
    [faces] = [line for line in checker.roll(2).splitlines() if line.startswith("d8")]
    assert len(faces.split(", ")) == count


@pytest.mark.parametrize(
    "afterwards",
    [
        "amend 1 --dc 12 --task gate",
        "amend 1 --task gate; amend 1 --dc 12",
        "amend 1 --dc 12 --hide-dc; amend 1 --task gate",
        "amend 1 --dc 12 --hide-dc; reveal 1; amend 1 --task gate",
    ],
)
def test_a_first_dc_or_task_leaves_an_own_roll_confirmed(checker, game, tmp_path, afterwards):
    receipt = own_roll(game)
    game(*afterwards.split("; "))
    assert checker.agrees_in_both_views(game, tmp_path, receipt).verdicts == [(1, "confirmed")]


@pytest.mark.parametrize(
    "amendments",
    [
        "--dc 12 --mod 1",
        "--dc 12 --disadvantage",
        "--dc 12 --what athletics",
        "--dc 5; --dc 25",
        "--dc 5 --hide-dc; --dc 25",
        "--task gate; --task wall",
    ],
)
def test_a_completion_that_does_more_confirms_no_receipt(checker, game, forge, amendments):
    receipt = own_roll(game)
    game(*(f"amend 1 {each} --why slip" for each in amendments.split("; ")))
    forgery = forge()
    forgery.last("check.amended")["purpose"] = "completion"
    assert checker.give(Path(forgery.rechain().write()), kept=receipt).verdicts == [(1, "changed")]


def test_a_dc_that_follows_an_undone_one_is_not_the_first(checker, game, tmp_path):
    receipt = own_roll(game)
    game("amend 1 --dc 5", "undo", "amend 1 --dc 25")
    assert checker.agrees_in_both_views(game, tmp_path, receipt).verdicts == [(1, "changed")]


def test_damage_that_is_only_a_number_is_confirmed(checker, game, tmp_path):
    receipt = game("new Keep Mira --rules 5e", "call Mira 5 --kind damage", "roll 1 --word plum")["receipt"]
    assert checker.agrees_in_both_views(game, tmp_path, receipt).verdicts == [(1, "confirmed")]
