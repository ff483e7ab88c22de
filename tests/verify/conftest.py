import pytest

from tests.verify.forgery import Forgery


@pytest.fixture
def evening(game):
    game(
        "new Keep Mira Bo",
        "character set Mira --ability dex=3 --skill climb=2",
        "check Mira climb --task wall --dc 15 --dice 4",
        "reroll 1 --dice 6",
        "check Bo listen --task whispers --dc 12 --secret --dice 9",
        "check Bo search --task desk --dc 12 --hide-dc --dice 13",
        "note 'The wall wins.'",
    )
    return game


@pytest.fixture
def forge(game, tmp_path):
    return lambda: Forgery(game, tmp_path / "forged.jsonl")


@pytest.fixture
def forgery(evening, forge):
    return forge()
