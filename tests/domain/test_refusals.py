"""Which code wins, which terms a kind of roll takes, and repeated requests."""

import pytest

from tests.domain.expectations import points

BROKE = ("check Ash climb --task mast --dc 9", "points remove Ash")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("check Ash climb --task mast --dc 9 --advantage --heroic --dice 99 --helper Nobody", "unknown_name"),
        ("check Ash clibm --task mast --dc 9", "unknown_name"),
        ("check Ash climb --task mast --dc steep", "unknown_name"),
        ("check Ash climb --task mast --dc 9 --advantage --heroic --dice 99", "locked"),
        ("check Ash climb --task mast --technical --mod 2x", "locked"),
        ("check Ash climb --dc 9 --advantage --heroic --dice 99", "not_allowed"),
        ("check Ash climb --dc 9 --advantage --heroic --mod 2x", "not_allowed"),
        ("check Ash climb --dc 9 --heroic --dice 99", "no_points"),
        ("check Ash climb --dc 9 --heroic --mod 2x", "no_points"),
        ("check Ash climb --dc 9 --dice 99", "bad_input"),
        ("group Ash,Bryn climb --task mast --dc 9 --advantage-for Nobody", "unknown_name"),
        ("group Ash,Bryn climb --task mast --dc 9 --advantage-for Cato", "locked"),
        ("group Ash,Bryn climb --dc 9 --heroic-for Ash --heroic-for Bryn --advantage-for Bryn", "not_allowed"),
        ("group Ash,Bryn climb --dc 9 --heroic-for Ash --dice 99", "no_points"),
        ("reroll 9 --dice 99", "unknown_name"),
        ("reroll 1 --dice 99", "no_points"),
        ("roll 1 --heroic --dice 99", "final"),
        ("amend 1 --who Nobody --dice 99 --why slip", "unknown_name"),
        ("amend 1 --dice 99 --why slip", "not_allowed"),
    ],
)
def test_where_several_codes_apply_the_first_wins(given, game, line, code):
    given(*BROKE)
    assert game.refused(line) == code


def test_final_comes_before_not_allowed(given, game):
    given("dice Ash d20", "rules set heroic-points=off deal=off", "session end")
    assert game.refused("reroll 1") == game.refused("deal 1") == "final"


@pytest.mark.parametrize(
    "line",
    [
        "save Ash con --dc 9 --take 10",
        "save Ash con --dc 9 --also climb",
        "attack Ash --dc 9 --override why",
        "group party climb --dc 9 --heroic",
        "group Ash,Bryn climb --dc 9 --helper Cato",
        "contest Ash:str Bryn:str --auto success",
        "call Ash climb --dc 9 --dice 4",
        "call Ash climb --dc 9 --take 10",
        "check Ash climb --auto success --mod 2",
        "check Ash climb --auto success --advantage",
    ],
)
def test_a_term_that_the_kind_of_roll_does_not_have_is_refused_and_never_ignored(given, game, line):
    given()
    assert game.refused(line) == "not_allowed"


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
    assert game.refused("check Ash climb --dc 9 --dice 21 --request-id tap") == "bad_input"
    assert game("check Ash climb --dc 9 --dice 12 --request-id tap")["total"] == 12
