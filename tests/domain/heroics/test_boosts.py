"""Bonuses after the roll, and rerolls that cost nothing."""

import pytest

from domain.characters.sheets import SetCharacter
from domain.checks.groups import MakeContest, Settle
from domain.checks.rolls import CallCheck, MakeAttack, MakeCheck, RollCall
from domain.corrections.amendments import Amend
from domain.corrections.undo import Undo
from domain.heroics.boosts import Boost
from domain.heroics.rerolls import Deal, Reroll
from domain.locks.release import Change
from domain.model import events as e
from domain.story.summaries import EndSession
from tests.domain.scenario import ASH, Some, given

FAILED = MakeCheck("Ash", "climb", task="mast", dc=15, dice=(9,))
BARDIC = Boost(1, "bardic=1d8", dice=(6,))


def test_a_boost_is_play_and_its_lock_follows():
    table = given(FAILED)
    table.when(BARDIC).then(Some(e.CheckBoosted, roll__total=15), Some(e.LockSet, outcome="success"))
    assert not table.view.check(1).amended


def test_a_boost_comes_after_a_reroll_and_stays_through_one():
    given(FAILED, Reroll(1, dice=(2,))).when(BARDIC).then_rolls(8, "failure")
    given(FAILED, BARDIC).when(Reroll(1, dice=(12,))).then_rolls(18, "success")


@pytest.mark.parametrize(
    "past", [(FAILED, EndSession()), (FAILED, Change("rain", all=True)), (FAILED, Deal(1)), (MakeAttack("Ash"),) * 2]
)
@pytest.mark.parametrize("command", [BARDIC, Reroll(1, free="luck")])
def test_neither_reaches_further_than_a_reroll(past, command):
    given(*past).when(command).then_refused("final", "roll_is_final")


def test_a_point_buys_a_boost_only_where_the_rulebook_says_so():
    given(FAILED).when(Boost(1, heroic=True)).then_refused("not_allowed", "point_buys_no_such")


@pytest.mark.parametrize(
    ("dots", "boost", "boosted"),
    [(2, Boost(1, "1", dice=(4,)), (2, 6, 4)), (2, Boost(1, "-1"), (2,)), (0, Boost(1, "1"), (2,))],
)
def test_undoing_a_boost_gives_a_pool_the_dice_that_it_had(dots, boost, boosted):
    table = given(SetCharacter("Ash", skill=(f"prowl={dots}",)), MakeCheck("Ash", "prowl", dice=(2, 6)), rules="blades")
    before = table.view.check(1).roll
    table.record(boost)
    assert table.view.check(1).roll.dice == boosted
    table.record(Undo())
    assert table.view.check(1).roll == before


def test_a_free_reroll_costs_nothing_comes_once_and_leaves_the_paid_one():
    table = given(FAILED)
    table.when(Reroll(1, free="lucky", dice=(4,))).then(Some(e.CheckRerolled, free="lucky", roll__total=4))
    table.when(Reroll(1, free="luckier")).then_refused("final", "roll_is_final")
    assert Some(e.PointSpent, character=ASH) in table.record(Reroll(1))


def test_only_one_reroll_of_a_roll_can_be_witnessed():
    table = given(CallCheck("Ash", "climb", dc=15), RollCall(1, word="fig"), Reroll(1, free="lucky", word="plum"))
    table.when(Reroll(1, word="pear")).then_refused("not_allowed", "keys_used_up")
    table.when(Reroll(1, dice=(16,))).then_rolls(16, "success")


@pytest.mark.parametrize("boost", [Boost(2, heroic=True), Boost(2, "2"), Boost(2, "luck=1d4", dice=(2,))])
def test_a_boost_stays_behind_when_the_tied_ones_roll_again(boost):
    contest = MakeContest(("Ash:fight", "Bryn:fight"), mod=("Ash:2",), dice=("0,0,-,-/+,+,+,0",))
    table = given(contest, boost, Amend(2, "forgot the sword", mod=("sword=1",)), rules="fate")
    table.record(Settle(1, again=True, dice=("0,0,0,0/+,+,+,+",)))
    assert [modifier.value for modifier in table.view.check(4).call.mods] == [2, 1]
    assert table.view.campaign.name_of(table.view.check(1).verdict.winner) == "Bryn"
