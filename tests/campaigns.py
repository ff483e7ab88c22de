"""Campaigns that tests in several folders start from."""

import pytest

from tests.forgery import Forgery

NAME = 'Jinx "Chef" III'
NOTE = "=cmd()|x <script>alert(1)</script> \x1b[31mred\x9b0m\n# not a heading\r\n- [link](http://x) *a* `b` ~~c~~ &amp;"


@pytest.fixture
def sample(game):
    game("demo")
    return game


@pytest.fixture
def awkward(game):
    """A campaign in which every text tries to be something else."""
    game(
        f"new '<b>Crypt</b> | #' '{NAME}' '@SUM(A1)'",
        "session start '</title><img src=x>'",
        "scene '+1 <r>hall</r>'",
        f"check '{NAME}' climb --dc 10 --task '<r>-2+3 **door**</r>' --how '\x1b]0;title\x07' --mod -3 --dice 2",
        f"note '{NOTE}' --check 1",
        f"note '{NOTE}'",
        "check '@SUM(A1)' listen --dc 10 --dice 20",
        "void 2 --why '</s><script>x</script> @everyone'",
    )
    game.name, game.note = NAME, NOTE
    return game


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
