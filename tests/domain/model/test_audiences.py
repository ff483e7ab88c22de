"""No decision can publish a secret by leaving out a flag, or by giving the wrong one."""

import pytest

from domain.characters.sheets import AddCharacter
from domain.checks.rolls import MakeCheck
from domain.model import events as e
from domain.model.view import Draft, WrongAudience
from domain.terms import Sheet
from tests.domain.scenario import ASH, given

SPY, SECRET_ROLL, OPEN_ROLL = 4, 1, 2


@pytest.fixture
def draft():
    played = given(AddCharacter("Spy", npc=True), MakeCheck("Ash", "str", secret=True), MakeCheck("Ash", "dex"))
    return Draft(played.view.campaign.copy(), played.view.archive, played.dice, 0, "GM", None)


@pytest.mark.parametrize(
    ("event", "is_secret"),
    [
        (e.CheckVoided(SECRET_ROLL, "slip"), True),
        (e.CheckVoided(OPEN_ROLL, "slip"), False),
        (e.NoteAdded(SECRET_ROLL, "psst"), True),
        (e.NoteAdded(0, "psst", private=True), True),
        (e.DcHidden(OPEN_ROLL, 15), True),
        (e.LockOverridden(OPEN_ROLL, SECRET_ROLL, "fate"), True),
        (e.CharacterRenamed(SPY, "Mole", "Spy"), True),
        (e.SheetSet(SPY, Sheet()), True),
        (e.SheetSet(ASH, Sheet()), False),
        (e.SceneEntered("Yard", "yard"), False),
    ],
)
def test_an_events_audience_is_worked_out_and_cant_be_overruled(draft, event, is_secret):
    with pytest.raises(WrongAudience):
        draft.emit(event, secret=not is_secret)
    assert draft.events == []
    assert draft.emit(event).is_secret == is_secret


def test_an_audience_that_is_a_choice_must_be_chosen(draft):
    with pytest.raises(WrongAudience):
        draft.emit(e.SituationChanged("the guard left"))
