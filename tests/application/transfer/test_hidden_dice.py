"""An imported roll of which the players saw only the total."""

import pytest
from msgspec.structs import replace

from application.queries.history.filters import Filters
from application.scope import Scope, reading
from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from domain.checks.secrecy import Reveal
from infrastructure.db.database import Database
from infrastructure.readers.formats import read
from tests.answers import import_log, play, read_audit, read_log, read_luck, verify


@pytest.fixture
def chat(tmp_path):
    return write_nedb(tmp_path / "chat.db", [foundry_message("a", foundry_roll(20, plus=13, showBreakdown=False))])


@pytest.fixture
def gm(tmp_path, chat):
    database = Database(str(tmp_path / "campaigns.db"))
    import_log(Scope(database), chat)
    yield Scope(database)
    database.close()


def told(scope):
    [roll] = [entry["text"] for entry in read_log(scope, Filters())["entries"] if entry["type"] == "roll"]
    return roll, read_luck(scope)["d20"]["natural_20s"]


def test_the_players_get_the_total_until_the_gm_reveals_the_rest(gm, chat):
    players = replace(gm, view="players")
    assert told(gm) == ("#1 Mira: d20 (20) + 13 = 33", 1)
    assert told(players) == ("#1 Mira: total 33", 0)
    with reading(players) as table:
        events = repr(list(table.stream.events(0, table.position, table.audience)))
    assert not [word for word in (read(chat).finds[0].key, "1d20", "face=", ", 13)") if word in events]
    assert read_audit(players, 1)["natural"] is None

    play(gm, Reveal(1))
    assert told(players) == told(gm)
    assert verify(gm)["ok"]
    assert verify(players)["ok"]


def test_a_later_import_knows_the_roll(gm, chat):
    again = import_log(gm, chat)
    assert (again["already_there"], again["superseded"], again["now_secret"]) == (1, [], [])
