"""A number that each reroll raises on the sheet."""

import pytest

from tests.rulebooks import FILES

PUSHED = ("check Ash repair --task hatch --dice 3,4,2,5", "reroll 1 --dice 2,2,2,2,2")


@pytest.fixture
def ship(game):
    game(f"new Keep Ash Bo --rules {FILES['stress'].as_posix()}")
    game("character set Ash --ability wits=2 --skill repair=1 --number stress=1")
    yield game
    assert game("verify")["problems"] == game("verify --view players")["problems"] == []


def stress(game, who="Ash"):
    return game(f"character show {who}")["numbers"].get("stress", 0)


def test_the_next_roll_has_the_die_that_a_push_added(ship):
    ship(PUSHED[0])
    assert "stress 2" in ship.text(PUSHED[1])
    assert len(ship("check Ash repair --task pump")["dice"]) == 5


def test_an_amendment_counts_the_added_die_once(ship):
    assert len(ship(*PUSHED, "amend 1 --mod 1 --why tools")["dice"]) == 6
    assert stress(ship) == 2


def test_it_goes_with_a_roll_that_is_given_to_another_character_and_comes_back_with_an_undo(ship):
    ship("character set Bo --ability wits=2 --skill repair=1 --number stress=1")
    ship(*PUSHED, "amend 1 --who Bo --why slip")
    assert (stress(ship), stress(ship, "Bo")) == (1, 2)
    ship("undo")
    assert (stress(ship), stress(ship, "Bo")) == (2, 1)
    ship("amend 1 --who Bo --why slip", "void 1 --why slip")
    assert (stress(ship), stress(ship, "Bo")) == (1, 1)


@pytest.mark.parametrize("lines", [["undo"], ["void 1 --why slip"], ["undo", "undo"]])
def test_it_is_taken_back_with_the_push(ship, lines):
    ship(*PUSHED, *lines)
    assert stress(ship) == 1


def test_a_void_takes_back_only_its_own_rise(ship):
    ship(*PUSHED, "check Ash repair --task pump --dice 2,2,2,2,2", "reroll 2 --dice 2,2,2,2,2,2")
    assert stress(ship) == 3
    ship("void 1 --why slip")
    assert stress(ship) == 2
    ship("character set Ash --number stress=0", "void 2 --why slip")
    assert stress(ship) == 0


def test_it_stops_at_its_bound_and_an_undo_leaves_it_there(ship):
    ship("character set Ash --number stress=10", f"check Ash repair --dice {','.join('2' * 13)}", "reroll 1")
    assert stress(ship) == 10
    ship("undo")
    assert stress(ship) == 10


def test_a_secret_push_shows_on_the_sheet_only_once_it_is_revealed(ship):
    ship(f"{PUSHED[0]} --secret", PUSHED[1])
    assert stress(ship) == 1
    ship("reveal 1")
    assert stress(ship) == 2


def test_revealing_a_void_roll_raises_nothing(ship):
    ship(f"{PUSHED[0]} --secret", PUSHED[1], "void 1 --why slip", "reveal 1")
    assert stress(ship) == 1


def test_the_gms_characters_gain_none(ship):
    ship("character add Crab --npc --ability body=1", "check Crab fight --dice 2", "reroll 1")
    assert stress(ship, "Crab") == 0
