"""The events that spend a heroic point or strike a deal, and what stops them."""

from domain.checks.rolls import MakeCheck
from domain.heroics.rerolls import Collect, Deal, Reroll
from domain.hints import run
from domain.model import events as e
from tests.domain.scenario import ASH, Some, given

FAILED = MakeCheck("Ash", "climb", task="mast", dc=15, dice=(3,))


def test_a_reroll_spends_a_point_and_its_result_stands_in_place_of_the_first():
    given(FAILED).when(Reroll(1, dice=(17,))).then(
        Some(e.PointSpent, character=ASH, balance=0),
        Some(e.CheckRerolled, check=1, roll__total=17),
        Some(e.LockSet, check=1, outcome="success"),
    )


def test_a_reroll_needs_a_point():
    broke = e.PointsGranted(character=ASH, balance=0, amount=-1)
    refusal = given(FAILED, broke).when(Reroll(1)).then_refused("no_points", "too_few_points")
    assert refusal.steps == (run("grant a point", "points grant", name="Ash"),)


def test_a_reroll_needs_the_house_rule():
    given(FAILED, e.RulesSet({"heroic-points": "off"})).when(Reroll(1)).then_refused("not_allowed", "points_off")


def test_a_deal_turns_the_die_to_20_for_a_debt():
    given(FAILED).when(Deal(1)).then(
        Some(e.DealStruck, character=ASH, debt=1),
        Some(e.CheckDealt, check=1, debt=1, roll__turned=20),
        Some(e.LockSet, check=1, outcome="success"),
    )


def test_a_roll_gets_one_second_chance():
    given(FAILED, Reroll(1, dice=(4,))).when(Deal(1)).then_refused("final", "roll_is_final")


def test_only_a_debt_can_be_collected():
    given(FAILED).when(Collect(1)).then_refused("not_allowed", "no_debt")
