"""Finding a roll from a vague memory, on both kinds of database."""

from datetime import datetime

import pytest

from application.queries.audit import read_audit
from application.queries.history.filters import Filters
from application.queries.history.frames import read_frame, read_timeline
from application.queries.history.suggestions import Names, read_suggestions
from tests.answers import play
from tests.properties.moves import Move


def roll_at(game, time, **terms):
    clock = int(datetime.fromisoformat(time).timestamp() * 1000)
    play(game.scope(clock=lambda: clock), Move("check", {"dc": "15", **terms}).command())


@pytest.fixture
def keep(any_game):
    game = any_game
    game("new Keep Mira Bo", "character set Mira --ability int=1 --skill int/lockpicking=0", "session start Dusk")
    roll_at(game, "2026-03-06 23:59:59", who="Mira", what="lockpicking", task="the tower door", dice=(20,))
    roll_at(game, "2026-03-07 00:00", who="Bo", what="intimidation", task="guard", dice=(1,), dc="20")
    game("session end", "session start")
    roll_at(game, "2026-03-14 19:30", who="Bo", what="climb", task="bell tower", dice=(4,))
    game("reroll 3 --dice 16", "check Bo listen --task 'tower ghost' --dc 9 --dice 20 --secret")
    return game


def rolls(game, filters):
    return [each["check"]["id"] for each in game(f"log {filters}")["entries"] if each["type"] == "roll"]


def test_rolls_are_found_by_what_they_show_by_parts_of_names_and_by_time(keep):
    expected = {
        "--search 'natural 20'": [1, 4],
        "--search 'nat20' --view players": [1],
        "--search 'Natural 1'": [2],
        "--search 'dc 20'": [2],
        "--search '#1'": [1],
        "--search 'bo 16'": [3],
        "--search reroll": [3],
        "--search reroll --at check:3": [],
        "--search %": [],
        "--skill lock": [1],
        "--skill int": [1],
        "--task tower": [1, 3, 4],
        "--task 'the door tow' --view players": [1],
        "--until 2026-03-06": [1],
        "--since 2026-03-07 --until '14 March 2026 7:30pm'": [2, 3],
    }
    assert {filters: rolls(keep, filters) for filters in expected} == expected


def test_a_new_name_finds_old_rolls_and_the_old_name_no_longer_does(keep):
    keep("character rename Mira Ysolde")
    assert (rolls(keep, "--search ysol"), rolls(keep, "--search mira")) == ([1], [])


def test_a_look_back_finds_a_group_by_a_roller_who_was_amended_away_since(game):
    game("new Keep Mira Bo Ysolde")
    at = game("group Mira,Bo search --task gate --dc 10 --dice 4/15")["position"]
    game("amend 2 --who Ysolde --why 'she rolled it'")
    assert (rolls(game, f"--search mira --at {at}"), rolls(game, "--search mira")) == ([1, 2], [2])


def test_points_are_found_by_the_name_that_they_had_under_an_earlier_rulebook(game):
    game("new Keep Mira --rules fate", "points grant Mira 2", "rules load pf2e")
    assert "Mira gets 2 fate points" in game.text("log --search 'gets fate'")


def test_what_is_found_comes_under_its_session_with_its_time(keep):
    for how in ("", "--all"):
        first, door, second, bell, _ = keep.text(f"log --task tower --view players {how}").splitlines()
        assert (first, second) == ("Session 1: Dusk", "Session 2")
        assert door.endswith("2026-03-06 23:59") and bell.endswith("2026-03-14 19:30")


def test_names_are_suggested_only_from_what_the_view_shows(keep):
    assert read_suggestions(keep.scope(), task="tow").task.fitting == ["tower ghost", "bell tower", "the tower door"]
    found = read_suggestions(keep.scope(view="players"), "lokpicking", "ghost")
    assert (found.skill, found.task) == (Names([], ["lockpicking"]), Names([], []))
    assert "Did you mean --task guard?" in keep.text("log --task gaurd")


def test_an_erased_note_is_found_by_none_of_its_words(keep):
    note = keep("note 'The butler did it'")["position"]
    assert len(keep("log --search butler")["entries"]) == 1
    keep(f"erase {note} --why spoiler --yes")
    assert keep("log --search butler")["entries"] == keep(f"log --search butler --at {note}")["entries"] == []


def test_a_frame_has_the_cursors_time_whatever_its_top_line_is(keep):
    cursor = read_audit(keep.scope(), 3).replay_at
    frame = read_frame(keep.scope(), Filters(skill="lock"), cursor)
    assert [line.check.id for line in frame.entries] == [1]
    assert datetime.fromisoformat(frame.time) == datetime(2026, 3, 14, 19, 30).astimezone()


def test_the_players_replay_shows_a_secret_roll_from_its_reveal_on(keep):
    keep("note later", "reveal 4")
    players = keep.scope(view="players")
    frame = read_frame(players, Filters(task="ghost"), read_audit(players, 4).replay_at)
    assert [line.check.id for line in frame.entries] == [4]


def test_many_sessions_keep_their_titles(game):
    game("new Keep Mira", *(f"session start Night{number}" for number in range(60)))
    assert [each.title for each in read_timeline(game.scope()).sessions] == [f"Night{number}" for number in range(60)]


def test_rolls_are_found_by_advantage_and_by_the_names_of_their_modifiers(game, tmp_path):
    game("new Keep Mira --rules 5e", "character set Mira --skill athletics=proficient")
    game("check Mira str --advantage --dice 3,9", "check Mira dex --disadvantage --dice 3,9")
    game("check Mira con --mod rope=2 --mod bless=d4 --dice 5,2", "check Mira athletics --dice 7", "dice Mira 2d20kl1")
    game("amend 4 --mod crowbar=1 --why forgot")
    game("amend 4 --advantage --dice 2 --why forgot", "undo")
    (tmp_path / "rolls.csv").write_text('Character,Skill,d20,Formula\nMira,arcana,"4, 17",2d20kh1\nMira,arcana,4,d20\n')
    game(f"import {tmp_path / 'rolls.csv'}")
    expected = {"advantage": [1, 4, 6], "disadv": [2, 5], "'rope bless'": [3], "crowbar": [4], "proficien": [4]}
    for view in ("gm", "players"):
        assert {text: rolls(game, f"--search {text} --view {view}") for text in expected} == expected
    assert rolls(game, "--search crowbar --at check:4") == []


def test_the_players_find_no_modifier_of_a_secret_roll_or_of_the_gms_sheet(game):
    game("new Keep Mira --rules 5e", "character add Ogre --npc --met")
    game("character set Ogre --skill athletics=proficient", "check Ogre athletics --dice 7")
    game("check Mira str --mod curse=-2 --advantage --secret")
    for text, for_the_gm in (("proficien", []), ("curse", [2]), ("advantage", [2])):
        assert rolls(game, f"--search {text}") == for_the_gm
        assert game(f"log --search {text} --view players")["entries"] == []
    game("reveal 2")
    assert rolls(game, "--search curse --view players") == [2]


def kinds(game, filters):
    return [each["type"] for each in game(f"log {filters}")["entries"] if each["check"]]


def test_a_characters_lines_include_the_later_ones_about_their_rolls(game):
    game("new Keep Mira Bo Cy", "check Mira str --dc 15 --dice 3", "reroll 1 --dice 4", "amend 1 --dc 12 --why slip")
    game("note slippery --check 1", "check Bo str --dice 5", "amend 2 --who Cy --why hers", "void 2 --why stray")
    assert kinds(game, "--character Mira") == ["roll", "check.rerolled", "check.amended", "note.added"]
    assert kinds(game, "--character Bo") == ["check.amended"]
    assert kinds(game, "--character Cy --view players") == ["roll", "check.amended", "check.voided"]
    game("group Mira,Bo dex --dc 10 --dice 4/15", "void 3 --why stray")
    assert kinds(game, "--character Bo")[1:] == ["roll", "check.voided"]
    assert game("verify")["ok"]


def replayed(game, cursor, view="gm", **filters):
    lines = read_frame(game.scope(view=view), Filters(**filters), cursor).entries
    return sorted(line.check.id for line in lines if line.type == "roll")


def test_the_replay_finds_earlier_rolls_by_todays_name_after_a_merge_and_a_rename(game):
    game("new Keep Mira Myra Bo", "check Mira str", "check Myra dex")
    cursor = game("check Bo con")["position"]
    game("session start", "character merge Myra Mira", "character rename Mira Ysolde")
    for view in ("gm", "players"):
        assert replayed(game, cursor, view, character="Ysolde") == [1, 2]
        assert replayed(game, cursor, view, search="ysolde") == [1, 2]
        assert replayed(game, cursor, view, search="ysolde dex") == [2]
        assert replayed(game, cursor, view, search="myra") == [1, 2]


def test_the_players_replay_confirms_no_secret_merge_and_no_erased_name(game):
    game("new Keep Mira", "character add Stranger --npc --met", "character add Strahd --npc")
    game("check Stranger str", "check Strahd str --secret")
    cursor = game("check Mira str")["position"]
    game("character merge Strahd Stranger", "character rename Mira Ysolde")
    game("erase --character Ysolde --why asked --yes")
    assert replayed(game, cursor, search="stranger") == [1, 2]
    assert [replayed(game, cursor, "players", search=name) for name in ("strahd", "mira", "ysolde")] == [[], [], []]


def test_a_row_that_is_mended_and_made_secret_is_found_by_the_gm_alone(game, tmp_path):
    sheet, rows = tmp_path / "rolls.csv", "".join(f"Mira,arcana,{face},\n" for face in range(2, 12))
    game("new Keep Mira")
    for row in ("Mira,forgery,13,", "Mira,forgery,14,yes"):
        sheet.write_text(f"Character,Skill,d20,Secret\n{rows}{row}\n{rows}")
        game(f"import {sheet}")
    found = [each["check"] for each in game("log --search forgery")["entries"] if each["type"] == "roll"]
    assert [each["die"] for each in found if each["status"] != "void"] == [14]
    assert game("log --search forgery --view players")["entries"] == []
    assert game("verify")["ok"] and game("rebuild", "verify")["ok"]


def test_a_search_by_date_says_that_it_leaves_out_rolls_that_have_none(any_game, tmp_path):
    game, sheet = any_game, tmp_path / "rolls.csv"
    sheet.write_text("Session,Character,Skill,d20,Secret\n1,Mira,arcana,4,\n2,Mira,history,9,\n2,Bo,stealth,7,yes\n")
    game("new Keep Mira Bo", f"import {sheet}", "check Mira climb --dice 3")
    [notice] = game("log --since 1960")["notices"]
    assert notice == (
        "Some imported rolls have no date, so a search by date leaves them out. "
        'They are from "Session 1" to "Session 2": search by session.'
    )
    assert rolls(game, "--since 1960") == [4]
    assert game("log --until today --all")["notices"] == [notice]
    assert read_frame(game.scope(), Filters(since="today")).notices == [notice]
    for how in ("", "--all", "--session 2"):
        assert "have no date" in game.text(f"log --until 2001 {how}")
    assert 'in "Session 2"' in game("log --since today --character Bo")["notices"][0]
    for filters in ("", "--since today --skill climb", "--since today --character Bo --view players"):
        assert "notices" not in game(f"log {filters}")
