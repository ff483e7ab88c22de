"""A screen model that is carried on from the last one is the one that a fresh read gives."""

import pytest

from application.queries.screen_model import read_screen_model, screen_model_of
from application.scope import reading
from tests.chance import IS_SOAK
from tests.properties.random_play import EACH_RULEBOOK, RandomPlayer


def carried_on(scope, earlier):
    with reading(scope) as view:
        found = screen_model_of(view, earlier=earlier)
    assert found == read_screen_model(scope)
    return found


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_a_screen_that_is_carried_on_stays_true(game, seed):
    player, screens, kept = RandomPlayer(game, seed), {"gm": None, "players": None}, 0
    for turn in player.turns(100):
        for view, earlier in screens.items() if turn.answer else ():
            screens[view] = carried_on(game.scope(view=view), earlier)
            kept += any(line is old for line in screens[view].entries for old in (earlier.entries if earlier else ()))
    # Some of the soak's games never have two plain rolls in a row.
    assert kept or IS_SOAK


def test_a_later_roll_takes_the_offers_that_it_ends(game):
    game("new Keep Mira --rules 5e", "points grant Mira")
    game("character set Mira --attack rapier=7 --damage rapier=1d8", "attack Mira rapier --dc 10 --dice 15")
    screen = carried_on(game.scope(), None)
    assert screen.offers[1].damage and "reroll" in screen.offers[1].moves
    game("damage Mira --dice 3")
    offer = carried_on(game.scope(), screen).offers[1]
    assert not (offer.damage or offer.moves)
