"""Whatever is played, mended or erased, the story that pages read is the one that a fresh pass tells."""

from collections import Counter
from random import Random

import pytest

from application.queries.story.reads import read_contents, read_place
from projections.story import leaves
from tests.properties.random_play import EACH_RULEBOOK, RandomPlayer
from tests.properties.stories import rolls_in, told_afresh, whole_story


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_what_is_kept_stays_true_and_every_roll_is_told_where_its_link_leads(game, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(leaves, "LONGEST", 25)
        monkeypatch.setattr(leaves, "_MARGIN", 5)
    player, scopes = RandomPlayer(game, seed), [game.scope(view=view) for view in ("gm", "players")]
    for _ in range(3):
        for _ in player.turns(45):
            read_contents(scopes[seed // 2 % 2], limit=1)
        for scope in scopes:
            assert whole_story(scope) == told_afresh(scope)
    for scope in scopes:
        earlier = game.scope(view=scope.view, at=str(Random(seed).randrange(1, player.moves.position)))
        assert whole_story(earlier) == told_afresh(earlier)
        told = Counter((each.number, roll.id) for each in told_afresh(scope)[1] for roll in rolls_in(each.scenes))
        lines = game(f"log --all --view {scope.view}")["entries"]
        listed = {each["check"]["id"] for each in lines if each["type"] == "roll"}
        assert set(told.values()) == {1}
        assert {(read_place(scope, id, None).number, id) for id in listed} <= told.keys()
