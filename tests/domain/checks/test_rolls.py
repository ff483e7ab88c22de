"""A check."""

import pytest

from tests.domain.expectations import locks, of, points


@pytest.mark.parametrize(("face", "outcome"), [(10, "failure"), (11, "success")])
def test_a_total_that_reaches_the_dc_succeeds(given, face, outcome):
    answer = given(f"check Ash climb --dc 14 --mod 3 --dice {face}")
    assert of(answer, "die modifier total outcome") == (face, 3, face + 3, outcome)


def test_a_check_with_no_dc_has_a_total_and_no_outcome(given, game):
    assert of(given("check Ash climb --dice 9"), "total outcome result status") == (9, None, None, "resolved")
    assert of(game("group party search"), "outcome status") == (None, "resolved")


def test_a_check_records_what_the_character_is_after_and_how(given):
    assert of(given("check Ash climb --dc 9 --task mast --how barefoot"), "task how") == ("mast", "barefoot")


def test_a_call_fixes_the_sheet_and_the_terms(given, game):
    called = given("character set Ash --skill climb=2", "call Ash climb --dc 12 --mod 1 --advantage")
    assert of(called, "status total outcome") == ("open", None, None)
    game("character set Ash --skill climb=9")
    assert of(game("roll 1 --dice 3,8"), "status modifier total") == ("resolved", 3, 11)
    assert game.why("roll 1") == "final: not_waiting"


def test_a_call_waits_past_its_session_and_belongs_to_the_one_in_which_it_is_rolled(given, game):
    given("session start", "call Ash climb --dc 12", "session end")
    assert [call["id"] for call in game("state")["calls"]] == [1]
    assert game("roll 1 --dice 3")["session"] == 2
    assert (game("state")["calls"], points(game, "Ash")) == ([], 2)
    assert game("reroll 1 --dice 13")["outcome"] == "success"


def test_a_call_is_no_roll_and_starts_no_session(given):
    assert given("call Ash climb --dc 12", "state")["session"] is None


@pytest.mark.parametrize(("flag", "die"), [("--advantage", 17), ("--disadvantage", 6)])
def test_advantage_keeps_the_higher_and_disadvantage_the_lower(given, flag, die):
    assert of(given(f"check Ash climb --dc 10 {flag} --dice 17,6"), "dice die") == ([17, 6], die)


def test_any_amount_of_both_cancels_to_one_die(given):
    assert len(given("check Ash climb --dc 10 --advantage --helper Bryn --helper Cato --disadvantage")["dice"]) == 1


def test_other_modifiers_are_signed_numbers_or_dice_with_a_label(given, game):
    answer = given("check Ash climb --dc 10 --mod pitons=2 --mod -3 --mod luck=2d4 --mod bane=-1d6 --dice 9,4,1,6")
    assert of(answer, "dice modifier total") == ([9], -2, 7)
    assert [each["label"] for each in game("audit 1")["modifiers"]][-4:] == ["pitons", "", "luck", "bane"]


def test_a_kept_natural_20_succeeds_at_any_dc_with_degree_0(given, game):
    assert of(given("check Ash climb --dc 99 --dice 20"), "outcome degree") == ("success", 0)
    assert game("check Bryn climb --dc 99 --disadvantage --dice 20,19")["outcome"] == "failure"
    assert game("check Cato climb --dc 8 --dice 20")["degree"] == 2


def test_a_natural_1_is_no_automatic_failure(given):
    assert given("check Ash climb --dc 7 --mod 6 --dice 1")["outcome"] == "success"


@pytest.mark.parametrize(
    ("step", "face", "degree"), [(5, 15, 0), (5, 16, 1), (5, 7, 0), (5, 6, -1), (5, 1, -2), (10, 19, 0), (10, 1, -1)]
)
def test_degree_is_the_margin_in_steps_cut_toward_zero(given, step, face, degree):
    assert given(f"rules set degree-step={step}", f"check Ash climb --dc 11 --dice {face}")["degree"] == degree


@pytest.mark.parametrize(("face", "outcome"), [(7, "failure"), (8, "partial"), (11, "partial"), (12, "success")])
def test_a_total_1_to_4_short_is_partial(given, face, outcome):
    assert given("rules set partial-success=on", f"check Ash climb --dc 12 --dice {face}")["outcome"] == outcome


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("--dc 17 --dice 15", (15, "failure")),
        ("--dc 19 --dice 16", (20, "success")),
        ("--dc 19 --disadvantage --dice 18,15", (15, "failure")),
        ("--dc 22 --mod 1 --dice 17", (20, "failure")),
    ],
)
def test_a_binary_check_has_no_partial_result_and_counts_16_or_more_as_20(given, terms, expected):
    assert of(given(f"check Ash rowing --binary {terms}", rules="expertise"), "die outcome") == expected


def test_the_20_of_a_binary_check_is_not_natural(given, game):
    given("rules set partial-success=on")
    assert game("check Ash climb --binary --dc 25 --dice 19")["outcome"] == "failure"
    assert game("check Bryn climb --binary --dc 25 --dice 20")["outcome"] == "success"


def test_binary_changes_nothing_without_partial_success(given):
    assert given("check Ash climb --binary --dc 18 --dice 17")["die"] == 17


@pytest.mark.parametrize("take", [10, 20])
def test_a_taken_die_counts_as_10_or_20_and_is_refused_under_pressure(given, game, take):
    answer = given(f"check Ash climb --dc 12 --mod 2 --take {take}")
    assert of(answer, "dice die total origin") == ([], take, take + 2, "none")
    assert locks(game) == {1: "success"}
    assert game.why(f"check Bryn climb --dc 12 --take {take} --pressure") == "not_allowed: take_under_pressure"


@pytest.mark.parametrize(
    ("terms", "pays"), [("--take 20 --risky", True), ("--take 10 --risky", False), ("--risky", False)]
)
def test_taking_20_on_a_risky_task_pays_its_cost(given, terms, pays):
    assert given(f"check Ash climb --dc 12 {terms}")["penalty"] is pays


def test_a_taken_die_is_never_natural(given):
    assert given("check Ash climb --dc 21 --take 20")["outcome"] == "failure"


@pytest.mark.parametrize(
    "terms", ["--advantage", "--disadvantage", "--advantage --disadvantage", "--helper Bryn", "--heroic"]
)
def test_a_taken_die_does_not_mix_with_advantage_or_disadvantage(given, game, terms):
    given()
    assert (
        game.why(f"check Ash climb --dc 12 --take 10 {terms}")
        == f"not_allowed: {'heroic_without_advantage' if terms == '--heroic' else 'no_such_lean'}"
    )


def test_a_taken_die_mixes_with_a_helpers_bonus_but_not_with_3d6(given, game):
    assert given("check Ash rowing --dc 12 --take 10 --helper Bryn", rules="expertise")["total"] == 12
    assert game.why("check Bryn rowing --dc 12 --take 10 --approach expertise") == "not_allowed: take_without_d20"


def test_a_taken_die_still_rolls_its_bonus_dice(given):
    assert given("check Ash climb --dc 12 --take 10 --mod 1d4 --dice 3")["total"] == 13


def test_the_gms_decision_needs_no_dc_and_sets_no_lock(given, game):
    answer = given("check Ash climb --task moon --auto failure")
    assert of(answer, "dice dc total outcome origin") == ([], None, None, "failure", "none")
    assert game("team party climb --task moon --auto success")["outcome"] == "success"
    assert locks(game) == {}


def test_a_lock_refuses_the_gms_decision_like_any_other_attempt(given, game):
    given("check Ash climb --task mast --dc 10")
    assert game.why("check Bryn climb --task mast --auto success") == "locked: result_stands"


def test_trained_only_needs_the_skill_on_the_sheet_above_0(given, game):
    given("character set Ash --skill climb=1", "character set Bryn --skill climb=0")
    assert game("check Ash climb --dc 10 --trained-only")["id"] == 1
    for attempt in ("Bryn climb", "Cato climb", "Ash dex"):
        assert game.why(f"check {attempt} --dc 10 --trained-only") == "not_allowed: untrained"


def test_a_save_uses_an_ability_and_no_skill(given, game):
    given("character set Ash --ability dex=2 --skill climb=5")
    assert game("save Ash dexterity --dc 10")["modifier"] == 2
    assert (
        game.why("save Ash climb --dc 10") == game.why("save Ash dex/climb --dc 10") == "not_allowed: save_with_skill"
    )


def test_under_skill_points_a_save_uses_a_skill(given):
    assert given("character set Ash --skill grit=5", "save Ash grit --dc 10", rules="skill-points")["modifier"] == 2


def test_an_attacks_skill_or_ability_is_optional(given, game):
    given("character set Ash --ability str=2 --skill str/axe=3")
    assert [game(f"attack Ash {what} --dc 10")["modifier"] for what in ("", "str", "axe")] == [0, 2, 5]


def test_saves_and_attacks_meet_no_lock_and_set_none(given, game):
    given("check Ash str --task troll --dc 10 --dice 4", "check Ash str --dc 10 --dice 4")
    game(*(f"{kind} Ash str --dc 10 {task}" for kind in ("save", "attack") for task in ("", "--task troll")))
    assert locks(game) == {1: "failure", 2: "failure"}


@pytest.mark.parametrize("roll", ["save Ash con", "attack Ash"])
def test_partial_success_touches_neither_saves_nor_attacks(given, roll):
    answer = given(f"{roll} --dc 18 --binary --dice 17", rules="expertise")
    assert of(answer, "die outcome") == (17, "failure")


def test_plain_dice_have_no_dc_and_no_lock_and_cannot_be_rerolled_or_dealt(given, game):
    answer = given("dice Ash 1d20+2 --for initiative --dice 20")
    assert of(answer, "kind dc total outcome degree") == ("dice", None, 22, None, None)
    assert game.why("reroll 1") == game.why("deal 1") == "not_allowed: cant_change"
    assert of(game("dice Ash 4+3d8-d4 --dice 8,1,2,3"), "dice die modifier total") == ([8, 1, 2], 11, 1, 12)
    assert locks(game) == {}
