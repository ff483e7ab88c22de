"""Whatever is played, mended or erased, the replay goes only forwards and covers the whole log."""

from random import Random

import pytest

from application.queries.story.reels import read_previously
from projections.story import leaves
from tests.properties.random_play import EACH_RULEBOOK, RandomPlayer
from tests.properties.stories import all_reels


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_the_beats_lie_in_order_within_their_reels(game, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(leaves, "LONGEST", 25)
        monkeypatch.setattr(leaves, "_MARGIN", 5)
    player = RandomPlayer(game, seed)
    for _ in player.turns(110):
        pass
    for view, at in (("gm", None), ("players", None), ("players", Random(seed).randrange(1, player.moves.position))):
        scope = game.scope(view=view, at=at and str(at))
        reels = all_reels(scope)
        assert [each.after for each in reels] == [0, *(each.upto for each in reels[:-1])]
        for reel in filter(lambda each: each.parts, [*reels, read_previously(scope)]):
            positions = [beat.position for part in reel.parts for beat in part.beats]
            assert positions == sorted(positions) and reel.after < positions[0] <= positions[-1] <= reel.upto
        assert all(each.parts for each in reels)
