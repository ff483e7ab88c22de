"""Corrections: amend."""

import pytest

from tests.domain.expectations import locks, of

MAST = "check Ash climb --task mast --dc 15 --dice 12"


def test_what_a_correction_corrects_stays_visible(given, game):
    given(MAST, "amend 1 --dice 17 --why smudged")
    (old,) = game("audit 1")["struck"]
    assert "(12)" in old and "smudged" in game.text("log")
    assert game("audit 1 --at check:1")["total"] == 12


@pytest.mark.parametrize(("correction", "reason"), [("amend 1 --dc 9", "no_reason"), ("void 1", "bad_usage")])
def test_amend_and_void_need_a_reason(given, game, correction, reason):
    given(MAST)
    assert (game.why(correction), game.why(f"{correction} --why ' '")) == (
        f"bad_input: {reason}",
        "bad_input: empty_text",
    )


@pytest.mark.parametrize("correction", ["amend 1 --dc 9", "void 1"])
def test_amend_and_void_reach_any_session_and_list_the_later_checks_on_the_task(given, correction):
    since = ("session start", "check Ash search --dc 9", "check Bryn str --task mast --dc 9 --override axe")
    assert given(MAST, *since, f"{correction} --why slip")["later"] == [3]


@pytest.mark.parametrize("mend", ["--dc rough-wall", "--mod pitons=3", "--mod 1d4 --dice 3", "--dice 15"])
def test_an_amended_check_is_judged_again_and_its_lock_follows(given, game, mend):
    assert given(MAST, f"amend 1 {mend} --why slip")["outcome"] == "success"
    assert locks(game) == {1: "success"}


def test_a_released_lock_stays_released(given, game):
    given(MAST, "change calm --all", "amend 1 --dc 9 --task keel --why slip")
    assert locks(game) == {}


def test_amend_corrects_the_faces_last_typed_in_and_never_those_that_the_product_rolled(given, game):
    given(MAST, "reroll 1", "check Bryn climb --dc 9", "reroll 2 --dice 3", "check Cato climb --dc 9")
    assert (
        game.why("amend 1 --dice 20 --why wish")
        == game.why("amend 3 --dice 20 --why wish")
        == "not_allowed: dice_not_typed"
    )
    assert game.why("amend 2 --dice 3,4 --why slip") == "bad_input: wrong_number_of_faces"
    assert game.why("amend 2 --dice 21 --why slip") == "bad_input: face_out_of_range"
    assert game("amend 2 --dice 13 --why slip")["dice"] == [13]


@pytest.mark.parametrize(("lean", "die"), [("--advantage", 18), ("--disadvantage", 12)])
def test_forgotten_advantage_keeps_the_first_die_and_takes_a_second(given, game, lean, die):
    assert of(given(MAST, f"amend 1 {lean} --dice 18 --why forgot"), "dice die") == ([12, 18], die)
    assert game.why(f"amend 1 {lean} --why again") == "not_allowed: already_leans"
    (first,) = game("check Bryn climb --dc 9")["dice"]
    kept, _ = game(f"amend 2 {lean} --why forgot")["dice"]
    assert kept == first


def test_a_second_die_typed_in_opens_no_way_to_the_one_that_the_product_rolled(given, game):
    (first,) = given("check Ash climb --dc 9")["dice"]
    game("amend 1 --advantage --dice 2 --why forgot")
    assert game.why(f"amend 1 --dice {first % 20 + 1},2 --why wish") == "not_allowed: dice_not_typed"
    assert game(f"amend 1 --dice {first},7 --why slip")["dice"] == [first, 7]


def test_forgotten_disadvantage_cancels_advantage_to_the_first_die(given):
    assert given("check Ash climb --dc 9 --advantage --dice 3,18", "amend 1 --disadvantage --why fog")["dice"] == [3]


def test_amend_corrects_who_rolled_and_the_skill_from_the_sheets_as_they_stood(given, game):
    given(
        "character set Bryn --skill climb=2 --skill search=4",
        "check Ash climb --dc 9",
        "character set Bryn --skill search=9",
    )
    assert of(game("amend 1 --who Bryn --why slip"), "character modifier") == ("Bryn", 2)
    assert game("amend 1 --what search --why slip")["modifier"] == 4
    assert game.why("check Bryn search --dc 9") == "locked: result_stands"
    assert game("check Ash climb --dc 9")["id"] == 2


def test_another_roller_keeps_a_skill_that_was_asked_for_alone(given, game):
    given("character set Ash --ability str=1", "character set Bryn --ability str=2 --skill rowing=3")
    assert game("check Ash none/rowing --dc 9", "amend 1 --who Bryn --why slip")["modifier"] == 3


def test_amend_moves_the_lock_to_the_right_task(given, game):
    given(MAST, "amend 1 --task keel --why slip")
    assert game.why("check Bryn climb --task keel --dc 9") == "locked: result_stands"
    assert game(MAST)["id"] == 2


def test_amend_corrects_one_member_of_a_group(given, game):
    given("character set Cato --skill search=6", "group Ash,Bryn climb --dc 10 --dice 5/5")
    assert game.why("amend 3 --who Ash --why slip") == "not_allowed: already_a_roller"
    assert of(game("amend 3 --who Cato --what search --why slip"), "id total") == (3, 11)
    assert locks(game) == {1: "success"}
    assert game("check Bryn climb --dc 9")["id"] == 4


@pytest.mark.parametrize("id", [1, 2])
def test_a_groups_dc_and_task_are_amended_for_all_its_members(given, game, id):
    given("group Ash,Bryn climb --task mast --dc 10 --dice 5/6", f"amend {id} --dc 5 --task keel --why slip")
    assert [of(each, "task outcome") for each in game("audit 1")["members"]] == [("keel", "success")] * 2


def test_an_amended_total_can_overturn_a_settled_tie(given, game):
    given("contest Ash:str Bryn:str --dice 5/5", "settle 1 --again --dice 9/2", "amend 3 --mod 1 --why gloves")
    assert game("audit 1")["winner"] == "Bryn"


@pytest.mark.parametrize("mend", ["--who Bryn", "--what search", "--task mast"])
def test_amend_is_refused_if_a_lock_is_in_the_way(given, game, mend):
    given(MAST, "check Bryn climb --dc 9", "check Ash search --dc 9", "check Ash climb --dc 9")
    assert game.why(f"amend 4 {mend} --why slip") == "locked: amended_into_a_lock"


def test_the_next_try_at_its_own_task_is_not_in_an_amendments_way(given, game):
    assert given(MAST, "change calm --all", MAST, "amend 1 --who Bryn --why slip")["character"] == "Bryn"
    assert list(locks(game)) == [2]


@pytest.mark.parametrize("spent", [(f"{MAST},3 --heroic",), (MAST, "reroll 1"), (MAST, "deal 1")])
def test_a_roll_that_a_point_or_deal_went_on_keeps_its_roller_skill_and_task(given, game, spent):
    given(*spent)
    for mend in ("--who Bryn", "--what search", "--task keel"):
        assert game.why(f"amend 1 {mend} --why slip") == "not_allowed: point_or_deal_spent"
    assert game("amend 1 --mod 1 --why slip")["modifier"] == 1


def test_an_open_call_is_amended_before_its_roll(given, game):
    assert given("call Ash climb --dc 15", "amend 1 --dc 9 --advantage --why slip")["status"] == "open"
    assert game("roll 1 --dice 2,9")["outcome"] == "success"


def test_a_void_check_cannot_be_amended(given, game):
    given(MAST, "void 1 --why slip")
    assert game.why("amend 1 --dc 9 --why slip") == "final: void"


def test_imported_rolls_cannot_be_amended_or_rerolled(given, game, tmp_path):
    sheet = tmp_path / "rolls.csv"
    sheet.write_text("Character,Type of Roll,Natural Value,Total Value\nAsh,Stealth,7,9\n")
    given(f"import '{sheet.as_posix()}'")
    assert game.why("amend 1 --dc 9 --why slip") == game.why("reroll 1") == "not_allowed: imported"
