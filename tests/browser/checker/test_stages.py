"""The checker follows a roll's terms through its boosts, and back through their undoing."""

import pytest


def test_a_witnessed_reroll_throws_the_pool_without_an_undone_boost(checker, game, tmp_path):
    game("new Heist Ash --rules blades", "character set Ash --skill prowl=2", "call Ash prowl", "roll 1 --dice 1,2")
    reroll = game("boost 1 bargain=1 --dice 3", "undo", "reroll 1 --free luck --word plum")
    answer = checker.agrees_in_both_views(game, tmp_path, reroll["receipt"])
    assert answer.holds and answer.verdicts == [(1, "confirmed")]


@pytest.mark.parametrize(
    ("moves", "faces"),
    [
        ("boost 1 d8 --dice 7; undo", "d20 5, d4 3"),
        ("boost 1 d8 --dice 7; boost 1 d6 --dice 6; undo", "d20 5, d8 7, d4 3"),
        ("boost 1 d8+2 --dice 7; boost 1 d6 --dice 6; undo; undo", "d20 5, d4 3"),
        ("boost 1 d8 --dice 7; reroll 1 --free luck --dice 9; undo", "d20 5, d8 7, d4 3"),
    ],
)
def test_a_later_boost_has_its_own_die_whatever_was_undone_before(checker, game, tmp_path, moves, faces):
    game("new Keep Mira", "check Mira climb --dc 30 --dice 5", *moves.split("; "), "boost 1 d4 --dice 3")
    assert checker.agrees_in_both_views(game, tmp_path).holds
    assert [line for line in checker.roll(1).splitlines() if line.startswith("d20")][-1] == faces


def test_an_undone_boost_is_no_change_to_the_terms_of_a_receipt(checker, game, tmp_path):
    receipt = game("new Keep Mira", "call Mira climb --task wall --dc 30", "roll 1 --word plum")["receipt"]
    game("boost 1 2", "undo", "amend 1 --each --why all")
    assert checker.agrees_in_both_views(game, tmp_path, receipt).verdicts == [(1, "confirmed")]
