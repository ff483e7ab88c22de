import pytest


@pytest.fixture(autouse=True)
def whatever_was_played_verifies(request):
    """Each test's campaign is an honest one, however odd."""
    game = request.getfixturevalue("game") if "game" in request.fixturenames else None
    yield
    if game and game("campaigns")["campaigns"]:
        assert game("verify")["problems"] == game("verify --view players")["problems"] == []


@pytest.fixture
def given(game):
    """Start a campaign for Ash, Bryn and Cato, and play some lines. The answer is the last line's."""

    def start(*lines, rules="cresthaven"):
        return game(f"new Marsh Ash Bryn Cato --rules {rules}", *lines)

    return start
