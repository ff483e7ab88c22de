"""Who is the GM's, where the log says so."""

import json
import shutil

import pytest

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import roll20_id, roll20_msgdata, roll20_result, write_leveldb, write_nedb

CHAT = [
    message("a", roll(5), who="Mira", author="sam"),
    message("b", roll(6), who="Mira", author="gm"),
    message("c", roll(7), who="Ogre", user="gm"),
]
USERS = [{"_id": "gm", "role": 4}, {"_id": "sam", "role": 1}]


def party(game, path, options=""):
    characters = game(f"import '{path}' {options}", "character list")["characters"]
    return [name for name, each in characters.items() if not each["npc"]]


@pytest.mark.parametrize(("write", "suffix"), [(write_nedb, ".db"), (write_leveldb, "")])
@pytest.mark.parametrize("zipped", [False, True])
def test_a_worlds_users_show_the_gm(game, tmp_path, write, suffix, zipped):
    world = tmp_path / "world"
    write(world / "data" / f"messages{suffix}", CHAT)
    write(world / "data" / f"users{suffix}", USERS)
    assert party(game, shutil.make_archive(world, "zip", world) if zipped else world) == ["Mira"]
    assert list(game("session start")["characters"]) == ["Mira"]
    assert "Ogre" in game.text("log --view players")


def test_a_blind_roll_shows_the_gm(game, tmp_path):
    blind = message("d", roll(8), author="sam", blind=True, whisper=["gm"])
    assert party(game, write_nedb(tmp_path / "chat.db", [*CHAT, blind])) == ["Mira"]


@pytest.mark.parametrize(("chat", "users"), [(CHAT, [{"oops": 1}]), (CHAT[1:], USERS)])
def test_nothing_is_guessed_with_no_known_gm_or_one_who_rolls_for_all(game, tmp_path, chat, users):
    write_nedb(tmp_path / "data" / "chat.db", chat)
    write_nedb(tmp_path / "data" / "users.db", users)
    assert party(game, tmp_path) == ["Mira", "Ogre"]


@pytest.mark.parametrize(("options", "expected"), [("", ["Mira"]), ("--as Ogre=Bo --as Mira=Bo", ["Bo"])])
def test_roll20_names_its_gm(game, tmp_path, options, expected):
    rolled = {"type": "rollresult", "content": json.dumps(roll20_result(14))}
    said = [
        {"type": "general", "content": "hello", "who": "Kim (GM)", "playerid": "k"},
        rolled | {"who": "Ogre", "playerid": "k"},
        rolled | {"who": "Mira", "playerid": "s"},
    ]
    (tmp_path / "chat.html").write_text(roll20_msgdata({roll20_id(at): each for at, each in enumerate(said)}))
    assert party(game, tmp_path / "chat.html", options) == expected
