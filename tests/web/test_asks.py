"""What players put to the GM waits until it is answered."""

import pytest

from application.access.seats import asks


def waiting(game, **scope):
    return [(ask["character"], ask["kind"], ask["task"]) for ask in asks(game.scope(**scope))["asks"]]


@pytest.fixture(autouse=True)
def party(game):
    game("new Crypt Mira Bo", "session start")


def test_each_character_has_their_latest_try(game):
    game("try Mira door", "try Bo window")
    assert game.text("try Mira hatch --how 'a crowbar'").strip() == 'Mira tries "hatch": a crowbar'
    assert waiting(game) == [("Bo", "try", "window"), ("Mira", "try", "hatch")]
    assert waiting(game, at="8") == [("Mira", "try", "door"), ("Bo", "try", "window")]


@pytest.mark.parametrize(
    "answer",
    ["check Mira climb --dc 5", "call Mira climb --dc 5", "team Bo,Mira str --dc 5", "dismiss 7", "session end"],
)
def test_an_answer_clears_a_try(game, answer):
    assert game("try Mira door")["position"] == 7
    game("check Bo listen --dc 5", "dice Mira 1d6")
    assert waiting(game)
    game(answer)
    assert waiting(game) == waiting(game, view="players") == []
    assert game("verify")["ok"]


def test_a_secret_check_answers_a_try_without_the_table_seeing_it(game):
    game("try Mira door", "check Mira search --dc 5 --secret")
    assert (waiting(game), waiting(game, view="players")) == ([], [("Mira", "try", "door")])
    game("try Mira hatch", "reveal 1")
    assert waiting(game) == waiting(game, view="players") == [("Mira", "try", "hatch")]


@pytest.mark.parametrize("answer", ["deal 1", "reroll 1", "void 1 --why slip"])
def test_a_wish_for_a_deal_waits_while_it_can_be_granted(game, answer):
    game("check Mira climb --task wall --dc 15 --dice 2", "ask-deal 1")
    assert waiting(game) == [("Mira", "deal", "wall")]
    assert "Mira asks for a deal on #1" in game.text("audit 1")
    game(answer)
    assert waiting(game) == []
    assert game.refused("ask-deal 1") == "final"
    assert game("verify")["ok"] and game("verify --view players")["ok"]


def test_undo_reaches_past_what_players_said(game):
    game("check Mira climb --dc 15", "try Bo door", "ask-deal 1")
    assert game("undo")["status"] == "void"


def test_asks_outlast_a_snapshot(game):
    game("try Mira door", "check Bo climb --dc 15", "ask-deal 1", *["note tick"] * 100)
    assert waiting(game) == [("Mira", "try", "door"), ("Bo", "deal", None)]


def test_what_cannot_be_asked(game):
    game("check Ogre str --dc 5 --npc", "check Mira str --dc 5 --secret")
    assert game.refused("try Ogre door") == game.refused("ask-deal 1") == game.refused("ask-deal 2") == "not_allowed"
    assert game.refused("try Mira '?'") == game.refused(f"try Mira door --how {'x' * 1_001}") == "bad_input"
    assert game.refused("dismiss 1") == "unknown_name"
