import pytest


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def keep(game, folder):
    """Two sessions, with a note in each. Its `publish` runs the command on `folder`."""
    game("new Keep Mira Bo", "check Mira climb --task wall --dc 15 --dice 4", "note 'The abbot is the wight.'")
    game.spoiler = game("log")["entries"][-1]["position"]
    game("session end", "check Bo swim --dc 10 --dice 12", "note 'They left at dawn.'")
    game.publish = lambda options="": game(f"publish '{folder}' {options}")
    return game
