"""The preview makes one file at a time, and each is the one that publishing writes."""

import pytest

from application.publishing.contents import site_of
from application.publishing.previews import Preview
from application.scope import reading
from tests.properties.random_play import RandomPlayer


def checker():
    return b"<title>Checker</title>"


@pytest.mark.parametrize("seed", range(3))
def test_each_file_is_the_published_one(game, seed):
    player, preview = RandomPlayer(game, seed), Preview()
    for _ in range(2):
        list(player.turns(50))
        with reading(game.scope(view="players")) as view:
            published = dict(site_of(view, checker))
        assert {path: preview.file(game.scope(), path, checker) for path in published} == published
        others = {f"{folder}/{number}.html" for folder in ("sessions", "characters") for number in range(20)}
        for path in (others - published.keys()) | {"", "search/99.js", "assets/../files.py", "sessions/01.html"}:
            assert preview.file(game.scope(), path, checker) is None
