"""Rolls with no DC, for the party, for initiative and with no die, and names as people shorten them."""

import pytest

from domain.campaigns.house_rules import SetRules
from domain.characters.sheets import AddCharacter, RenameCharacter, SetCharacter
from domain.checks.groups import MakeGroupCheck
from domain.checks.initiative import RollInitiative
from domain.checks.plain_dice import RollDice
from domain.checks.rolls import CallCheck, MakeAttack, MakeCheck, MakeSave
from domain.corrections.amendments import Amend
from domain.corrections.undo import Undo
from domain.model import events as e
from tests.domain.scenario import ASH, BRYN, CATO, Some, given

MAST = MakeCheck("Ash", "climb", task="mast", dc=15, dice=(3,))
ALDOUS = AddCharacter("Father Aldous")


def test_a_total_with_no_dc_stands_and_a_later_dc_judges_it():
    table = given(MakeCheck("Ash", "climb", task="mast", dice=(19,)))
    assert table.view.check(1).outcome is None
    table.when(MAST).then_refused("locked", "result_stands")
    table.when(Amend(1, "forgot", dc=12)).then(Some(e.CheckAmended), Some(e.LockSet, outcome="success"))


@pytest.mark.parametrize("roll", [MakeAttack("Ash", hide_dc=True), MakeGroupCheck(("party", "climb"), hide_dc=True)])
def test_a_dc_that_was_to_be_hidden_is_hidden_when_it_comes(roll):
    events = given(roll).record(Amend(1, "its armour is 14", dc=14))
    assert events[:2] == [Some(e.CheckAmended, call__dc=None, why=None), Some(e.DcHidden, dc=14)]


def test_a_dc_that_is_amended_in_is_shown_as_set_after_the_roll(game):
    game("new Marsh Ash", "check Ash climb", "amend 1 --dc 12 --why forgot")
    assert "12, set after the roll" in game.text("audit 1")


def test_a_save_that_is_amended_to_one_with_a_dc_of_its_own_gets_that():
    table = given(MakeSave("Ash", "con", dice=(12,)), rules="5e")
    table.when(Amend(1, "a slip", what="death")).then_rolls(12, "success")


@pytest.mark.parametrize("kind", [MakeCheck, MakeSave])
def test_each_of_the_party_rolls_with_an_id_of_their_own(kind):
    events = given().record(kind("party", "dex", dc=10, dice=("10/4/12",)))
    rolls = [(each.check, each.character, each.roll.outcome) for each in events if type(each) is e.CheckRolled]
    assert rolls == [(1, ASH, "success"), (2, BRYN, "failure"), (3, CATO, "success")]


@pytest.mark.parametrize(("kind", "reason"), [(MakeCheck, "result_stands"), (CallCheck, "call_waits")])
def test_a_task_for_several_binds_only_them(kind, reason):
    table = given(kind("Ash,Bryn", "climb", task="mast", dc=10))
    table.when(MakeCheck("Cato,Bryn", "climb", task="mast", take=10, pressure=True)).then_refused("locked", reason)
    table.when(MakeCheck("Cato", "climb", task="mast", dice=(5,))).then_rolls(5, None)


@pytest.mark.parametrize("way", ["override", "changed"])
def test_undoing_a_roll_for_the_party_lets_what_it_released_stand_again(way):
    table = given(MAST, MakeCheck("party", "climb", task="mast", dc=10, **{way: "calm"}), Undo())
    assert list(table.view.archive.locks) == [1]


def test_initiative_sets_no_lock_and_takes_aimed_terms():
    table = given(SetCharacter("Ash", ("dex=2",)), RollInitiative(("party",)))
    events = table.record(RollInitiative(("Ash", "Bryn"), dice=("5/3,9",), mod=("Bryn:1",), advantage_for=("Bryn",)))
    assert [each.roll.total for each in events if type(each) is e.CheckRolled] == [7, 10]
    assert not table.view.archive.locks


def test_initiative_ties_go_to_the_higher_modifier_and_then_to_the_first_named(game):
    game("new Marsh Ash Bryn Cato Dov --rules skill-points")
    assert game("initiative Cato Ash Bryn Dov --mod Bryn:2 --dice 9/9/7/10")["order"] == ["Dov", "Bryn", "Cato", "Ash"]


@pytest.mark.parametrize(
    ("terms", "total"),
    [({}, 12), ({"advantage": True}, 17), ({"disadvantage": True}, 7), ({"advantage": True, "disadvantage": True}, 12)],
)
def test_a_passive_score_rolls_no_die_and_meets_and_sets_no_lock(terms, total):
    table = given(MAST)
    assert (
        table.when(MakeCheck("Ash", "climb", task="mast", passive=True, mod=("2",), **terms))
        .then_rolls(total, None)
        .dice
        == ()
    )
    assert list(table.view.archive.locks) == [1]


@pytest.mark.parametrize(("face", "total"), [(3, 10), (11, 11)])
def test_a_d20_below_the_floor_counts_as_the_floor_and_keeps_its_face(face, total):
    assert given().when(MakeCheck("Ash", "climb", floor=10, dice=(face,))).then_rolls(total, None).dice == (face,)


@pytest.mark.parametrize(("dc", "result"), [(20, "success"), (21, "failure")])
def test_plain_dice_succeed_or_fail_by_their_total_alone(dc, result):
    given().when(RollDice("Ash", "d20", dc=dc, dice=(20,))).then_rolls(20, result)


@pytest.mark.parametrize(("value", "hidden"), [("off", []), ("attacks", [2]), ("on", [1, 2])])
def test_a_house_rule_hides_dcs(value, hidden):
    rolls = (MAST, MakeAttack("Ash", dc=12), MakeAttack("Ash", dc=12, show_dc=True), MakeAttack("Ash"))
    table = given(SetRules((f"hide-dc={value}",)), *rolls)
    assert [id for id in range(1, 5) if table.view.check(id).call.hide_dc] == hidden


@pytest.mark.parametrize(
    ("cast", "name", "who"),
    [
        ((ALDOUS,), "aldous", 4),
        ((ALDOUS,), "Father", 4),
        ((ALDOUS, AddCharacter("Al")), "Al", 5),
        ((ALDOUS, AddCharacter("Aldous the Grey", npc=True)), "Aldous", 4),
    ],
)
def test_an_exact_name_wins_and_else_a_whole_word_that_fits_one_whom_the_table_knows(cast, name, who):
    assert Some(e.CheckRolled, character=who) in given(*cast).record(MakeCheck(name, "climb"))


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (MakeCheck("Father", "climb"), "ambiguous_name"),
        (MakeCheck("Ald", "climb"), "unknown_character"),
        (MakeCheck("dous", "climb"), "unknown_character"),
        (RenameCharacter("Aldous", "Tuck"), "unknown_character"),
        (SetCharacter("Aldous", npc=True), "unknown_character"),
    ],
)
def test_where_a_part_of_a_name_will_not_do(command, reason):
    given(ALDOUS, AddCharacter("Father Tom")).when(command).then_refused("unknown_name", reason)


def test_with_npc_the_start_of_a_name_is_someone_new():
    assert Some(e.CharacterAdded, name="Aldous") in given(ALDOUS).record(MakeCheck("Aldous", "climb", npc=True))


@pytest.mark.parametrize("what", ["2d6+1", "d20", "2d6/2"])
def test_dice_where_a_skill_belongs_point_to_the_dice_command(what):
    refusal = given().when(MakeCheck("Ash", what)).then_refused("bad_input", "dice_for_skill")
    assert refusal.steps[0].command == "dice"
