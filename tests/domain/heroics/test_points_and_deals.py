"""Heroic points and deals."""

import pytest

from tests.domain.expectations import debts, locks, of, points

MAST = "check Ash climb --task mast --dc 15 --dice 4"
OWING = ("save Ash con --dc 9", "deal 1")


def test_each_player_character_earns_one_point_per_session_played_and_points_carry_over(given, game):
    given("character add Wolf --npc", "session start", "session start --absent Bryn", "character add Dunn")
    game("character retire Cato", "session end", "character add Eir", "session start")
    assert [points(game, who) for who in ("Ash", "Bryn", "Cato", "Dunn", "Eir", "Wolf")] == [3, 2, 2, 2, 1, 0]


def test_leaving_and_coming_back_in_one_session_earns_no_second_point(given, game):
    given("session start", "character retire Ash", "character recall Ash")
    assert points(game, "Ash") == 1


def test_a_roll_with_no_session_open_starts_one_with_its_points(given, game):
    assert given("check Ash climb --dc 9 --heroic")["session"] == 1
    assert (points(game, "Ash"), points(game, "Bryn")) == (0, 1)


def test_the_gm_may_grant_or_remove_points_but_no_more_than_there_are(given, game):
    given("points grant Ash 3", "points remove Ash")
    assert game.why("points remove Ash 3") == "no_points: too_few_points"
    assert game.why("points grant Ash 0") == "bad_input: bad_amount"
    assert points(game, "Ash") == 2


def test_before_a_roll_a_point_buys_advantage(given, game):
    assert given("call Ash climb --dc 9", "roll 1 --heroic --dice 2,12")["die"] == 12
    assert game.why("check Ash search --dc 9 --heroic") == "no_points: too_few_points"


@pytest.mark.parametrize("source", ["--advantage", "--helper Bryn", "--advantage --disadvantage"])
def test_heroic_is_refused_if_the_roll_has_a_source_of_advantage_already(given, game, source):
    given()
    assert game.why(f"check Ash climb --dc 9 --heroic {source}") == "not_allowed: advantage_already"


def test_a_reroll_takes_both_d20s_while_bonus_dice_stay(given, game):
    given("points grant Ash", "check Ash climb --dc 15 --heroic --mod 1d6 --dice 2,3,5")
    assert game.why("reroll 1 --dice 9") == game.why("reroll 1 --dice 9,10,6") == "bad_input: wrong_number_of_faces"
    assert of(game("reroll 1 --dice 9,10"), "dice modifier outcome") == ([9, 10], 5, "success")
    assert points(game, "Ash") == 0


def test_a_reroll_uses_the_sheet_as_it_stood(given):
    assert given(MAST, "character set Ash --ability dex=4", "reroll 1")["modifier"] == 0


def test_the_second_result_counts_and_cannot_be_rerolled_or_dealt(given, game):
    assert given("points grant Ash", MAST, "reroll 1 --dice 2")["total"] == 2
    assert game.why("reroll 1") == game.why("deal 1") == "final: roll_is_final"


def test_the_spend_and_the_reroll_are_recorded_together_or_not_at_all(given, game):
    before = given(MAST, "state")
    assert game.why("reroll 1 --dice 21") == "bad_input: face_out_of_range"
    assert game("state") == before


def test_reroll_with_no_id_means_the_latest_roll(given):
    assert given("call Ash search --dc 9", "check Bryn climb --dc 9", "roll 1", "note hm", "reroll")["id"] == 1


def test_a_deal_turns_a_roll_into_a_natural_20_and_gives_the_gm_a_debt(given, game):
    answer = given("check Ash climb --dc 40 --disadvantage --mod 1d4 --dice 3,5,2", "deal 1")
    assert of(answer, "dice die total outcome") == ([3, 5], 20, 22, "success")
    assert (debts(game, "Ash"), points(game, "Ash")) == (1, 1)


def test_the_gm_collects_on_any_other_d20_of_that_player_even_a_rerolled_one(given, game):
    given(*OWING, "check Bryn climb --dc 9", MAST, "reroll 3 --dice 20")
    assert game.why("collect 2") == "not_allowed: no_debt"
    assert of(game("collect 3"), "die outcome") == (1, "failure")
    assert debts(game, "Ash") == 0


def test_a_dealt_or_collected_roll_is_final(given, game):
    given(MAST, "deal 1", "check Ash search --dc 9", "collect 2")
    assert {game.why(f"{change} {id}") for change in ("reroll", "deal", "collect") for id in (1, 2)} == {
        "final: roll_is_final"
    }


@pytest.mark.parametrize(("limit", "again"), [("session", True), ("campaign", False)])
def test_a_player_has_one_deal_per_session_or_campaign_and_debts_carry_over(given, game, limit, again):
    given(f"rules set deal={limit}", *OWING, "save Ash con --dc 9", "save Bryn con --dc 9", "deal 3")
    assert game.why("deal 2") == "not_allowed: deal_used"
    game("session start", "save Ash con --dc 9")
    assert ("error" not in game.answer("deal 4")) == again
    assert debts(game, "Ash") == 1 + again


def test_characters_with_the_same_player_share_the_deal_and_its_debts(given, game):
    given("character set Ash --player Pat", "character set Bryn --player pat", *OWING, "save Bryn con --dc 9")
    assert game.why("deal 2") == "not_allowed: deal_used"
    assert [debts(game, who) for who in ("Ash", "Bryn", "Cato")] == [1, 1, 0]
    game("collect 2")
    assert debts(game, "Ash") == 0


def test_no_deal_is_made_for_the_gms_character_or_while_deals_are_off(given, game):
    given(*OWING, "save Wolf con --npc --dc 9")
    assert game.why("deal 2") == "not_allowed: deal_for_npc"
    game("rules set deal=off", "save Bryn con --dc 9", "save Ash con --dc 9")
    assert game.why("deal 3") == "not_allowed: deals_off"
    assert game("collect 4")["die"] == 1


@pytest.mark.parametrize(
    "since", ["session end", "session start", "change calm --task mast", f"{MAST} --override anew"]
)
def test_a_roll_is_out_of_reach_once_its_session_or_situation_is_over(given, game, since):
    given(MAST, since)
    assert {game.why(f"{change} 1") for change in ("reroll", "deal", "collect")} == {"final: roll_is_final"}


def test_other_rolls_and_scenes_leave_a_check_in_reach(given):
    others = ("check Bryn climb --task mast --dc 9", "save Ash con --dc 9", "scene hold", "change calm")
    assert given(f"{MAST} --each", *others, "reroll 1 --dice 15")["outcome"] == "success"


def test_progress_is_out_of_reach_once_the_task_is_tried_again(given, game):
    progress = "check Ash climb --task mast --repeatable --dc 10 --dice 8"
    given("rules set partial-success=on", progress, progress)
    assert game.why("reroll 1") == "final: roll_is_final"
    game("reroll 2 --dice 1")
    assert locks(game) == {2: "failure"}


@pytest.mark.parametrize("threat", ["save Bryn con", "attack Bryn"])
@pytest.mark.parametrize(
    "following", ["dice Bryn 1d8", "save Bryn dex --dc 9", "group party climb --dc 9", "team party climb --dc 9"]
)
def test_a_save_or_attack_is_in_reach_until_that_characters_next_roll(given, game, threat, following):
    given("save Cato con --dc 9", f"{threat} --dc 9", "call Cato search --dc 9", "check Ash str --helper Cato --dc 9")
    assert game("reroll 1")["id"] == 1
    game(following)
    assert game.why("reroll 2") == "final: roll_is_final"


def test_the_lock_and_the_group_follow_the_new_outcome(given, game):
    given("group party climb --task mast --dc 10 --dice 12/3/3", "deal 3")
    assert (game("audit 1")["outcome"], locks(game)) == ("success", {1: "success"})
    game("reroll 2 --dice 1")
    assert (game("audit 1")["outcome"], locks(game)) == ("failure", {1: "failure"})


def test_a_reroll_into_progress_frees_the_task(given, game):
    given("rules set partial-success=on", f"{MAST} --repeatable", "reroll 1 --dice 13")
    assert locks(game) == {}


@pytest.mark.parametrize(
    "roll", ["call Ash climb", "check Ash climb --take 10", "check Ash climb --auto success", "group party climb"]
)
def test_only_a_rolled_d20_can_change(given, game, roll):
    given("session start", f"{roll} --dc 9")
    reason = "not_rolled" if roll.startswith("call") else "cant_change"
    assert game.why("reroll 1") == game.why("deal 1") == f"not_allowed: {reason}"
