import json
import sqlite3
from contextlib import closing

import pytest

from cli.main import execute
from cli.settings import Settings
from tests.game import Game


def rolls(game):
    checks = (entry["check"] for entry in game("log --all")["entries"] if entry["type"] == "roll")
    return [(check["title"], check["working"]) for check in checks]


def test_the_story_shows_each_feature_and_verifies(sample):
    with closing(sqlite3.connect(sample.location)) as database:
        topics = {topic for (topic,) in database.execute("SELECT topic FROM events")}
    shown = "rerolled dealt collected amended voided revealed dc_hidden keys_sealed"
    assert {f"check.{each}" for each in shown.split()} | {"group.judged", "situation.changed"} <= topics
    assert {"session.summary", "star.set", "fight.down", "appeal.ruled"} <= topics
    state = sample("state")
    assert state["session"] == 4
    assert any(lock["secret"] for lock in state["locks"])
    assert sample.refused("check Bo athletics --task 'vault door' --dc 18") == "locked"
    assert sample("verify")["ok"]


def test_the_tour_meets_one_refusal_and_records_nothing(game):
    tour = game.text("demo")
    assert tour.count("Error:") == tour.count("Error: that result stands") == 1
    assert "the record holds" in tour
    assert game.location in tour.rpartition("keep exploring")[2]
    assert f"{game('state')['position']} events" in tour.partition("\n")[0]


def test_the_same_seed_gives_the_same_rolls(game, tmp_path):
    game("demo --events 900 --seed 7")
    first = rolls(game)
    with Game(tmp_path / "other.db") as other:
        other("demo --events 900 --seed 7")
        assert rolls(other) == first
        other("demo --events 900 --seed 8")
        assert rolls(other) != first


@pytest.mark.parametrize("events", [1, 60, 80, 130, 185, 280, 3000])
def test_any_size_ends_in_an_open_session_with_results_standing(game, events):
    made, state = game(f"demo --events {events}"), game("state")
    assert events - 20 <= made["events"] == state["position"] <= events + 25
    assert state["session"]
    assert len(state["locks"]) == made["locks"] > 0
    assert game("verify")["ok"]
    assert game("check Bo str --dc 5 --task fresh")["notices"] == []


def test_long_play_keeps_a_lock_for_twenty_events(game):
    assert game("demo --events 4000")["locks"] == pytest.approx(200, abs=15)


def test_in_a_named_database_it_becomes_the_campaign_in_use_each_time(game):
    game("new Mine Mira")
    assert [game("demo")["campaign"] for _ in range(2)] == ["The Drowned Bell", "The Drowned Bell 2"]
    assert game("state")["campaign"] == "The Drowned Bell 2"
    assert game("state --campaign Mine")["position"] == 2


def test_with_no_database_named_the_users_own_is_untouched(monkeypatch, tmp_path, capsys):
    monkeypatch.delenv("LETITROLL_DB")
    for variable in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))

    def run(*words):
        settings = Settings()
        assert execute(words, settings) == 0
        for database in settings.databases.values():
            database.close()
        return capsys.readouterr().out

    run("new", "Mine", "Mira")
    (own,) = tmp_path.rglob("letitroll.db")
    before = own.read_bytes()
    assert str(own.with_name("demo.db")) in run("demo")
    assert json.loads(run("demo", "--json"))["database"] == str(own.with_name("demo.db"))
    assert own.read_bytes() == before


@pytest.mark.parametrize("events", ["0", "-5", "999999999", "many"])
def test_an_impossible_size_is_refused(game, events):
    assert game.refused(f"demo --events {events}") == "bad_input"
