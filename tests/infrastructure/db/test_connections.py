"""Databases that are not set up as ours would be."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from application.commands import play
from domain.story.notes import AddNote
from infrastructure.db.sqlite import sqlite_uri
from tests.game import Game


@pytest.mark.skipif(os.name == "nt", reason="there it would be a real share")
@pytest.mark.parametrize("path", [r"\\nas\games\table.db", r"\\?\C:\é #1\100%.db"])
def test_sqlite_is_given_a_windows_path_as_it_is(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(sqlite_uri(PureWindowsPath(path)), uri=True)) as connection:
        connection.execute("CREATE TABLE rolls (face)")
    assert [each.name for each in tmp_path.iterdir()] == [path]


def assert_takes_commands_at_once(location):
    with Game(location) as game, ThreadPoolExecutor(6) as pool:
        start = game("new Keep Mira")["position"]
        notes = pool.map(lambda n: play(game.scope(request_id=str(n)), AddNote(f"note {n}")), range(60))
        assert sorted(each.position for each in notes) == list(range(start + 1, start + 61))
        assert game("demo --events 150", "rebuild", "verify")["problems"] == []


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_a_stricter_default_isolation_fails_no_command(postgresql_url, level):
    with Game(postgresql_url) as game:
        game.sql(f"ALTER DATABASE {postgresql_url.rpartition('/')[2]} SET default_transaction_isolation = '{level}'")
    assert_takes_commands_at_once(postgresql_url)


def test_behind_pgbouncer_nothing_clashes_and_no_session_is_changed(pooled_url):
    assert_takes_commands_at_once(pooled_url)
    with Game(pooled_url) as game:
        for _ in range(2):
            assert game.sql("SELECT current_setting('lock_timeout'), count(*) FROM pg_prepared_statements") == [
                ("0", 0)
            ]


def test_without_a_pooler_statements_are_prepared(postgresql_url):
    with Game(postgresql_url) as game:
        game("new Keep", *["note again"] * 8)
        assert game.sql("SELECT name FROM pg_prepared_statements")


def test_a_sql_ascii_database_holds_any_text(postgresql):
    with Game(postgresql.fresh_database("ENCODING 'SQL_ASCII' TEMPLATE template0")) as game:
        game("new Höhle Zoë", "check zoë climb --task 'Tür 🎲' --dc 10 --dice 4")
        assert game.refused("--campaign HÖHLE check Zoë climb --task 'tür 🎲' --dc 10") == "locked"
        assert [each["check"]["task"] for each in game("log --search TÜR")["entries"]] == ["Tür 🎲"]
        assert game("verify")["problems"] == []


def test_an_encoding_that_lacks_a_character_is_named_as_the_cause(postgresql):
    with Game(postgresql.fresh_database("ENCODING 'LATIN1' TEMPLATE template0")) as game:
        game("new Höhle Zoë")
        assert "encoding is UTF8" in game.answer("rename 洞窟")["error"]["hint"]
