"""An imported roll of which the players saw only the total."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from application.commands import play
from application.queries import reports
from application.queries.log import Filters, log
from application.scope import Scope, reading
from application.transfer import imports
from application.verification import verify
from domain.checks.secrecy import Reveal
from domain.imports.finds import Find, FoundDie, FoundRoll, GmOnly
from infrastructure.db.database import Database
from infrastructure.readers.found_log import FoundLog

SHOWN = FoundRoll(where="message a", what="Bite", total=33)
WHOLE = replace(SHOWN, dice=(FoundDie(20, 20),), modifiers=(("fangs", 13),), formula="1d20+13", note="critical")
BITE = Find("a-hash-of-faces", SHOWN, "Wolf", withheld=GmOnly(dc=18, roll=WHOLE))


@pytest.fixture
def gm(tmp_path, monkeypatch):
    monkeypatch.setattr(imports, "read", lambda *_: FoundLog("a log", [BITE]))
    database = Database(str(tmp_path / "campaigns.db"))
    imports.import_log(Scope(database), Path("chat.db"))
    yield Scope(database)
    database.close()


def told(scope):
    [roll] = [entry["text"] for entry in log(scope, Filters())["entries"] if entry["type"] == "roll"]
    return roll, reports.luck(scope)["d20"]["natural_20s"]


def test_the_players_get_the_total_until_the_gm_reveals_the_rest(gm):
    players = replace(gm, view="players")
    assert told(gm) == ("#1 Wolf, Bite: d20 (20) + 13 = 33 vs DC 18", 1)
    assert told(players) == ("#1 Wolf, Bite: total 33", 0)
    with reading(players) as table:
        events = repr(list(table.stream.events(0, table.position, table.audience)))
    assert not [word for word in ("a-hash", "fangs", "1d20", "'critical'", "face=") if word in events]
    assert log(players, Filters(search="critical"))["entries"] == []

    play(gm, Reveal(1))
    assert told(players) == told(gm)
    assert verify(gm)["ok"]
    assert verify(players)["ok"]


def test_a_later_import_knows_the_roll(gm):
    assert imports.import_log(gm, Path("chat.db"))["already_there"] == 1
