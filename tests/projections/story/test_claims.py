"""The story claims what the log supports, and no more."""

from pathlib import Path

import pytest

from application.queries.story.reads import read_story
from tests.application.transfer.fantasy_grounds import rolled, started, written
from tests.projections.story.test_chapters import card, moments, sheet
from tests.properties.stories import told_afresh, whole_story

UNDER = Path(__file__).parents[2] / "domain/rulebooks/games/under-d20.toml"


@pytest.fixture
def hit(game):
    game("new Road Aldric Bo --rules 5e", "character add Ogre --npc", "initiative Aldric Bo Ogre --dice 15/10/5")
    game("attack Ogre str --target Aldric --dc 10 --dice 14", "damage Ogre 2d10 --attack 4 --dice 8,9")
    return game


def test_a_fall_in_a_later_turn_is_not_blamed_on_the_last_blow(hit):
    hit("fight next", "fight down Aldric")
    assert moments(hit)[0] == ("Aldric falls", None)


def test_the_damage_of_an_attack_that_missed_is_no_heavy_blow(hit):
    assert moments(hit) == [("A heavy blow", 5)]
    hit("amend 4 --dc 25 --why 'a shield'")
    assert ("A heavy blow", 5) not in moments(hit)


def test_death_saves_are_counted_across_the_end_of_a_session(hit):
    hit("fight down Aldric", "save Aldric death --dice 5", "save Aldric death --dice 4", "session end")
    hit("session start", "save Aldric death --dice 3", "fight end", "character retire Aldric", "session end")
    assert moments(hit, 2) == [("Aldric dies", 8)]
    assert card(hit, 2)[1]["Who fell"] == "Aldric (died)"
    hit("void 6 --why 'rolled twice'")
    assert moments(hit, 2) == [("Aldric is down", 8), ("Aldric leaves the party", None)]
    assert whole_story(hit.scope(view="players")) == told_afresh(hit.scope(view="players"))


def test_a_game_with_no_roll_for_a_death_leads_with_who_left(game):
    game("new Crew Ann Ben --rules blades", "character set Ann --skill prowl=2", "check Ann prowl --dice 6,6")
    game("character retire Ben")
    assert moments(game) == [("Ben leaves the party", None), ("Critical", 1)]
    game("character recall Ben")
    assert moments(game) == [("Critical", 1)]


def test_a_void_roll_is_a_moment_only_if_it_is_starred_afterwards(hit):
    hit("check Bo stealth --dc 10 --dice 20", "star 6", "void 6 --why 'the wrong die'")
    assert moments(hit) == [("A heavy blow", 5)]
    hit("star 6")
    assert [roll for _, roll in moments(hit)] == [6]


def test_healing_that_a_tool_calls_damage_is_no_blow(game, tmp_path):
    lines = [
        rolled(f"Orla: [DAMAGE] {spell}", "4d8", total) for spell, total in (("Cure Wounds", 30), ("Fire Bolt", 16))
    ]
    game(f"import {written(tmp_path, [started(14), *lines])} --new Road --party Orla")
    assert moments(game) == [("A heavy blow", 2)]


def test_high_faces_are_no_luck_where_low_is_good(game, tmp_path):
    game(f"new Under Ann Ben --rules '{UNDER}'")
    rows = [f"1,{who},Strength,{face},{face}" for who, face in (("Ann", 20), ("Ben", 2)) for _ in range(12)]
    game(f"import {sheet(tmp_path, *rows)} --campaign Under")
    story = read_story(game.scope())
    assert [each.label for each in story.turning_points] == []
    assert not {"Luckiest", "Unluckiest"} & {honour for each in story.cards for honour in each.honours}


def test_failures_are_no_high_streak_where_low_is_good(game):
    game(f"new Under Ann --rules '{UNDER}'", *(f"check Ann {each} --dice 20" for each in ("str", "dex", "wil")))
    assert [each.label for each in read_story(game.scope()).turning_points] == ["Longest losing streak"]


def test_all_whom_a_point_saved_alike_are_named(game):
    game("new Crypt Mira Bo", "check Mira climb --dc 15 --dice 2", "reroll 1 --dice 19")
    game("check Bo climb --dc 15 --dice 3", "reroll 2 --dice 18")
    [saved] = (each for each in read_story(game.scope()).turning_points if each.label.startswith("Saved by"))
    assert saved.detail.endswith("; shared with Bo (#2)")


def test_one_stray_d20_brings_no_count_of_natural_20s(game):
    game("new Crew Ann --rules blades", *(f"check Ann prowl --task t{n} --dice 6,6" for n in range(20)))
    game("rules load 5e", "check Ann athletics --dc 10 --dice 12")
    assert not [each for each in read_story(game.scope()).figures if "natural" in each.label]


def test_a_search_for_today_finds_no_end_of_an_imported_session(game, tmp_path):
    rows = ("2020-01-05,Beau,12", "2020-01-12,Beau,7")
    game(f"import {sheet(tmp_path, *rows, header='Date,Character,Natural')} --new Nein", "session start")
    assert [each["text"] for each in game("log --since 2021-01-01")["entries"] if "ends" in each["text"]] == []
    assert game("verify")["ok"]


def test_one_who_rose_and_fell_again_is_not_back_up_unless_that_fall_is_undone(hit):
    hit("fight down Aldric", "save Aldric death --dice 20", "fight up Aldric", "fight down Aldric")
    assert card(hit)[1]["Who fell"] == "Aldric"
    hit("undo")
    assert card(hit)[1]["Who fell"] == "Aldric (back up)"
    assert hit("fight list")["fights"][0]["fell"] == ["Aldric"]


def test_seven_chances_in_ten_are_no_sure_thing(game):
    game("new Crypt Mira", "check Mira climb --dc 7 --dice 2")
    assert read_story(game.scope()).turning_points == []


def test_nobody_is_the_unluckiest_while_their_fortune_stands_above_the_odds(game, tmp_path):
    lines = [*[rolled("Orla:", "d10", 3)] * 12, *[rolled("Orla:", "3d10", 28)] * 12]
    lines += [rolled("Bryn:", "d10", 5 + n % 2) for n in range(12)]
    game(f"import {written(tmp_path, [started(14), *lines])} --new Road --party Orla,Bryn")
    cards = read_story(game.scope()).cards
    assert [(each.luck, each.honours) for each in cards] == [("rolls low", []), ("even dice", [])]
