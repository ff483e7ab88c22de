"""One name is never taken for another, and half a skill is not rolled."""

import pytest


@pytest.fixture
def keep(game):
    game('new Keep Wolfgang "Father Aldous" "Dr. Red-Hand" --rules 5e', 'character add "Gnoll Chief" --npc --met')
    return game


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("aldous", "Father Aldous"), ("Dr", "Dr. Red-Hand"), ("red-hand", "Dr. Red-Hand"), ("gnoll chief", "Gnoll Chief")],
)
def test_a_whole_name_or_a_player_characters_whole_word_is_enough(keep, typed, meant):
    assert keep(f'attack "{typed}"')["character"] == meant


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("Wolf", "Wolfgang"),
        ("W", "Wolfgang"),
        ("Ald", "Father Aldous"),
        ("Gnoll", "Gnoll Chief"),
        ("Chief", "Gnoll Chief"),
    ],
)
def test_anything_less_is_refused_with_the_suggestion(keep, typed, suggested):
    error = keep.answer(f"attack {typed}")["error"]
    assert (error["code"], error["nearest"][0]) == ("unknown_name", suggested)


def test_a_word_that_a_known_monster_shares_is_ambiguous(keep):
    keep('character add "Gnoll Slayer"')
    assert keep.why("attack Gnoll") == "unknown_name: ambiguous_name"


def test_the_start_of_a_name_can_be_a_new_monsters_whole_name(keep):
    assert keep('initiative "Gnoll Chief" Gnoll Wolf --npc --dice 3/2/1')["order"] == ["Gnoll Chief", "Gnoll", "Wolf"]


@pytest.mark.parametrize(
    "line",
    [
        "initiative Wolfgang wolfgang",
        "initiative Ogre Ogre --npc",
        'initiative Aldous "Father Aldous"',
        'check "Aldous,Father Aldous" str',
        "save Wolfgang,Wolfgang dex",
        "call Wolfgang,wolfgang str",
        "team Aldous,Father str",
        "check Wolfgang str --helper Aldous --helper Father",
        "session start --absent Aldous --absent Father",
        "character party Aldous Father",
    ],
)
def test_two_names_never_mean_one_character(keep, line):
    assert keep.why(line) == "not_allowed: named_twice"


def test_the_party_and_one_of_it_roll_once_each(keep):
    assert len(keep("initiative party Wolfgang")["rolls"]) == 3


@pytest.mark.parametrize(
    ("rules", "typed", "suggested"),
    [("fate", "athl", "athletics"), ("5e", "sleight", "sleight of hand"), ("5e", "dext", "dexterity")],
)
def test_the_start_of_a_skill_is_refused_with_the_suggestion(game, rules, typed, suggested):
    game(f"new Keep Ida --rules {rules}", "character set Ida --skill athletics=3")
    error = game.answer(f"check Ida {typed}")["error"]
    assert (error["reason"], error["nearest"]) == ("unknown_skill", [suggested])


def test_a_sheet_makes_the_start_of_a_skill_one_of_its_own(game):
    game("new Keep Ida --rules fate", "character set Ida --skill athletics=3 --skill athl=1")
    assert game("check Ida athl --dice 0,0,0,0")["total"] == 1
