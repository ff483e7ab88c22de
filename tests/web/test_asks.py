"""What players put to the GM waits until it is answered."""

import json

import pytest

from domain.campaigns.asks import MOST_WAITING
from tests.answers import read_asks, read_screen_model
from tests.forgery import Forgery
from tests.game import Game


def waiting(game, **scope):
    return [(ask["character"], ask["kind"], ask["task"]) for ask in read_asks(game.scope(**scope))["asks"]]


@pytest.fixture(autouse=True)
def party(game):
    game("new Crypt Mira Bo", "session start")


def test_a_second_try_joins_the_first_and_the_same_one_replaces_it(game):
    game("try Mira door", "try Bo window")
    assert game.text("try Mira hatch --how 'a crowbar'").strip() == 'Mira tries "hatch": a crowbar'
    game("try Bo 'The Window'")
    assert waiting(game) == [("Mira", "try", "door"), ("Mira", "try", "hatch"), ("Bo", "try", "The Window")]
    assert waiting(game, at="8") == [("Mira", "try", "door"), ("Bo", "try", "window")]


@pytest.mark.parametrize(
    "answer",
    [
        f"{roll} --task 'The Door' {secrecy}"
        for roll in (
            "check Mira climb --dc 5",
            "call Mira climb --dc 5",
            "team Bo,Mira str --dc 5",
            "check Bo str --dc 5 --helper Mira",
            "contest Ogre:str Mira:str --npc",
        )
        for secrecy in ("", "--secret")
    ]
    + ["dismiss 7"],
)
def test_a_try_stays_until_it_is_answered(game, answer):
    assert game("try Mira door")["position"] == 7
    game("try Mira hatch", "dice Mira 1d6", "call Mira listen --dc 5", "check Mira dex --dc 5 --task bell")
    game("check Mira wis --dc 5 --task noise --secret", "check Bo dex --dc 5 --task hatch", "session start")
    assert waiting(game) == waiting(game, view="players") == [("Mira", "try", "door"), ("Mira", "try", "hatch")]
    game(answer)
    assert waiting(game) == waiting(game, view="players") == [("Mira", "try", "hatch")]
    assert game("verify")["ok"] and game("verify --view players")["ok"]


@pytest.mark.parametrize("roll", ["check Mira search", "group Bo:str Mira:str"])
def test_a_secret_answer_looks_like_a_dismissal(game, roll):
    game("try Mira door", "dismiss 7", "try Mira door", f"{roll} --task door --dc 5 --secret")
    lines = map(json.loads, game.text("export --format jsonl --view players").splitlines()[7:])
    _, dismissed, _, answered = (line["event"] for line in lines if "event" in line)
    assert answered == dismissed | {"asked": 9, "position": 10, "command": 10, "time": answered["time"]}


def test_a_secret_answer_can_be_undone_and_its_reveal_answers_no_later_try(game):
    game("try Mira door", "check Mira search --task door --dc 5 --secret")
    assert game("undo")["status"] == "void"
    game("try Mira door", "reveal 1")
    assert waiting(game) == waiting(game, view="players") == [("Mira", "try", "door")]


def test_only_so_many_asks_wait(game):
    game("check Mira climb --dc 15", *(f"try Mira 'door {number}'" for number in range(MOST_WAITING)))
    assert game.refused("try Mira hatch") == game.refused("ask-deal 1") == "not_allowed"
    again = game("try Bo hatch", "try Mira 'door 0'")["position"]
    game(f"dismiss {again}", "try Mira hatch")
    assert len(waiting(game)) == MOST_WAITING + 1


def test_asks_from_before_they_stayed_lapse_as_they_did(game, tmp_path):
    forgery = Forgery(game, tmp_path / "old.jsonl")
    for who, task in ((1, "door"), (2, "window"), (1, "hatch")):
        forgery.add({"type": "ask.tried", "character": who, "task": task})
    with Game(tmp_path / "old.db") as old:
        old(f"import {forgery.rechain().write()}")
        assert waiting(old) == [("Bo", "try", "window"), ("Mira", "try", "hatch")]
        old("check Mira climb --dc 5")
        assert waiting(old) == [("Bo", "try", "window")]
        old("session end")
        assert waiting(old) == []


def test_a_wish_for_a_deal_outlasts_other_rolls_and_can_be_dismissed_when_it_is_too_late(game):
    asked = game("check Mira climb --task wall --dc 15 --dice 2", "ask-deal 1")["position"]
    game("call Mira listen --dc 5", "check Mira str --task gate --dc 15", "ask-deal 3", *["note tick"] * 30)
    assert "deal" in read_screen_model(game.scope())["offers"]["1"]["moves"]
    game("deal 3", "session start")
    assert waiting(game) == [("Mira", "deal", "wall")]
    assert read_screen_model(game.scope())["offers"]["1"]["moves"] == []
    game(f"dismiss {asked}")
    assert waiting(game) == []


@pytest.mark.parametrize("answer", ["deal 1", "reroll 1", "void 1 --why slip"])
def test_what_settles_a_roll_ends_the_wish_for_a_deal_on_it(game, answer):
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


def test_undo_after_a_dismissal_leaves_the_roll_before_it(game):
    game("check Mira climb --dc 15")
    asked = game("try Bo door")["position"]
    game(f"dismiss {asked}")
    assert game.why("undo") == "not_allowed: not_undoable"
    assert game("audit 1")["status"] == "resolved"
