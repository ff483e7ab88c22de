"""Secrets."""

import pytest

from tests.domain.expectations import locks, of

SECRET = "check Ash search --task ambush --dc 15 --dice 4 --secret"


def everything_players_read(game):
    return "".join(game.text(f"{read} --view players --json") for read in ("state", "log", "replay", "luck", "rules"))


def test_players_see_nothing_of_a_secret_check_beyond_a_point_leaving_a_balance(given, game):
    given(SECRET, "reroll 1 --dice 17", "note ambush --check 1", "amend 1 --dc 9 --why ambush")
    assert "ambush" not in everything_players_read(game)
    assert (
        game.why("audit 1 --view players")
        == game.why("state --at check:1 --view players")
        == "unknown_name: unknown_roll"
    )
    assert (locks(game, "players"), game("luck --view players")["d20"]["count"]) == ({}, 0)
    assert game("state --view players")["characters"]["Ash"]["points"] == 0


def test_a_secret_lock_binds_like_any_other(given, game):
    given(SECRET)
    assert game.why("check Bryn search --task ambush --dc 9") == "locked: result_stands"


def test_a_change_or_an_undo_names_no_secret_task(given, game):
    given(SECRET, "check Ash climb --task mast --dc 9", "change dawn --task ambush --task mast", "undo")
    game("change 'the ambush moves' --task ambush", "undo --why 'the ambush stays'")
    assert "ambush" not in everything_players_read(game)


def test_a_public_override_of_a_secret_lock_does_not_tell_of_it(given, game):
    given(SECRET.replace("ambush", "reeds"), "check Bryn search --task reeds --dc 9 --override 'ambush sprung'")
    assert "ambush" not in everything_players_read(game) + game.text("audit 2 --view players")


def test_a_secret_roll_does_not_put_a_public_one_out_of_reach(given):
    assert given("save Ash con --dc 9", SECRET, "reroll 1")["id"] == 1


def test_of_a_hidden_dc_players_see_dice_total_and_outcome_but_not_dc_degree_or_odds(given, game):
    given("check Ash search --dc well-concealed --hide-dc --mod 2 --dice 4")
    seen = game("audit 1 --view players")
    assert of(seen, "dice total outcome dc dc_name degree odds") == ([4], 6, "failure", None, None, None, None)
    assert of(game("audit 1"), "dc degree") == (20, -2)
    assert game("luck --view players")["checks"]["count"] == 0


def test_an_amended_hidden_dc_and_its_reason_stay_hidden(given, game):
    given("call Ash search --dc 77 --hide-dc", "amend 1 --dc 88 --why 'it is really eighty-eight'")
    assert game("state --view players")["calls"][0]["dc"] is None
    assert "eighty" not in everything_players_read(game)


def test_of_an_npc_players_see_name_dice_and_totals_but_not_the_sheet(given, game):
    given(
        "character add Wolf --npc --ability dex=2 --skill cha/howling=7 --skill climb=1",
        "check Wolf climb --dc 9 --dice 5",
    )
    seen = game("audit 1 --view players")
    assert of(seen, "character dice total") == ("Wolf", [5], 8)
    assert [each["label"] for each in seen["modifiers"]] == ["sheet"]
    assert "howling" not in everything_players_read(game)
    assert game.why("odds Wolf climb --dc 9 --view players") == "not_allowed: odds_on_a_secret"


def test_an_npc_who_rolled_only_in_secret_is_unknown_until_the_table_meets_them(given, game):
    given("check Wolf search --npc --secret --dc 9", "character rename Wolf Warg", "session start --absent Warg")
    assert not any(name in everything_players_read(game) for name in ("Wolf", "Warg"))
    game("attack Warg --dc 9")
    assert "Warg" in game("state --view players")["characters"] and "Wolf" not in everything_players_read(game)


def test_reveal_opens_a_check_from_then_on(given, game):
    before = given(SECRET, "reroll 1 --dice 17")["position"]
    game("reveal 1")
    assert of(game("audit 1 --view players"), "task dc total") == ("ambush", 15, 17)
    assert (locks(game, "players"), game("luck --view players")["d20"]["count"]) == ({1: "success"}, 2)
    assert game.why(f"audit 1 --view players --at {before}") == "unknown_name: unknown_roll"
    assert game.why("reveal 1") == "not_allowed: not_secret"


def test_reveal_opens_a_hidden_dc_and_a_whole_group(given, game):
    given("group party climb --dc 12 --hide-dc", "reveal 3")
    assert [each["dc"] for each in game("audit 1 --view players")["members"]] == [12] * 3


def test_reveal_opens_neither_a_secret_note_nor_the_gms_sheet(given, game):
    given("character add Wolf --npc --ability wis=7", "check Wolf search --secret --dc 9 --dice 5")
    game("note 'a werewolf' --check 1 --secret", "note sniffs --check 1", "reveal 1")
    seen = game("audit 1 --view players")
    assert (seen["total"], seen["notes"], [each["label"] for each in seen["modifiers"]]) == (12, ["sniffs"], ["sheet"])
    assert "werewolf" not in everything_players_read(game)


@pytest.mark.parametrize(
    "meeting", ["check Strahd str --dc 5", "character set Strahd --met", "character set Strahd --pc", "reveal 1"]
)
def test_the_gms_character_is_secret_until_met(given, game, meeting):
    given("character add Strahd --npc --ability str=4", "check Strahd dex --dc 5 --secret")
    game("character set Strahd --player Kim")
    assert "Strahd" not in game.text("replay --view players") + game.text("state --view players")
    game(meeting)
    assert "Strahd" in game("state --view players")["characters"]
