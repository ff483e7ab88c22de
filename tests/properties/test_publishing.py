"""After any play, publishing again gives what publishing afresh does, and the players' folder rests on no secret."""

import pytest

from tests.chance import seeded
from tests.folders import dangling_wikilinks, files_in
from tests.game import Game
from tests.properties.hidden import SECRET_MARK
from tests.properties.random_play import EACH_RULEBOOK, RandomPlayer
from tests.properties.records import hashless
from tests.properties.twins import Twins

KINDS = (("md", "players"), ("html", "players"), ("md", "gm"))


@pytest.mark.parametrize("seed", EACH_RULEBOOK[::2])
def test_publishing_again_equals_publishing_afresh(game, tmp_path, seed):
    player = RandomPlayer(game, seed)
    for _ in range(3):
        list(player.turns(40))
        for format, view in KINDS:
            assert game(f"publish '{tmp_path}/{format}-{view}' --format {format} --view {view}")["left"] == []
    for format, view in KINDS:
        game(f"publish '{tmp_path}/fresh-{format}-{view}' --format {format} --view {view}")
        assert files_in(tmp_path / f"{format}-{view}") == files_in(tmp_path / f"fresh-{format}-{view}")
        assert format == "html" or dangling_wikilinks(tmp_path / f"{format}-{view}") == []


@pytest.mark.parametrize("seed", EACH_RULEBOOK[1::2])
def test_twins_that_differ_only_in_secrets_publish_the_same_for_players(game, tmp_path, seed):
    with Game(tmp_path / "twin.db") as other, seeded(f"twins/{seed}"):
        list(Twins(game, other, seed).turns(120))
        assert SECRET_MARK in game.text("replay") != other.text("replay")
        for format in ("md", "html"):
            folders = []
            for number, twin in enumerate((game, other)):
                twin(f"publish '{tmp_path}/{format}{number}' --format {format}")
                files = files_in(tmp_path / f"{format}{number}")
                folders.append({name: hashless(content.decode()).splitlines() for name, content in files.items()})
            assert folders[0] == folders[1]
            assert SECRET_MARK not in repr(folders[0])
