"""Together and against."""

import pytest

from tests.domain.expectations import locks, of, points

TIE = "contest Ash:str Bryn:str Cato:str --task rope --dice 14/14/3"


def test_help_gives_advantage_however_many_help(given):
    assert of(given("check Ash climb --dc 9 --helper Bryn --helper Cato --dice 2,9"), "die modifier") == (9, 0)


@pytest.mark.parametrize(("book", "rule", "bonus"), [("expertise", "rules", 4), ("training", "rules set help=3", 6)])
def test_help_may_give_a_bonus_per_helper(given, book, rule, bonus):
    assert given(rule, "check Ash rowing --dc 9 --helper Bryn --helper Cato --dice 2", rules=book)["modifier"] == bonus


def test_trained_only_binds_helpers(given, game):
    given("character set Ash --skill climb=1", "character set Bryn --skill climb=1")
    assert game.why("check Ash climb --dc 9 --trained-only --helper Cato") == "not_allowed: untrained"
    assert game.why("team party climb --dc 9 --trained-only") == "not_allowed: untrained"
    assert game("check Ash climb --dc 9 --trained-only --helper Bryn")["id"] == 1


def test_a_lock_never_stops_a_helper(given):
    assert given("check Bryn climb --dc 9", "check Ash climb --dc 9 --helper Bryn")["id"] == 2


@pytest.mark.parametrize(
    "attempt", ["check Ash climb --solo --helper Bryn", "team Ash,Bryn climb --solo", "check Ash climb --helper Ash"]
)
def test_solo_refuses_helpers_and_nobody_helps_themselves(given, game, attempt):
    given()
    assert game.why(f"{attempt} --dc 9") == f"not_allowed: {'solo_with_helper' if 'solo' in attempt else 'named_twice'}"


@pytest.mark.parametrize(("book", "expected"), [("cresthaven", ("Bryn", 4)), ("training", ("Ash", 6))])
def test_the_highest_modifier_leads_a_team_and_under_cresthaven_the_highest_ability(given, game, book, expected):
    given("character set Ash --ability wis=1 --skill search=5", rules=book)
    game("character set Bryn --ability wis=3 --skill search=1")
    assert of(game("team party wis/search --dc 9 --dice 4,5"), "character modifier") == expected


def test_a_tie_for_the_lead_goes_to_the_whole_modifier_and_then_to_the_first_named(given, game):
    given("character set Cato --skill search=1")
    assert game("team party search --task a --dc 9")["character"] == "Cato"
    assert game("team Bryn,Ash search --task b --dc 9")["character"] == "Bryn"


def test_the_rest_of_a_team_are_helpers(given):
    assert given("team party rowing --dc 9 --dice 5", rules="expertise")["modifier"] == 4


def test_the_leader_pays_for_any_heroic_point(given, game):
    given("rules set help=1", "character set Bryn --ability wis=1", "points grant Bryn")
    game("team party search --dc 9 --heroic", "reroll")
    assert [points(game, who) for who in ("Ash", "Bryn", "Cato")] == [1, 0, 1]


def test_party_is_the_player_characters_present_in_the_order_added(given, game):
    given("character add Wolf --npc", "character add Abe", "character retire Ash", "session start --absent Cato")
    assert [each["character"] for each in game("group party climb --dc 9")["members"]] == ["Bryn", "Abe"]


@pytest.mark.parametrize(
    ("members", "dice", "outcome"),
    [
        ("Ash,Bryn", "9/8", "success"),
        ("Ash,Bryn", "8/8", "failure"),
        ("party", "9/8/8", "failure"),
        ("party", "9/8/9", "success"),
    ],
)
def test_successes_by_half_or_more_carry_a_group(given, members, dice, outcome):
    assert given(f"group {members} climb --dc 9 --dice {dice}")["outcome"] == outcome


def test_a_partial_result_does_not_count_toward_the_half(given):
    assert given("group party rowing --dc 9 --dice 9/8/8", rules="expertise")["outcome"] == "failure"


def test_each_member_may_have_a_skill_and_terms_of_their_own(given, game):
    given("character set Ash --skill climb=4", "character set Bryn --skill search=1")
    terms = "--mod 1 --mod Bryn:lamp=1d4 --advantage-for Cato --heroic-for Ash --dice 2,3 --dice 4,2 --dice 7,1"
    group = game(f"group Ash:climb Bryn:search Cato:str --dc 9 {terms}")
    assert [of(each, "id total") for each in group["members"]] == [(2, 8), (3, 8), (4, 8)]
    assert points(game, "Ash") == 0


def test_the_highest_total_wins_a_contest_and_a_natural_20_is_only_a_20(given):
    contest = given("contest Ash:str Bryn:str --mod Bryn:2 --dice 20/19")
    assert of(contest, "status winner dc") == ("resolved", "Bryn", None)
    assert [each["outcome"] for each in contest["members"]] == [None, None]


def test_a_contest_takes_two_or_more_and_no_dc(given, game):
    given()
    assert game.why("contest Ash:str") == game.why("contest Ash:str Ash:dex") == "bad_input: too_few_rollers"
    assert game.why("contest Ash:str Bryn:str --dc 10") == "not_allowed: term_not_taken"


def test_only_a_tie_for_first_keeps_a_contest_open(given, game):
    assert of(given(TIE), "status winner") == ("open", None)
    assert game("contest Ash:str Bryn:str Cato:str --dice 3/3/14")["winner"] == "Cato"
    assert game.why("settle 5 --again") == "final: not_tied"


def test_the_tied_ones_roll_again_until_one_wins(given, game):
    assert given(TIE, "settle 1 --again --dice 2/2")["status"] == "open"
    contest = game("settle 1 --again --dice 1/2")
    assert of(contest, "status winner") == ("resolved", "Bryn")
    assert [each["id"] for each in contest["members"]] == [2, 3, 4, 5, 6, 7, 8]


def test_the_gm_may_name_one_of_the_tied_the_winner(given, game):
    given(TIE)
    assert game.why("settle 1 --winner Cato") == "not_allowed: not_in_tie"
    assert game("settle 1 --winner bryn")["winner"] == "Bryn"


@pytest.mark.parametrize("way", ["--again --dice 5/6", "--winner Ash"])
def test_settling_a_tie_makes_the_earlier_rolls_final(given, game, way):
    given(TIE, f"settle 1 {way}")
    assert {game.why(f"{change} {id}") for change in ("reroll", "deal") for id in (2, 3, 4)} == {"final: roll_is_final"}


def test_a_roll_of_the_last_round_can_still_change(given, game):
    given(TIE, "settle 1 --again --dice 5/6", "reroll 5 --dice 7")
    assert game("audit 1")["winner"] == "Ash"


def test_a_reroll_can_break_a_tie_or_make_one(given, game):
    given(TIE, "reroll 4 --dice 15")
    assert (game("audit 1")["winner"], list(locks(game))) == ("Cato", [1])
    game("reroll 2 --dice 15")
    assert of(game("audit 1"), "status tied") == ("open", ["Ash", "Cato"])
