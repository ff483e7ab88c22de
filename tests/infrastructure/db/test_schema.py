import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from infrastructure.db.database import REVISIONS
from infrastructure.db.generation import generated
from infrastructure.db.schema import metadata
from tests.game import ROOT, Game


def test_the_listed_revisions_are_the_migrations():
    scripts = ScriptDirectory.from_config(Config(ROOT / "alembic.ini"))
    assert tuple(script.revision for script in scripts.walk_revisions())[::-1] == REVISIONS


def test_the_migrations_make_the_declared_tables(any_game):
    any_game("new Keep")
    with any_game.database.migrating() as (connection, _):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_queries_and_sqlites_tables_are_current():
    assert [file.name for file, content in generated() if file.read_bytes() != content] == [], "run make generated"


def test_every_table_is_keyed_by_campaign_first():
    assert {next(iter(table.primary_key)).name for table in metadata.tables.values()} == {"campaign"}


@pytest.mark.parametrize("line", ["state", "log", "verify", "check Mira climb --dc 5", "export", "backup copy.db"])
def test_only_a_new_campaign_creates_the_database(game, line):
    assert game.refused(line) == "no_campaign"
    assert not Path(game.location).exists()


@pytest.mark.parametrize("statement", ["UPDATE events SET audience = 0", "DELETE FROM events"])
def test_the_database_refuses_to_change_an_event(any_game, statement):
    any_game("new Keep Mira")
    with pytest.raises(Exception, match="never changed or deleted"):
        any_game.sql(statement)


def test_a_database_from_a_newer_release_is_refused_untouched(game):
    game("new Keep Mira")
    game.sql("UPDATE alembic_version SET version_num = '9999'")
    before = Path(game.location).read_bytes()
    with Game(game.location) as later:
        assert later.refused("new Other") == later.refused("state") == "newer_database"
    assert Path(game.location).read_bytes() == before


def test_another_programs_database_is_left_alone(game):
    with closing(sqlite3.connect(game.location)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    assert game.refused("new Keep") == "bad_input"
    assert game.sql("SELECT name FROM sqlite_master") == [("recipes",)]


def test_a_file_that_is_no_database_is_left_alone(game):
    Path(game.location).write_text("session,roll\n" * 100)
    assert game.refused("new Keep") == "bad_input"
    assert Path(game.location).read_text() == "session,roll\n" * 100


def test_a_path_may_hold_what_a_url_could_not(tmp_path):
    with Game(tmp_path / "é #1 100%" / "my table.db") as game:
        assert game("new Keep Mira", "state")["campaign"] == "Keep"
        assert Path(game.location).is_file()


def test_campaigns_keep_apart(any_game):
    any_game("new Keep Mira", "check Mira climb --task wall --dc 10", "new Moor Mira")
    assert any_game("check Mira climb --task wall --dc 10")["id"] == 1
    assert any_game.refused("--campaign keep check Mira climb --task wall --dc 10") == "locked"
    assert any_game.refused("new KEEP") == any_game.refused("rename keep") == "not_allowed"
    assert any_game("use keep", "state")["campaign"] == "Keep"
    assert [each["name"] for each in any_game("rename Tower", "campaigns")["campaigns"]] == ["Tower", "Moor"]


def test_a_new_campaign_is_made_once_for_one_request(any_game):
    assert any_game("new Keep Mira --request-id a") == any_game("new Keep Mira --request-id a")
    assert len(any_game("campaigns")["campaigns"]) == 1
