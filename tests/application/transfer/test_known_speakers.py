"""Who a speaker is, once their log shares no roll with the earlier imports."""

import json

import pytest

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from domain.imports import recording
from tests.game import Game


class World:
    """Each import finds only the messages that it is given, as after the chat was cleared and compacted."""

    def __init__(self, game, folder):
        self.game, self.folder, self.count = game, folder, 0
        users = [{"_id": "gm", "role": 4}, {"_id": "ann", "role": 1}]
        write_nedb(folder / "data" / "users.db", users)

    def evening(self, *speakers, options=""):
        messages = []
        for each in speakers:
            self.count += 1
            messages.append(foundry_message(f"m{self.count}", foundry_roll(self.count), minute=self.count, **each))
        write_nedb(self.folder / "data" / "messages.db", messages)
        return self.game(f"import {self.folder} {options}")


@pytest.fixture
def world(game, tmp_path):
    game("new Crypt Mira")
    yield World(game, tmp_path / "crypt")
    assert game("verify")["ok"] and game("verify --view players")["ok"]


def by(alias, actor=None, token=None, user="ann", **more):
    return {"speaker": {"alias": alias, "actor": actor, "token": token}, "user": user, **more}


def rollers(game, view="gm"):
    return [
        each["check"]["character"] for each in game(f"log --all --view {view}")["entries"] if each["type"] == "roll"
    ]


LATER = {
    "the same alias": (by("Zqxsam", "a1"), by("Zqxsam", "a1")),
    "another alias": (by("Zqxsam", "a1"), by("Zqxsam the Bold", "a1")),
    "a player's token": (by("Zqxsam", "a1", "t1"), by("Zqxbear", "a1", "t2")),
    "a GM's token": (by("Zqxsam", "a1", "t1", "gm"), by("Zqxsam", "a1", "t2", "gm")),
    "no alias": (by("Zqxsam", "a1"), by(None, "a1")),
    "no actor": (by("Zqxsam"), by("Zqxsam")),
}


@pytest.mark.parametrize("case", LATER)
def test_as_outlasts_a_cleared_chat(game, world, case):
    first, later = LATER[case]
    world.evening(first, options="--as Zqxsam=Mira")
    world.evening(later)
    assert (rollers(game), list(game("state")["characters"])) == (["Mira", "Mira"], ["Mira"])


@pytest.mark.parametrize("case", LATER)
def test_an_erased_name_stays_out_after_a_cleared_chat(game, world, case):
    first, later = LATER[case]
    world.evening(first)
    game("erase --character Zqxsam --why left --yes")
    world.evening(later)
    assert rollers(game) == ["Erased character 2"] * 2
    assert b"zqx" not in game.database.path.read_bytes().lower()


@pytest.mark.parametrize(("change", "name"), [("rename Sam Samwise", "Samwise"), ("merge Sam Mira", "Mira")])
def test_a_rename_or_a_merge_outlasts_it_too(game, world, change, name):
    world.evening(by("Sam", "a1"))
    game(f"character {change}")
    world.evening(by("Sammy", "a1"))
    assert rollers(game) == [name, name]


def test_a_later_as_overrules_the_first_until_it_is_undone(game, world):
    world.evening(by("Sam", "a1"), options="--as Sam=Mira")
    second = world.evening(by("Sam", "a1"), options="--as Sam=Bo")
    assert [each["name"] for each in world.evening(by("Sam", "a1"), options="--dry-run")["characters"]] == ["Bo"]
    game(f"undo {second['event']} --yes")
    world.evening(by("Sam", "a1"))
    assert rollers(game) == ["Mira", "Mira"]


@pytest.mark.parametrize(("between", "expected"), [(0, ["Sam"]), (1, ["Mira", "Mira"])])
def test_an_undone_import_takes_its_as_along_unless_a_later_one_followed_it(game, world, between, expected):
    first = world.evening(by("Sam", "a1"), options="--as Sam=Mira")
    if between:
        world.evening(by("Sam", "a1"))
    game(f"undo {first['event']} --yes")
    world.evening(by("Sam", "a1"))
    assert rollers(game) == expected


def test_another_actor_and_a_gms_disguise_stay_apart(game, world):
    world.evening(by("Sam", "a1"), by("Count", "c", "t1", "gm"), options="--as Sam=Mira")
    world.evening(by("Sam", "a2"), by("Coachman", "c", "t2", "gm"))
    world.evening(by("Count", "c", "t3", "gm"))
    assert rollers(game, "players") == ["Mira", "Count", "Sam", "Coachman", "Count"]


def test_a_name_that_only_the_gm_saw_is_not_given_away(game, world):
    world.evening(by("Zqxassassin", "x", user="gm", whisper=["gm"]))
    world.evening(by("Stranger", "x", user="gm"))
    assert rollers(game, "players") == ["Stranger"]
    assert "Zqx" not in game.text("export --format jsonl --view players")


def test_a_log_with_no_actors_goes_by_the_name(game, tmp_path):
    def evening(day, options=""):
        lines = [f'<font color="#000000">{who}: </font> [d20 = {day}]<br />\n' for who in ("Zqxsam", "Kes")]
        log = tmp_path / "chatlog.html"
        log.write_text(f"<b>Session started at 2024-03-0{day} / 19:00</b><br />\n" + "".join(lines))
        game(f"import {log} {options}")

    evening(1, "--as Kes=Mira")
    game("erase --character Zqxsam --why left --yes")
    evening(2)
    game("character add Kes")
    evening(3)
    assert rollers(game) == ["Erased character 1", "Mira"] * 2 + ["Erased character 1", "Kes"]


def test_only_the_gms_export_carries_the_speakers(game, world, tmp_path):
    world.evening(by("Zqxsam", "a1"))
    game("erase --character Zqxsam --why left --yes")
    exports = {view: game.text(f"export --format jsonl --view {view}") for view in ("gm", "players")}
    [marks] = [
        json.loads(line)["words"]["speakers"] for line in exports["gm"].splitlines() if "import.speakers" in line
    ]
    assert marks and not any(mark in exports["players"] for mark in [*marks, "import.speakers"])
    (tmp_path / "gm.jsonl").write_text(exports["gm"])
    with Game(tmp_path / "copy.db") as world.game:
        world.game(f"import {tmp_path / 'gm.jsonl'}")
        world.evening(by("Zqxsam", "a1"))
        assert rollers(world.game) == ["Erased character 2"] * 2


def test_a_campaign_of_an_earlier_release_learns_its_speakers_from_an_import_with_nothing_new(game, world, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(recording, "remember", lambda *_: None)
        world.evening(by("Sam", "a1"), options="--as Sam=Mira")
    game("dice Mira d6")
    assert game(f"import {world.folder}")["imported"] == 0
    fingerprint = game("fingerprint")
    assert game(f"import {world.folder}", "fingerprint") == fingerprint
    assert game("undo", "audit 2")["status"] == "void"
    world.evening(by("Sam", "a1"))
    assert set(rollers(game)) == {"Mira"}
