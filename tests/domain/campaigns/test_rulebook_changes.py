"""A rulebook is a file in the log, and another can take its place."""

import pytest

from domain.campaigns.house_rules import NewCampaign
from domain.campaigns.rulebook_changes import LoadRules
from domain.characters.sheets import SetCharacter
from domain.checks.rolls import CallCheck, MakeCheck, RollCall
from domain.corrections.amendments import Amend
from domain.heroics.grants import GrantPoints
from domain.model import events as e
from domain.rulebooks import bundled_text
from domain.terms import Sheet
from tests.domain.scenario import ASH, Scenario, Some, given
from tests.rulebooks import text_of

NIMBLE = SetCharacter("Ash", ("dex=3",))


@pytest.mark.parametrize(("rules", "text"), [("5e", bundled_text("5e")), (text_of("wild"), text_of("wild"))])
def test_the_log_holds_the_whole_rulebook(rules, text):
    Scenario().when(NewCampaign("Marsh", rules=rules)).then(Some(e.CampaignCreated, rules=text))


def test_points_are_cut_to_the_new_books_cap():
    table = given(GrantPoints("Ash", amount=3))
    table.when(LoadRules("5e")).then(Some(e.RulesLoaded), Some(e.PointsGranted, character=ASH, balance=1))


def test_old_rolls_keep_their_rulebook():
    table = given(NIMBLE, CallCheck("Ash", "climb", dc=30), LoadRules("blades", clear_sheets=True))
    table.when(RollCall(1, dice=(20,))).then_rolls(23, "success")
    table.when(Amend(1, "a slip", what="str", dice=(19,))).then_rolls(19, "failure")
    table.when(MakeCheck("Ash", "prowl", dice=(5, 6))).then_rolls(5, "partial success")


def test_sheets_whose_numbers_would_change_their_meaning_must_be_cleared():
    given(NIMBLE).when(LoadRules("pf2e")).then(Some(e.RulesLoaded))
    given(NIMBLE).when(LoadRules("5e")).then_refused("not_allowed", "sheets_would_change_meaning")
    given(NIMBLE).when(LoadRules("5e", clear_sheets=True)).then(Some(e.SheetSet, sheet=Sheet()), Some(e.RulesLoaded))


@pytest.mark.parametrize(
    ("check", "reason"),
    [
        ('dice = "d20"\nmodifiers = [{ label = "squared", add = "skill * skill" }]', "sheet_gives_too_much"),
        ('dice = "d20"\nbetter = "total > skill * skill"', "dice_cant_be_thrown"),
        ('dice = "d(skill * 10)"', "dice_cant_be_thrown"),
    ],
)
def test_a_call_that_could_not_be_stored_or_rolled_is_refused(check, reason):
    table = given(SetCharacter("Ash", skill=("climb=999",)), rules=f'name = "steep"\n[check]\n{check}')
    table.when(CallCheck("Ash", "climb", dc=5)).then_refused("not_allowed", reason)


@pytest.mark.parametrize(("rules", "level"), [("5e", 0), ("5e", 31), ("pf2e", -1)])
def test_a_level_that_the_game_lacks_is_refused(rules, level):
    given(rules=rules).when(SetCharacter("Ash", level=level)).then_refused("bad_input", "level_out_of_bounds")


def test_such_a_level_doesnt_come_in_from_another_rulebook_either():
    table = given(SetCharacter("Ash", level=0), rules="pf2e")
    table.when(LoadRules("5e")).then_refused("not_allowed", "sheets_would_change_meaning")
