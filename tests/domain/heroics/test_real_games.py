"""What came up when games that the authors had not tried were written as rulebooks."""

import pytest

from tests.rulebooks import FILES

BOONS = 'dice = "d20"\nadvantage = "d20 + (stack)d6kh1"\ndisadvantage = "d20 - (stack)d6kh1"'


@pytest.fixture
def under(game, tmp_path):
    def begin(check, *lines):
        (file := tmp_path / "game.toml").write_text(
            f'name = "game"\n[points]\nname = "chip"\n[check]\n{check}', encoding="utf-8"
        )
        return game(f"new Keep Ash Bo --rules '{file}'", *lines)

    return begin


def played(game, book, *lines):
    return game(f"new Keep Ash Bo --rules {FILES[book].as_posix()}", *lines)


def said(game, line):
    return game.answer(line)["error"]["message"]


@pytest.mark.parametrize(
    "differ", ["total and face(1) != face(2)", "total≠2*face(2)", "total ≥ 2 and not not face(1) != face(2)"]
)
def test_a_condition_can_ask_whether_two_numbers_differ(game, under, differ):
    results = f'[{{ name = "odd", is = "success", when = "{differ}" }}, {{ name = "pair", is = "failure" }}]'
    under(f'dice = "2d6"\nresults = {results}')
    assert [game(f"save Ash luck --dice {dice}")["result"] for dice in ("1,2", "2,2")] == ["odd", "pair"]
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("terms", "dice"),
    [
        ("--advantage-for Ash --advantage-for Ash", "5,3,4/10"),
        ("--advantage --advantage-for Ash", "5,3,4/10,1"),
        ("--advantage-for Ash --with Ash:advantage=2 --disadvantage-for Ash", "5,3,4/10"),
    ],
)
def test_each_advantage_for_one_roller_counts_where_it_stacks(game, under, terms, dice):
    under(BOONS, f"contest Ash:luck Bo:luck {terms} --dice {dice}")
    assert game("audit 2")["total"] == 9 and game("verify")["ok"]


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("--dice 5/5", "--advantage-for Ash --advantage-for Ash"),
        ("--advantage-for Ash --dice 4,1/5", "--advantage-for Ash"),
    ],
)
def test_each_advantage_counts_when_a_tie_is_rolled_again(game, under, first, again):
    under(BOONS, f"contest Ash:luck Bo:luck {first}", f"settle 1 --again {again} --dice 5,3,4/10")
    assert game("audit 4")["total"] == 9 and game("verify")["ok"]


def test_a_refusal_says_which_part_of_a_condition_is_not_met(game):
    played(game, "percentile-luck", "points grant Ash 99", "check Ash climbing --task a --dice 10,1")
    assert "allows no push, since it is only for a failure." in said(game, "reroll 1")
    game("check Ash climbing --task b --dice 80,1", "boost 2 --points 1")
    assert "allows no push, since it has been boosted." in said(game, "reroll 2")
    game("check Ash climbing --task c --dice 80,1")
    assert "the rulebook requires that spent < total." in said(game, "boost 3 --points 81")
    game("reroll 3 --dice 70,1")
    assert "allows no boost, since it has had its push." in said(game, "boost 3 --points 1")
    game("attack Ash climbing --dice 80,1")
    assert "the rulebook gives this attack no reroll." in said(game, "reroll 4")


def test_a_refusal_names_the_cost_and_an_empty_pool(game, under):
    under('dice = "(modifier)d6cs=6"\nreroll = { cost = 3 }', "points grant Ash 2", "check Ash luck --mod 1")
    assert "Ash has 2 chips, and this costs 3." in said(game, "reroll 1")
    assert "leave no dice to roll" in said(game, "check Bo luck")


@pytest.mark.parametrize(("cost", "held", "way"), [(0, 0, "use its push"), (2, 2, "spend 2 chips"), (2, 1, None)])
def test_a_result_that_stands_offers_a_reroll_by_what_it_costs(game, under, cost, held, way):
    grants = ["points grant Ash 1"] * held
    under(f'dice = "d20"\nreroll = {{ name = "push", cost = {cost} }}', *grants, "check Ash luck --dc 10 --dice 2")
    hint = game.answer("check Ash luck --dc 10")["error"]["hint"]
    assert way in hint if way else "reroll" not in hint


def test_the_odds_leave_out_a_boost_that_adds_nothing_and_name_a_point_once(game, under):
    under('dice = "d6"\nreroll = { name = "Chip" }\nboost = { total = "spent / 3" }')
    assert list(game("odds Ash luck --dc 4")["ways"]) == ["a chip after, for a reroll if it misses"]


def test_an_audit_tells_what_a_reroll_did_to_the_score(game, under):
    under('dice = "2d6"\nscore = "count(6)"\nscore-name = "hits"', "check Ash luck --dice 5,5")
    assert "took the hits from 0 to 1" in " ".join(game("reroll 1 --free why --dice 6,1", "audit 1")["summary"])


def test_a_final_result_holds_in_a_contest_which_still_goes_by_the_total(game):
    played(game, "stress", "character set Ash --ability body=2 --number stress=1", "character set Bo --ability body=1")
    assert "contest: 2 to 1, Ash wins" in game.text("contest Ash:body Bo:body --dice 6,6,1/6")
    assert game("audit 2")["result"] == "success with panic"
    assert game.why("reroll 2") == "not_allowed: result_is_final"
    assert game("reroll 3 --dice 6", "audit 1")["tied"] == ["Ash", "Bo"]
    assert game("verify")["ok"]


def test_a_final_result_that_needs_no_dc_stands_on_a_second_try_in_a_contest(game):
    played(game, "wild-die", "contest Ash:fighting Bo:fighting --dice 3,2/1,1")
    assert game.why("reroll 3") == "not_allowed: result_is_final"
    assert game("reroll 2 --dice 1,1")["result"] == "disaster"
    assert game("verify")["ok"]


def test_a_failure_in_a_contest_gives_its_point_and_can_have_a_reroll_that_is_for_failures(game, under):
    results = '[{ name = "hit", is = "success", when = "total >= 7" }, { name = "miss", is = "failure", gives = 1 }]'
    under(f'dice = "2d6"\nresults = {results}\nreroll = {{ cost = 0, when = "failure" }}')
    game("contest Ash:luck Bo:luck --dice 1,2/4,4")
    assert game("character show Ash")["points"] == 1
    assert game.why("reroll 3") == "not_allowed: condition_not_met"
    assert "Ash wins" in game.text("reroll 2 --dice 6,6")
    assert game("character show Ash")["points"] == 0 and game("verify")["ok"]
