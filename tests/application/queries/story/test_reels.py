"""What the replay is given to play."""

import pytest
from msgspec import json

from application.queries.story.reels import read_previously, read_reel
from application.sample.demo import make_demo
from projections.story import leaves
from tests.properties.stories import all_reels


def shown(part):
    return [json.decode(json.encode(beat.shows))["type"] for beat in part.beats if beat.shows]


@pytest.fixture
def keep(any_game):
    any_game(
        "new Keep Mira Bo --rules 5e",
        "session start Dusk",
        "scene Gate",
        "note 'Rain on the road.'",
        "character set Mira --ability dex=14",
        "points grant Bo 1",
        "check Mira athletics --task gate --dc 15 --dice 19",
        "star 1",
        "character add Ogre --npc --met",
        "initiative Mira Ogre --dice 15/5",
        "attack Mira str --target Ogre --dc 10 --dice 12",
        "fight down Ogre",
        "fight end",
        "note 'The wight was watching.' --secret",
        "session end --summary 'They broke the *gate*.'",
        "session start",
        "note 'The hinge was rusted.' --session 1",
    )
    return any_game


def test_a_session_plays_as_scenes_and_fights_and_closes_with_its_summary(keep):
    parts = read_reel(keep.scope(), 1).parts
    assert [(each.kind, each.title, shown(each)) for each in parts] == [
        ("scene", "Session 1: Dusk", []),
        ("scene", "Gate", ["words", "moment"]),
        ("fight", "A fight with Ogre", ["fold", "moment", "fight"]),
        ("scene", "After the fight", ["words", "words", "summary"]),
    ]


def test_secret_and_erased_words_are_not_played(keep):
    def played(**view):
        return json.encode([*all_reels(keep.scope(**view)), read_previously(keep.scope(**view))]).decode()

    assert "wight" in played() and "wight" not in played(view="players")
    assert "They broke" in played(view="players")
    keep(f"erase {keep('session list')['sessions'][0]['summary_event']} --why spoiler --yes")
    assert "They broke" not in played() + played(view="players")


@pytest.mark.parametrize("view", ["gm", "players"])
@pytest.mark.parametrize("longest", [leaves.LONGEST, 40])
def test_the_reels_cover_the_log_in_order_and_play_each_note_once(game, monkeypatch, view, longest):
    monkeypatch.setattr(leaves, "LONGEST", longest)
    make_demo(game.scope(), 600)
    reels = all_reels(game.scope(view=view))
    assert [each.after for each in reels] == [0, *(each.upto for each in reels[:-1])]
    for reel in reels:
        positions = [beat.position for part in reel.parts for beat in part.beats]
        assert positions == sorted(positions) and reel.after < positions[0] <= positions[-1] <= reel.upto
    beats = [beat.shows for reel in reels for part in reel.parts for beat in part.beats]
    places = [
        getattr(each, "moment", each).position for each in beats if hasattr(each, "text") or hasattr(each, "moment")
    ]
    lines = game(f"log --all --view {view}")["entries"]
    notes = [each["position"] for each in lines if each["type"] == "note.added" and not each["check"]]
    assert notes and [places.count(each) for each in notes] == [1] * len(notes)


def test_a_campaign_with_nothing_in_it_has_a_title_and_no_previously(game):
    game("new Keep Mira")
    assert [each.title for each in read_reel(game.scope(), 99).parts] == ["Before the first session"]
    assert read_previously(game.scope()).parts == []


def test_a_session_with_only_words_is_recalled_by_its_first(game):
    game("new Keep Mira", "session start", "note 'Rain on the road.'", "note Later.")
    [part] = read_previously(game.scope()).parts
    assert [(each.shows.moment.title, each.shows.moment.starred) for each in part.beats[1:]] == [
        ("Rain on the road.", False)
    ]


def test_an_imported_fight_has_the_order_of_its_initiative(game, tmp_path):
    rows = ["Mira,Initiative,4,6", "Bo,Initiative,17,18", "Cy,Initiative,9,9", "Bo,Attack,12,15", "Mira,Attack,3,5"]
    (tmp_path / "rolls.csv").write_text("\n".join(["Character,Type of Roll,Natural Value,Total Value", *rows]))
    game(f"import {(tmp_path / 'rolls.csv').as_posix()} --new Keep")
    [fight] = (each for each in read_reel(game.scope()).parts if each.kind == "fight")
    assert [(each.character, each.total) for each in fight.order] == [("Bo", 18), ("Cy", 9), ("Mira", 6)]
