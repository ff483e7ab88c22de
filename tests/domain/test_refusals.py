"""Which code wins, which terms a kind of roll takes, and repeated requests."""

import pytest

from tests.domain.expectations import points

BROKE = ("check Ash climb --task mast --dc 9", "points remove Ash")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (
            "check Ash climb --task mast --dc 9 --advantage --heroic --dice 99 --helper Nobody",
            "unknown_name: unknown_character",
        ),
        ("check Ash clibm --task mast --dc 9", "unknown_name: unknown_skill"),
        ("check Ash climb --task mast --dc steep", "unknown_name: unknown_dc"),
        ("check Ash climb --task mast --dc 9 --advantage --heroic --dice 99", "locked: result_stands"),
        ("check Ash climb --task mast --technical --mod 2x", "locked: result_stands"),
        ("check Ash climb --dc 9 --advantage --heroic --dice 99", "not_allowed: advantage_already"),
        ("check Ash climb --dc 9 --advantage --heroic --mod 2x", "not_allowed: advantage_already"),
        ("check Ash climb --dc 9 --heroic --dice 99", "no_points: too_few_points"),
        ("check Ash climb --dc 9 --heroic --mod 2x", "no_points: too_few_points"),
        ("check Ash climb --dc 9 --dice 99", "bad_input: face_out_of_range"),
        ("group Ash,Bryn climb --task mast --dc 9 --advantage-for Nobody", "unknown_name: unknown_character"),
        ("group Ash,Bryn climb --task mast --dc 9 --advantage-for Cato", "locked: result_stands"),
        (
            "group Ash,Bryn climb --dc 9 --heroic-for Ash --heroic-for Bryn --advantage-for Bryn",
            "not_allowed: advantage_already",
        ),
        ("group Ash,Bryn climb --dc 9 --heroic-for Ash --dice 99", "no_points: too_few_points"),
        ("reroll 9 --dice 99", "unknown_name: unknown_roll"),
        ("reroll 1 --dice 99", "no_points: too_few_points"),
        ("roll 1 --heroic --dice 99", "final: not_waiting"),
        ("amend 1 --who Nobody --dice 99 --why slip", "unknown_name: unknown_character"),
        ("amend 1 --dice 99 --why slip", "not_allowed: dice_not_typed"),
    ],
)
def test_where_several_codes_apply_the_first_wins(given, game, line, why):
    given(*BROKE)
    assert game.why(line) == why


def test_final_comes_before_not_allowed(given, game):
    given("dice Ash d20", "rules set heroic-points=off deal=off", "session end")
    assert game.why("reroll 1") == game.why("deal 1") == "final: roll_is_final"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("save Ash con --dc 9 --take 10", "term_not_taken"),
        ("save Ash con --dc 9 --also climb", "term_not_taken"),
        ("attack Ash --dc 9 --override why", "term_not_taken"),
        ("group party climb --dc 9 --heroic", "term_not_taken"),
        ("group Ash,Bryn climb --dc 9 --helper Cato", "term_not_taken"),
        ("contest Ash:str Bryn:str --auto success", "term_not_taken"),
        ("call Ash climb --dc 9 --dice 4", "term_not_taken"),
        ("call Ash climb --dc 9 --take 10", "term_not_taken"),
        ("check Ash climb --auto success --mod 2", "auto_with_modifier"),
        ("check Ash climb --auto success --advantage", "no_such_lean"),
    ],
)
def test_a_term_that_the_kind_of_roll_does_not_have_is_refused_and_never_ignored(given, game, line, reason):
    given()
    assert game.why(line) == f"not_allowed: {reason}"


@pytest.mark.parametrize(
    ("line", "status"), [("check Ash climb --dc 99", 0), ("deal 7", 1), ("dice Ash d6 --dice 7", 2)]
)
def test_the_exit_status_tells_done_from_refused_from_bad_input(given, game, line, status):
    given()
    assert game.run(line)[0] == status


def test_the_same_request_id_returns_the_first_answer_and_records_nothing(given, game):
    first = given("check Ash climb --dc 9 --heroic --request-id tap")
    position = game("void 1 --why slip", "character rename Ash Asher")["position"]
    assert game("check Ash climb --dc 9 --heroic --request-id tap") == first
    assert (game("state")["position"], points(game, "Asher")) == (position, 1)


def test_a_refused_request_leaves_its_id_free(given, game):
    given()
    assert game.why("check Ash climb --dc 9 --dice 21 --request-id tap") == "bad_input: face_out_of_range"
    assert game("check Ash climb --dc 9 --dice 12 --request-id tap")["total"] == 12
