import pytest

from tests.web.service import InThread


@pytest.fixture
def service(game):
    """A server on SQLite, with the campaign Crypt."""
    game("new Crypt Mira Bo")
    with InThread(game.location) as running:
        yield running


@pytest.fixture
def any_service(any_game):
    """The same on each kind of database."""
    any_game("new Crypt Mira Bo")
    with InThread(any_game.location) as running:
        yield running
