"""The house rule that lets rerolls and boosts outlast their session."""

import pytest

from application.access.seats import play_from
from application.queries.screen_model import read_second_chances
from domain.campaigns.asks import AskDeal
from domain.campaigns.house_rules import SetRules
from domain.checks.rolls import MakeAttack, MakeCheck
from domain.heroics.boosts import Boost
from domain.heroics.rerolls import Collect, Deal, Reroll
from domain.locks.release import Change
from domain.sessions import StartSession
from domain.story.summaries import EndSession
from infrastructure.store.tokens import Grant
from tests.domain.scenario import given

OPEN = SetRules(("reroll-window=open",))
FAILED = MakeCheck("Ash", "climb", task="mast", dc=15, dice=(9,))
SECOND_CHANCES = [Reroll(1, dice=(16,)), Reroll(1, dice=(16,), free="luck"), Boost(1, "7")]


@pytest.mark.parametrize("later", [(EndSession(),), (EndSession(), StartSession())])
@pytest.mark.parametrize("command", SECOND_CHANCES)
def test_it_lifts_the_limit_of_the_session_while_it_is_in_force(later, command):
    given(OPEN, FAILED, *later).when(command).then_rolls(16, "success")
    given(FAILED, *later, OPEN).when(command).then_rolls(16, "success")
    closed_again = given(OPEN, FAILED, *later, SetRules(("reroll-window=session",)))
    closed_again.when(command).then_refused("final", "roll_is_final")


@pytest.mark.parametrize("command", [Deal(1), AskDeal(1), Collect(1)])
def test_deals_and_debts_still_end_with_the_session(command):
    given(OPEN, FAILED, EndSession()).when(command).then_refused("final", "roll_is_final")


@pytest.mark.parametrize("past", [(FAILED, Change("rain", all=True)), (FAILED, Deal(1)), (MakeAttack("Ash"),) * 2])
@pytest.mark.parametrize("command", SECOND_CHANCES)
def test_every_other_limit_holds(past, command):
    given(OPEN, *past, EndSession()).when(command).then_refused("final", "roll_is_final")


def test_a_seat_is_offered_its_roll_of_an_earlier_session(game):
    game("new Marsh Ash", "check Ash climb --dc 15 --dice 9", "session end", "session start")
    assert read_second_chances(game.scope(view="players"), [1]).rolls == []
    game("rules set reroll-window=open")
    [offered] = read_second_chances(game.scope(view="players"), [1]).rolls
    assert offered.offer.moves == ["reroll"]
    assert play_from(Grant("s", "seat", "", "Player", 0, (1,)), game.scope(), Reroll()).id == 1
    assert game("verify")["problems"] == []
