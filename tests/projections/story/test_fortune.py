"""How far the dice have run above or below the odds."""

import pytest

from application.queries.story.reads import read_fortune
from tests.application.transfer.fantasy_grounds import rolled, started, written


def steps(game, view="players"):
    return [value for _, value in read_fortune(game.scope(view=view)).points]


def imported(game, tmp_path, header, rows, options=""):
    (tmp_path / "rolls.csv").write_text("\n".join([header, *rows]))
    game(f"import '{tmp_path / 'rolls.csv'}' --new Nein {options}")


def test_a_roll_counts_its_first_throw_against_its_odds(game):
    game(
        "new Crypt Mira", "check Mira climb --dc 16 --dice 16", "check Mira swim --dc 6 --dice 2", "reroll 2 --dice 20"
    )
    game("dice Mira 1d20 --dice 20", "star 1")
    fortune = read_fortune(game.scope())
    assert (steps(game), [each.roll for each in fortune.stars]) == ([0.75, 0.0], [1])
    assert fortune.verdict.startswith("Over the 2 rolls that can be judged, the dice stand level with the odds.")
    assert fortune.verdict.endswith("That is too few rolls to call it luck.")


def test_a_hidden_dc_leaves_the_players_only_the_face(game):
    game("new Crypt Mira", "check Mira climb --dc 3 --dice 20 --hide-dc", "check Mira swim --dc 20 --dice 1 --secret")
    assert (steps(game), steps(game, "gm")) == ([0.95], [0.1, 0.05])


def test_every_face_of_a_fair_die_adds_up_to_nothing_in_a_bounded_number_of_points(game, tmp_path):
    imported(game, tmp_path, "Character,Skill,Natural", [f"Beau,Arcana,{20 - n % 20}" for n in range(1_000)])
    assert len(steps(game)) <= 241 and min(steps(game)) >= 0 and steps(game)[-1] == 0
    assert read_fortune(game.scope()).verdict.endswith("That is an ordinary run for fair dice.")


def test_high_imported_faces_are_not_called_luck(game, tmp_path):
    imported(game, tmp_path, "Character,Skill,Natural", ["Beau,Arcana,18"] * 12)
    assert "need not be luck" in read_fortune(game.scope()).verdict


@pytest.mark.parametrize(("terms", "expected"), [("50,success", [0.81]), (",", [])])
def test_a_low_imported_d100_is_good_only_where_the_log_shows_it(game, tmp_path, terms, expected):
    imported(game, tmp_path, "Character,Skill,Formula,Natural,Total,DC,Outcome", [f"Ash,Spot,1d100,10,10,{terms}"])
    assert steps(game) == expected


def test_imported_dice_with_only_a_total_count_unless_they_are_damage(game, tmp_path):
    lines = [started(14), rolled("Orla:", "2d6+1", 13), rolled("Orla: [DAMAGE (M)] Spear", "2d6", 2)]
    game(f"import {written(tmp_path, [*lines, rolled('Orla:', '2d6', 5)])} --new Road --party Orla")
    assert steps(game) == [0.83, 0.5]
