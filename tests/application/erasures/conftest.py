"""A campaign to erase words from, on each kind of database."""

import pytest


@pytest.fixture
def keep(any_game):
    any_game("new Keep Mira Bo", "check Mira str --dc 10")
    return any_game
