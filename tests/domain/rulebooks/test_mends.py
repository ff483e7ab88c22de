"""Rules of the built-in games beyond their plain checks, and what `rules` says of a game."""

import shutil

import pytest

from tests.domain.rulebooks.test_numbers import assert_verifies, play, results
from tests.game import ROOT, Game


def test_a_wider_critical_range_doubles_the_damage(game):
    game("new Keep Mira --rules 5e", "character set Mira --attack axe=5 --damage axe=d12+3")
    assert game("attack Mira axe --dc 30 --dice 19")["result"] == "miss"
    assert game("odds Mira axe --kind attack --dc 30 --with crit=19")["results"]["critical hit"] == pytest.approx(0.1)
    assert game("attack Mira axe --dc 30 --with crit=19 --dice 19")["result"] == "critical hit"
    assert game("damage Mira --dice 4,5")["total"] == 12


@pytest.mark.parametrize("lore", ["'sailing lore'", "'Lore: Sailing'", "'lore (undead)'"])
def test_any_lore_uses_intelligence(game, lore):
    game("new Keep Ida --rules pf2e", f"character set Ida --ability int=3 --skill {lore}=trained")
    assert game(f"check Ida {lore} --dice 10")["total"] == 16


def test_a_flat_check_has_no_modifier_no_effect_and_no_lock(game, tmp_path):
    game("new Keep Ida --rules pf2e", "character set Ida --ability dex=3", "effect add Ida frightened")
    roll = game("check Ida flat --dc 11 --dice 10")
    assert (roll["title"], roll["total"], roll["result"]) == ("Ida, flat check", 10, "failure")
    assert game("check Ida 'flat check' --dc 5 --dice 5")["result"] == "success"
    assert game("odds Ida flat --dc 11")["success"] == pytest.approx(0.5)
    game("call Ida flat --dc 5", "roll 3 --word plum", "reroll 3 --free luck")
    assert_verifies(game, tmp_path)


@pytest.mark.parametrize(
    ("save", "dice", "stress", "result"),
    [("prowess", "3,4", 2, "resisted"), ("prowess", "6,6", -1, "critical"), ("insight", "6,6", 0, "resisted")],
)
def test_a_resistance_roll_costs_stress_and_does_not_fail(game, save, dice, stress, result):
    game("new Keep Ida --rules blades", "character set Ida --skill prowl=2 --skill finesse=1 --skill wreck=0")
    roll = game(f"save Ida {save} --dice {dice}")
    assert (roll["score"], roll["result"], roll["outcome"]) == (stress, result, "success")


@pytest.mark.parametrize(("book", "total"), [("5e", 0), ("pf2e", 1)])
def test_damage_has_a_least(game, book, total):
    roll = game(f"new Keep Ida --rules {book}", "damage Ida d4-3 --dice 1")
    assert (roll["total"], roll["working"]) == (total, f"d4 (1) - 3, raised to {total}")
    assert game("verify")["ok"]


def test_better_and_worse_pass_over_results_that_need_their_own_condition(game, tmp_path):
    ladder = """results = [
      { name = "miracle", is = "success", always = "natural = 20" },
      { name = "hit", is = "success", when = "total >= dc" },
      { name = "miss", is = "failure" },
      { name = "fumble", is = "failure", always = "natural = 1" },
    ]"""
    play(game, tmp_path, f'dice = "d20"\n{ladder}\nbetter = "natural = 19"\nworse = "natural = 2"')
    lines = ("--dc 5 --dice 19", "--dc 25 --dice 19", "--dc 25 --dice 2", "--dc 1 --dice 2")
    assert [game(f"save Ann run {each}")["result"] for each in lines] == ["hit", "hit", "miss", "miss"]


@pytest.mark.parametrize("check", ['dice = "2d6"', 'dice = "d20"\n' + results("total >= dc")])
def test_only_a_d20_game_without_results_of_its_own_has_degrees(game, tmp_path, check):
    play(game, tmp_path, check.replace('"yes"', '"success"').replace('"no"', '"failure"'))
    assert game("check Ann run --dc 1")["degree"] is None


def test_rules_shows_approaches_numbers_and_the_default_dc(game, tmp_path):
    game("new Keep --rules expertise")
    assert "3d6" in game.text("rules").partition("Approaches")[2]
    play(game, tmp_path, 'dice = "2d6 + (luck)d4"\ndc = 8', "[numbers]\nluck = { max = 3 }")
    screen = " ".join(game.text("rules").split())
    assert "With no DC given DC 8 check, save, attack" in screen
    assert "luck 0 to 3, usually 0; on check, save and attack" in screen


def test_a_campaign_with_an_older_copy_is_told_how_to_update(tmp_path):
    shutil.copy(ROOT / "tests/released/format-2/5e/campaign.db", tmp_path / "old.db")
    with Game(tmp_path / "old.db") as game:
        game("character add Newcomer")
        assert "letitroll rules load 5e" in game.text("rules")
        assert "letitroll rules load 5e" in game.text("session start")
        assert "letitroll rules load 5e" in game.answer("attack Newcomer str --with crit=19")["error"]["hint"]
        game("rules load 5e")
        assert game("attack Newcomer str --dc 30 --with crit=19 --dice 19")["result"] == "critical hit"
        assert game("verify")["ok"]
